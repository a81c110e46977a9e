"""The concepts that might be a name's parent, and what speaks for each."""

from dataclasses import dataclass

import numpy as np

from kgterms.ontology import matrices as m
from kgterms.ontology.analogy import Analogies
from kgterms.ontology.families import Families, Features
from kgterms.ontology.lexicon import Lexicon
from kgterms.ontology.matrices import Indices, Matrix, Numbers
from kgterms.ontology.precedents import Precedents
from kgterms.ontology.taxonomy import Hierarchy, Queries, Taxonomy
from kgterms.ontology.topics import Topics
from kgterms.ontology.usage import usage_routes
from kgterms.tables import Tables

NEIGHBOURS, CANDIDATES = 30, 50
FALLBACKS = 10  # the largest families, for a name that resembles nothing
VOTE_DOUBT = 0.25
# Routes that lead to the parent itself. The others lead to siblings, who vote for their parents.
DIRECT_ROUTES = {"head part": 2.0, "above in a frame": 2.0, "part generalised": 1.0, "said to be": 2.0}

Votes = dict[str, Matrix]


@dataclass(frozen=True)
class Candidates:
    """Pairs of a query's row and a concept, ordered by row."""

    rows: Indices
    parents: Indices
    features: dict[str, Numbers]


class CandidateFinder:
    """A route leads from queries to the concepts that resemble them in one way, with strengths from 0 to 1."""

    def __init__(self, taxonomy: Taxonomy, tables: Tables) -> None:
        self.lexicon, self.analogies = Lexicon(taxonomy), Analogies(taxonomy)
        self.topics = Topics(self.lexicon, tables.passages)
        self.usage = usage_routes(taxonomy, tables)

    def find(self, queries: Queries, hierarchy: Hierarchy) -> Candidates:
        wording, in_corpus = self.lexicon.wording(queries.phrases), self.topics.of(queries.phrases)
        families = Families(self.lexicon, self.topics, hierarchy)
        precedents = Precedents(families, wording)
        routes = self.lexicon.resemblances(wording) | self.analogies.resemblances(queries.phrases, hierarchy)
        routes["same topic"] = self.topics.resemblance(in_corpus)
        routes |= {name: by_term[queries.terms] for name, by_term in self.usage.items()}
        routes = {name: m.strongest(m.scale_columns(to, hierarchy.visible), NEIGHBOURS) for name, to in routes.items()}

        votes = {name: _votes(to, hierarchy) for name, to in routes.items()}
        overall = _wider_votes(m.strongest(sum(to.power(2) for to in routes.values()) / 4, 30), hierarchy)
        hunch = _hunch(votes, overall) + precedents.usual_parents() + _fallbacks(len(queries), hierarchy)
        chosen = m.strongest(hunch, CANDIDATES)
        rows, parents = m.rows_of(chosen), chosen.indices

        def features() -> Features:
            yield "hunch", chosen.data
            yield "hunch against the best", chosen.data / chosen.max(axis=1).toarray()[rows]
            yield "nearest label", routes["worded alike"].max(axis=1).toarray()[rows]
            # Too few examples are terms of the corpus to learn what each of its routes says.
            yield "usage: parent", m.lookup(routes["said to be"], rows, parents)
            yield "usage: children", m.lookup(sum(votes[route]["children"] for route in self.usage), rows, parents)
            for route, kinds in (votes | {"all": overall}).items():
                if route not in self.usage:
                    yield from ((f"{route}: {kind}", m.lookup(cells, rows, parents)) for kind, cells in kinds.items())
            region = m.scale_columns(overall["below"], 1 / np.sqrt(families.descendants))
            yield "votes around its parents", m.pair_products(m.shares(hierarchy.parents), region, parents, rows)
            yield "votes around its ancestors", m.pair_products(hierarchy.lineage, region, parents, rows)
            yield from families.shapes(parents)
            yield from families.fit_in_wording(wording, rows, parents)
            yield from precedents.fit_in_family(rows, parents)
            yield from precedents.fit_by_association(rows, parents)
            yield from families.fit_in_corpus(in_corpus, rows, parents)

        return Candidates(rows, parents, dict(features()))


def _votes(route: Matrix, hierarchy: Hierarchy) -> Votes:
    """What the concepts that a route finds say for themselves, their parents and their ancestors."""
    shares = m.shares(route.power(2), VOTE_DOUBT)
    return {
        "itself": route,
        "best child": m.soft_max_product(route, hierarchy.parents),
        "children": shares @ hierarchy.parents,
        "below": shares @ hierarchy.lineage,
    }


def _wider_votes(route: Matrix, hierarchy: Hierarchy) -> Votes:
    votes = _votes(route, hierarchy)
    return votes | {
        "grandchildren": votes["children"] @ hierarchy.parents,
        "siblings": m.strongest(votes["children"], 3) @ hierarchy.children,
        "parent": m.strongest(route, 5) @ hierarchy.children,
    }


def _hunch(votes: dict[str, Votes], overall: Votes) -> Matrix:
    """A rule of thumb that is good enough to choose the candidates."""
    as_siblings = sum(
        of["children"] + 0.3 * (of["best child"].power(2) + of["itself"].power(2)) for of in votes.values()
    )
    as_parents = sum(weight * votes[route]["itself"] for route, weight in DIRECT_ROUTES.items())
    return as_siblings + as_parents + 2 * overall["grandchildren"] + 0.3 * (overall["siblings"] + overall["parent"])


def _fallbacks(queries: int, hierarchy: Hierarchy) -> Matrix:
    sizes = hierarchy.child_counts + hierarchy.visible
    largest = np.argsort(-sizes, kind="stable")[:FALLBACKS]
    row = m.matrix(np.zeros_like(largest), largest, (1, len(sizes)), 0.001 * np.log1p(sizes[largest]))
    return row[np.zeros(queries, int)]
