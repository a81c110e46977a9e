"""A shard's tokens, marked with their keys and with the noun phrases that they form."""

import hashlib
from functools import cache
from pathlib import Path

import polars as pl

from kgterms.corpus import Shard
from kgterms.tables import SENTENCE_IN_SHARD
from kgterms.terms.normalise import ROMANCE, unshouted
from kgterms.terms.word_types import is_shouted, word_types

TITLE_CAPITALS = 0.7  # the share of long words that are capitalised in a title
ROLES = pl.Enum(["noun", "adjective", "participle", "number", "link"])
KEPT = (
    *("document", "line", "word", "spaced", "tag", "key", "initial", "forced_capital"),
    *("plural", "breaks", "capitalised", "abbreviated", "year", "article", "name_link"),
    *("role", "run", "doubtful", "opens", "closes"),
)

word, tag, role, hyphenated = pl.col("word"), pl.col("tag"), pl.col("role"), pl.col("hyphenated")


def marked_tokens(shard: Shard, language: str) -> pl.DataFrame:
    """One row for each token.

    `role` is null outside a phrase. A phrase may begin where a token `opens` and end where one `closes`, which
    happens within a run of roles too where the tags leave doubt, as in `cells expressing CD4`. The other marks are
    those of `word_types`.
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
        line=SENTENCE_IN_SHARD,
        spaced=(pl.col("start").shift(-1) != pl.col("start") + word.str.len_chars()).fill_null(True),
    )
    tokens = _without_shouting(tokens, language)
    types = word_types(tokens["word"].unique(), language)
    return (
        tokens.join(types, on="word", how="left", maintain_order="left")
        .lazy()
        .with_columns(initial=~before(pl.col("key") != "", 1) & ~before(pl.col("key") != "", 2))
        .with_columns(
            breaks=pl.col("breaks") | ((word == "A") & pl.col("initial")), forced_capital=_is_capital_forced()
        )
        .with_columns(role=_word_role())
        .with_columns(role=_romance_role() if language in ROMANCE else _germanic_role())
        .with_columns(**_phrase_edges(language))
        .select(KEPT)
        .collect()
    )


def _without_shouting(tokens: pl.DataFrame, language: str) -> pl.DataFrame:
    lines = tokens.filter(is_shouted())["line"].unique()
    suspects = tokens.filter(pl.col("line").is_in(lines.implode())).group_by("line")
    loud_lines = suspects.agg(shouts=~word.str.contains(r"\p{Ll}").any() & (pl.len() > 1)).filter("shouts")["line"]
    shouting = pl.col("line").is_in(loud_lines.implode())
    quiet = {loud: unshouted(loud, language) for loud in tokens.filter(shouting)["word"].unique()}
    return tokens.with_columns(word=pl.when(shouting).then(word.replace(quiet)).otherwise(word)) if quiet else tokens


def _is_capital_forced() -> pl.Expr:
    """At the start of a sentence or in a title, a capital does not make a name."""
    is_content = ~pl.col("breaks") & pl.col("long")
    capitals = (is_content & pl.col("capitalised")).sum().over("line")
    is_title = (capitals > 1) & (capitals >= TITLE_CAPITALS * is_content.sum().over("line"))
    return pl.col("capitalised") & (pl.col("initial") | is_title)


def _word_role() -> pl.Expr:
    """The role that a token's own tag allows."""
    is_letter_name = pl.col("capital_letter") & before(tagged("NOUN", "PROPN")) & ~tagged("PRON")
    is_code = pl.col("abbreviated") & tagged("NUM", "SYM", "VERB", "ADV", "DET", "ADP", "PRON")
    is_verbal_noun = tagged("VERB") & before(tagged("DET") & pl.col("article"))  # le piaffer, het wijken
    is_filler = pl.col("filler") & (~pl.col("capitalised") | pl.col("forced_capital"))
    return (
        pl.when((pl.col("key") == "in") & after(pl.col("latin")))
        .then(pl.lit("adjective", ROLES))
        .when(~pl.col("usable") | pl.col("breaks") | (is_filler & (~tagged("NOUN", "PROPN") | hyphenated)))
        .then(None)
        .when(tagged("NOUN", "PROPN") | is_letter_name | is_code | is_verbal_noun)
        .then(pl.lit("noun", ROLES))
        .when(tagged("ADJ"))
        .then(pl.lit("adjective", ROLES))
        .when(tagged("PAST", "GERUND"))
        .then(pl.lit("participle", ROLES))
    )


def _germanic_role() -> pl.Expr:
    """Participles stay only where they modify or head a phrase; numbers and links join the words around them."""
    nominal, is_participle = acts_as("noun", "adjective"), acts_as("participle")
    modifies = after(nominal) & (hyphenated | ~before(tagged("AUX", "PRON", "PART")))
    has_object = after(nominal | tagged("DET", "PRON", "NUM", "ADJ", "PAST", "SCONJ", "PART"))
    heads = tagged("GERUND") & ~has_object & ~before(tagged("AUX", "ADV", "PRON"))
    is_number = pl.col("small_number") & before(acts_as("noun") & ~pl.col("plural"))
    is_slash = (word == "/") & ~pl.col("spaced") & before(~pl.col("spaced")) & ~after(word == "s")  # receptor/s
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
    doubtful_link = acts_as("link") & ~(
        (word == "/") & (before(pl.col("letter")) | after(pl.col("letter")))
    )  # but C/EBP
    is_eponym = pl.col("capitalised") & after(tagged("POSS"))
    doubtful = doubtful_link | (acts_as("participle") & ~hyphenated & before(acts_as("noun")))
    may_be_verb = acts_as("participle") & ~hyphenated & ~before(tagged("DET", "ADJ"))
    is_vague = pl.col("vague") & ~before(inside)  # `large lecture hall` is a whole phrase with or without `large`
    return {
        "run": (inside & ~before(inside)).cum_sum(),
        "doubtful": doubtful | (inside & after_plural),
        "opens": inside & ~doubtful & (~before(inside) | before(doubtful | may_be_verb | is_vague) | after_plural),
        "closes": inside & (~after(inside) | after(doubtful | after_plural)) & ~is_eponym,
    }
