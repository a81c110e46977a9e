"""Which terms the phrases of a parallel pattern name, and whether they are coordinated or conjoined (Table 4)."""

from functools import lru_cache

import polars as pl

from kgterms.similarity.marked import MarkedText
from kgterms.similarity.parallel import BEYOND_THE_PAPER
from kgterms.terms.normalise import ROMANCE, term_key

MAX_PART_TOKENS = 4  # of the shared part of a coordination, and of each part that it is multiplied with


def name_terms(
    phrases: pl.DataFrame, text: MarkedText, keys: pl.DataFrame, attested: pl.Series, language: str
) -> pl.DataFrame:
    """Add to each phrase its `term`, which may be null, whether that is the `whole` phrase, and its `line`.

    A phrase names the longest term that holds its head. But where multiplying it with the part that it may share
    gives a phrase `attested` elsewhere in the corpus, it is read as that: *adrenal [glands and gonads]*.
    """
    phrases = phrases.with_columns(text.tokens["line"].gather(phrases["first"])).with_row_index("phrase")
    edge, other_edge = ("first", "stop") if language in ROMANCE else ("stop", "first")
    headed = text.mentions.unique(edge, keep="first").select(edge, "term", reach=other_edge)
    multiplied = _multiplied(phrases, text.tokens["word"], language)
    coordinated = (
        multiplied.join(attested.to_frame("key"), on="key", how="semi")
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
    members = phrases.filter(~pl.col("general"), pl.col("kind").is_in(BEYOND_THE_PAPER).not_()).select(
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
    return readings.select(
        "phrase", key=_keys(readings, "left", words, language) + _keys(readings, "right", words, language)
    )


def _keys(readings: pl.DataFrame, part: str, words: pl.Series, language: str) -> pl.Series:
    """The key of a run of words is their own keys, end to end."""
    rows = readings.select(pl.int_ranges(f"{part}_first", f"{part}_stop").alias("row")).with_row_index("reading")
    rows = rows.explode("row", empty_as_null=False)
    used = words.gather(rows["row"])
    distinct = used.unique()
    keys = pl.Series([_word_key(word, language) for word in distinct.to_list()], dtype=pl.String)
    keyed = rows.with_columns(key=used.replace_strict(distinct, keys, return_dtype=pl.String))
    return keyed.group_by("reading", maintain_order=True).agg("key")["key"].list.join("")


_word_key = lru_cache(maxsize=1 << 16)(term_key)
