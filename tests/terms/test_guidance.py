import pytest

from kgterms.review.decisions import Decision
from tests.terms.helpers import Extracted

TEXTS = [
    "We see the T cell receptor (TCR) in T cells. The TCR binds the tumour. We see lead in a TF.",
    "We see the T lymphocyte in the tumor. We see IL2 and IL-2 and IL 2. We see cancers of the lung.",
]


def decided(folder, *decisions, **options):
    return Extracted(TEXTS, folder, decisions=[Decision(*decision) for decision in decisions], **options)


def test_each_line_of_a_vocabulary_is_a_term_in_its_own_spelling(tmp_path):
    lines = ["t-cells", "Lung Cancer", "lead", "IL-2", "IL2", "ATF", "never seen", "?!", "", "lead"]
    found = Extracted(TEXTS, tmp_path, vocabulary=lines, max_terms=2)
    assert found.frequency == {
        **{"t-cells": 2, "Lung Cancer": 1, "lead": 1, "IL-2": 2, "IL2": 1},
        **{"ATF": 0, "never seen": 0, "?!": 0},
    }
    assert found.found.terms["key"].is_unique().all()
    assert len(found.mentions()) == 7


@pytest.mark.parametrize(
    ("lines", "frequencies"), [(["T cell receptor"], [3]), (["T cell receptor", "TCR"], [1, 2]), ([], [])]
)
def test_an_acronym_joins_a_line_unless_it_is_a_line_itself(tmp_path, lines, frequencies):
    assert Extracted(TEXTS, tmp_path, vocabulary=lines).frequency == dict(zip(lines, frequencies, strict=True))


def test_a_line_with_punctuation_or_function_words_is_found(tmp_path):
    lines = ["T cell receptor (TCR)", "lead in a TF"]
    assert Extracted(TEXTS, tmp_path, vocabulary=lines).frequency == dict.fromkeys(lines, 1)


def test_known_labels_are_candidates_only_if_they_occur(tmp_path):
    found = Extracted(TEXTS, tmp_path, known_labels=["Lead", "never seen"])
    assert "lead" in found.labels
    assert "never seen" not in found.labels


def test_an_accepted_term_is_always_in_the_graph(tmp_path):
    found = decided(tmp_path, ("cell", "accept"), ("never seen", "accept"), max_terms=1)
    assert found.found.terms["status"].to_list() == ["candidate", "accepted", "accepted"]
    assert found.found.terms["term"].to_list() == [0, 1, 2]
    assert found.labels[1:] == ["cell", "never seen"]


@pytest.mark.parametrize("spelling", ["T-cell receptors", "TCR"])
def test_a_rejected_term_is_gone_by_any_of_its_spellings(tmp_path, spelling):
    labels = set(decided(tmp_path, (spelling, "reject")).found.candidates["label"])
    assert labels & {"T cell receptor", "TCR", "T cell"} == {"T cell"}


def test_a_new_label_is_a_variant_too(tmp_path):
    found = decided(tmp_path, ("tumour", "relabel", "neoplasm"))
    assert found.variants("neoplasm") == {"neoplasm": "label", "tumor": "merged", "tumour": "merged"}
    assert found.row("neoplasm")["key"] == "tumor"


def test_merges_follow_chains_and_survive_cycles(tmp_path):
    merges = [("T lymphocyte", "merge", "T cell"), ("T cell", "merge", "tumor"), ("tumor", "merge", "T lymphocyte")]
    found = decided(tmp_path, *merges)
    assert found.frequency["tumour"] == 5
    assert found.variants("tumour")["T lymphocyte"] == "merged"


@pytest.mark.parametrize(
    ("term", "variant", "frequencies"), [("tumor", "tumour", [1, 1]), ("T cell receptor", "TCR", [1, 2])]
)
def test_a_split_sets_a_variant_free(tmp_path, term, variant, frequencies):
    found = decided(tmp_path, (term, "split", variant), (variant, "accept"))
    assert [found.frequency[term], found.frequency[variant]] == frequencies
    assert [found.row(label)["status"] for label in (term, variant)] == ["candidate", "accepted"]


def test_a_vocabulary_gains_no_term_from_an_old_decision(tmp_path):
    found = decided(tmp_path, ("T lymphocyte", "merge", "T cell"), ("lung", "merge", "tumor"), vocabulary=["T cell"])
    assert found.frequency == {"T cell": 3}
