"""LS, the lexical similarity: formula 1 of Nenadic et al."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from kgterms.similarity.measure import Block, Dice, Indices, feature_matrix


def subsequences(words: list[str]) -> set[str]:
    """P(s): every non-empty run of consecutive words."""
    return {" ".join(words[first:stop]) for stop in range(len(words) + 1) for first in range(stop)}


@dataclass(frozen=True)
class LexicalSimilarity:
    heads: Indices
    constituents: Dice

    @classmethod
    def from_terms(cls, terms: pl.DataFrame) -> Self:
        runs = pl.Series([list(subsequences(words.split())) for words in terms["words"]], dtype=pl.List(pl.String))
        table = terms.select("term", feature=runs).explode("feature").drop_nulls()
        sets = feature_matrix(table.with_columns(value=1), len(terms))
        return cls(terms["head"].rank("dense").to_numpy().astype(np.intp), Dice(sets, sets.sum(axis=1)))

    def block(self, rows: Indices, columns: Indices) -> Block:
        """|P(h1) ∩ P(h2)| / (|P(h1)| + |P(h2)|) + |P(t1) ∩ P(t2)| / (|P(t1)| + |P(t2)|), where a head is one word."""
        same_head = self.heads[rows, None] == self.heads[columns]
        return np.asarray((same_head + self.constituents.block(rows, columns)) / 2)
