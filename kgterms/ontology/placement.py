"""Learn where names belong in an ontology by hiding some of its leaves and putting them back."""

import warnings
from dataclasses import dataclass

import numpy as np
import polars as pl
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from kgterms.ontology.candidates import CandidateFinder, Candidates
from kgterms.ontology.matrices import Flags, Indices, Numbers, lookup
from kgterms.ontology.taxonomy import NO_TERM, Queries, Taxonomy
from kgterms.tables import Count, Score, Tables

PARENTS = 5
MOST_EXAMPLES, FEWEST_EXAMPLES = 2500, 100
CORPUS_WEIGHT = 30  # how much likelier a leaf is to be drawn as an example if the corpus uses it
ROUNDS, NETWORKS = 16, 8
KEPT_NEGATIVES = 0.2
TRAINING_WEIGHT, CALIBRATION_WEIGHT = 2, 10  # extra, for an example's mentions in the corpus
NARROWER_DISCOUNT = 0.2  # leaves seldom show that `black hole` is not a kind of `astronomical black hole`
UNLEARNT_WEIGHTS = {
    **dict.fromkeys(["head part: itself", "usage: parent", "above in a frame: itself"], 1.5),
    **dict.fromkeys(["same head: best child", "part generalised: itself"], 0.8),
    **dict.fromkeys(["worded alike: best child", "worded alike: itself", "usage: children"], 0.4),
}
UNLEARNT_DOUBT = 4
BLOCK = 1000  # queries at a time


@dataclass(frozen=True)
class Round:
    """The candidates for some leaves, found while those were hidden."""

    candidates: Candidates
    is_parent: Flags


class Placer:
    def __init__(self, taxonomy: Taxonomy, tables: Tables) -> None:
        self.taxonomy, self.finder = taxonomy, CandidateFinder(taxonomy, tables)
        rounds = self._rounds(tables.matches)
        can_learn = sum(hidden.is_parent.sum() for hidden in rounds) >= FEWEST_EXAMPLES / 2
        self.confidence = Ranker(rounds).confidence if can_learn else unlearnt_confidence

    def place(self, queries: Queries) -> pl.DataFrame:
        """row, rank, parent, confidence: each query's best parents, with the chance that each is a direct one."""
        blocks = [pl.DataFrame(schema={"row": Count, "concept": Count, "confidence": Score})]
        for start in range(0, len(queries), BLOCK):
            found = self.finder.find(queries[start : start + BLOCK], self.taxonomy.hierarchy)
            discount = np.where(found.features["is narrower"], NARROWER_DISCOUNT, 1)
            columns = [found.rows + start, found.parents, self.confidence(found) * discount]
            blocks.append(pl.DataFrame(columns, blocks[0].schema, orient="col"))
        return (
            pl.concat(blocks)
            .sort("row", -pl.col("confidence").round(6), "concept")
            .with_columns(pl.col("confidence").round(3), rank=pl.int_range(1, pl.len() + 1, dtype=Count).over("row"))
            .filter(pl.col("rank") <= PARENTS)
            .select("row", "rank", parent=pl.lit(self.taxonomy.iris).gather("concept"), confidence="confidence")
        )

    def _rounds(self, matches: pl.DataFrame) -> list[Round]:
        taxonomy, hierarchy = self.taxonomy, self.taxonomy.hierarchy
        matched = taxonomy.concepts_of(matches).unique("concept", keep="first")
        terms = np.full(taxonomy.size, NO_TERM)
        terms[matched["concept"]] = matched["term"]
        leaves = draw_leaves(taxonomy, self.finder.topics.concepts.mentions > 0)
        if len(leaves) < FEWEST_EXAMPLES:
            return []
        rounds = []
        for hidden in (leaves[turn::ROUNDS] for turn in range(ROUNDS)):
            queries = Queries([taxonomy.names[leaf] for leaf in hidden], terms[hidden])
            found = self.finder.find(queries, hierarchy.without(hidden))
            rounds.append(Round(found, lookup(hierarchy.parents, hidden[found.rows], found.parents) > 0))
        return rounds


def draw_leaves(taxonomy: Taxonomy, in_corpus: Flags) -> Indices:
    """The examples to learn from. Short names are drawn more often, being more like the terms of a text."""
    hierarchy = taxonomy.hierarchy
    leaves = np.flatnonzero((hierarchy.child_counts == 0) & (hierarchy.parents.sum(axis=1) > 0))
    lengths = np.array([max(len(taxonomy.names[leaf].words), 2) for leaf in leaves])
    weights = np.where(in_corpus[leaves], CORPUS_WEIGHT, 1) / lengths**3
    return leaves[np.argsort(np.random.default_rng(0).exponential(size=len(leaves)) / weights)[:MOST_EXAMPLES]]


def unlearnt_confidence(candidates: Candidates) -> Numbers:
    """For an ontology too small or too flat to learn from: a parent's share of the evidence, less some doubt."""
    features = candidates.features
    evidence = sum(weight * features[name].astype(float) for name, weight in UNLEARNT_WEIGHTS.items())
    evidence += (features["head part: itself"] > 0) & (features["head part: children"] == 0)  # the longest head part
    weights = evidence**3 + 0.01 * features["hunch against the best"]
    return np.asarray(weights / (np.bincount(candidates.rows, weights)[candidates.rows] + UNLEARNT_DOUBT))


class Ranker:
    """Small networks score the pairs. Each is tried on rounds it never saw, to turn scores into probabilities."""

    def __init__(self, rounds: list[Round]) -> None:
        features = np.vstack([_stacked(hidden.candidates) for hidden in rounds])
        self.centre, self.scale = features.mean(axis=0), features.std(axis=0) + 0.02
        features = (features - self.centre) / self.scale
        is_parent = np.concatenate([hidden.is_parent for hidden in rounds])
        folds = np.repeat(np.arange(len(rounds)) % NETWORKS, [len(hidden.is_parent) for hidden in rounds])
        mentions = np.concatenate([hidden.candidates.features["name's mentions"] for hidden in rounds])
        lengths = np.exp(np.concatenate([hidden.candidates.features["name's length"] for hidden in rounds]))
        weights = ((1 + TRAINING_WEIGHT * mentions) / lengths).astype(np.float32)
        weights /= weights.mean()
        self.networks = [_train(features, is_parent, weights, folds != fold, seed=fold) for fold in range(NETWORKS)]
        trials = [
            _in_context(_log_odds(self.networks[turn % NETWORKS], self._scaled(hidden.candidates)), hidden.candidates)
            for turn, hidden in enumerate(rounds)
        ]
        self.calibration = LogisticRegression().fit(np.vstack(trials), is_parent, 1 + CALIBRATION_WEIGHT * mentions)

    def confidence(self, candidates: Candidates) -> Numbers:
        features = self._scaled(candidates)
        scores = np.mean([_log_odds(network, features) for network in self.networks], axis=0)
        return np.asarray(self.calibration.predict_proba(_in_context(scores, candidates))[:, 1])

    def _scaled(self, candidates: Candidates) -> Numbers:
        return np.asarray((_stacked(candidates) - self.centre) / self.scale)


def _train(features: Numbers, is_parent: Flags, weights: Numbers, allowed: Flags, seed: int) -> MLPClassifier:
    used = allowed & (is_parent | (np.random.default_rng(seed).random(len(features)) < KEPT_NEGATIVES))
    network = MLPClassifier(
        (48,), alpha=0.15, batch_size=min(500, used.sum()), learning_rate_init=0.005, max_iter=6, random_state=seed
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # stopping early is meant
        return network.fit(features[used], is_parent[used], weights[used])


def _stacked(candidates: Candidates) -> Numbers:
    """Square roots, since most features are near zero most of the time."""
    return np.asarray(np.sqrt(np.array(list(candidates.features.values()), np.float32).clip(0)).T)


def _log_odds(network: MLPClassifier, features: Numbers) -> Numbers:
    """The network's output before the logistic function, which would round off the surest scores."""
    (inner, outer), (inner_bias, outer_bias) = network.coefs_, network.intercepts_
    return np.asarray(np.maximum(features @ inner + inner_bias, 0) @ outer + outer_bias, float).ravel()


def _in_context(scores: Numbers, candidates: Candidates) -> Numbers:
    """Scores with what tempers them: strong rivals, and how much the corpus that uses a name is about each branch."""
    rows, features = candidates.rows, candidates.features
    rivals = np.log(np.bincount(rows, np.exp(scores)))[rows]
    is_used = features["name's mentions"] > 0
    branches = (np.sqrt(features[name].clip(0)) for name in ("mentions of descendants", "topics of family"))
    above_usual = (branch - (np.bincount(rows, branch) / np.bincount(rows))[rows] for branch in branches)
    return np.column_stack([scores, rivals, is_used, *(is_used * branch for branch in above_usual)])
