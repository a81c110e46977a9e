"""The spellings of each term, and how each differs from its label."""

import re

import polars as pl

from kgterms.tables import VARIANTS
from kgterms.terms.morphology import singular
from kgterms.terms.normalise import term_key

POSSESSIVE = re.compile(r"['’]s\b|s['’]( |$)")

form, count, shape = pl.col("form"), pl.col("count"), pl.col("shape")


def list_variants(spellings: pl.DataFrame, terms: pl.DataFrame, language: str) -> pl.DataFrame:
    """VARIANTS of the `terms`, which have a `hash`. A label or acronym never spelled just so has a count of 0."""
    unseen = {"count": pl.lit(0, pl.UInt32), "kind": pl.lit(None, pl.String)}
    kind = (
        pl.when("short")
        .then(pl.lit("acronym"))
        .when(shape == "coordination")
        .then(pl.lit("coordination"))
        .when("merged")
        .then(pl.lit("merged"))
    )
    rows = pl.concat(
        [
            spellings.join(terms, on="hash").select("term", "label", form, count, kind=kind),
            terms.select("term", "label", form="label", **unseen),
            terms.select("term", "label", form="acronym", **unseen | {"kind": pl.lit("acronym")}).drop_nulls(),
        ]
    )
    rows = rows.group_by("term", "label", "form").agg(count.sum(), pl.col("kind").min())
    kinds = [
        "label" if text == label else known or _kind(text, label, language)
        for text, label, known in rows.select("form", "label", "kind").iter_rows()
    ]
    keys = [term_key(text, language) for text in rows["form"]]
    rows = rows.with_columns(kind=pl.Series(kinds, dtype=pl.String), key=pl.Series(keys, dtype=pl.String))
    return rows.sort("term", count, form, descending=[False, True, False]).select(*VARIANTS).cast(VARIANTS)


def _kind(text: str, label: str, language: str) -> str:
    """The slightest difference that accounts for a variant."""
    if term_key(text, language) != term_key(label, language):
        return "merged"
    text, label = text.lower(), label.lower()
    if text == label:
        return "case"
    words, label_words = (re.findall(r"[^\W_]+", spelling) for spelling in (text, label))
    if bool(POSSESSIVE.search(text)) != bool(POSSESSIVE.search(label)):
        return "possessive"
    if "".join(words) == "".join(label_words):
        return "hyphen"
    if ("of" in words) != ("of" in label_words) or ("the" in words) != ("the" in label_words):
        return "prepositional"
    stems = {"".join(singular(word, language).rstrip("s") for word in each) for each in (words, label_words)}
    return "plural" if len(stems) == 1 else "spelling"
