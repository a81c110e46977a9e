"""The genetic algorithm of Nenadic et al., section 3.4. An individual is a row of weights that sum to 1."""

from collections.abc import Callable

import numpy as np

from kgterms.similarity.measure import Vectors

TOURNAMENT = 3
MUTATED_SHARE = 0.4


def evolve(
    fitness: Callable[[Vectors], Vectors],
    genes: int,
    *,
    seed: int,
    size: int = 60,
    generations: int = 200,
    threshold: float = -np.inf,
) -> Vectors:
    """The weights with the lowest `fitness`, which scores a whole population at once.

    Stops when an individual's fitness is below `threshold`, or after `generations`.
    """
    random = np.random.default_rng(seed)
    population = random.dirichlet(np.ones(genes), size)
    values = fitness(population)
    for _ in range(generations):
        if values.min() < threshold:
            break
        mothers, fathers = (tournament_selection(population, values, random) for _ in range(2))
        offspring = mutation(uniform_crossover(mothers, fathers, random), random)
        population, values = replacement(
            np.vstack([population, offspring]), np.append(values, fitness(offspring)), size
        )
    return np.asarray(population[values.argmin()])


def tournament_selection(population: Vectors, values: Vectors, random: np.random.Generator) -> Vectors:
    """The winners of enough tournaments to give one parent of each pair."""
    groups = random.integers(len(population), size=(len(population) // 2, TOURNAMENT))
    return np.asarray(population[groups[np.arange(len(groups)), values[groups].argmin(axis=1)]])


def uniform_crossover(mothers: Vectors, fathers: Vectors, random: np.random.Generator) -> Vectors:
    swapped = random.random(mothers.shape) < 0.5
    return _on_simplex(np.vstack([np.where(swapped, fathers, mothers), np.where(swapped, mothers, fathers)]))


def mutation(individuals: Vectors, random: np.random.Generator) -> Vectors:
    """Change one weight of some individuals and rescale the rest. Steps of every size both explore and refine."""
    chosen = np.flatnonzero(random.random(len(individuals)) < MUTATED_SHARE)
    steps = random.normal(size=len(chosen)) * 10 ** random.uniform(-2.5, 0, len(chosen))
    mutated = individuals.copy()
    mutated[chosen, random.integers(individuals.shape[1], size=len(chosen))] += steps
    return _on_simplex(mutated)


def replacement(individuals: Vectors, values: Vectors, size: int) -> tuple[Vectors, Vectors]:
    fittest = np.argsort(values, kind="stable")[:size]
    return individuals[fittest], values[fittest]


def _on_simplex(weights: Vectors) -> Vectors:
    positive = np.maximum(weights, 1e-9)
    return np.asarray(positive / positive.sum(axis=1, keepdims=True))
