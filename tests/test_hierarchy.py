import graphlib
from types import SimpleNamespace

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgterms.hierarchy import broader_terms
from tests.similarity.corpora import read, terms_table


def broader(text, labels, decided=(), language="en"):
    table = broader_terms(*read([text], labels, language=language), decided, language)
    return {(labels[term], labels[parent]) for term, parent, *_ in table.iter_rows()}


@pytest.mark.parametrize(
    ("language", "labels", "links"),
    [
        ("en", ["orphan nuclear receptor", "nuclear receptor", "receptor", "orphan"], [(0, 1), (1, 2)]),
        ("en", ["activation of T cells", "activation", "T cell"], [(0, 1)]),
        ("en", ["protein kinase C", "C", "protein"], []),
        ("en", ["two-photon", "non local gate", "local gate", "photon"], []),
        ("fr", ["trot moyen", "trot", "moyen"], [(0, 1)]),
    ],
)
def test_heads(language, labels, links):
    assert broader(".", labels, language=language) == {(labels[term], labels[parent]) for term, parent in links}


@pytest.mark.parametrize(
    ("sentence", "examples"),
    [
        ("release of cytokines such as IL-2 and TNF", ["IL-2", "TNF"]),
        ("IL-2, TNF and other cytokines", ["IL-2", "TNF"]),
        ("We studied cytokines, including TNF", ["TNF"]),
        ("TNF is a large cytokine", ["TNF"]),
        ("TNF, a cytokine, binds", ["TNF"]),
        ("effects on cytokines, including TNF", []),
        ("the cytokine, including TNF", []),
        ("cytokines such as TNF of mice", []),
        ("the receptor of TNF is a cytokine", []),
        ("With TNF, a cytokine binds", []),
        ("cytokines such as TNF inhibitors", []),
        ("TNF and cytokines", []),
        ("We studied TNF, a cytokine and a hormone", []),
        ("We studied serum, TNF, a cytokine", []),
        ("TNF is a cytokine activated protein", []),
    ],
)
def test_patterns(sentence, examples):
    assert broader(sentence, ["cytokine", "IL-2", "TNF"]) == {(example, "cytokine") for example in examples}


def test_a_pattern_link_quotes_its_sentence_and_the_better_attested_direction_wins():
    found = read(["A virus is a germ. A germ is a virus. The germ is a virus."], ["virus", "germ"])
    assert broader_terms(*found).rows() == [(1, 0, "pattern", "A germ is a virus.")]


def test_a_link_that_others_imply_is_left_out():
    labels = ["estrogen receptor", "steroid receptor", "receptor"]
    assert broader("steroid receptors such as estrogen receptor", labels) == {tuple(labels[:2]), tuple(labels[1:])}


def test_decisions_win():
    labels = ["nuclear receptor", "receptor", "protein"]
    assert broader(".", labels, [(0, 2)]) == {("nuclear receptor", "protein")}
    assert broader(".", labels, [(1, 0)]) == {("receptor", "nuclear receptor")}


pairs = st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), unique=True)


@given(pairs, pairs)
def test_there_is_never_a_cycle(said, decided):
    terms = terms_table(["cell", "blood cell", "red blood cell", "tissue", "organ"])
    hyponyms = pl.DataFrame([(*pair, 1, "") for pair in said], ["term", "parent", "count", "sentence"], orient="row")
    sorter = graphlib.TopologicalSorter(dict.fromkeys(range(5), ()))
    for term, parent, *_ in broader_terms(terms, SimpleNamespace(hyponyms=hyponyms), decided).iter_rows():
        sorter.add(term, parent)
    assert len(list(sorter.static_order())) == 5
