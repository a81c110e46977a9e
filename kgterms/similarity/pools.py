"""Which pairs of terms are worth scoring: all in a small vocabulary, and a bounded pool per term in a large one."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse

from kgterms.similarity.measure import Block, Dice, Indices

Pool = tuple[Indices, Indices]  # some terms, and those to compare them with, in the order that breaks ties

EXACT_TERMS, BATCH = 6000, 128
GROUP = 64  # terms that share a pool
CHAMPIONS = 16
PROBE, NEAREST = 2, 150  # terms that search the vectors together, and how many they bring back


def whole_pools(order: Indices) -> Iterator[Pool]:
    for start in range(0, len(order), BATCH):
        yield order[start : start + BATCH], order


def likely_pools(order: Indices, vectors: Block, overlaps: Sequence[Dice], listed: sparse.csr_array) -> Iterator[Pool]:
    """Groups of terms with like `vectors`, each with the terms that are near it, overlap it or are listed with it."""
    routes = [(overlap.sets, champions(overlap, order)) for overlap in overlaps]
    for rows in _halved(order, vectors, GROUP):
        wanted = np.zeros(len(order), dtype=bool)
        wanted[rows] = wanted[listed[rows].indices] = True
        for sets, best_holders in routes:
            wanted[best_holders[np.unique(sets[rows].indices)].indices] = True
        centres = np.array([vectors[part].mean(axis=0) for part in _halved(rows, vectors, PROBE)])
        closeness = centres @ vectors.T
        wanted |= (closeness > np.partition(closeness, -NEAREST, axis=1)[:, -NEAREST, None]).any(axis=0)
        yield rows, order[wanted[order]]


def champions(overlap: Dice, order: Indices) -> sparse.csr_array:
    """For each member of a set, the few terms with the smallest sets that hold it: they gain most by sharing it."""
    ranked = order[np.argsort(overlap.sizes[order], kind="stable")]
    holders = overlap.sets[ranked].T.tocsr()
    holders.sort_indices()
    member = np.repeat(np.arange(holders.shape[0]), np.diff(holders.indptr))
    first = np.arange(holders.nnz) - holders.indptr[member] < CHAMPIONS
    return sparse.csr_array((np.ones(first.sum()), (member[first], ranked[holders.indices[first]])), holders.shape)


def _halved(terms: Indices, vectors: Block, size: int) -> Iterator[Indices]:
    """Cut the terms in two across their longest direction, again and again, until no part is larger than `size`."""
    if len(terms) <= size:
        yield terms
        return
    centred = vectors[terms] - vectors[terms].mean(axis=0, dtype=np.float64)
    along = centred @ centred[0]
    for _ in range(4):
        along = centred @ (along @ centred)
    for half in np.array_split(terms[np.argsort(along, kind="stable")], 2):
        yield from _halved(half, vectors, size)
