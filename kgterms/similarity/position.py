"""`ontology`: where in the ontology each term would stand, as predicted from the terms that are in it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from kgterms.similarity.gold import Gold
from kgterms.similarity.measure import Block, Indices, Measure, Vectors, normalised_rows, unit_vectors
from kgterms.similarity.vectors import principal_vectors

DIMENSIONS = 64
RIDGE = 0.3
WEAK_SHARE = 0.2  # of the length of a known position
# Measure, weight and power. Squaring a cosine keeps its many weak values from adding up.
KERNEL = (("neighbourhood", 0.3, 2), ("context", 0.3, 2), ("spelling", 0.2, 1), ("ls", 0.2, 1))
BATCH = 512


@dataclass(frozen=True)
class PositionModel:
    coefficients: Vectors
    weakest: float

    @classmethod
    def learn(cls, gold: Gold, among_gold: Block) -> Self:
        """Kernel ridge regression onto each term's ancestors, less the ancestors of the average term."""
        shared = np.flatnonzero(gold.ancestors.sum(axis=0) > 1)  # a concept above one term says nothing of the others
        targets = principal_vectors(normalised_rows(gold.ancestors.astype(np.float64))[:, shared], DIMENSIONS)
        targets -= targets.mean(axis=0)
        coefficients = np.linalg.solve(among_gold + RIDGE * np.eye(len(targets)), targets)
        return cls(np.asarray(coefficients), max(WEAK_SHARE * float(np.linalg.norm(targets, axis=1).mean()), 1e-3))

    def predict(self, with_gold: Block) -> Block:
        """A weak prediction stays short, so that terms which the ontology does not cover are not linked by noise."""
        return unit_vectors(with_gold @ self.coefficients, self.weakest)


def position_vectors(measures: Mapping[str, Measure], terms: int, gold: Gold) -> Block:
    model = PositionModel.learn(gold, kernel(measures, gold.terms, gold.terms))
    batches = np.array_split(np.arange(terms), 1 + terms // BATCH)
    return np.vstack([model.predict(kernel(measures, rows, gold.terms)) for rows in batches])


def kernel(measures: Mapping[str, Measure], rows: Indices, columns: Indices) -> Block:
    """How alike terms are for the purpose of learning."""
    return np.asarray(sum(weight * measures[name].block(rows, columns) ** power for name, weight, power in KERNEL))
