"""The built-in English tagger. docs/tagger.md is its model card.

A linear model scores every tag from a window of words. Where the best two tags are close, a network with one hidden
layer looks again, now at the neighbours' tags. All weights are whole numbers, so no sum depends on its order.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from kgterms.tables import TAGS
from kgterms.text.doubts import PREDICTED, Doubts
from kgterms.text.features import Strip, word_features
from kgterms.text.tokens import Flags, Integers, Tokens, shifted

WEIGHTS = Path(__file__).parent / "data" / "tagger.npz"
WINDOW = (-2, -1, 0, 1, 2)
UNKNOWN, GAP, FIRST_KNOWN = range(3)  # rows of the linear model's weights

_FUNCTION_TAGS = [TAGS.index(tag) for tag in ("AUX", "ADP", "DET", "PRON", "CCONJ", "SCONJ", "PART", "PUNCT", "SYM")]
_GREEK_LETTER = r"^(?:alpha|beta|gamma|delta|epsilon|zeta|theta|kappa|lambda|sigma|tau|omega)[A-Z\d]*$"

Weights = NDArray[np.int16]


@dataclass(frozen=True)
class Vocabulary:
    """The word features that have weights."""

    lexicon: pl.DataFrame  # a word as `last`, and its profile
    known: dict[str, pl.Series]  # the values of each kind of feature

    def rows(self, words: pl.Series) -> Integers:
        """[kind, word]: the rows of the weights that describe each word and, after the last, a gap."""
        features = word_features(words, self.lexicon)
        rows = np.full((len(self.known), len(words) + 1), UNKNOWN)
        rows[0, -1], first = GAP, FIRST_KNOWN
        for kind, (name, values) in enumerate(self.known.items()):
            numbers = pl.int_range(first, first + len(values), eager=True)
            rows[kind, :-1] = features[name].replace_strict(values, numbers, default=UNKNOWN).to_numpy()
            first += len(values)
        return rows


@dataclass(frozen=True)
class Tagger:
    vocabulary: Vocabulary
    linear: Weights  # [word feature, place in the window, tag]
    hidden: Weights  # [context feature, hidden unit]
    output: Weights  # [hidden unit, tag]
    bias: NDArray[np.int32]  # [tag]

    def tag(self, strip: Strip) -> Integers:
        """Each token's tag, as an index into TAGS."""
        doubts = Doubts.about(window_scores(self.linear, self.vocabulary.rows(strip.words), strip), strip)
        activations = np.maximum(_sum_rows(self.hidden, doubts.rows), 0).astype(np.float64)
        tags = doubts.best.copy()
        tags[doubts.doubtful] = (activations @ self.output + self.bias).argmax(axis=1)
        return tags

    def save(self, path: Path) -> None:
        columns = {f"lexicon.{column.name}": column for column in self.vocabulary.lexicon}
        columns |= {f"known.{name}": values for name, values in self.vocabulary.known.items()}
        lines = {name: np.frombuffer("\n".join(values).encode(), np.uint8) for name, values in columns.items()}
        weights = {name: getattr(self, name) for name in ("linear", "hidden", "output", "bias")}
        np.savez_compressed(path, allow_pickle=False, **weights, **lines)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as stored:

            def columns(prefix: str) -> dict[str, pl.Series]:
                return {
                    name.removeprefix(prefix): pl.Series(stored[name].tobytes().decode().split("\n"))
                    for name in stored
                    if name.startswith(prefix)
                }

            vocabulary = Vocabulary(pl.DataFrame(columns("lexicon.")), columns("known."))
            return cls(vocabulary, stored["linear"], stored["hidden"], stored["output"], stored["bias"])


@cache
def built_in_tagger() -> Tagger:
    return Tagger.load(WEIGHTS)


def tag_english(tokens: Tokens, starts: Flags) -> Integers:
    """Each token's tag by the built-in tagger, corrected where the treebanks have too few examples to teach it."""
    tags = built_in_tagger().tag(Strip.of(tokens, starts))
    tags[np.isin(tags, _FUNCTION_TAGS) & tokens.matching(r"\p{L}-\p{L}")] = TAGS.index("ADJ")
    tags[tokens.matching(_GREEK_LETTER)] = TAGS.index("NOUN")
    after_noun = shifted(tags <= TAGS.index("PROPN"), -1) & ~starts
    tags[after_noun & tokens.matching("^A$")] = TAGS.index("NOUN")  # vitamin A
    return tags


def window_scores(linear: Weights, rows: Integers, strip: Strip) -> Weights:
    """[token, tag]: the linear model's scores. Each distinct word's features are summed only once."""
    by_word = _sum_rows(linear, rows)
    word_at = strip.lay_out(strip.word, gap=len(strip.words))
    scores = np.zeros((len(strip.word), PREDICTED), dtype=np.int16)
    for index, offset in enumerate(WINDOW):
        scores += np.ascontiguousarray(by_word[:, index]).take(word_at[strip.place + offset], axis=0)
    return scores


def _sum_rows(weights: Weights, rows: Integers) -> Weights:
    """weights[rows].sum(axis=0), without holding all of weights[rows]."""
    total: Weights = weights.take(rows[0], axis=0)
    for more in rows[1:]:
        total += weights.take(more, axis=0)
    return total
