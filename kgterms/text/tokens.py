"""Texts to tokens. Polars splits on white space, and spaCy sees each distinct chunk once."""

import string
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from kgterms.text.rules import PLAIN_WORD, tokenizer

Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]

MAX_CHUNK_CHARACTERS = 300  # a longer run without white space is left as one token

_SPACE = r"\s\x1c-\x1f\u200b\ufeff"
_WRAP = r"(?:[ \t]+|[ \t]*\r?\n[ \t]*)"
# As in Pandoc, no space follows the opening dollar or precedes the closing one, and no digit follows that.
_MATH = (
    rf"\$\$? ?\\[^$\s]+(?:{_WRAP}[^$\s]+){{0,30}} ?\$\$?"
    rf"|\$\$?[^$\s]+(?:{_WRAP}[^$\s]+){{0,30}}\$\$?(?:[a-zA-Z]|(?-u:\B))"
    rf"|\\[(\[] ?\S+?(?:{_WRAP}\S+?){{0,30}}? ?\\[)\]]"
)
_PIECE = rf"(?:{_MATH}|[^{_SPACE}])+[{_SPACE}]*"
_INITIALS = pl.Series([f"{letter}." for letter in string.ascii_uppercase])


@dataclass(frozen=True)
class Tokens:
    """The tokens of several texts in reading order, as parallel arrays over a table of `words`."""

    words: pl.Series
    word: Integers  # row of `words`
    text: Integers  # which text
    start: Integers  # character offset in that text
    spaced: Flags  # white space follows
    newlines: Integers  # line ends in that white space

    def matching(self, pattern: str) -> Flags:
        """Which tokens hold a match of the regular expression."""
        found: Flags = self.words.str.contains(pattern).to_numpy()[self.word]
        return found


def tokenize(texts: pl.Series, language: str = "en") -> Tokens:
    """Cut texts into tokens."""
    pieces = texts.str.extract_all(_PIECE)  # a piece is a chunk and the white space after it
    text = np.repeat(np.arange(len(texts)), pieces.list.len().to_numpy())
    distinct, piece = _number(pieces.explode(empty_as_null=False))
    lengths = distinct.str.len_chars().to_numpy().astype(np.int64)[piece]
    # Pieces cover all of a text but its leading white space, so count back from its end.
    piece_ends = np.cumsum(lengths)
    text_ends = np.cumsum(np.bincount(text, lengths, len(texts)).astype(np.int64))
    piece_start = piece_ends - lengths + (texts.str.len_chars().to_numpy() - text_ends)[text]

    chunks = distinct.str.replace(rf"[{_SPACE}]+$", "")
    gaps = distinct.str.slice(chunks.str.len_chars())
    newlines = gaps.str.count_matches(r"\r\n|[\n\r\f\x85\u2028\u2029]").to_numpy().astype(np.int64)
    chunk, offset, length = _cut_chunks(chunks, language)
    words, word = _number(chunks.gather(chunk).str.slice(pl.Series(offset), pl.Series(length)))
    ends_chunk = np.diff(chunk, append=-1) != 0

    per_chunk = np.bincount(chunk, minlength=len(chunks))
    owner, row = _expand((np.cumsum(per_chunk) - per_chunk)[piece], per_chunk[piece])
    start = piece_start[owner] + offset[row]
    return _join_initials(
        Tokens(words, word[row], text[owner], start, ends_chunk[row], (newlines[chunk] * ends_chunk)[row])
    )


def shifted(values: NDArray[np.generic], by: int) -> Flags:
    """For each token, the flag of the one `by` places later (earlier, if negative); False beyond the ends."""
    padded = np.pad(values.astype(np.bool_, copy=False), abs(by))
    return padded[abs(by) + by : abs(by) + by + len(values)]


def _number(strings: pl.Series) -> tuple[pl.Series, Integers]:
    """The distinct strings, and each string's row among them."""
    distinct = strings.unique(maintain_order=True)
    return distinct, strings.cast(pl.Enum(distinct)).to_physical().to_numpy().astype(np.int64)


def _expand(first: Integers, count: Integers) -> tuple[Integers, Integers]:
    """The ranges [first, first + count) end to end: which range each element is from, and its value."""
    owner = np.repeat(np.arange(len(count)), count)
    return owner, np.arange(len(owner)) + (first - (np.cumsum(count) - count))[owner]


def _cut_chunks(chunks: pl.Series, language: str) -> tuple[Integers, Integers, Integers]:
    """The chunk, offset and length of every token in `chunks`."""
    lengths = chunks.str.len_chars().to_numpy().astype(np.int64)
    whole = chunks.str.contains(rf"^{PLAIN_WORD}$").to_numpy() | (lengths > MAX_CHUNK_CHARACTERS)
    uncut, cut = np.flatnonzero(whole), np.flatnonzero(~whole)
    joined = _mask_math(chunks.gather(cut)).str.join(" ").item()
    start, length = tokenizer(language)(joined).to_array(["IDX", "LENGTH"]).astype(np.int64).T
    chunk_starts = np.cumsum(lengths[cut] + 1) - (lengths[cut] + 1)
    owner = np.searchsorted(chunk_starts, start, side="right") - 1
    spans = np.hstack([[cut[owner], start - chunk_starts[owner], length], [uncut, 0 * uncut, lengths[uncut]]])
    chunk, offset, length = spans[:, np.argsort(spans[0], kind="stable")]
    return chunk, offset, length


def _mask_math(chunks: pl.Series) -> pl.Series:
    """Write letters over TeX math, so that spaCy leaves it whole."""
    rows = chunks.str.contains(r"\$|\\[(\[]").arg_true()
    masked = []
    for chunk, formulas in zip(chunks[rows], chunks[rows].str.extract_all(_MATH).to_list(), strict=True):
        for formula in formulas:
            chunk = chunk.replace(formula, "x" * len(formula), 1)
        masked.append(chunk)
    return chunks.scatter(rows, pl.Series(masked, dtype=pl.String))


def _join_initials(tokens: Tokens) -> Tokens:
    """Give the full stop back to the initial in "E. coli", but not to the letter in "vitamin D. The"."""
    is_stop = (tokens.words == ".").to_numpy()[tokens.word] & tokens.spaced & (tokens.newlines < 2)
    continues = shifted(tokens.matching(r"^[a-z]{3,}(?:-|$)"), 1) & (np.diff(tokens.text, append=-1) == 0)
    stops = np.flatnonzero(is_stop & continues & shifted(tokens.matching("^[A-Z]$") & ~tokens.spaced, -1))
    word, start = tokens.word.copy(), tokens.start.copy()
    word[stops] = [len(tokens.words) + ord(letter) - ord("A") for letter in tokens.words.gather(word[stops - 1])]
    start[stops] -= 1
    kept = np.ones(len(word), dtype=np.bool_)
    kept[stops - 1] = False
    words = pl.concat([tokens.words, _INITIALS], rechunk=True)
    return Tokens(words, word[kept], tokens.text[kept], start[kept], tokens.spaced[kept], tokens.newlines[kept])
