"""How each concept's children are named, and how well a new name would sit among them."""

from collections.abc import Iterator, Sequence

import numpy as np
from wordfreq import available_languages, get_frequency_dict

from kgterms.ontology import matrices as m
from kgterms.ontology.lexicon import Lexicon, Wording
from kgterms.ontology.matrices import Indices, Matrix, Numbers
from kgterms.ontology.taxonomy import NONE, Phrase, Queries

RAREST_VOTE = 0.005


class Families:
    """A hidden concept is taken out of every count, or training would learn that a true parent has one child more."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon, self.taxonomy = lexicon, lexicon.taxonomy
        taxonomy = self.taxonomy
        self._clues = {"word": lexicon.concept_words, "head": lexicon.heads, "ending": lexicon.endings}
        self._in_children = {name: taxonomy.children @ clues for name, clues in self._clues.items()}
        self._in_descendants = {name: (taxonomy.lineage.T @ clues).tocsr() for name, clues in self._clues.items()}
        self._child_names = taxonomy.children @ lexicon.names
        self._lengths = np.array([len(name.words) for name in taxonomy.names])
        self._familiarity = _familiarity(taxonomy.names, taxonomy.language)
        # Of each link: whether the child is a leaf, is briefly named, and repeats its parent's words or head.
        child, parent = m.rows_of(taxonomy.parents), taxonomy.parents.indices
        traits = {
            "leaves": taxonomy.child_counts[child] == 0,
            "of one word": self._lengths[child] == 1,
            "of two words": self._lengths[child] == 2,
            "familiarity": self._familiarity[child],
            "with its words": m.pair_products(lexicon.names, lexicon.names, child, parent),
            "with its head": m.pair_products(lexicon.heads, lexicon.heads, child, parent),
        }
        self._traits = {name: m.with_values(taxonomy.parents, values) for name, values in traits.items()}

    def usual_parents(self, queries: Queries, wording: Wording) -> Matrix:
        """The parents under which a name's words, head and ending most often stand."""
        votes = 0
        for name, weights, own in self._clue_weights(queries, wording):
            votes += weights @ self._in_children[name].T - m.scale_rows(self.taxonomy.parents[queries.hidden], own)
        return m.at_least(votes, RAREST_VOTE)

    def _clue_weights(self, queries: Queries, wording: Wording) -> Iterator[tuple[str, Matrix, Numbers]]:
        """Each clue's weight is shared among the concepts that have it. The hidden concept's share comes apart."""
        clues = {"word": m.shares(wording.spread.power(2), 0.1), "head": wording.heads, "ending": wording.endings / 4}
        for name, concepts in self._clues.items():
            asked, hidden = clues[name], queries.hidden[m.rows_of(clues[name])]
            is_own = (hidden != NONE) * m.lookup(concepts, hidden, asked.indices)
            weights = asked.data / (concepts.sum(axis=0)[asked.indices] - is_own + 1)
            yield name, m.with_values(asked, weights), m.with_values(asked, weights * is_own).sum(axis=1)

    def features(
        self, queries: Queries, wording: Wording, rows: Indices, parents: Indices
    ) -> Iterator[tuple[str, Numbers]]:
        taxonomy, lexicon, hidden = self.taxonomy, self.lexicon, queries.hidden[rows]

        def of_hidden(links: Matrix) -> Numbers:
            found = np.zeros(len(rows), np.float32)
            found[hidden != NONE] = m.lookup(links, hidden[hidden != NONE], parents[hidden != NONE])
            return found

        def with_hidden(names: Matrix, concepts: Matrix) -> Numbers:
            return m.pair_products(names, concepts, np.arange(len(queries)), queries.hidden)[rows]

        is_child, is_below = of_hidden(taxonomy.parents), of_hidden(taxonomy.lineage)
        children = taxonomy.child_counts[parents] - is_child
        descendants = taxonomy.lineage.sum(axis=0)[parents] - is_below
        yield "children", np.log1p(children)
        yield "childless", children == 0
        yield "descendants", np.log(descendants)
        yield "ancestors", np.log(taxonomy.lineage.sum(axis=1))[parents]
        yield "length", np.log(self._lengths)[parents]
        yield "familiarity", self._familiarity[parents]
        yield "query's length", np.log([len(phrase.words) for phrase in queries.phrases])[rows]
        familiarity = _familiarity(queries.phrases, taxonomy.language)[rows]
        yield "query's familiarity", familiarity
        for name, links in self._traits.items():
            usual = links.sum() / max(taxonomy.parents.nnz, 1)
            mean = (links.sum(axis=0)[parents] - of_hidden(links) + usual / 2) / (children + 0.5)
            yield f"children, {name}", np.abs(mean - familiarity) if name == "familiarity" else mean

        yield "shared words", m.pair_products(wording.weighted, lexicon.names, rows, parents)
        yield "shared head", m.pair_products(wording.spread_heads, lexicon.heads, rows, parents)
        yield "its words covered", m.pair_products(wording.spread.sign(), lexicon.names.power(2), rows, parents)
        yield "query's words covered", m.pair_products(wording.weighted.power(2), lexicon.concept_words, rows, parents)
        likeness = m.pair_products(wording.spread, self._child_names, rows, parents)
        yield "like its children", (likeness - is_child * with_hidden(wording.spread, lexicon.names)) / (children + 0.5)

        for name, weights, own in self._clue_weights(queries, wording):
            among_children = m.pair_products(weights, self._in_children[name], rows, parents) - is_child * own[rows]
            below = m.pair_products(weights, self._in_descendants[name], rows, parents) - is_below * own[rows]
            yield f"{name} among children", among_children
            yield f"{name} for each child", among_children / (children + 2)
            yield f"{name} below", below
            yield f"{name} for each descendant", below / (descendants + 3)


def _familiarity(phrases: Sequence[Phrase], language: str) -> Numbers:
    """How common each phrase's rarest word is in general language, from 0 to about 1."""
    frequencies = get_frequency_dict(language) if language in available_languages() else {}
    rarest = [min(frequencies.get(word, 1e-9) for word in phrase.words) for phrase in phrases]
    return np.asarray(1 + np.log10(rarest) / 9)
