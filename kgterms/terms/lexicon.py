"""How the corpus uses each of its words, and what that says of the candidates made of them."""

import math

import polars as pl

from kgterms.terms.normalise import ROMANCE, term_key
from kgterms.terms.word_types import is_function_word, normal_forms
from kgterms.terms.wordlists import word_list

RAREST_SHARE = 2e-7  # below this, a background cannot tell a technical word from a misprint
COMPOUND_SHARE = 0.02  # how common `T-cell` or `p53` is taken to be, beside its rarest part
ABBREVIATION_SHARE = 1e-6  # at most, since a background in lower case confuses STAT with stat
LISTS = ("general_nouns", "general_modifiers", "units", "references")

count = pl.col("count")


def with_profiles(candidates: pl.DataFrame, tokens: pl.DataFrame, words: pl.DataFrame, language: str) -> pl.DataFrame:
    """Add the profiles of the candidates' words, and `compounding`: the log-odds that a noun phrase is a compound.

    `tokens` is `Counts.words`, and `words` is as `word_frequencies` gives it.
    """
    compounds, phrases = int(tokens["compound"].sum()), int(tokens["ending"].sum())
    described = _label_profiles(candidates["label"], _word_profiles(tokens, words, language), language)
    return candidates.hstack(described).with_columns(compounding=math.log((compounds + 1) / (phrases - compounds + 1)))


def _word_profiles(tokens: pl.DataFrame, words: pl.DataFrame, language: str) -> pl.DataFrame:
    """A row for each token's `key`, in which each habit of use is a smoothed share."""
    shares = words.select(part="word", share=pl.col("general") / pl.col("general_size"))
    parts = tokens.select("key", part=pl.col("parts").str.split(" "), has_parts=pl.col("parts").str.contains(" "))
    general = parts.explode("part").join(shares, on="part").group_by("key").agg(pl.min("share"), pl.any("has_parts"))
    abbreviated = pl.col("abbreviated") / count
    share = (
        pl.when("has_parts")
        .then(COMPOUND_SHARE * pl.col("share"))
        .when(abbreviated > 0.5)
        .then(pl.col("share").clip(upper_bound=ABBREVIATION_SHARE))
        .otherwise("share")
    ) + RAREST_SHARE
    return (
        tokens.drop("word", "parts")
        .group_by("key")
        .sum()
        .join(general, on="key")
        .select(
            "key",
            count,
            weirdness=(count / words["count"].sum() / share).log(),
            commonness=(share / RAREST_SHARE).log(),
            abbreviated=abbreviated,
            hyphenated=pl.col("has_parts") * (1 - abbreviated),
            named=pl.col("named") / (count - pl.col("forced_capital") + 0.5),
            verbal=pl.col("as_verb") / (count + 0.5),
            adjectival=pl.col("as_adjective") / count,
            relational=(pl.col("before_of") + 0.1) / (count + 1),
            modifying=(pl.col("modifying") + 0.3) / (count + 1),
            modified=(pl.col("modified") + 0.4) / (count + 1),
            **{name: pl.col("key").is_in(_keys(name, language)).cast(pl.Float64) for name in LISTS},
        )
    )


def _keys(list_name: str, language: str) -> list[str]:
    return [term_key(word, language) for word in word_list(list_name, language)]


def _label_profiles(labels: pl.Series, profiles: pl.DataFrame, language: str) -> pl.DataFrame:
    """For each label, its `size` in content words, and the profiles of its `head_` and its outermost `modifier_`."""
    spaced = labels.str.replace_all(r"['’]s\b|/|\b[dl]['’]", " ").str.split(" ")
    tokens = spaced.to_frame("word").with_row_index("row").explode("word")
    content = tokens.select(pl.col("word").unique()).filter(
        pl.col("word").str.contains(r"\p{L}"), ~is_function_word(language)
    )
    known = (
        content.with_columns(normal_forms(content["word"], language)["key"])
        .join(profiles, on="key", how="left")
        .drop("key")
    )
    habits = pl.exclude("row", "word")
    head, modifier = (habits.first(), habits.last()) if language in ROMANCE else (habits.last(), habits.first())
    described = (
        tokens.join(known, on="word", maintain_order="left")
        .group_by("row")
        .agg(
            head.name.prefix("head_"),
            modifier.name.prefix("modifier_"),
            pl.col("weirdness", "units").mean().name.prefix("mean_"),
            rarest_count=count.min(),
            size=pl.len().cast(pl.Int32),
        )
    )
    rows = labels.to_frame().with_row_index("row").select("row")
    return rows.join(described, on="row", how="left", maintain_order="left").drop("row").fill_null(0)
