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
        sets = feature_matrix(_runs(terms), len(terms))
        return cls(terms["head"].rank("dense").to_numpy().astype(np.intp), Dice(sets, sets.sum(axis=1)))

    def block(self, rows: Indices, columns: Indices) -> Block:
        """|P(h1) ∩ P(h2)| / (|P(h1)| + |P(h2)|) + |P(t1) ∩ P(t2)| / (|P(t1)| + |P(t2)|), where a head is one word."""
        same_head = self.heads[rows, None] == self.heads[columns]
        return np.asarray((same_head + self.constituents.block(rows, columns)) / 2)


def lexical_overlaps(terms: pl.DataFrame) -> list[Dice]:
    """The two ways to a high LS, for finding neighbours: a shared run of words, and one under the same head."""
    runs = _runs(terms)
    under_head = runs.with_columns(feature=pl.col("feature") + "/" + terms["head"].gather(runs["term"]))
    return [
        Dice(sets, sets.sum(axis=1)) for sets in (feature_matrix(table, len(terms)) for table in (runs, under_head))
    ]


def _runs(terms: pl.DataFrame) -> pl.DataFrame:
    runs = pl.Series([list(subsequences(words.split())) for words in terms["words"]], dtype=pl.List(pl.String))
    return terms.select("term", feature=runs, value=1).explode("feature", empty_as_null=False)
