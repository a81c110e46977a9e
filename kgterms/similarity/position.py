"""`ontology`: where in the ontology each term would stand, as predicted from the terms that are in it."""

from collections.abc import Mapping

import numpy as np

from kgterms.similarity.gold import Gold
from kgterms.similarity.measure import Block, Indices, Measure, Vectors, normalised_rows, unit_vectors
from kgterms.similarity.vectors import principal_vectors

DIMENSIONS = 64
RIDGE = 0.3
BATCH = 512


def position_vectors(measures: Mapping[str, Measure], terms: int, gold: Gold) -> Block:
    coefficients = learn_positions(gold, kernel(measures, gold.terms, gold.terms))
    batches = np.array_split(np.arange(terms), 1 + terms // BATCH)
    return np.vstack([predict_positions(kernel(measures, rows, gold.terms), coefficients) for rows in batches])


def kernel(measures: Mapping[str, Measure], rows: Indices, columns: Indices) -> Block:
    """How alike terms are for the purpose of learning. Squaring a cosine keeps its many weak values from adding up."""
    weights_and_powers = {"neighbourhood": (0.3, 2), "context": (0.3, 2), "spelling": (0.2, 1), "ls": (0.2, 1)}
    parts = (
        weight * measures[name].block(rows, columns) ** power for name, (weight, power) in weights_and_powers.items()
    )
    return np.asarray(sum(parts))


def learn_positions(gold: Gold, among_gold: Block) -> Vectors:
    """Kernel ridge regression onto each term's ancestors, less the ancestors of the average term."""
    ancestors = normalised_rows(gold.ancestors.astype(np.float64))
    shared = np.flatnonzero(gold.ancestors.sum(axis=0) > 1)  # a concept above one term says nothing of the others
    targets = principal_vectors(ancestors[:, shared], DIMENSIONS)
    return np.asarray(np.linalg.solve(among_gold + RIDGE * np.eye(len(targets)), targets - targets.mean(axis=0)))


def predict_positions(with_gold: Block, coefficients: Vectors) -> Block:
    return unit_vectors(with_gold @ coefficients)
