"""The few shapes that every measure takes. Each gives exact values for any block of term pairs."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

Indices = NDArray[np.intp]
Block = NDArray[np.float32]
Vectors = NDArray[np.float64]

# Products of multiples of 2^-11 add up exactly in float32, so a cosine does not depend on the order of summation.
GRID = 2048


class Measure(Protocol):
    def block(self, rows: Indices, columns: Indices) -> Block:
        """The similarity of each term in `rows` to each in `columns`. A term's value with itself is not defined."""


@dataclass(frozen=True)
class Dice:
    """2 |A ∩ B| / (|A| + |B|). `sizes` may count members that no two sets share, which `sets` can then leave out."""

    sets: sparse.csr_array
    sizes: Block

    def block(self, rows: Indices, columns: Indices) -> Block:
        halves = np.maximum(self.sizes, 1) / 2
        return np.asarray(_products(self.sets, rows, columns) / (halves[rows, None] + halves[columns]))


@dataclass(frozen=True)
class SparseCosine:
    """The cosine of `unit_rows` that have no negative part."""

    vectors: sparse.csr_array

    def block(self, rows: Indices, columns: Indices) -> Block:
        return _products(self.vectors, rows, columns).clip(0, 1)


@dataclass(frozen=True)
class Cosine:
    """The cosine of `unit_vectors`, or 0 where it is negative."""

    vectors: Block

    def block(self, rows: Indices, columns: Indices) -> Block:
        return (self.vectors[rows] @ self.vectors[columns].T).clip(0, 1)


@dataclass(frozen=True)
class Listed:
    """Values given pair by pair, and 0 for the rest."""

    values: sparse.csr_array

    def block(self, rows: Indices, columns: Indices) -> Block:
        return np.asarray(self.values[rows][:, columns].toarray())


def mix(blocks: Mapping[str, Block], weights: Mapping[str, float]) -> Block:
    """The linear combination of section 3.4, with the weights scaled to sum to 1."""
    total = sum(weights.values())
    mixed = np.zeros_like(next(iter(blocks.values())))
    for name in sorted(name for name in weights if weights[name]):
        mixed += blocks[name] * np.float32(weights[name] / total)
    return mixed


def feature_matrix(table: pl.DataFrame, terms: int) -> sparse.csr_array:
    """Terms by features, from the columns term, feature and value. Features are in their sorted order."""
    columns = (table["feature"].rank("dense") - 1).to_numpy().astype(np.int32)
    cells = (table["term"].to_numpy().astype(np.int32), columns)
    return sparse.csr_array((table["value"].to_numpy(), cells), (terms, columns.max(initial=0) + 1), np.float32)


def normalised(vectors: Vectors, shortest: float = 1e-9) -> Vectors:
    """Rows of length 1. A row under the `shortest` length is stretched only as much as one of that length is."""
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), shortest))


def unit_vectors(vectors: Vectors, shortest: float = 1e-9) -> Block:
    return (np.rint(normalised(vectors, shortest) * GRID) / GRID).astype(np.float32)


def normalised_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    lengths = np.sqrt(matrix.power(2).sum(axis=1))
    return sparse.csr_array(sparse.diags_array(1 / np.maximum(lengths, 1e-9)) @ matrix)


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    return sparse.csr_array((normalised_rows(matrix) * GRID).rint() / GRID, dtype=np.float32)


def _products(matrix: sparse.csr_array, rows: Indices, columns: Indices) -> Block:
    return np.asarray((matrix[rows] @ matrix[columns].T).toarray())
