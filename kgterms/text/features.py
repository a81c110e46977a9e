"""What the tagger knows of a word and of its place. Training and tagging share all of it."""

import numpy as np
import polars as pl

from kgterms.tables import TAGS
from kgterms.text.tokens import Flags, Integers, Tokens

OFFSETS = (-2, -1, 0, 1, 2)
PROFILE = ("verbal", "plural", "adverbial")  # how common a word's inflected relatives are; see the training script
EDGE = len(TAGS)  # the tag of what lies beyond the sentence
HEADING_SHARE = 0.8  # of a sentence's long words are capitalised, if it is a heading


def word_features(words: pl.Series, lexicon: pl.DataFrame) -> pl.DataFrame:
    """A column for each kind of feature, and a row for each word."""
    word, lower, last = pl.col("word"), pl.col("lower"), pl.col("last")
    shape = word.str.replace_all(r"\p{Ll}+", "x").str.replace_all(r"\p{Lu}{2,}", "XX").str.replace_all(r"\d+", "0")
    return (
        words.to_frame("word")
        .with_columns(lower=word.str.to_lowercase().str.replace_all("’", "'", literal=True))
        .with_columns(last=lower.str.split("-").list.last())
        .join(lexicon, on="last", how="left", maintain_order="left")
        .select(
            "lower",
            "last",
            *(pl.col(name).fill_null("") for name in PROFILE),
            *(lower.str.tail(length).alias(f"suffix{length}") for length in (1, 2, 3, 4)),
            prefix=lower.str.head(3),
            shape=shape.str.replace_all(r"\p{Lu}", "X").str.head(6),
        )
    )


def without_heading_case(tokens: Tokens, starts: Flags) -> tuple[pl.Series, Integers]:
    """The words and each token's row among them, in lower case where capitals only mark a title or heading."""
    sentence = np.cumsum(starts) - 1

    def count(flags: Flags) -> Integers:
        return np.bincount(sentence[flags], minlength=int(starts.sum()))[sentence]

    capitalised, capitals = tokens.matching(r"^\p{Lu}\p{Ll}[\p{L}-]*$|^A$"), tokens.matching(r"^\p{Lu}[\p{Lu}-]+$")
    long_capitalised = count(tokens.matching(r"^\p{Lu}\p{Ll}{3}"))
    title_case = long_capitalised > HEADING_SHARE * (long_capitalised + count(tokens.matching(r"^\p{Ll}{5}")))
    upper_case = count(tokens.matching(r"\p{Ll}{2}")) * 4 < count(capitals) - 1
    lowered = (title_case & capitalised) | (upper_case & capitals)
    distinct, row = np.unique(tokens.word[lowered], return_inverse=True)
    word = tokens.word.copy()
    word[lowered] = len(tokens.words) + row
    return pl.concat([tokens.words, tokens.words.gather(distinct).str.to_lowercase()], rechunk=True), word


def spread(values: Integers, starts: Flags, filler: int) -> tuple[Integers, Integers]:
    """`values` with enough filler around each sentence that no window spans two, and each token's place there."""
    reach = max(OFFSETS)
    place = np.arange(len(values)) + reach * np.cumsum(starts)
    padded = np.full(len(values) + reach * (int(starts.sum()) + 1), filler)
    padded[place] = values
    return padded, place
