"""One shard's tokens with its terms marked: what each kind of evidence is read from."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from kgterms.corpus import Shard
from kgterms.tables import SENTENCE_IN_SHARD


@dataclass(frozen=True)
class MarkedText:
    """`tokens` are TOKENS with more columns: `lower`; `line`, which numbers the shard's sentences; and, inside an
    outermost mention, its `term` and whether the token `continues` it."""

    tokens: pl.DataFrame
    mentions: pl.DataFrame
    texts: pl.DataFrame

    @classmethod
    def from_shard(cls, shard: Shard, mentions: pl.DataFrame) -> Self:
        tokens = shard.tokens()
        covered = mentions.filter("outermost").select("term", "first", row=pl.int_ranges("first", "stop"))
        covered = covered.explode("row").drop_nulls()
        continues = np.zeros(len(tokens), dtype=bool)
        continues[covered["row"]] = covered["row"] > covered["first"]
        marked = tokens.with_columns(
            lower=pl.col("word").str.to_lowercase(),
            line=SENTENCE_IN_SHARD,
            term=pl.repeat(None, len(tokens), dtype=pl.UInt32, eager=True).scatter(covered["row"], covered["term"]),
            continues=continues,
        )
        return cls(marked, mentions, shard.texts())

    def sentences(self, lines: pl.Series) -> pl.Series:
        """The text of each of these sentences."""
        distinct = lines.unique().sort()
        first = self.tokens[self.tokens["line"].search_sorted(distinct, "left")]
        last = self.tokens[self.tokens["line"].search_sorted(distinct, "right") - 1]
        texts = dict(self.texts.iter_rows())
        spans = zip(first["document"], first["start"], last["start"] + last["word"].str.len_chars(), strict=True)
        cut = pl.Series([texts[document][start:end] for document, start, end in spans], dtype=pl.String)
        return cut.str.replace_all(r"\s{2,}|[^\S ]", " ").gather(distinct.search_sorted(lines))
