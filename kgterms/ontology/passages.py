"""A sample of the corpus as bags of words, from which placement learns the topics of words that are in no term."""

import polars as pl

from kgterms.corpus import Corpus, Shard
from kgterms.tables import CONTENT_TAGS

PASSAGE_TOKENS, MOST_PASSAGES = 300, 5_000


def sample_passages(corpus: Corpus) -> pl.DataFrame:
    """PASSAGES: every document's opening before any document's second passage."""
    return corpus.reduce(_passages, _earliest).select("words")


def _passages(shard: Shard) -> pl.DataFrame:
    return (
        shard.tokens()
        .with_columns(passage=pl.int_range(pl.len()).over("document") // PASSAGE_TOKENS)
        .filter(pl.col("tag").is_in(CONTENT_TAGS))
        .group_by("passage", "document")
        .agg(words="word")
    )


def _earliest(parts: list[pl.DataFrame]) -> pl.DataFrame:
    return pl.concat(parts).sort("passage", "document").head(MOST_PASSAGES)
