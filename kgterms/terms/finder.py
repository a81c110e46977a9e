"""From a shard to the occurrences of terms in it. Counting and the later stages share this one reading."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from kgterms.corpus import Shard
from kgterms.tables import MENTIONS
from kgterms.terms.matching import Matcher
from kgterms.terms.phrases import marked_tokens
from kgterms.terms.senses import Senses
from kgterms.terms.spans import at, candidate_spans, forms

first, stop, shape = pl.col("first"), pl.col("stop"), pl.col("shape")


@dataclass(frozen=True)
class Finder:
    language: str
    matcher: Matcher
    senses: Senses
    apart: pl.DataFrame  # form, hash, own
    merged: dict[int, int]

    def spans(self, shard: Shard, tokens: pl.DataFrame) -> pl.DataFrame:
        """SPANS with the hash of the term meant, the `document`, and whether a `short` form or `merged` term stood."""
        spans = candidate_spans(shard, self.language)
        if not self.matcher.labels.is_empty():
            spans = pl.concat([spans, self.matcher.spans(tokens).join(spans, on=["first", "stop", "hash"], how="anti")])
        if not self.apart.is_empty():
            spans = self._with_own_hashes(spans, tokens)
        is_abbreviated = pl.col("abbreviated")
        spans = spans.with_columns(
            document=at(tokens, pl.col("document"), first),
            abbreviated=at(tokens, is_abbreviated, first) | at(tokens, is_abbreviated, stop - 1),
        )
        target = pl.col("hash").replace_strict(self.merged, default=None, return_dtype=pl.UInt64)
        return self.senses.resolve(spans).with_columns(hash=pl.coalesce(target, "hash"), merged=target.is_not_null())

    def _with_own_hashes(self, spans: pl.DataFrame, tokens: pl.DataFrame) -> pl.DataFrame:
        is_shared = pl.col("hash").is_in(self.apart["hash"].implode())
        shared = spans.filter(is_shared)
        own = shared.with_columns(forms(tokens, shared)).join(self.apart, on=["form", "hash"], how="left")
        return pl.concat([spans.filter(~is_shared), own.with_columns(hash=pl.coalesce("own", "hash"))[spans.columns]])


@dataclass(frozen=True)
class Mentions:
    """Called with a shard, gives the MENTIONS of the graph's terms."""

    finder: Finder
    terms: pl.DataFrame  # hash, term, and whether its label is `prepositional`

    def __call__(self, shard: Shard) -> pl.DataFrame:
        spans = self.finder.spans(shard, marked_tokens(shard, self.finder.language)).join(self.terms, on="hash")
        # `activation of T cells` counts towards T cell activation, but must not hide the T cells from their context.
        is_unit = (shape == "plain") | ((shape == "prepositional") & pl.col("prepositional"))
        spans = spans.select(first, stop, "term", unit=is_unit).sort(
            first, stop, "term", descending=[False, True, False]
        )
        units = spans.with_row_index().filter("unit").filter(first.is_first_distinct())
        outermost = np.zeros(spans.height, dtype=bool)
        outermost[units["index"].to_numpy()] = leftmost_longest(units["first"].to_numpy(), units["stop"].to_numpy())
        return spans.select(first, stop, "term", outermost=pl.Series(outermost)).cast(MENTIONS)


def leftmost_longest(starts: NDArray[np.integer], stops: NDArray[np.integer]) -> NDArray[np.bool_]:
    """Which spans a reader takes who goes from left to right and skips overlaps. `starts` rises strictly."""
    chosen = np.append(starts >= np.maximum.accumulate(np.append(0, stops))[:-1], True)  # no earlier span reaches these
    following = np.searchsorted(starts, stops)
    newest = np.flatnonzero(chosen[:-1])
    while len(newest):
        newest = following[newest]
        newest = newest[~chosen[newest]]
        chosen[newest] = True
    return chosen[:-1]
