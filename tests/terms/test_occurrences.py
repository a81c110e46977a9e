import math

import polars as pl
import pytest

from kgterms import Project, ProjectError
from kgterms.terms.occurrences import npmi
from tests.support import write_records

TEXTS = {
    "one": "Rye flour\n\nRye flour feeds the starter. The starter likes rye flour.\nSalt is added to the dough.",
    "two": "The oven bakes the dough. The oven is hot. Rye flour is dark. Nothing else happens.",
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("occurrences")
    path = write_records(folder / "a.jsonl", [{"id": name, "text": text} for name, text in TEXTS.items()])
    with Project(folder / "project") as opened:
        opened.ingest(path, terms=["rye flour", "flour", "starter", "oven", "dough"])
        yield opened


@pytest.mark.parametrize(("together", "one", "other", "expected"), [(2, 2, 2, 1), (1, 2, 5, 0), (10, 10, 10, 1)])
def test_npmi(together, one, other, expected):
    assert pl.select(npmi(pl.lit(together), pl.lit(one), pl.lit(other), 10)).item() == pytest.approx(expected)


def test_counts_include_nested_mentions_and_a_sentence_is_quoted(project):
    rows = project.query(
        "MATCH (t:Term {label: 'flour'})-[o:OCCURS_IN]->(d:Document) RETURN o.count AS n, o.sentence AS s ORDER BY d.id"
    )
    assert rows == [{"n": 3, "s": "Rye flour feeds the starter."}, {"n": 1, "s": "Rye flour is dark."}]


def test_a_term_does_not_cooccur_with_its_own_parts(project):
    rows = project.query(
        "MATCH (t:Term)-[c:CO_OCCURS_WITH]->(u:Term) "
        "RETURN t.label AS t, u.label AS u, c.sentences AS n, c.npmi AS npmi"
    )
    assert {(row["t"], row["u"], row["n"]) for row in rows} == {
        ("rye flour", "starter", 2),
        ("starter", "rye flour", 2),
    }
    assert rows[0]["npmi"] == pytest.approx(math.log(2 * 8 / (4 * 2)) / -math.log(2 / 8), abs=1e-4)


def test_keywords_prefer_what_a_document_is_about(project):
    assert [(row["document"], row["term"]) for row in project.keywords(top=1)] == [
        ("one", "rye flour"),
        ("two", "oven"),
    ]


def test_keywords_of_one_document(project):
    assert [row["term"] for row in project.keywords("two", top=None)] == ["oven", "rye flour", "dough", "flour"]
    with pytest.raises(ProjectError, match="No document has the id, source or title 'three'"):
        project.keywords("three")
