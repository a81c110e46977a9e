"""From a shard to the occurrences of terms in it. Counting and the later stages share this one reading."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from kgterms.corpus import Shard
from kgterms.tables import MENTIONS
from kgterms.terms.identity import Identities
from kgterms.terms.matching import Matcher
from kgterms.terms.phrases import marked_tokens
from kgterms.terms.spans import at, candidate_spans, forms

first, stop, shape = pl.col("first"), pl.col("stop"), pl.col("shape")


@dataclass(frozen=True)
class Finder:
    identities: Identities
    matcher: Matcher

    def spans(self, shard: Shard, tokens: pl.DataFrame) -> pl.DataFrame:
        """SPANS with their `document`, as `Identities.resolve` leaves them."""
        spans = candidate_spans(shard, self.identities.language)
        if not self.matcher.labels.is_empty():
            spans = pl.concat([spans, self.matcher.spans(tokens).join(spans, on=["first", "stop", "hash"], how="anti")])
        if self.identities.apart:
            spans = _with_own_hashes(spans, tokens, self.identities.apart_table())
        is_abbreviated = pl.col("abbreviated")
        return self.identities.resolve(
            spans.with_columns(
                document=at(tokens, pl.col("document"), first),
                abbreviated=at(tokens, is_abbreviated, first) | at(tokens, is_abbreviated, stop - 1),
            )
        )


@dataclass(frozen=True)
class Mentions:
    """Called with a shard, gives the MENTIONS of the graph's terms."""

    finder: Finder
    terms: pl.DataFrame  # hash, term, and whether its label is `prepositional`

    def __call__(self, shard: Shard) -> pl.DataFrame:
        spans = self.finder.spans(shard, marked_tokens(shard, self.finder.identities.language)).join(
            self.terms, on="hash"
        )
        # `activation of T cells` counts towards T cell activation, but must not hide the T cells from their context.
        is_unit = (shape == "plain") | ((shape == "prepositional") & pl.col("prepositional"))
        spans = spans.select(first, stop, "term", unit=is_unit).sort(
            first, stop, "term", descending=[False, True, False]
        )
        units = spans.with_row_index().filter("unit").filter(first.is_first_distinct())
        outermost = np.zeros(spans.height, dtype=bool)
        outermost[units["index"].to_numpy()] = leftmost_longest(units["first"].to_numpy(), units["stop"].to_numpy())
        return spans.select(first, stop, "term", outermost=pl.Series(outermost)).cast(MENTIONS)


def _with_own_hashes(spans: pl.DataFrame, tokens: pl.DataFrame, apart: pl.DataFrame) -> pl.DataFrame:
    is_shared = pl.col("hash").is_in(apart["hash"].implode())
    shared = spans.filter(is_shared)
    own = shared.with_columns(forms(tokens, shared)).join(apart, on=["form", "hash"], how="left")
    return pl.concat([spans.filter(~is_shared), own.with_columns(hash=pl.coalesce("own", "hash"))[spans.columns]])


def leftmost_longest(starts: NDArray[np.integer], stops: NDArray[np.integer]) -> NDArray[np.bool_]:
    """Which spans a reader takes who goes from left to right and skips overlaps. `starts` rises strictly."""
    chosen = np.append(
        starts >= np.maximum.accumulate(np.insert(stops, 0, 0))[:-1], True
    )  # no earlier span reaches these
    following = np.searchsorted(starts, stops)
    newest = np.flatnonzero(chosen[:-1])
    while len(newest):
        newest = following[newest]
        newest = newest[~chosen[newest]]
        chosen[newest] = True
    return chosen[:-1]
