"""How each concept's children are named, and how well a new name would sit among them."""

from collections.abc import Iterator

import numpy as np

from kgterms.ontology import matrices as m
from kgterms.ontology.lexicon import Lexicon, Wording
from kgterms.ontology.matrices import Flags, Indices, Matrix, Numbers
from kgterms.ontology.taxonomy import Hierarchy
from kgterms.ontology.topics import InCorpus, Topics

Features = Iterator[tuple[str, Numbers]]


class Families:
    """Features are of pairs: the name in `rows` under the concept in `parents`."""

    def __init__(self, lexicon: Lexicon, topics: Topics, hierarchy: Hierarchy) -> None:
        self.lexicon, self.topics, self.hierarchy = lexicon, topics, hierarchy
        self.children = hierarchy.child_counts
        self.descendants = hierarchy.lineage.sum(axis=0).clip(1)

    def shapes(self, parents: Indices) -> Features:
        """What a concept and its family are like, whatever the name."""
        lexicon, hierarchy = self.lexicon, self.hierarchy
        child, parent = m.rows_of(hierarchy.parents), hierarchy.parents.indices
        inner_children = self._over_children(self.children[child] > 0)
        shapes = {
            "children": np.log1p(self.children),
            "childless": self.children == 0,
            "descendants": np.log(self.descendants),
            "ancestors": np.log1p(hierarchy.lineage.sum(axis=1)),
            "length": np.log(lexicon.lengths),
            "synonyms": np.log(lexicon.taxonomy.owners.sum(axis=0)),
            "familiarity": lexicon.familiarity,
            "children with children": inner_children,
            "siblings with children": m.shares(hierarchy.parents) @ inner_children,
            "children of one word": self._over_children(lexicon.lengths[child] == 1),
            "children of two words": self._over_children(lexicon.lengths[child] == 2),
            "children with its words": self._over_children(
                m.pair_products(lexicon.names, lexicon.names, child, parent)
            ),
            "children with its head": self._over_children(m.pair_products(lexicon.heads, lexicon.heads, child, parent)),
        }
        return ((name, values[parents]) for name, values in shapes.items())

    def fit_in_wording(self, wording: Wording, rows: Indices, parents: Indices) -> Features:
        lexicon, children = self.lexicon, self.children[parents]

        def overlap(names: Matrix, concepts: Matrix) -> Numbers:
            return m.pair_products(names, concepts, rows, parents)

        def covered(concepts: Matrix, names: Matrix) -> Numbers:
            """The same, and quicker where the concepts have the shorter rows."""
            return m.pair_products(concepts, names, parents, rows)

        holds_name = overlap(wording.weighted.sign(), lexicon.names.sign()) >= wording.lengths[rows]
        yield "is narrower", holds_name * overlap(wording.heads, lexicon.heads) * ~lexicon.taxonomy.is_compound[parents]
        yield "shared words", overlap(wording.weighted, lexicon.names)
        yield "shared head", covered(lexicon.heads, wording.spread_heads)
        yield "its words covered", covered(lexicon.names.power(2), wording.likeness)
        yield "name's words covered", overlap(wording.weighted.power(2), lexicon.concept_words)
        yield "like its children", overlap(wording.spread, self.hierarchy.children @ lexicon.names) / (children + 0.5)
        yield "like its parents", covered(self.hierarchy.parents @ lexicon.names, wording.spread)
        yield "like its ancestors", overlap(wording.spread, self.hierarchy.lineage @ lexicon.names)
        yield "name's length", np.log(wording.lengths)[rows]
        yield "name's familiarity", wording.familiarity[rows]
        usual_familiarity = self._over_children(lexicon.familiarity[m.rows_of(self.hierarchy.parents)])
        yield "gap in familiarity", np.abs(usual_familiarity[parents] - wording.familiarity[rows])

    def fit_in_corpus(self, names: InCorpus, rows: Indices, parents: Indices) -> Features:
        """Whether the corpus speaks of a family as much as of the name, and in the same passages."""
        circles = {
            "concept": m.identity(len(self.children)),
            "family": m.shares(self.hierarchy.children + m.identity(len(self.children))),
            "descendants": m.shares(self.hierarchy.lineage.T.tocsr()),
        }
        concepts = self.topics.concepts
        yield "name's currency", names.currency[rows]
        yield "name's mentions", names.mentions[rows]
        for circle, members in circles.items():
            currency = (members @ concepts.currency)[parents]
            yield f"currency of {circle}", currency
            yield f"gap in currency to {circle}", np.abs(currency - names.currency[rows])
            yield f"mentions of {circle}", (members @ concepts.mentions)[parents]
            yield f"topics of {circle}", np.einsum("ij,ij->i", names.topics[rows], (members @ concepts.topics)[parents])

    def _over_children(self, of_links: Numbers | Flags) -> Numbers:
        """Each concept's mean over the links to its children, drawn toward the mean of all links."""
        usual = of_links.sum() / max(len(of_links), 1)
        totals = np.bincount(self.hierarchy.parents.indices, of_links, len(self.children))
        return np.asarray((totals + usual / 2) / (self.children + 0.5))
