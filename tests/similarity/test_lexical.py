import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgterms.similarity.lexical import LexicalSimilarity, subsequences
from tests.similarity.corpora import terms_table


def ls(one, other):
    return LexicalSimilarity.from_terms(terms_table([one, other])).block(np.array([0]), np.array([1])).item()


def test_subsequences_are_contiguous():
    assert subsequences(["orphan", "nuclear", "receptor"]) == {
        *("orphan", "nuclear", "receptor", "orphan nuclear", "nuclear receptor", "orphan nuclear receptor")
    }


@pytest.mark.parametrize(
    ("one", "other", "printed"),
    [
        # Table 1
        ("nuclear receptor", "orphan receptor", 0.67),
        ("nuclear receptor", "orphan nuclear receptor", 0.83),
        ("nuclear receptor", "nuclear orphan receptor", 0.72),
        ("orphan receptor", "orphan nuclear receptor", 0.72),
        ("orphan nuclear receptor", "nuclear orphan receptor", 0.75),
        # Table 8
        ("retinoic acid receptor", "nuclear receptor", 0.61),
        ("retinoic acid receptor", "retinoic X receptor", 0.67),
        ("retinoic acid receptor", "progesteron receptor", 0.61),
        ("retinoic acid receptor", "signal transduction pathway", 0.0),
        ("retinoic acid receptor", "retinoic acid", 0.33),
        ("retinoic acid receptor", "receptor complex", 0.11),
    ],
)
def test_the_papers_values(one, other, printed):
    assert round(ls(one, other), 2) == printed


@pytest.mark.parametrize("spelling", ["retinoic-acid receptors", "receptor of retinoic acid"])
def test_the_spelling_of_a_label_changes_nothing(spelling):
    assert ls(spelling, "nuclear receptor") == ls("retinoic acid receptor", "nuclear receptor")


phrases = st.lists(st.sampled_from(["cell", "line", "factor", "gene"]), min_size=1, max_size=5)


@given(phrases, phrases)
def test_equals_formula_1(one, other):
    def term(left, right):
        return len(subsequences(left) & subsequences(right)) / (len(subsequences(left)) + len(subsequences(right)))

    assert ls(" ".join(one), " ".join(other)) == pytest.approx(term(one[-1:], other[-1:]) + term(one, other))
