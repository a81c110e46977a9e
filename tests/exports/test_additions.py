import csv
from dataclasses import replace

import polars as pl
import pytest
from rdflib import OWL, RDF, RDFS, SKOS, Graph, Literal, Namespace, URIRef

from kgterms import tables as schemas
from kgterms.errors import KgtermsError
from kgterms.exports.additions import OBO_IN_OWL
from tests.exports.samples import BASE, CELL, OBO, PROTEIN, RECEPTOR, frame, sample

TERM = Namespace(BASE)
RANGE = "EX:0001000-0001999"


def template(path):
    """The rows of a ROBOT template, each by its template strings."""
    with path.open(encoding="utf-8", newline="") as file:
        _, strings, *rows = csv.reader(file, delimiter="\t")
    return [{string: cell for string, cell in zip(strings, row, strict=True) if string and cell} for row in rows]


def ids(path):
    return {row["LABEL"]: row["ID"] for row in template(path) if "LABEL" in row}


def test_before_review_the_additions_are_confident_and_worthwhile(exported):
    graph = Graph().parse(exported("skos", "new.owl", additions=True))
    assert set(graph.subject_objects(RDFS.subClassOf)) == {(TERM.T2, URIRef(RECEPTOR))}
    assert set(graph.subject_objects(RDFS.label)) == {(TERM.T2, Literal("nuclear receptor"))}
    assert set(graph.subject_objects(OBO_IN_OWL.hasRelatedSynonym)) == {(TERM.T2, Literal("NR"))}
    assert set(graph.subject_objects(OBO_IN_OWL.hasExactSynonym)) == {(URIRef(PROTEIN), Literal("protéine"))}
    assert "not yet reviewed" in graph.value(TERM.additions, RDFS.comment)
    assert (None, RDF.type, SKOS.Concept) not in graph


def test_after_review_the_additions_are_the_accepted_terms(exported):
    graph = Graph().parse(exported("skos", "new.ttl", sample(["tumor cell", "receptor"], "skos"), additions=True))
    assert set(graph.subjects(SKOS.prefLabel | SKOS.altLabel)) == {TERM.T4}
    assert set(map(str, graph.objects(TERM.T4, SKOS.altLabel))) == {"tumour cell", "cancer cell"}
    assert (TERM.T4, SKOS.broader, URIRef(CELL)) in graph
    assert (URIRef(CELL), SKOS.narrower, TERM.T4) in graph
    assert (TERM.T4, SKOS.inScheme, URIRef(f"{OBO}ex")) in graph
    assert (None, RDF.type, OWL.Class) not in graph


@pytest.mark.parametrize(
    ("parent", "expected"),
    [(0, {(TERM.T6, URIRef(RECEPTOR))}), (1, {(TERM.T6, TERM.T2), (TERM.T2, URIRef(RECEPTOR))})],
    ids=["a known term is its concept", "a new term is added too"],
)
def test_a_term_chosen_as_a_parent(exported, parent, expected):
    tables = replace(sample(), broader=frame(schemas.BROADER, [(5, parent, "decision")]))
    graph = Graph().parse(exported("skos", "new.ttl", tables, additions=True))
    assert set(graph.subject_objects(RDFS.subClassOf)) == expected


def test_robot_template(exported):
    assert template(exported("robot", "new.tsv", id_range=RANGE)) == [
        {
            "ID": "EX:0001000",
            "LABEL": "nuclear receptor",
            "SC %": "EX:0000001",
            "A oboInOwl:hasRelatedSynonym SPLIT=|": "NR",
            "A IAO:0000112": "Nuclear receptors bind DNA, and an NR is no NRF.",
            ">A oboInOwl:hasDbXref": "PMID:123",
        },
        {"ID": "EX:0000002", "A oboInOwl:hasExactSynonym SPLIT=|": "protéine"},
    ]


def test_range_ids_are_kept_and_never_given_again(exported):
    def export(*accepted):
        return ids(exported("robot", "new.tsv", sample(accepted), id_range=RANGE))

    assert export("tumor cell") == {"tumor cell": "EX:0001000"}
    assert export("SEPT2") == {"SEPT2": "EX:0001001"}
    assert export("nuclear receptor", "tumor cell") == {"nuclear receptor": "EX:0001002", "tumor cell": "EX:0001000"}
    graph = Graph().parse(exported("skos", "new.ttl", sample(["tumor cell"]), additions=True, id_range=RANGE))
    assert set(graph.subjects(RDFS.label)) == {URIRef(f"{OBO}EX_0001000")}


def test_a_range_id_passes_to_the_term_that_its_holder_joined(exported):
    before = sample(["tumor cell"])
    exported(
        "robot",
        "new.tsv",
        replace(before, terms=before.terms.with_columns(pl.col("id").replace("T4", "T40"))),
        id_range=RANGE,
    )
    assert ids(exported("robot", "new.tsv", before, id_range=RANGE)) == {"tumor cell": "EX:0001000"}


def test_ids_that_the_ontology_uses_are_skipped(exported):
    assert ids(exported("robot", "new.tsv", id_range="EX:0000001-EX:0000006")) == {"nuclear receptor": "EX:0000006"}
    with pytest.raises(KgtermsError, match="0 free ids for 1 new terms"):
        exported("robot", "new.tsv", sample(["SEPT2"]), id_range="EX:0000001-0000006")


def test_a_range_in_any_namespace(exported):
    path = exported("robot", "new.tsv", id_range="http://x.example/topic_0500-0599")
    assert ids(path) == {"nuclear receptor": "http://x.example/topic_0500"}
