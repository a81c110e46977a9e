"""A term's label and acronym, from the counts of its spellings."""

import re

import polars as pl

from kgterms.terms.morphology import singular
from kgterms.terms.normalise import LONGEST_ACRONYM, ROMANCE, is_acronym

# What an occurrence counts for in the choice of a label, beside 1 for a plain singular one.
FREE_BONUS = 2.0  # `the long term` tells more than `long-term effects`
FORCED_CAPITAL, CAPITALS, PLURAL, PREPOSITIONAL = 0.01, 0.25, 0.02, 0.1
LEAST_ACRONYM_SHARE = 0.03  # of a term's occurrences; a rarer acronym is listed only as a variant
SHOUTED = rf"\b\p{{Lu}}{{{LONGEST_ACRONYM + 1}}}"

form, count, shape = pl.col("form"), pl.col("count"), pl.col("shape")


def choose_labels(spellings: pl.DataFrame, words: pl.DataFrame, language: str) -> pl.DataFrame:
    """For each `hash`, the commonest natural spelling as its `label`, and whether that is `prepositional`."""
    own = spellings.filter(shape != "coordination", ~pl.col("short"), ~pl.col("merged"))
    own = own.with_columns(weight=_weight(), style=form.str.replace_all(r"s\b", ""), plural=_are_plural(own, language))
    # Plurals help to choose between `B cell` and `B-cell`, and only then give way to the singular.
    weight, plural, style = pl.col("weight"), pl.col("plural"), ["hash", "style"]
    style_weight = weight.sum().over(style) * pl.when(plural.all().over(style)).then(PLURAL).otherwise(1)
    own_weight = weight * pl.when(plural).then(PLURAL).otherwise(1)
    best = own.sort(style_weight, own_weight, form, shape, descending=True).unique("hash", keep="first")
    is_doubtful = (pl.col("forced_capital") == count) | form.str.contains(SHOUTED)
    labels = pl.concat([best.filter(~is_doubtful), _recased(best.filter(is_doubtful), words, language)])
    return labels.select("hash", label=form, prepositional=shape == "prepositional")


def choose_acronyms(spellings: pl.DataFrame, definitions: pl.DataFrame) -> pl.DataFrame:
    """For each `hash` that has one, its commonest `acronym`, in the singular."""
    short = spellings.filter("short", shape == "plain").join(definitions.select(form="short"), on="form", how="semi")
    singulars = short.group_by("hash", acronym=form.str.replace(r"(\p{Lu})s$", "$1")).agg(count.sum())
    totals = spellings.group_by("hash").agg(total=count.sum())
    singulars = singulars.join(totals, on="hash").filter(count >= LEAST_ACRONYM_SHARE * pl.col("total")).drop("total")
    return singulars.sort(count, "acronym", descending=True).unique("hash", keep="first").drop("count")


def _weight() -> pl.Expr:
    """What a spelling's occurrences count for, in thousandths, so that sums are exact."""
    weight = (
        (count - (1 - FORCED_CAPITAL) * pl.col("forced_capital"))
        * (1 + FREE_BONUS * pl.col("free") / count)
        * pl.when(form.str.contains(rf"\b\p{{Lu}}\p{{Ll}}{{2}}|{SHOUTED}")).then(CAPITALS).otherwise(1)
        * pl.when(shape == "prepositional").then(PREPOSITIONAL).otherwise(1)
    )
    return (weight * 1000).round().cast(pl.Int64)


def _are_plural(spellings: pl.DataFrame, language: str) -> pl.Series:
    """Whether each spelling's head is a plural. That of a name does not count, being part of it: United Nations."""
    heads = spellings["form"].str.extract(r"^(\S+)" if language in ROMANCE else r"(\S+)(?: (?i:of) |$)")
    common = (head for head in heads.unique().drop_nulls() if not (head.isupper() or head.istitle()))
    return heads.is_in([head for head in common if singular(head.lower(), language) != head.lower()])


def _recased(spellings: pl.DataFrame, words: pl.DataFrame, language: str) -> pl.DataFrame:
    """Spellings from titles, sentence openings and shouting lose the capitals that their words seldom have."""
    parts = words.select(pl.col("word").str.split("-"), count - pl.col("forced_capital")).explode("word")
    natural: dict[str, int] = dict(parts.group_by("word").sum().iter_rows())

    def is_name(word: str) -> bool:
        return natural.get(word, 0) > natural.get(word.lower(), 0)

    def recase(match: re.Match[str]) -> str:
        word = match.group()
        is_shouted = word.isupper() and word.lower() in natural and not is_acronym(word, language)
        return word.lower() if (is_shouted or word.istitle()) and len(word) > 1 and not is_name(word) else word

    def is_full_name(text: str) -> bool:
        _, *surnames = text.split()
        return bool(surnames) and all(map(is_name, surnames))

    recased = [text if is_full_name(text) else re.sub(r"[^\W_]+", recase, text) for text in spellings["form"]]
    return spellings.with_columns(form=pl.Series(recased, dtype=pl.String))
