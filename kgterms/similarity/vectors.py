"""Weighting and shortening the rows of a terms-by-features matrix."""

import numpy as np
from scipy import sparse

from kgterms.similarity.measure import Vectors, normalised_rows

POWER_ITERATIONS = 3
SPARE_DIMENSIONS = 8


def weighted(counts: sparse.csr_array, rarity_exponent: float = 1) -> sparse.csr_array:
    """TF-IDF in rows of length 1."""
    holders = np.bincount(counts.indices, minlength=counts.shape[1])
    rarity = np.log((counts.shape[0] + 1) / np.maximum(holders, 1)) ** rarity_exponent
    return normalised_rows(counts.astype(np.float64).log1p() @ sparse.diags_array(rarity))


def principal_vectors(matrix: sparse.csr_array, dimensions: int) -> Vectors:
    """Short rows with nearly the inner products of the long ones: UΣ of a randomised truncated SVD.

    Unlike scikit-learn's, it draws nothing for the columns, so their order does not matter.
    """
    rows = matrix.shape[0]
    sketch = np.random.default_rng(0).normal(size=(rows, min(rows, dimensions + SPARE_DIMENSIONS)))
    for _ in range(POWER_ITERATIONS):
        sketch = matrix @ (matrix.T @ sketch)
    basis = np.linalg.qr(sketch).Q
    projected = matrix.T @ basis
    squares, rotation = np.linalg.eigh(projected.T @ projected)
    vectors = (basis @ rotation * np.sqrt(squares.clip(0)))[:, -dimensions:]
    return np.asarray(vectors * (abs(matrix).sum(axis=1) > 0)[:, None])
