import dataclasses
from itertools import product

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgterms.errors import KgtermsError
from kgterms.settings import Settings
from kgterms.similarity.genetic import evolve
from kgterms.similarity.gold import Gold
from kgterms.similarity.tuning import fitness, tune
from kgterms.tables import CONCEPT_PARENTS, MATCHES
from tests.similarity.corpora import similarity_of, three_kinds


def gold_of(concepts, parents, status="known"):
    matches = pl.DataFrame([(term, iri, status, []) for term, iri in enumerate(concepts)], MATCHES, orient="row")
    return Gold.from_tables(matches, pl.DataFrame(parents, CONCEPT_PARENTS, orient="row"))


def test_o_of_table_10():
    concepts = ["retinoic acid receptor", "nuclear receptor", "estrogen receptor", "human estrogen receptor"]
    parents = [
        (concepts[1], "receptor"),
        (concepts[0], concepts[1]),
        (concepts[2], concepts[1]),
        (concepts[3], concepts[2]),
    ]
    assert gold_of(concepts, parents).ontology_similarity()[0] == pytest.approx([1, 0.80, 0.67, 0.57], abs=0.005)


@given(st.lists(st.tuples(st.sampled_from("abcdef"), st.sampled_from("abcdef")), max_size=10))
def test_o_with_many_parents_roots_and_cycles(parents):
    above = {concept: {concept} for concept in "abcdef"}
    for _, (child, parent) in product(range(6), parents):
        above[child] |= above[parent]
    expected = [[2 * len(one & other) / (len(one) + len(other)) for other in above.values()] for one in above.values()]
    assert np.allclose(gold_of("abcdef", parents).ontology_similarity(), expected)


@pytest.mark.parametrize(("status", "terms"), [("synonym", 1), ("ambiguous", 0), ("obsolete", 0)])
def test_only_sure_matches_are_gold(status, terms):
    assert len(gold_of("a", [], status).terms) == terms


@given(st.integers(0, 1000), st.sampled_from([0.1, 1, 5]))
def test_the_genetic_algorithm_finds_the_optimum_of_formula_6(seed, evenness):
    random = np.random.default_rng(seed)
    measures = random.random((3, 12, 12))
    truth = np.tensordot(random.dirichlet([evenness] * 3), measures, 1) + random.normal(0, 0.2, (12, 12))
    grid = np.array([(a, b, 400 - a - b) for a in range(401) for b in range(401 - a)]) / 400
    different = ~np.eye(12, dtype=bool)
    formula = fitness(list(measures), truth)
    learnt = evolve(formula, 3, seed=seed)
    assert formula(learnt[None]) == pytest.approx(((np.tensordot(learnt, measures, 1) - truth)[different] ** 2).sum())
    assert learnt == pytest.approx(grid[formula(grid).argmin()], abs=0.01)


def test_both_stopping_rules_and_the_simplex():
    populations = []

    def first_weight(population):
        populations.append(population)
        return population[:, 0]

    evolve(first_weight, 4, seed=0, generations=30)
    assert len(populations) == 31
    assert np.allclose(np.sum(populations, axis=2), 1)
    assert np.min(populations) > 0
    populations.clear()
    assert evolve(first_weight, 4, seed=0, generations=30, threshold=1e-4)[0] < 1e-4
    assert len(populations) < 31


TEXTS, LABELS = three_kinds()


@pytest.fixture(scope="module")
def similarity():
    return similarity_of(TEXTS, LABELS)


def test_tuning_learns_what_the_ontology_groups_by(similarity):
    gold = gold_of(LABELS, [(label, label.split()[1]) for label in LABELS])
    poor = Settings(score_weights={"ss": 1.0}, cls_weights={"ss": 1.0})
    tuning = tune(similarity.with_gold(gold), gold, poor)
    assert tuning == tune(similarity.with_gold(gold), gold, poor)
    assert tuning.score.before < tuning.score.after == 0.5
    assert tuning.cls.after < tuning.cls.before
    assert (tuning.cls_weights, tuning.score_weights) == (tuning.cls.learnt, tuning.score.learnt)
    assert sum(tuning.cls_weights.values()) == pytest.approx(1) == sum(tuning.score_weights.values())
    assert (tuning.training_terms, tuning.held_out_terms) == (27, 9)


def test_weights_that_do_no_better_are_not_adopted(similarity):
    gold = gold_of(LABELS, [(label, label.split()[1]) for label in LABELS])
    perfect = dataclasses.replace(Settings(), score_weights={"ls": 1.0})
    tuning = tune(similarity.with_gold(gold), gold, perfect)
    assert not tuning.score.adopted
    assert tuning.score_weights == perfect.score_weights


def test_held_out_quality_gains_nothing_from_a_random_ontology(similarity):
    """If the held-out concepts leaked into the `ontology` measure, it would reach 0.5. Chance is 0.12."""
    found = []
    for seed in range(4):
        groups = np.random.default_rng(seed).permutation(len(LABELS)) % 4
        gold = gold_of(LABELS, list(zip(LABELS, map(str, groups), strict=True)))
        found.append(tune(similarity.with_gold(gold), gold, Settings(score_weights={"ontology": 1.0})).score.before)
    assert np.mean(found) < 0.22


def test_the_ontology_measure_places_terms_that_match_no_concept(similarity):
    """The ontology puts receptors and cells together, which nothing in the text does."""
    matched = [label if term % 2 else f"unmatched {term}" for term, label in enumerate(LABELS)]
    gold = gold_of(matched, [(label, "chemical" if "acid" in label else "living") for label in LABELS])
    learnt = similarity.with_gold(gold.take(np.arange(1, len(LABELS), 2)))
    receptor, cell, acid = 0, 14, 28
    assert learnt.compare(receptor, cell, Settings())["ontology"] > 0.7
    assert learnt.compare(receptor, acid, Settings())["ontology"] == 0
    assert learnt.with_gold(None).compare(receptor, cell, Settings())["ontology"] == 0


def test_too_few_matches(similarity):
    with pytest.raises(KgtermsError, match="match only 5 of the ontology's concepts, and tuning needs 20"):
        tune(similarity, gold_of(LABELS[:5], []), Settings())
