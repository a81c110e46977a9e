"""A shard's tokens, marked with their keys and with the noun phrases that they form."""

import hashlib
from functools import cache
from pathlib import Path

import polars as pl

from kgterms.corpus import Shard
from kgterms.terms.morphology import singular
from kgterms.terms.normalise import LONGEST_ACRONYM, joined, token_words, unshouted
from kgterms.terms.wordlists import word_list

ROMANCE = ("fr", "es", "it", "pt", "ca", "ro")  # where modifiers follow the noun
LATIN_AFTER_IN = ("vitro", "vivo", "situ", "silico", "utero")
LONGEST_WORD = 40
LONGEST_HEADING = 30  # tokens
ROLES = pl.Enum(["noun", "adjective", "participle", "number", "link"])

word, tag, role = pl.col("word"), pl.col("tag"), pl.col("role")


def marked_tokens(shard: Shard, language: str) -> pl.DataFrame:
    """One row for each token.

    `role` is null outside a phrase. A phrase may begin where a token `opens` and end where one `closes`, which
    happens within a run of roles too where the tags leave doubt, as in `cells expressing CD4`. A token that `breaks`
    is a function word or a punctuation mark that few terms contain.
    """
    return shard.cached(cache_name("marks", language), lambda: _mark(shard.tokens(), language))


@cache
def cache_name(table: str, language: str) -> str:
    """A name that changes with the rules that a cached table follows from."""
    folder = Path(__file__).parent
    content = b"".join(path.read_bytes() for path in sorted([*folder.glob("*.py"), *folder.glob("data/*.toml")]))
    return f"{table}-{language}-{hashlib.blake2b(content, digest_size=6).hexdigest()}"


def before(column: pl.Expr, steps: int = 1) -> pl.Expr:
    """Whether something holds of an earlier token of the same sentence."""
    return (column.shift(steps) & (pl.col("line").shift(steps) == pl.col("line"))).fill_null(False)


def after(column: pl.Expr, steps: int = 1) -> pl.Expr:
    """Whether something holds of a later token of the same sentence."""
    return before(column, -steps)


def tagged(*tags: str) -> pl.Expr:
    return tag.is_in(tags)


def acts_as(*roles: str) -> pl.Expr:
    return role.is_in(roles).fill_null(False)


def _mark(tokens: pl.DataFrame, language: str) -> pl.DataFrame:
    tokens = tokens.with_columns(
        line=pl.struct("document", "sentence").rle_id(),
        spaced=(pl.col("start").shift(-1) != pl.col("start") + word.str.len_chars()).fill_null(True),
    )
    tokens = _without_shouting(tokens, language)
    types = _word_types(tokens["word"].unique(), language)
    return (
        tokens.join(types, on="word", how="left", maintain_order="left")
        .lazy()
        .with_columns(initial=~before(pl.col("key") != "", 1) & ~before(pl.col("key") != "", 2))
        .with_columns(breaks=pl.col("breaks") | ((word == "A") & pl.col("initial")), **_typography())
        .with_columns(role=_word_role())
        .with_columns(role=_romance_role() if language in ROMANCE else _germanic_role())
        .with_columns(**_phrase_edges(language))
        .drop("start", "lemma", "sentence", "usable", "filler", "lower")
        .collect()
    )


def _without_shouting(tokens: pl.DataFrame, language: str) -> pl.DataFrame:
    is_long = word.str.contains(rf"^\p{{Lu}}{{{LONGEST_ACRONYM + 1},}}$")
    lines = tokens.group_by("line").agg(shouts=~word.str.contains(r"\p{Ll}").any() & is_long.any() & (pl.len() > 1))
    shouting = pl.col("line").is_in(lines.filter("shouts")["line"].implode())
    quiet = {loud: unshouted(loud, language) for loud in tokens.filter(shouting)["word"].unique()}
    return tokens.with_columns(word=pl.when(shouting).then(word.replace(quiet)).otherwise(word)) if quiet else tokens


def _word_types(words: pl.Series, language: str) -> pl.DataFrame:
    """What follows from a token's spelling."""
    lower = pl.col("lower")
    is_function_word = lower.is_in(list(word_list("function_words", language))) & word.str.contains(r"\p{Ll}")
    types = words.to_frame().with_columns(lower=word.str.to_lowercase())
    return types.with_columns(
        key=pl.Series([joined(token_words(text, language)) for text in words], dtype=pl.String),
        plural=pl.Series([singular(text, language) != text for text in types["lower"]], dtype=pl.Boolean),
        breaks=is_function_word | word.str.contains(r"^[,;:.!?()\[\]{}\"“”—]+$"),
        usable=word.str.contains(r"\p{L}")
        & ~word.str.contains(r"[\\$@{}^=<>|~%]|://|^\p{L}\.$|^(\p{L}\.){2,}$|^\p{Ll}+-$|:$|^[†‡*]")
        & (word.str.len_chars() <= LONGEST_WORD),
        filler=lower.is_in(list(word_list("filler_modifiers", language))),
        capitalised=word.str.contains(r"^\p{Lu}\p{Ll}[^\p{Lu}\d]*(-\p{Lu}\p{Ll}+)*$"),
        abbreviated=word.str.contains(r".\p{Lu}|\p{Lu}.*\d") & ~word.str.contains(r"^(\p{Lu}\p{Ll}+-?)+$"),
    )


def _typography() -> dict[str, pl.Expr]:
    is_content = ~pl.col("breaks") & word.str.contains(r"^\p{L}{4}")
    capitals, content = (is_content & pl.col("capitalised")).sum().over("line"), is_content.sum().over("line")
    is_title_case = capitals >= 0.7 * content
    is_unstopped = ~word.is_in([".", "?", "!", ":", ";", ")", '"']).last().over("line")
    return {
        "forced_capital": pl.col("capitalised") & (pl.col("initial") | is_title_case),
        "heading": (pl.col("sentence") == 0) | (is_unstopped & (pl.len().over("line") <= LONGEST_HEADING)),
    }


def _word_role() -> pl.Expr:
    """The role that a token's own tag allows."""
    is_letter_name = word.str.contains(r"^\p{Lu}$") & before(tagged("NOUN", "PROPN")) & ~tagged("PRON")
    is_code = pl.col("abbreviated") & tagged("NUM", "SYM", "VERB", "ADV", "DET", "ADP", "PRON")
    is_filler = pl.col("filler") & (~pl.col("capitalised") | pl.col("forced_capital"))
    return (
        pl.when((pl.col("lower") == "in") & after(pl.col("lower").is_in(LATIN_AFTER_IN)))
        .then(pl.lit("adjective", ROLES))
        .when(~pl.col("usable") | pl.col("breaks") | (is_filler & (~tagged("NOUN", "PROPN") | word.str.contains("-"))))
        .then(None)
        .when(tagged("NOUN", "PROPN") | is_letter_name | is_code)
        .then(pl.lit("noun", ROLES))
        .when(tagged("ADJ"))
        .then(pl.lit("adjective", ROLES))
        .when(tagged("PAST", "GERUND"))
        .then(pl.lit("participle", ROLES))
    )


def _germanic_role() -> pl.Expr:
    """Participles stay only where they modify or head a phrase; numbers and links join the words around them."""
    nominal, is_participle = acts_as("noun", "adjective"), acts_as("participle")
    modifies = after(nominal) & (word.str.contains("-") | ~before(tagged("AUX", "PRON", "PART")))
    has_object = after(nominal | tagged("DET", "PRON", "NUM", "ADJ", "PAST", "SCONJ", "PART"))
    heads = tagged("GERUND") & ~has_object & ~before(tagged("AUX", "ADV", "PRON"))
    is_number = word.str.contains(r"^([1-9]\d{0,2}|[IVX]{1,4})$") & before(acts_as("noun") & ~pl.col("plural"))
    is_slash = (word == "/") & ~pl.col("spaced") & before(~pl.col("spaced"))
    is_link = (tagged("POSS") | is_slash) & before(acts_as("noun")) & after(role.is_not_null())
    return (
        pl.when(is_participle & heads)
        .then(pl.lit("noun", ROLES))
        .when(is_participle & ~modifies)
        .then(None)
        .when(is_number & ~after(tagged("SYM", "NUM") | (word == "%")))
        .then(pl.lit("number", ROLES))
        .when(is_link)
        .then(pl.lit("link", ROLES))
        .otherwise(role)
    )


def _romance_role() -> pl.Expr:
    """A past participle after a noun is an adjective; any other participle is a verb."""
    return (
        pl.when(tagged("PAST") & role.is_not_null() & before(acts_as("noun", "adjective")))
        .then(pl.lit("adjective", ROLES))
        .when(~acts_as("participle"))
        .then(role)
    )


def _phrase_edges(language: str) -> dict[str, pl.Expr]:
    inside = role.is_not_null()
    after_plural = before(acts_as("noun") & pl.col("plural")) if language not in ROMANCE else pl.lit(False)
    is_initial = word.str.len_chars() == 1
    doubtful_link = acts_as("link") & ~((word == "/") & (before(is_initial) | after(is_initial)))  # but C/EBP
    is_eponym = pl.col("capitalised") & after(tagged("POSS"))
    doubtful = doubtful_link | (acts_as("participle") & ~word.str.contains("-") & before(acts_as("noun")))
    may_be_verb = acts_as("participle") & ~word.str.contains("-") & ~before(tagged("DET", "ADJ"))
    return {
        "run": (inside & ~before(inside)).cum_sum(),
        "doubtful": doubtful | (inside & after_plural),
        "opens": inside & ~doubtful & (~before(inside) | before(doubtful | may_be_verb) | after_plural),
        "closes": inside & (~after(inside) | after(doubtful | after_plural)) & ~is_eponym,
    }
