"""Finding given terms in the text by their keys, whatever the tags say."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from kgterms.terms.hashing import Hashes, Pieces, hash_keys
from kgterms.terms.normalise import is_function_word, joined, literal_words, term_key
from kgterms.terms.spans import SHAPES, SPANS
from kgterms.terms.word_types import PUNCTUATION

LONGEST_LABEL = 24  # tokens
SLOTS_PER_PREFIX = 16


@dataclass(frozen=True)
class Matcher:
    """`labels` maps the hash of a label's words as they stand (`literal`) to that of its key.

    Only a `loose` label, one with a function word or a punctuation mark, matches across those: `a TF` is not ATF.
    `beginnings` is a Bloom filter of the labels' prefixes, which ends most searches at the first token.
    """

    labels: pl.DataFrame
    beginnings: NDArray[np.bool_]

    @classmethod
    def from_labels(cls, labels: Iterable[str], language: str) -> Self:
        texts = sorted(set(labels))
        keys = [term_key(text, language) for text in texts]
        literal = [joined(literal_words(text.split(), language)) for text in texts]
        loose = [_is_loose(text, language) for text in texts]
        # An of-phrase is found as it stands and, by its key, turned round.
        spelled = Pieces(pl.Series(literal + keys, dtype=pl.String))
        table = pl.DataFrame(
            {
                "literal": spelled.each(),
                "hash": hash_keys(keys + keys),
                "loose": pl.Series(loose + loose, dtype=pl.Boolean),
            }
        )
        prefixes = spelled.prefixes()
        beginnings = np.zeros(1 << min((SLOTS_PER_PREFIX * len(prefixes) + 1).bit_length(), 25), dtype=bool)
        beginnings[_slots(prefixes, beginnings)] = True
        return cls(table.group_by("literal", "hash").max(), beginnings)

    def spans(self, tokens: pl.DataFrame) -> pl.DataFrame:
        """SPANS of every match in a table of marked tokens."""
        keys = Pieces(tokens["key"])
        is_word = (tokens["key"] != "").to_numpy()
        lines = np.append(tokens["line"].to_numpy().astype(np.int64), -1)
        breaks_before = np.append(0, np.cumsum(tokens["breaks"].to_numpy()))
        first, found = np.flatnonzero(is_word), []
        for length in range(1, LONGEST_LABEL + 1):
            first = first[lines[first + length - 1] == lines[first]]
            hashes = keys.run(first, first + length)
            is_promising = self.beginnings[_slots(hashes, self.beginnings)]
            first, hashes = first[is_promising], hashes[is_promising]
            is_broken = breaks_before[first + length] > breaks_before[first]
            runs = pl.DataFrame({"first": first, "stop": first + length, "literal": hashes, "broken": is_broken})
            found.append(runs.filter(is_word[first + length - 1]))
        return (
            pl.concat(found)
            .join(self.labels, on="literal")
            .filter(pl.col("loose") | ~pl.col("broken"))
            .select("first", "stop", shape=pl.lit("plain", SHAPES), hash="hash")
            .cast(SPANS)
        )


def _slots(hashes: Hashes, table: NDArray[np.bool_]) -> NDArray[np.int64]:
    return (hashes >> np.uint64(32)).astype(np.int64) & (len(table) - 1)


def _is_loose(label: str, language: str) -> bool:
    words = label.split()
    has_function_word = len(words) > 1 and any(is_function_word(word, language) for word in words)
    return has_function_word or bool(re.search(PUNCTUATION, label))
