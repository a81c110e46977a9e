"""What the tagger knows of each word, and which words it sees around a token."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from kgterms.text.tokens import Flags, Integers, Tokens

PROFILE = ("verbal", "plural", "adverbial", "classes", "cluster", "branch")  # see training/lexicon.py
REACH = 4  # the furthest that the tagger looks from a token
HEADING_SHARE = 0.8  # of a heading's long words are capitalised


def word_features(words: pl.Series, lexicon: pl.DataFrame) -> pl.DataFrame:
    """A column for each kind of feature, and a row for each word. `first` and `last` are its hyphenated parts."""
    word, lower, parts = pl.col("word"), pl.col("lower"), pl.col("parts")
    shape = word.str.replace_all(r"\p{Ll}+", "x").str.replace_all(r"\p{Lu}{2,}", "XX").str.replace_all(r"\d+", "0")
    hyphenated = parts.list.len() > 1
    return (
        words.to_frame("word")
        .with_columns(lower=word.str.to_lowercase().str.replace_many(["’", "‐", "‑", "–"], ["'", "-", "-", "-"]))
        .with_columns(parts=lower.str.split("-"))
        .with_columns(last=parts.list.last())
        .join(lexicon, on="last", how="left", maintain_order="left")
        .select(
            "lower",
            "last",
            *PROFILE,
            *(lower.str.tail(length).alias(f"suffix{length}") for length in (1, 2, 3, 4)),
            prefix=lower.str.head(3),
            shape=shape.str.replace_all(r"\p{Lu}", "X").str.head(6),
            first=pl.when(hyphenated).then(parts.list.first()),
            hyphenated_suffix=pl.when(hyphenated).then(lower.str.tail(2)),
        )
        .fill_null("")
    )


def without_heading_case(tokens: Tokens, starts: Flags) -> tuple[pl.Series, Integers]:
    """The words and each token's row among them, in lower case where capitals only mark a title or heading."""
    first = np.flatnonzero(starts)
    lengths = np.diff(first, append=len(starts))

    def count(flags: Flags) -> Integers:
        return np.add.reduceat(flags, first, dtype=np.int64)

    capitalised, capitals = tokens.matching(r"^\p{Lu}\p{Ll}[\p{L}-]*$|^A$"), tokens.matching(r"^\p{Lu}[\p{Lu}-]+$")
    long_capitalised = count(tokens.matching(r"^\p{Lu}\p{Ll}{3}"))
    title_case = long_capitalised > HEADING_SHARE * (long_capitalised + count(tokens.matching(r"^\p{Ll}{5}")))
    upper_case = count(tokens.matching(r"\p{Ll}{2}")) * 4 < count(capitals) - 1
    lowered = (np.repeat(title_case, lengths) & capitalised) | (np.repeat(upper_case, lengths) & capitals)
    distinct, row = np.unique(tokens.word[lowered], return_inverse=True)
    word = tokens.word.copy()
    word[lowered] = len(tokens.words) + row
    return pl.concat([tokens.words, tokens.words.gather(distinct).str.to_lowercase()], rechunk=True), word


@dataclass(frozen=True)
class Strip:
    """Sentences laid end to end with gaps of REACH between them, so that no token sees another sentence."""

    words: pl.Series
    word: Integers  # each token's row of `words`
    sentence: Integers  # counted from 1
    place: Integers  # on the strip

    @classmethod
    def of(cls, tokens: Tokens, starts: Flags) -> Self:
        sentence = np.cumsum(starts, dtype=np.int64)
        words, word = without_heading_case(tokens, starts)
        return cls(words, word, sentence, np.arange(len(starts)) + REACH * sentence)

    def lay_out(self, values: Integers, gap: int) -> Integers:
        """A value for each place on the strip, from one for each token."""
        laid_out = np.full(self.place[-1] + 1 + REACH, gap)
        laid_out[self.place] = values
        return laid_out
