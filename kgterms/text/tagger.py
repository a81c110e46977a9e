"""The built-in English tagger: a linear model over a window of words. docs/tagger.md is its model card."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from kgterms.text.features import OFFSETS, PROFILE, spread, without_heading_case, word_features
from kgterms.text.tokens import Flags, Integers, Tokens

WEIGHTS = Path(__file__).parent / "data" / "tagger.npz"

Scores = NDArray[np.int16]  # whole numbers, whose sums do not depend on their order


@dataclass(frozen=True)
class Tagger:
    lexicon: pl.DataFrame  # a word, and its PROFILE
    features: dict[str, pl.Series]  # the known values of each kind of word feature
    word_weights: Scores  # [feature, offset, tag]; row 0 is any unknown feature, and row 1 the sentence's edge

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as stored:
            strings = {name: pl.Series(stored[name].tobytes().decode().split("\n")) for name in stored if "." in name}
            return cls(
                pl.DataFrame({name: strings[f"lexicon.{name}"] for name in ("last", *PROFILE)}),
                {name.partition(".")[2]: values for name, values in strings.items() if name.startswith("features.")},
                stored["word_weights"].astype(np.int16),
            )

    def save(self, path: Path) -> None:
        strings = {f"lexicon.{column.name}": column for column in self.lexicon}
        strings |= {f"features.{name}": values for name, values in self.features.items()}
        arrays = {name: np.frombuffer("\n".join(values).encode(), np.uint8) for name, values in strings.items()}
        np.savez_compressed(path, allow_pickle=False, word_weights=self.word_weights.astype(np.int8), **arrays)

    def feature_rows(self, words: pl.Series) -> Integers:
        """[word, kind]: the rows of `word_weights` that describe each word, and then the sentence's edge."""
        table = word_features(words, self.lexicon)
        rows = np.zeros((len(words) + 1, len(self.features)), dtype=np.int64)
        rows[-1, 0], first = 1, 2
        for kind, (name, known) in enumerate(self.features.items()):
            numbers = pl.int_range(first, first + len(known), eager=True)
            rows[:-1, kind] = table[name].replace_strict(known, numbers, default=0).to_numpy()
            first += len(known)
        return rows

    def tag(self, tokens: Tokens, starts: Flags) -> Integers:
        """Each token's tag, as an index into TAGS."""
        words, word = without_heading_case(tokens, starts)
        by_word = self.word_weights[self.feature_rows(words).T].sum(axis=0, dtype=np.int16)
        padded, place = spread(word, starts, len(words))
        scores = sum(by_word[:, at].take(padded[place + offset], axis=0) for at, offset in enumerate(OFFSETS))
        return np.argmax(scores, axis=1)


@cache
def built_in_tagger() -> Tagger:
    return Tagger.load(WEIGHTS)
