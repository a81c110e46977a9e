"""Each term's best neighbours by each measure."""

from collections.abc import Mapping

import numpy as np
import polars as pl
from numpy.typing import NDArray

from kgterms.similarity.measure import Block, Indices

KEPT = {"score": 20, "ls": 10, "ss": 10, "cs": 10, "cls": 10}
PLACES = 4


def best_links(rows: Indices, columns: Indices, values: Mapping[str, Block]) -> pl.DataFrame:
    """The pairs that are among a row's best by any measure in KEPT. Ties go to the earlier column."""
    itself = np.nonzero(rows[:, None] == columns)
    cells = np.unique(np.concatenate([best_cells(values[name], kept, itself) for name, kept in KEPT.items()]))
    row, column = np.divmod(cells, len(columns))
    measures = {name: in_steps(block[row, column]) / 10**PLACES for name, block in values.items()}
    return pl.DataFrame({"term": rows[row].astype(np.uint32), "related": columns[column].astype(np.uint32)} | measures)


def best_cells(values: Block, count: int, excluded: tuple[Indices, ...]) -> Indices:
    """The flat places of each row's `count` highest values that do not round to 0."""
    width = values.shape[1]
    # A value and its column in one integer: partitioning those is several times faster than argpartition.
    ranks = in_steps(values) if width < 200_000 else in_steps(values).astype(np.int64)
    ranks *= width
    ranks += np.arange(width - 1, -1, -1, dtype=ranks.dtype)
    ranks[excluded] = 0
    ranks.partition(max(width - count, 0), axis=1)
    best = ranks[:, -count:]
    return np.asarray((np.arange(1, len(best) + 1)[:, None] * width - 1 - best % width)[best >= width])


def in_steps(values: Block) -> NDArray[np.signedinteger]:
    """Values as whole numbers of the last decimal place that is kept."""
    return np.asarray(np.rint(values * 10**PLACES), dtype=np.int32)
