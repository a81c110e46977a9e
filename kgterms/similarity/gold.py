"""Similarity by position in an ontology: formula 5 of Nenadic et al."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from scipy import sparse

from kgterms.similarity.measure import Block, Dice, Indices, feature_matrix

MAX_TRAINING_TERMS = 2500


@dataclass(frozen=True)
class Gold:
    """The terms that match a concept. Row i of `ancestors` marks the concepts at or above `terms[i]`."""

    terms: Indices
    concepts: Indices  # the same number for terms that name the same concept
    ancestors: sparse.csr_array

    @classmethod
    def from_tables(cls, matches: pl.DataFrame, concept_parents: pl.DataFrame) -> Self:
        matched = matches.filter(pl.col("status").is_in(["known", "synonym"])).select("term", "iri")
        terms = matched.group_by("term").agg(pl.col("iri").min()).sort("term")
        ancestors = _with_ancestors(matched, concept_parents).select(
            pl.col("term").rank("dense") - 1, feature="iri", value=pl.lit(1)
        )
        return cls(
            terms["term"].to_numpy().astype(np.intp),
            terms["iri"].rank("dense").to_numpy().astype(np.intp) - 1,
            feature_matrix(ancestors, len(terms)),
        )

    def take(self, rows: Indices) -> Self:
        return type(self)(self.terms[rows], self.concepts[rows], self.ancestors[rows])

    def sample(self) -> Self:
        """As many of the terms as it is quick to learn from, evenly spread over the ranking."""
        count = len(self.terms)
        return self.take(np.linspace(0, count - 1, min(count, MAX_TRAINING_TERMS)).astype(np.intp))

    def ontology_similarity(self) -> Block:
        """O = 2 common / (depth + depth) for every pair of the terms.

        Depth is the number of a concept's ancestors, itself included. On a tree that is the paper's depth, and with
        many parents, many roots or cycles it keeps O symmetric and within [0, 1].
        """
        everything = np.arange(len(self.terms))
        return Dice(self.ancestors, self.ancestors.sum(axis=1)).block(everything, everything)


def _with_ancestors(matched: pl.DataFrame, concept_parents: pl.DataFrame) -> pl.DataFrame:
    found = newest = matched.unique()
    while len(newest):
        parents = newest.join(concept_parents, on="iri").select("term", iri="parent").unique()
        newest = parents.join(found, on=["term", "iri"], how="anti")
        found = pl.concat([found, newest])
    return found
