"""Keys as 64-bit numbers, so that phrases are counted and matched without building their strings."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

import numpy as np
import polars as pl
from numpy.typing import NDArray

Hashes = NDArray[np.uint64]
Places = NDArray[np.int64]
Integer = TypeVar("Integer", np.int64, np.uint64)

BASE = 0x9E3779B97F4A7C15  # odd, so it has an inverse modulo 2**64
USUAL_BITS = 21  # a table of powers this long serves any ordinary shard


class Pieces:
    """A sequence of strings. Any run of them has the hash of their concatenation, found in constant time.

    The hash of the bytes b0 b1 ... is b0 * BASE + b1 * BASE**2 + ..., however they are cut into pieces.
    """

    def __init__(self, pieces: pl.Series) -> None:
        data = np.frombuffer(pieces.str.join("").item().encode(), dtype=np.uint8)
        self._offsets = _sums_before(pieces.str.len_bytes().to_numpy().astype(np.int64))
        self._powers, self._inverse_powers = _powers(max(len(data).bit_length(), USUAL_BITS))
        self._sums = _sums_before(data * self._powers[1 : len(data) + 1])

    def run(self, first: Places, stop: Places) -> Hashes:
        """The hashes of pieces[first:stop]."""
        return self._of_bytes(self._offsets[first], self._offsets[stop])

    def two_runs(self, first: Places, stop: Places, then_first: Places, then_stop: Places) -> Hashes:
        """The hashes of pieces[first:stop] + pieces[then_first:then_stop]."""
        shift = self._powers[self._offsets[stop] - self._offsets[first]]
        hashes: Hashes = self.run(first, stop) + shift * self.run(then_first, then_stop)
        return hashes

    def each(self) -> Hashes:
        return self._of_bytes(self._offsets[:-1], self._offsets[1:])

    def prefixes(self) -> Hashes:
        """The hashes of every beginning of every piece, the whole piece included."""
        starts = np.repeat(self._offsets[:-1], np.diff(self._offsets))
        return self._of_bytes(starts, np.arange(1, len(starts) + 1))

    def _of_bytes(self, start: Places, end: Places) -> Hashes:
        return (self._sums[end] - self._sums[start]) * self._inverse_powers[start]


def hash_keys(keys: Iterable[str]) -> pl.Series:
    return pl.Series("hash", Pieces(pl.Series(list(keys), dtype=pl.String)).each())


@lru_cache(maxsize=1)
def _powers(bits: int) -> tuple[Hashes, Hashes]:
    """The first 2**bits powers of BASE, and those of its inverse."""
    factors = np.empty((2, 1 << bits), dtype=np.uint64)
    factors[0], factors[1], factors[:, 0] = BASE, pow(BASE, -1, 1 << 64), 1
    np.cumprod(factors, axis=1, out=factors)
    return factors[0], factors[1]


def _sums_before(values: NDArray[Integer]) -> NDArray[Integer]:
    sums = np.zeros(len(values) + 1, dtype=values.dtype)
    np.cumsum(values, out=sums[1:])
    return sums
