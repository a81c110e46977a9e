"""The few operations on sparse matrices that placement is written in."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

Matrix: TypeAlias = sparse.csr_array
Numbers: TypeAlias = NDArray[np.floating]
Indices: TypeAlias = NDArray[np.integer]
Flags: TypeAlias = NDArray[np.bool_]
Key = TypeVar("Key", bound=Hashable)


def matrix(rows: ArrayLike, columns: ArrayLike, shape: tuple[int, int], values: ArrayLike = 1.0) -> Matrix:
    """Values given for the same cell add up."""
    places = np.asarray(rows, np.int32), np.asarray(columns, np.int32)
    return Matrix((np.broadcast_to(np.asarray(values, np.float32), places[0].shape), places), shape=shape)


def identity(size: int) -> Matrix:
    return matrix(range(size), range(size), (size, size))


def numbered(groups: Iterable[Iterable[Key]]) -> dict[Key, int]:
    """A column for each key, in the order met."""
    return {key: column for column, key in enumerate(dict.fromkeys(key for group in groups for key in group))}


def incidence(groups: Sequence[Collection[Key]], columns: Mapping[Key, int]) -> Matrix:
    """A row for each group, with 1 for each of its keys that has a column."""
    rows = np.repeat(np.arange(len(groups)), list(map(len, groups)))
    found = np.array([columns.get(key, -1) for group in groups for key in group], np.int32)
    return matrix(rows[found >= 0], found[found >= 0], (len(groups), len(columns))).sign()


def rows_of(cells: Matrix) -> Indices:
    return np.repeat(np.arange(cells.shape[0], dtype=np.int32), np.diff(cells.indptr))


def with_values(cells: Matrix, values: ArrayLike) -> Matrix:
    changed = Matrix((np.array(values, np.float32), cells.indices.copy(), cells.indptr.copy()), shape=cells.shape)
    changed.eliminate_zeros()
    return changed


def at_least(cells: Matrix, floor: float | Numbers) -> Matrix:
    return with_values(cells, cells.data * (cells.data >= floor))


def strongest(cells: Matrix, count: int) -> Matrix:
    """Each row's largest values; of equals, the leftmost."""
    cells.sum_duplicates()
    rows = rows_of(cells)
    # Positive floats sort as their bits do, so one integer holds both keys.
    order = np.argsort((rows.astype(np.int64) << 32) - cells.data.astype(np.float32).view(np.int32), kind="stable")
    keep = np.empty(len(order), bool)
    keep[order] = np.arange(len(order)) - cells.indptr[rows] < count
    return with_values(cells, cells.data * keep)


def scale_rows(cells: Matrix, factors: Numbers) -> Matrix:
    return with_values(cells, cells.data * factors[rows_of(cells)])


def scale_columns(cells: Matrix, factors: Numbers) -> Matrix:
    return with_values(cells, cells.data * factors[cells.indices])


def shares(cells: Matrix, doubt: float = 1e-9) -> Matrix:
    """Each value over its row's sum. `doubt` is added to the sum, so that a weak row keeps small shares."""
    return scale_rows(cells, 1 / (cells.sum(axis=1) + doubt))


def unit_rows(cells: Matrix) -> Matrix:
    return shares(cells.power(2)).sqrt()


def soft_max_product(left: Matrix, right: Matrix) -> Matrix:
    """A product with a matrix of ones and zeros that takes about the largest summand, not the sum."""
    return (left.power(8) @ right).power(1 / 8)


def lookup(cells: Matrix, rows: Indices, columns: Indices) -> Numbers:
    if not len(rows) or not cells.nnz:
        return np.zeros(len(rows), np.float32)
    cells.sum_duplicates()  # sorts, which lets SciPy bisect
    return np.asarray(cells[rows, columns], np.float32)


def pair_products(short: Matrix, long: Matrix, rows: Indices, others: Indices) -> Numbers:
    """`(short @ long.T)[rows, others]`, at the cost of the short rows alone."""
    entries = short[rows]
    pairs = rows_of(entries)
    products = entries.data * lookup(long, others[pairs], entries.indices)
    return np.bincount(pairs, products, len(rows)).astype(np.float32)
