"""The default ranker."""

import polars as pl


def termhood(candidates: pl.DataFrame, words: pl.DataFrame, language: str) -> pl.Series:
    free = pl.col("free") * pl.col("nominal") / pl.col("frequency") * pl.when("prepositional").then(0.1).otherwise(1)
    return candidates.select((free + 0.05 * pl.col("frequency")).log1p() * pl.col("weirdness").log1p()).to_series()
