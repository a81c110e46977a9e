"""Each formula on values worked out by hand, and then on a corpus small enough to count."""

from math import exp, log, log2, sqrt

import polars as pl
import pytest

from kgterms.errors import KgtermsError
from kgterms.terms import rankers
from kgterms.terms.background import count_words
from kgterms.terms.ranking import rank
from tests.terms.helpers import Extracted

n = pl.lit


@pytest.mark.parametrize(
    ("score", "expected"),
    [
        (rankers.tf(n(5), 200), 0.025),
        (rankers.tfidf(n(5), 200, n(2), 20), 0.025 * 2.302585),
        (rankers.ridf(n(10), n(2), 10), 1.609438 - 0.458675),
        (rankers.weirdness(n(10), n(1000), n(5), n(100_000)), 200),
        # G² of the table 10, 90 / 10, 890, whose expected counts are 2, 98 / 18, 882.
        (rankers.likelihood_ratio(n(10), n(100), n(10), n(900)), 2 * (16.094379 - 7.664203 - 5.877867 + 8.036172)),
        (rankers.likelihood_ratio(n(10), n(900), n(10), n(100)), -21.176962),
        (rankers.likelihood_ratio(n(10), n(100), n(100), n(1000)), 0),
        (rankers.c_value(n(2), n(10), n(0), n(0)), 10.70389),
        (rankers.c_value(n(2), n(10), n(2), n(6)), 7.492725),
        (rankers.c_value(n(1), n(10), n(0), n(0)), 1.375035),
        (rankers.nc_value(n(10), n(5)), 9),
        (rankers.lexical_cohesion(n(2), n(10), n(50)), 0.921034),
        (rankers.glossex(n(exp(3)), n(0.5)), 1.0),
        (rankers.domain_consensus(n(4), n(2 * log(2))), 1.039721),  # counts of 2, 1 and 1
        (rankers.domain_relevance(n(0.003), n(0.001)), 0.75),
    ],
)
def test_formula(score, expected):
    assert pl.select(score).item() == pytest.approx(expected, rel=1e-5, abs=1e-9)


def test_scores_of_a_small_corpus(tmp_path):
    texts = ["bone cell. bone cell. bone cell wall.", "bone cell. wall.", "see wall."]  # 12 words
    background = pl.DataFrame({"word": ["Bone", "cell", "the"], "count": [10, 40, 950]})
    found = Extracted(texts, tmp_path, background=background)
    weirdness = sqrt((4 / 12) / 0.01 * (4 / 12) / 0.04)
    c_value, cohesion = log2(2.1) * (4 - 1 / 1), 2 * 4 * log(4) / 8
    cells = [(4, 12, 14), (8, 12, 998), (10, 1000, 14), (990, 1000, 998)]  # of the contingency table, for G²
    expected = {
        "tf": 4 / 12,
        "tfidf": 4 / 12 * log(3 / 2),
        "ridf": log(3 / 2) + log(1 - exp(-4 / 3)),
        "weirdness": weirdness,
        "lr": 2 * sum(seen * log(seen / (size * total / 1012)) for seen, size, total in cells),
        "cvalue": c_value,
        "ncvalue": 0.8 * c_value + 0.2 * 2 / 6,  # beside `wall` once, like two of the six candidates
        "cohesion": cohesion,
        "glossex": 0.2 * log(weirdness) + 0.8 * cohesion,
        "consensus": -(0.75 * log(0.75) + 0.25 * log(0.25)),
        "relevance": (4 / 12) / (4 / 12 + 0.01),
    }
    assert {name: found.row("bone cell")[name] for name in expected} == pytest.approx(expected, rel=1e-4)
    assert found.row("wall")["weirdness"] == pytest.approx((3 / 12) / (5 / 1000))  # unseen: half of the rarest


def test_without_a_background_all_words_are_equally_common_there(tmp_path):
    found = Extracted(["bone. bone. bone. wall."], tmp_path, background="none")
    assert [found.row(word)["weirdness"] for word in ("bone", "wall")] == [1.5, 0.5]


def test_a_background_corpus_is_counted_in_normal_form():
    assert dict(count_words(["Tumours, a tumor", "IL2"]).iter_rows()) == {"tumor": 2, "a": 1, "il": 1, "2": 1}


TABLE = pl.DataFrame({"key": list("abc"), "frequency": 1, "tfidf": [3.0, 2.0, 1.0], "cvalue": [1.0, 2.0, 3.0]})


@pytest.mark.parametrize(
    ("ranker", "order"),
    [("TF-IDF", "abc"), ("C-value", "cba"), ("2*cvalue+tfidf", "cba"), ("cvalue + 1.5 * tfidf", "abc")],
)
def test_ranking_by_a_name_or_a_vote(ranker, order):
    ranked = rank(TABLE, ranker)
    assert ("".join(ranked["key"]), ranked["term"].to_list()) == (order, [0, 1, 2])


def test_a_vote_takes_the_weighted_mean_rank():
    assert rank(TABLE, "3*tfidf+cvalue")["score"][0] == pytest.approx(log(3 / 1.5), rel=1e-5)


@pytest.mark.parametrize("ranker", ["", "best", "tfidf+", "0*tfidf", "x*tfidf", "-1*tfidf", "*tfidf", "nan*tf"])
def test_a_bad_ranker_is_explained(ranker):
    with pytest.raises(KgtermsError, match=r"such as|as in"):
        rank(TABLE, ranker)
