"""Learning the weights from an ontology, and keeping them only if they do better on concepts that were held out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from kgterms.errors import KgtermsError
from kgterms.measures import DEFAULT_CLS_WEIGHTS, DEFAULT_SCORE_WEIGHTS, MEASURES
from kgterms.settings import Settings
from kgterms.similarity.genetic import evolve
from kgterms.similarity.gold import Gold
from kgterms.similarity.measure import Block, Cosine, Indices, Vectors, mix
from kgterms.similarity.model import Similarity
from kgterms.similarity.position import PositionModel, kernel

Weights = dict[str, float]

MIN_CONCEPTS = 20
FOLDS = 4  # one is held out
NEIGHBOURS = 10
QUERIES_PER_FOLD = 300
CANDIDATES = 100  # of each query, which the genetic algorithm ranks
# A few queries would drive the weights anywhere, so it takes evidence to move them from a sound mix.
PRIOR = np.array([0.5 if name == "ontology" else DEFAULT_SCORE_WEIGHTS[name] / 2 for name in MEASURES])
CAUTION = 15


@dataclass(frozen=True)
class Trial:
    """The current and the learnt weights, and the quality of each on held-out concepts."""

    current: Weights
    learnt: Weights
    before: float
    after: float
    adopted: bool

    @property
    def weights(self) -> Weights:
        return self.learnt if self.adopted else self.current


@dataclass(frozen=True)
class Tuning:
    cls: Trial  # quality is the root mean square distance of CLS from O: lower is better
    score: Trial  # quality is the mean O of a term and its best neighbours: higher is better
    training_terms: int
    held_out_terms: int

    @property
    def cls_weights(self) -> Weights:
        return self.cls.weights

    @property
    def score_weights(self) -> Weights:
        return self.score.weights


@dataclass(frozen=True)
class _Matched:
    """The terms that match a concept, each compared with each."""

    gold: Gold
    ontology_similarity: Block
    measures: dict[str, Block]
    kernel: Block

    def unseen(self, queries: Indices, others: Indices) -> tuple[dict[str, Block], Block]:
        """The measures and O of `queries` with `others`, where `ontology` has learnt only from the rest of `others`."""
        seen = np.setdiff1d(others, queries)
        model = PositionModel.learn(self.gold.take(seen), self.kernel[np.ix_(seen, seen)])
        positions = Cosine(model.predict(self.kernel[:, seen]))
        pairs = np.ix_(queries, others)
        values = {name: block[pairs] for name, block in self.measures.items()}
        values["ontology"] = positions.block(queries, others)
        for block in values.values():
            block[queries[:, None] == others] = -1  # a term is not its own neighbour
        return values, self.ontology_similarity[pairs]


def tune(similarity: Similarity, gold: Gold, settings: Settings, *, seed: int = 0) -> Tuning:
    concepts = len(np.unique(gold.concepts))
    if concepts < MIN_CONCEPTS:
        raise KgtermsError(
            f"The terms match only {concepts} of the ontology's concepts, and tuning needs {MIN_CONCEPTS}. "
            "Import an ontology closer to the corpus, ingest more text, or raise --max-terms."
        )
    gold = gold.sample()
    measures = {name: measure.block(gold.terms, gold.terms) for name, measure in similarity.measures.items()}
    matched = _Matched(gold, gold.ontology_similarity(), measures, kernel(similarity.measures, gold.terms, gold.terms))
    random = np.random.default_rng(seed)
    names, concept = np.unique(gold.concepts, return_inverse=True)
    fold = (random.permutation(len(names)) % FOLDS)[concept]
    held_out, *training = (np.flatnonzero(fold == number) for number in range(FOLDS))
    return Tuning(
        _tune_cls(matched, np.flatnonzero(fold), held_out, settings.cls_weights, seed),
        _tune_score(matched, training, held_out, similarity.score_weights(settings), seed),
        training_terms=len(fold) - len(held_out),
        held_out_terms=len(held_out),
    )


def fitness(measures: list[Block], ontology_similarity: Block) -> Callable[[Vectors], Vectors]:
    """Formula 6, the sum of (CLS − O)² over pairs of different terms, for each row of weights.

    The weights sum to 1, so it is a quadratic form in the Gram matrix of each measure's errors.
    """
    different = ~np.eye(len(ontology_similarity), dtype=bool)
    errors = np.array([(values - ontology_similarity)[different] for values in measures], dtype=np.float64)
    gram = errors @ errors.T
    return lambda weights: np.asarray(((weights @ gram) * weights).sum(axis=1))


def neighbour_quality(scores: Block, ontology_similarity: Block) -> float:
    """The mean O of each row's best-scored columns. Few matched terms have few real neighbours, so fewer count."""
    count = min(NEIGHBOURS, max(1, scores.shape[1] // 8))
    best = np.argpartition(-scores, count - 1, axis=1)[:, :count]
    return float(np.take_along_axis(ontology_similarity, best, axis=1).mean(dtype=np.float64))


def _tune_cls(matched: _Matched, training: Indices, held_out: Indices, current: Weights, seed: int) -> Trial:
    def fitness_among(rows: Indices) -> Callable[[Vectors], Vectors]:
        pairs = np.ix_(rows, rows)
        return fitness(
            [matched.measures[name][pairs] for name in DEFAULT_CLS_WEIGHTS], matched.ontology_similarity[pairs]
        )

    def learn(rows: Indices) -> Weights:
        return _rounded(
            DEFAULT_CLS_WEIGHTS, evolve(fitness_among(rows), len(DEFAULT_CLS_WEIGHTS), seed=seed, threshold=1e-9)
        )

    trials = np.array(
        [[weights.get(name, 0) for name in DEFAULT_CLS_WEIGHTS] for weights in (current, learn(training))]
    )
    before, after = np.sqrt(fitness_among(held_out)(trials) / (len(held_out) * (len(held_out) - 1))).round(4).tolist()
    # Once the held-out concepts have spoken, they are training data too.
    return Trial(current, learn(np.union1d(training, held_out)), before, after, adopted=after < before)


def _tune_score(matched: _Matched, folds: list[Indices], held_out: Indices, current: Weights, seed: int) -> Trial:
    training = np.sort(np.concatenate(folds))
    shortlists = [_shortlist(*matched.unseen(fold, training)) for fold in folds]
    values, truth = (np.concatenate(parts, axis=-2) for parts in zip(*shortlists, strict=True))

    def badness(population: Vectors) -> Vectors:
        scores = np.tensordot(population.astype(np.float32), values, axes=1)
        quality = np.array([neighbour_quality(individual, truth) for individual in scores])
        return np.asarray(CAUTION / len(truth) * ((population - PRIOR) ** 2).sum(axis=1) - quality)

    learnt = _rounded(MEASURES, evolve(badness, len(MEASURES), seed=seed, size=40, generations=30))
    blocks, held_out_truth = matched.unseen(held_out, np.union1d(training, held_out))
    before, after = (round(neighbour_quality(mix(blocks, weights), held_out_truth), 4) for weights in (current, learnt))
    return Trial(current, learnt, before, after, adopted=after > before)


def _shortlist(blocks: dict[str, Block], truth: Block) -> tuple[Block, Block]:
    """Measures by queries by candidates, and O. The candidates are the best when all measures weigh the same."""
    queries = np.arange(len(truth))[:QUERIES_PER_FOLD, None]
    even = mix(blocks, dict.fromkeys(MEASURES, 1))[:QUERIES_PER_FOLD]
    candidates = np.argsort(-even, axis=1, kind="stable")[:, :CANDIDATES]
    return np.array([blocks[name][queries, candidates] for name in MEASURES]), truth[queries, candidates]


def _rounded(names: Mapping[str, object], weights: Vectors) -> Weights:
    """In thousandths that still sum to 1."""
    thousandths = np.diff(np.rint(np.cumsum(weights) * 1000), prepend=0)
    return dict(zip(names, (thousandths / 1000).tolist(), strict=True))
