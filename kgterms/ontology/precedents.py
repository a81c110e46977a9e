"""Where the concepts stand that have the same clues as a name."""

import numpy as np

from kgterms.ontology import matrices as m
from kgterms.ontology.families import Families, Features
from kgterms.ontology.lexicon import Wording
from kgterms.ontology.matrices import Indices, Matrix

RAREST_VOTE = 0.005


class Precedents:
    """Each clue of a name is shared out among the concepts that have it too."""

    def __init__(self, families: Families, wording: Wording) -> None:
        self.families, self.lexicon, self.hierarchy = families, families.lexicon, families.hierarchy
        self._asked = {"word": m.shares(wording.spread.power(2), 0.1), "head": wording.heads}
        self._asked |= {kind: m.shares(clues, 0.5) for kind, clues in wording.clues.items()}
        held = {"word": self.lexicon.concept_words, "head": self.lexicon.heads} | self.lexicon.clues.of_concepts
        self._holders = {
            kind: m.scale_columns(clues, (self._asked[kind].sum(axis=0) > 0) / (self.hierarchy.visible @ clues + 1))
            for kind, clues in held.items()
        }
        self._among_children = {kind: self.hierarchy.children @ shares for kind, shares in self._holders.items()}

    def usual_parents(self) -> Matrix:
        """The parents under which a name's clues most often stand."""
        votes = sum(clues @ self._among_children[kind].T for kind, clues in self._asked.items())
        return m.at_least(votes, RAREST_VOTE)

    def fit_in_family(self, rows: Indices, parents: Indices) -> Features:
        """The share of the precedents that are a concept itself, its children or its descendants."""
        for kind, clues in self._asked.items():
            holders = self._holders[kind]
            circles = holders, self._among_children[kind], (self.hierarchy.lineage.T @ holders).tocsr()
            itself, among_children, below = (m.pair_products(clues, circle, rows, parents) for circle in circles)
            yield f"{kind} itself", itself
            yield f"{kind} among children", among_children
            yield f"{kind} for each child", among_children / (self.families.children[parents] + 2)
            yield f"{kind} below", below
            yield f"{kind} for each descendant", below / (self.families.descendants[parents] + 3)

    def fit_by_association(self, rows: Indices, parents: Indices) -> Features:
        """How much a concept is like the precedents' parents: a `model` goes under `techniques` of any field."""
        words, weights, heads = self.lexicon.names.sign(), self.lexicon.names.power(2), self.lexicon.heads
        by_chance = np.asarray((self.families.children @ words + 1) / len(self.families.children))
        above, shared_above = self.hierarchy.parents, m.shares(self.hierarchy.parents)
        for kind in ("word", "head"):
            usual = self._asked[kind] @ (self._holders[kind].T @ shared_above)
            their_words = usual @ words
            their_words.sort_indices()  # once, for both look-ups
            lift = m.scale_columns(their_words, 1 / by_chance).log1p()
            yield f"{kind}: parents' words", m.pair_products(weights, their_words, parents, rows)
            yield f"{kind}: parents' words over chance", m.pair_products(weights, lift, parents, rows)
            yield f"{kind}: parents' heads", m.pair_products(heads, usual @ heads, parents, rows)
            yield f"{kind}: parents' parents", m.pair_products(shared_above, usual @ above, parents, rows)
