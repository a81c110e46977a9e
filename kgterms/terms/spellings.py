"""A term's label, acronym and variants, from the counts of its spellings."""

import re

import polars as pl

from kgterms.tables import VARIANTS
from kgterms.terms.morphology import singular
from kgterms.terms.normalise import POSSESSIVE, term_key
from kgterms.terms.phrases import ROMANCE

# What an occurrence counts for in the choice of a label, beside 1 for a plain singular one.
FREE_BONUS = 2.0  # `the long term` tells more than `long-term effects`
FORCED_CAPITAL, CAPITALS, PLURAL, PREPOSITIONAL = 0.01, 0.25, 0.02, 0.1
LEAST_ACRONYM_SHARE = 0.03  # of a term's occurrences; a rarer acronym is listed only as a variant

form, count, shape = pl.col("form"), pl.col("count"), pl.col("shape")


def choose_labels(spellings: pl.DataFrame, words: pl.DataFrame, language: str) -> pl.DataFrame:
    """For each `hash`, the commonest natural spelling as its `label`, and whether that is `prepositional`."""
    own = spellings.filter(shape != "coordination", ~pl.col("short"), ~pl.col("merged"))
    natural = count - (1 - FORCED_CAPITAL) * pl.col("forced_capital")
    head = form.str.extract(r"^(\S+)" if language in ROMANCE else r"(\S+)(?: (?i:of) |$)")
    own = own.with_columns(head=head)
    plurals = [word for word in own["head"].unique().drop_nulls() if _is_plural(word, language)]
    is_plural = pl.col("head").is_in(plurals)
    weight = (
        natural
        * (1 + FREE_BONUS * pl.col("free") / count)
        * pl.when(form.str.contains(r"\b\p{Lu}(\p{Ll}{2}|\p{Lu}{4})")).then(CAPITALS).otherwise(1)
        * pl.when(shape == "prepositional").then(PREPOSITIONAL).otherwise(1)
    )
    weighed = own.with_columns(
        weight=(weight * 1000).round().cast(pl.Int64), style=form.str.replace_all(r"s\b", ""), plural=is_plural
    )
    # Plurals help to choose between `B cell` and `B-cell`, and only then give way to the singular.
    plural, style = pl.col("plural"), ["hash", "style"]
    order = [
        pl.col("weight").sum().over(style) * pl.when(plural.all().over(style)).then(PLURAL).otherwise(1),
        pl.col("weight") * pl.when(plural).then(PLURAL).otherwise(1),
        *(form, shape),
    ]
    best = weighed.sort(order, descending=True).unique("hash", keep="first")
    is_forced = pl.col("forced_capital") == count
    labels = pl.concat([best.filter(~is_forced), _recased(best.filter(is_forced), words)])
    return labels.select("hash", label=form, prepositional=shape == "prepositional")


def choose_acronyms(spellings: pl.DataFrame, definitions: pl.DataFrame) -> pl.DataFrame:
    """For each `hash` that has one, its commonest `acronym`, in the singular."""
    short = spellings.filter("short", shape == "plain").join(definitions.select(form="short"), on="form", how="semi")
    singulars = short.group_by("hash", acronym=form.str.replace(r"(\p{Lu})s$", "$1")).agg(count.sum())
    totals = spellings.group_by("hash").agg(total=count.sum())
    singulars = singulars.join(totals, on="hash").filter(count >= LEAST_ACRONYM_SHARE * pl.col("total")).drop("total")
    return singulars.sort(count, "acronym", descending=True).unique("hash", keep="first").drop("count")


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


def _is_plural(word: str, language: str) -> bool:
    """The plural of a name is part of it: United Nations."""
    return not (word.isupper() or word.istitle()) and singular(word.lower(), language) != word.lower()


def _recased(spellings: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """Spellings met only in titles or at the start of a sentence lose the capitals that their words seldom have."""
    parts = words.select(pl.col("word").str.split("-"), count - pl.col("forced_capital")).explode("word")
    natural: dict[str, int] = dict(parts.group_by("word").sum().iter_rows())

    def is_name(word: str) -> bool:
        return natural.get(word, 0) > natural.get(word.lower(), 0)

    def recase(match: re.Match[str]) -> str:
        word = match.group()
        return word.lower() if word.istitle() and len(word) > 1 and not is_name(word) else word

    recased = [
        text if all(map(is_name, text.split()[1:] or [""])) else re.sub(r"[^\W_]+", recase, text)
        for text in spellings["form"]
    ]
    return spellings.with_columns(form=pl.Series(recased, dtype=pl.String))


def _kind(text: str, label: str, language: str) -> str:
    """The slightest difference that accounts for a variant."""
    if term_key(text, language) != term_key(label, language):
        return "merged"
    text, label = text.lower(), label.lower()
    if text == label:
        return "case"
    words, label_words = (re.findall(r"[^\W_]+", spelling) for spelling in (text, label))
    if bool(POSSESSIVE.search(text.replace("’", "'"))) != bool(POSSESSIVE.search(label.replace("’", "'"))):
        return "possessive" if re.search("['’]", text + label) else "plural"
    if "".join(words) == "".join(label_words):
        return "hyphen"
    if ("of" in words) != ("of" in label_words) or ("the" in words) != ("the" in label_words):
        return "prepositional"
    stems = {"".join(singular(word, language).rstrip("s") for word in each) for each in (words, label_words)}
    return "plural" if len(stems) == 1 else "spelling"
