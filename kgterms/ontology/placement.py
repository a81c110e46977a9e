"""Learn where names belong in an ontology by hiding its leaves, one at a time, and putting them back."""

import warnings

import numpy as np
import polars as pl
from scipy.special import expit, logit
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

from kgterms.ontology.candidates import CandidateFinder, Candidates, Features
from kgterms.ontology.matrices import Numbers
from kgterms.ontology.taxonomy import NONE, Queries, Taxonomy
from kgterms.tables import Count, Score, Tables

PARENTS = 5
MOST_EXAMPLES, FEWEST_EXAMPLES = 2500, 100
CORPUS_WEIGHT = 30  # how much likelier a leaf is to be drawn as an example if the corpus uses it
FOLDS = 4
KEPT_NEGATIVES = 0.25
BLOCK = 2500


class Placer:
    def __init__(self, taxonomy: Taxonomy, tables: Tables) -> None:
        self.taxonomy, self.finder = taxonomy, CandidateFinder(taxonomy, tables)
        examples = hidden_leaves(taxonomy, tables.matches)
        self.ranker = None
        if len(examples) >= FEWEST_EXAMPLES:
            candidates = self.finder.find(examples)
            if FEWEST_EXAMPLES / 2 <= candidates.is_true.sum() <= len(candidates.rows) / 2:
                self.ranker = Ranker(candidates)

    def place(self, queries: Queries) -> pl.DataFrame:
        """row, rank, parent, confidence: each query's best parents, with the chance that each is a direct one."""
        blocks = [pl.DataFrame(schema={"row": Count, "concept": Count, "confidence": Score})]
        for start in range(0, len(queries), BLOCK):
            found = self.finder.find(queries[start : start + BLOCK])
            confidence = self.ranker.confidence(found) if self.ranker else unlearnt_confidence(found)
            columns = [found.rows + start, found.parents, confidence]
            blocks.append(pl.DataFrame(columns, blocks[0].schema, orient="col"))
        return (
            pl.concat(blocks)
            .sort("row", -pl.col("confidence").round(6), "concept")
            .with_columns(pl.col("confidence").round(3), rank=pl.int_range(1, pl.len() + 1, dtype=Count).over("row"))
            .filter(pl.col("rank") <= PARENTS)
            .select("row", "rank", parent=pl.lit(self.taxonomy.iris).gather("concept"), confidence="confidence")
        )


def hidden_leaves(taxonomy: Taxonomy, matches: pl.DataFrame) -> Queries:
    """The examples to learn from. Short names are drawn more often, being more like the terms of a text."""
    matched = taxonomy.concepts_of(matches).unique("concept", keep="first")
    terms = np.full(taxonomy.size, NONE)
    terms[matched["concept"]] = matched["term"]
    leaves = np.flatnonzero((taxonomy.child_counts == 0) & (taxonomy.parents.sum(axis=1) > 0))
    lengths = np.array([max(len(taxonomy.names[leaf].words), 2) for leaf in leaves])
    weights = np.where(terms[leaves] == NONE, 1, CORPUS_WEIGHT) / lengths**3
    drawn = leaves[np.argsort(np.random.default_rng(0).exponential(size=len(leaves)) / weights)[:MOST_EXAMPLES]]
    return Queries([taxonomy.names[leaf] for leaf in drawn], terms[drawn], drawn)


def unlearnt_confidence(candidates: Candidates) -> Numbers:
    """For an ontology too small or too flat to learn from: each candidate's share of the evidence, less some doubt."""
    weights = candidates.hunch.astype(float) ** 2
    return weights / (np.bincount(candidates.rows, weights)[candidates.rows] + 2)


class Ranker:
    """Small networks score the pairs. A logistic regression on their held-out scores makes those probabilities."""

    def __init__(self, examples: Candidates) -> None:
        features = _stacked(examples.naming)
        self.centre, self.scale = features.mean(axis=0), features.std(axis=0) + 0.02
        features = (features - self.centre) / self.scale
        is_true, folds = examples.is_true > 0, examples.rows % FOLDS
        self.networks, scores = [], np.zeros(len(features))
        with threadpool_limits(1), warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            for fold in range(FOLDS):
                kept = is_true | (np.random.default_rng(fold).random(len(features)) < KEPT_NEGATIVES)
                training = kept & (folds != fold)
                network = MLPClassifier((48,), alpha=0.15, learning_rate_init=0.003, max_iter=10, random_state=fold)
                self.networks.append(network.fit(features[training], is_true[training]))
                scores[folds == fold] = _log_odds(network, features[folds == fold])
            self.calibration = LogisticRegression().fit(_in_context(scores, examples), is_true)

    def confidence(self, candidates: Candidates) -> Numbers:
        features = (_stacked(candidates.naming) - self.centre) / self.scale
        with threadpool_limits(1):
            scores = np.mean([_log_odds(network, features) for network in self.networks], axis=0)
            return np.asarray(expit(self.calibration.decision_function(_in_context(scores, candidates))))


def _stacked(features: Features) -> Numbers:
    """Square roots, since most features are near zero most of the time."""
    return np.sqrt(np.array(list(features.values()), np.float32).clip(0)).T


def _log_odds(network: MLPClassifier, features: Numbers) -> Numbers:
    return np.asarray(logit(network.predict_proba(features)[:, 1].astype(float).clip(1e-7, 1 - 1e-7)))


def _in_context(scores: Numbers, candidates: Candidates) -> Numbers:
    """A score, the strength of its rivals, and the corpus's evidence."""
    rivals = np.log(np.bincount(candidates.rows, np.exp(scores)))[candidates.rows]
    return np.column_stack([scores, rivals, *candidates.usage.values()])
