"""A text's outline, which has one symbol for each noun phrase (T) and for each other word.

These are the cues of cues.py, v for a finite verb, p for a preposition, , ( ) / for themselves and . for the rest.
Each sentence starts with ^, and determiners other than the indefinite article are left out.
"""

import re
from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from kgterms.similarity.cues import CUES
from kgterms.similarity.marked import MarkedText
from kgterms.similarity.measure import Indices

Symbols = NDArray[np.uint8]

PHRASE, BLANK, OTHER, START = b"T .^"
TAG_SYMBOLS = {"VERB": ord("v"), "AUX": ord("v"), "ADP": ord("p"), "DET": BLANK}
PUNCTUATION = {mark: mark for mark in ",()/"}


@dataclass(frozen=True)
class Outline:
    """Each of the `symbols` stands for the token rows [first, stop)."""

    symbols: Symbols
    first: Indices
    stop: Indices

    @classmethod
    def from_text(cls, text: MarkedText, language: str) -> Self:
        symbols = _token_symbols(text.tokens, CUES.get(language, CUES["en"]) | PUNCTUATION)
        opens_line = np.diff(text.tokens["line"].to_numpy(), prepend=-1) != 0
        first = np.flatnonzero((symbols != PHRASE) | (np.roll(symbols, 1) != PHRASE) | opens_line)
        stop = np.append(first, len(symbols))[1:]
        starts = np.flatnonzero(opens_line[first])
        added = ((symbols[first], START), (first, first[starts]), (stop, first[starts]))
        outline = cls(*(np.insert(values, starts, new) for values, new in added))
        return outline.without(np.flatnonzero(outline.symbols == BLANK))

    def spans(self, pattern: str, group: int | str) -> Indices:
        """Where a group starts and ends in each match of a regular expression."""
        spans = [match.span(group) for match in re.finditer(pattern, self.symbols.tobytes().decode())]
        return np.array(spans, dtype=np.intp).reshape(-1, 2)

    def without(self, places: Indices) -> Self:
        return type(self)(np.delete(self.symbols, places), np.delete(self.first, places), np.delete(self.stop, places))

    def broken_at(self, places: Indices) -> Self:
        symbols = self.symbols.copy()
        symbols[places] = OTHER
        return type(self)(symbols, self.first, self.stop)


def _token_symbols(tokens: pl.DataFrame, cues: dict[str, str]) -> Symbols:
    tag = pl.col("tag")
    nominal = pl.col("term").is_not_null() | tag.is_in(["NOUN", "PROPN", "ADJ"])
    opens_line = pl.col("line").ne_missing(pl.col("line").shift())
    # As in "activated T cells", but not in "is activated" or "IL-2 activated T cells".
    modifies = (tag == "PAST") & (nominal & ~opens_line).shift(-1) & (opens_line | ~(nominal | (tag == "AUX")).shift())
    by_tag = pl.when(nominal | modifies).then(PHRASE).otherwise(tag.replace_strict(TAG_SYMBOLS, default=OTHER))
    in_name = pl.col("continues") | pl.col("continues").shift(-1, fill_value=False)
    is_name = pl.col("word").is_in(["A", "AN", "IS", "OR"]) & (tag != "DET") & nominal
    words = sorted({word for choices in cues.values() for word in re.split("[ |]", choices)})
    number = pl.when(~in_name & ~is_name).then(pl.col("lower").cast(pl.Enum(words), strict=False).to_physical())
    columns = tokens.select(symbols=by_tag.cast(pl.UInt8), numbers=number.fill_null(len(words)))
    symbols, numbers = columns["symbols"].to_numpy().copy(), columns["numbers"].to_numpy()
    lines = tokens["line"].to_numpy()

    phrases = [(phrase.split(), symbol) for symbol, choices in cues.items() for phrase in choices.split("|")]
    for phrase, symbol in sorted(phrases, key=lambda cue: len(cue[0])):
        found = np.flatnonzero(numbers[: max(len(numbers) - len(phrase) + 1, 0)] == words.index(phrase[0]))
        for offset, word in enumerate(phrase[1:], 1):
            found = found[(numbers[found + offset] == words.index(word)) & (lines[found + offset] == lines[found])]
        symbols[found[:, None] + np.arange(len(phrase))] = list(symbol.ljust(len(phrase)).encode())
    return symbols
