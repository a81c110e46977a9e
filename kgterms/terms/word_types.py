"""What follows from a token's spelling alone, worked out once for each distinct token."""

import polars as pl

from kgterms.terms.normalise import LONGEST_ACRONYM, token_words
from kgterms.terms.wordlists import word_list

LONGEST_WORD = 40
PUNCTUATION = r"[,;:.!?()\[\]{}\"“”—]"
MARKUP = r"[\\$@{}^=<>|~%]|://|:$|^[†‡*]"
QUANTITY = r"^\d[\d.]*(°.*|\p{Ll}{1,2})$"
INITIALS_OR_PREFIX = r"^(\p{L}\.)+$|^\p{Ll}+-$"

word = pl.col("word")


def key_of(words: pl.Expr) -> pl.Expr:
    """`normalise.joined` for a column of normalised words with spaces between them."""
    return words.str.replace_all(r"(\d)( |$)", "${1}_").str.replace_all(" ", "", literal=True)


def normal_forms(tokens: pl.Series, language: str) -> pl.DataFrame:
    """Each token's normalised words (`parts`, with spaces between them) and its `key`."""
    parts = pl.Series("parts", [" ".join(token_words(token, language)) for token in tokens], dtype=pl.String)
    return parts.to_frame().with_columns(key=key_of(pl.col("parts")))


def is_function_word(language: str) -> pl.Expr:
    """`normalise.is_function_word` for the column `word`."""
    return word.str.to_lowercase().is_in(list(word_list("function_words", language))) & word.str.contains(r"\p{Ll}")


def is_shouted() -> pl.Expr:
    return word.str.contains(rf"^\p{{Lu}}{{{LONGEST_ACRONYM + 1},}}$")


def word_types(words: pl.Series, language: str) -> pl.DataFrame:
    """A token that `breaks` is a function word or a punctuation mark, which few terms contain."""
    lower = word.str.to_lowercase()
    return (
        words.to_frame("word")
        .with_columns(normal_forms(words, language)["key"])
        .with_columns(
            plural=word.str.ends_with("s") & ~pl.col("key").str.ends_with("s"),
            breaks=is_function_word(language) | word.str.contains(f"^{PUNCTUATION}+$"),
            capitalised=word.str.contains(r"^\p{Lu}\p{Ll}[^\p{Lu}\d]*(-\p{Lu}\p{Ll}+)*$"),
            abbreviated=word.str.contains(r".\p{Lu}|\p{Lu}.*\d") & ~word.str.contains(r"^(\p{Lu}\p{Ll}+-?)+$"),
            usable=word.str.contains(r"\p{L}")
            & ~word.str.contains(f"{MARKUP}|{QUANTITY}|{INITIALS_OR_PREFIX}")
            & (word.str.len_chars() <= LONGEST_WORD),
            filler=lower.is_in(list(word_list("filler_modifiers", language))),
            vague=lower.is_in(list(word_list("general_modifiers", language))),
            latin=lower.is_in(list(word_list("latin_after_in", language))),
            hyphenated=word.str.contains("-", literal=True),
            long=word.str.contains(r"^\p{L}{4}"),
            letter=word.str.contains(r"^\p{L}$"),
            capital_letter=word.str.contains(r"^\p{Lu}$"),
            small_number=word.str.contains(r"^([1-9]\d{0,2}|[IVX]{1,4})$"),
            year=word.str.contains(r"^(19|20)\d\d[a-z]?$"),
            article=lower.is_in(list(word_list("articles", language))),
            name_link=word.is_in(list(word_list("name_links", language))),
        )
    )
