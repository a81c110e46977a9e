"""The concepts that might be a name's parent, and what speaks for each."""

from dataclasses import dataclass

import numpy as np

from kgterms.ontology import matrices as m
from kgterms.ontology.analogy import Analogies
from kgterms.ontology.families import Families
from kgterms.ontology.lexicon import Lexicon
from kgterms.ontology.matrices import Indices, Matrix, Numbers
from kgterms.ontology.taxonomy import NONE, Queries, Taxonomy
from kgterms.ontology.usage import Usage
from kgterms.tables import Tables

CANDIDATES = 50
FALLBACKS = 10  # the largest families, for a name that resembles nothing
VOTE_DOUBT = 0.25
# Routes that lead to the parent itself. The others lead to siblings, who vote for their parents.
DIRECT_ROUTES = {"head part": 2.0, "above in a frame": 2.0, "part generalised": 1.0, "said to be": 2.0}

Features = dict[str, Numbers]


@dataclass(frozen=True)
class Candidates:
    """Pairs of a query and a concept, ordered by query."""

    rows: Indices
    parents: Indices
    is_true: Numbers  # 1 where the concept is a parent of the query's hidden concept
    hunch: Numbers  # a rule of thumb, which chose these and needs no training
    naming: Features  # from the ontology alone
    usage: Features  # from the corpus


class CandidateFinder:
    def __init__(self, taxonomy: Taxonomy, tables: Tables) -> None:
        self.taxonomy, self.lexicon = taxonomy, Lexicon(taxonomy)
        self.analogies, self.usage = Analogies(taxonomy), Usage(self.lexicon, tables)
        self.families = Families(self.lexicon)

    def find(self, queries: Queries) -> Candidates:
        wording = self.lexicon.wording(queries.phrases)
        by_name = self.lexicon.resemblances(queries, wording) | self.analogies.resemblances(queries)
        by_usage = self.usage.resemblances(queries)
        overall = m.strongest(sum(cells.power(2) for cells in by_name.values()) / 4, 30)
        naming = self._votes(by_name | {"overall": overall}) | self._wider_kin(overall)
        usage = self._votes(by_usage)

        votes = naming | usage
        hunch = sum(
            votes[route, "share"] + 0.3 * (votes[route, "best"].power(2) + cells.power(2))
            for route, cells in (by_name | by_usage).items()
        )
        hunch += sum(weight * votes[route, "itself"] for route, weight in DIRECT_ROUTES.items())
        hunch += 2 * votes["overall", "grandparent"] + 0.3 * (votes["overall", "uncle"] + votes["overall", "child"])
        hunch += 2 * self.families.usual_parents(queries, wording) + self._fallbacks(len(queries))
        chosen = m.strongest(queries.without_hidden(hunch.tocsr()), CANDIDATES)

        rows, parents = m.rows_of(chosen), chosen.indices
        hidden = queries.hidden[rows]
        is_true = (hidden != NONE) * m.lookup(self.taxonomy.parents, hidden, parents)
        naming_features, usage_features = (
            {", ".join(name): m.lookup(cells, rows, parents) for name, cells in part.items()}
            for part in (naming, usage)
        )
        naming_features |= dict(self.families.features(queries, wording, rows, parents))
        naming_features["hunch"] = chosen.data
        naming_features["hunch, of the best"] = chosen.data / chosen.max(axis=1).toarray()[rows]
        naming_features["nearest label"] = by_name["worded alike"].max(axis=1).toarray()[rows]
        usage_features["topic"] = self.usage.topic_fit(queries, wording, rows, parents, is_true)
        return Candidates(rows, parents, is_true, chosen.data, naming_features, usage_features)

    def _votes(self, routes: dict[str, Matrix]) -> dict[tuple[str, str], Matrix]:
        """What the concepts found by each route say for themselves, their parents and their ancestors."""
        votes = {}
        for route, cells in routes.items():
            shares = m.shares(cells.power(2), VOTE_DOUBT)
            votes[route, "itself"] = cells
            votes[route, "best"] = m.soft_max_product(cells, self.taxonomy.parents)
            votes[route, "share"] = shares @ self.taxonomy.parents
            votes[route, "below"] = shares @ self.taxonomy.lineage
        return votes

    def _wider_kin(self, overall: Matrix) -> dict[tuple[str, str], Matrix]:
        parents, children = self.taxonomy.parents, self.taxonomy.children
        votes = m.shares(overall.power(2), VOTE_DOUBT) @ parents
        return {
            ("overall", "grandparent"): votes @ parents,
            ("overall", "uncle"): m.strongest(votes, 3) @ children,
            ("overall", "child"): m.strongest(overall, 5) @ children,
        }

    def _fallbacks(self, queries: int) -> Matrix:
        largest = np.argsort(-self.taxonomy.child_counts, kind="stable")[:FALLBACKS]
        weights = 0.001 * np.log(2 + self.taxonomy.child_counts[largest])
        return m.matrix(np.zeros_like(largest), largest, (1, self.taxonomy.size), weights)[np.zeros(queries, int)]
