"""Which terms the phrases of a parallel pattern name, and whether they are coordinated or conjoined (Table 4)."""

import polars as pl

from kgterms.similarity.cues import HEAD_FIRST_LANGUAGES
from kgterms.similarity.marked import MarkedText
from kgterms.terms.normalise import term_key

MAX_PART_TOKENS = 4  # of the shared part of a coordination, and of each part that it is multiplied with


def name_terms(
    phrases: pl.DataFrame, text: MarkedText, keys: pl.DataFrame, attested: pl.Series, language: str
) -> pl.DataFrame:
    """Add to each phrase its `term`, which may be null, and whether that is the `whole` phrase.

    A phrase names the longest term that holds its head. But where multiplying it with the part that it may share
    gives a phrase `attested` elsewhere in the corpus, it is read as that: *adrenal [glands and gonads]*.
    """
    phrases = phrases.with_row_index("phrase")
    edge, other_edge = ("first", "stop") if language in HEAD_FIRST_LANGUAGES else ("stop", "first")
    headed = text.mentions.unique(edge, keep="first").select(edge, "term", reach=other_edge)
    multiplied = _multiplied(phrases, text.tokens["word"], language)
    coordinated = (
        multiplied.filter(pl.col("key").is_in(attested.filter(attested.is_in(multiplied["key"].implode())).implode()))
        .join(keys, on="key", how="left")
        .sort(pl.col("term").is_null(), -pl.col("key").str.len_chars().cast(pl.Int32), "key")
        .unique("phrase", keep="first")
        .select("phrase", product="term", coordinated=True)
    )
    is_coordinated = pl.col("coordinated").is_not_null()
    return (
        phrases.join(headed, on=edge, how="left")
        .join(coordinated, on="phrase", how="left")
        .with_columns(
            term=pl.when(is_coordinated).then("product").otherwise("term"),
            whole=is_coordinated | pl.col("reach").eq_missing(pl.col(other_edge)),
        )
        .select(*phrases.columns, "term", "whole")
    )


def _multiplied(phrases: pl.DataFrame, words: pl.Series, language: str) -> pl.DataFrame:
    """The `key` of every reading of each `phrase` as part of a coordination."""
    members = phrases.filter(~pl.col("general"), pl.col("kind").is_in(["is a", "apposition"]).not_()).select(
        "phrase",
        pl.col("first", "stop").cast(pl.Int64),
        opening_first=pl.col("first").first().over("match"),
        opening_stop=pl.col("stop").first().over("match"),
        closing_first=pl.col("first").last().over("match"),
        closing_stop=pl.col("stop").last().over("match"),
    )
    first, stop = pl.col("first"), pl.col("stop")
    # [T and B] cells: the end of this phrase, then the end of the last.
    arguments = members.filter(stop < pl.col("closing_stop")).select(
        "phrase",
        left_first=pl.int_ranges(pl.max_horizontal(first, stop - MAX_PART_TOKENS), stop),
        left_stop=stop,
        right_first=pl.int_ranges(pl.col("closing_first") + 1, "closing_stop").list.tail(MAX_PART_TOKENS),
        right_stop=pl.col("closing_stop").cast(pl.Int64),
    )
    # adrenal [glands and gonads]: the start of the first phrase, then this one.
    heads = members.filter(first > pl.col("opening_first"), stop - first <= MAX_PART_TOKENS).select(
        "phrase",
        left_first=pl.col("opening_first").cast(pl.Int64),
        left_stop=pl.int_ranges(pl.col("opening_first") + 1, "opening_stop").list.head(MAX_PART_TOKENS),
        right_first=first,
        right_stop=stop,
    )
    readings = pl.concat(
        [
            arguments.explode("left_first", empty_as_null=False).explode("right_first", empty_as_null=False),
            heads.explode("left_stop", empty_as_null=False),
        ]
    )
    token_keys = _token_keys(words, phrases, language)
    parts = [
        token_keys.gather(readings.select(pl.when(place < pl.col(f"{part}_stop")).then(place)).to_series())
        for part in ("left", "right")
        for place in (pl.col(f"{part}_first") + offset for offset in range(MAX_PART_TOKENS))
    ]
    return readings.select("phrase", key=pl.concat_str([pl.lit(part) for part in parts], ignore_nulls=True))


def _token_keys(words: pl.Series, phrases: pl.DataFrame, language: str) -> pl.Series:
    """The key of each word in a phrase. A phrase's key is those of its words, end to end."""
    rows = phrases.select(pl.int_ranges("first", "stop")).to_series().explode(empty_as_null=False)
    distinct = words.gather(rows).unique()
    keys = pl.Series([term_key(word, language) for word in distinct], dtype=pl.String)
    return words.replace_strict(distinct, keys, default=None, return_dtype=pl.String)
