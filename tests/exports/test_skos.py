import logging
from dataclasses import replace
from decimal import Decimal
from itertools import combinations

import polars as pl
import pytest
import skosify
from hypothesis import given
from rdflib import DCTERMS, OWL, PROV, RDF, SKOS, Graph, Literal, Namespace, URIRef
from rdflib.compare import isomorphic
from rdflib.paths import OneOrMore

from kgterms.exports.formats import ExportOptions
from kgterms.exports.skos import Thesaurus
from kgterms.exports.vocabulary import Vocabulary
from kgterms.settings import Settings
from kgterms.tables import MATCHES
from tests.exports.samples import BASE, MARKUP, PROTEIN, RECEPTOR, SETTINGS, arbitrary_tables, frame, sample

TERM = Namespace(BASE)


def texts(graph, subject, predicate):
    return {str(value) for value in graph.objects(subject, predicate)}


def pairs(graph, path):
    return set(graph.subject_objects(path))


def both_ways(links):
    return links | {(b, a) for a, b in links}


@pytest.fixture
def graph(exported):
    return Graph().parse(exported("skos", "terms.ttl"))


def test_labels(graph):
    assert graph.value(TERM.T2, SKOS.prefLabel) == Literal("nuclear receptor", lang="en")
    assert texts(graph, TERM.T2, SKOS.altLabel) == {"NR", "nuclear receptors"}
    assert texts(graph, TERM.T2, SKOS.hiddenLabel) == {"Nuclear Receptor"}
    assert texts(graph, TERM.T3, SKOS.altLabel) == {"ONR"}
    assert texts(graph, TERM.T10, SKOS.prefLabel) == {MARKUP}


def test_examples_cite_their_sources(graph):
    assert texts(graph, TERM.T2, SKOS.example) == {
        "Nuclear receptors bind DNA, and an NR is no NRF. [PMID:123]",
        f"A nuclear receptor {MARKUP}. [b.pdf, p. 7]",
    }
    assert texts(graph, TERM.T2, DCTERMS.source) == {"https://pubmed.ncbi.nlm.nih.gov/123"}


def test_a_file_of_many_records_is_cited_with_the_record(exported):
    tables = replace(sample(), documents=sample().documents.with_columns(source=pl.lit("all.csv")))
    graph = Graph().parse(exported("skos", "terms.ttl", tables))
    assert texts(graph, TERM.T3, SKOS.example) == {"An orphan nuclear receptor has no ligand. [all.csv, record a]"}


def test_relations(graph):
    assert pairs(graph, SKOS.broader) == {(TERM.T2, TERM.T1), (TERM.T3, TERM.T2)}
    assert pairs(graph, SKOS.related) == both_ways({(TERM.T2, TERM.T5), (TERM.T2, TERM.T10)})
    assert pairs(graph, SKOS.member) == {(TERM["cluster-T1"], term) for term in (TERM.T1, TERM.T2, TERM.T3)}


def test_mappings_leave_out_doubtful_parents_until_they_are_accepted(graph, exported):
    assert pairs(graph, SKOS.exactMatch) == {(TERM.T1, URIRef(RECEPTOR)), (TERM.T11, URIRef(PROTEIN))}
    assert set(graph.subjects(SKOS.broadMatch)) == {TERM.T2}  # T3 has it from T2
    reviewed = Graph().parse(exported("skos", "reviewed.ttl", sample(accepted=["tumor cell"]), accepted_only=True))
    assert set(reviewed.subjects(SKOS.broadMatch)) == set(reviewed.subjects(RDF.type, SKOS.Concept)) == {TERM.T4}


def test_a_term_is_not_mapped_to_itself_once_the_additions_are_imported(exported):
    tables = replace(sample(), matches=frame(MATCHES, [(0, f"{BASE}T1", "known")]))
    assert not pairs(Graph().parse(exported("skos", "terms.ttl", tables)), SKOS.exactMatch)


def test_a_merged_term_leaves_a_pointer(graph):
    assert set(graph.predicate_objects(TERM.T40)) == {(OWL.deprecated, Literal(True)), (DCTERMS.isReplacedBy, TERM.T4)}


@pytest.mark.parametrize("name", ["terms.rdf", "terms.jsonld", "terms.nt"])
def test_every_syntax_says_the_same(graph, exported, name):
    assert isomorphic(Graph().parse(exported("skos", name)), graph)


@pytest.mark.parametrize(
    ("base", "iri"),
    [
        (None, "https://example.org/my%20terms/T1"),
        ("http://x.example/v", "http://x.example/v/T1"),
        ("urn:x:", "urn:x:T1"),
    ],
)
def test_base(exported, base, iri):
    graph = Graph().parse(exported("skos", "terms.rdf", settings=Settings(name="my terms", base_iri=base)))
    assert texts(graph, URIRef(iri), SKOS.prefLabel) == {"receptor"}


def test_weighted_links_stand_beside_the_thesaurus(exported):
    graph = Graph().parse(exported("skos", "terms.ttl", links=True).with_name("terms.links.ttl"))
    schema, link = Namespace(f"{BASE}schema-"), TERM["link-T2-T3"]
    assert len(set(graph.subjects(RDF.type, schema.Link))) == 5
    assert set(graph.objects(link, schema.between)) == {TERM.T2, TERM.T3}
    assert [graph.value(link, schema[name]).value for name in ("score", "ls")] == [Decimal("0.5"), Decimal("0.75")]
    assert texts(graph, link, PROV.wasGeneratedBy / PROV.used / DCTERMS.extent) == {"2 documents"}
    assert graph.value(TERM["weights-cls"], schema.ss).value == Decimal("0.4")


def test_skosify_warns_of_nothing_in_the_export_but_would_of_a_fault(graph, caplog):
    def warnings(graph):
        caplog.clear()
        with caplog.at_level(logging.WARNING):
            skosify.skosify(graph + Graph(), eliminate_redundancy=True, break_cycles=True)
        return caplog.messages

    assert warnings(graph) == []
    assert warnings(graph.add((TERM.T3, SKOS.related, TERM.T1)))


def test_language_follows_the_project(exported):
    graph = Graph().parse(exported("skos", "terms.ttl", settings=replace(SETTINGS, language="fr")))
    assert {label.language for label in graph.objects(None, SKOS.prefLabel | SKOS.altLabel)} == {"fr"}


@given(arbitrary_tables())
def test_integrity_conditions(tables):
    graph = Thesaurus(Vocabulary(tables, SETTINGS, ExportOptions())).graph()
    concepts = set(graph.subjects(RDF.type, SKOS.Concept))
    assert len(concepts) == tables.terms.height

    # S9 and S37, counting the types that the domains and ranges of the properties imply.
    relations = SKOS.broader | SKOS.narrower | SKOS.related | SKOS.exactMatch | SKOS.closeMatch | SKOS.broadMatch
    implied_concepts = concepts.union(*pairs(graph, relations), graph.objects(None, SKOS.hasTopConcept))
    schemes = {*graph.subjects(RDF.type, SKOS.ConceptScheme), *graph.objects(None, SKOS.inScheme)}
    collections = {*graph.subjects(RDF.type, SKOS.Collection), *graph.subjects(SKOS.member)}
    assert all(a.isdisjoint(b) for a, b in combinations((implied_concepts, schemes, collections), 2))

    labels = [pairs(graph, kind) for kind in (SKOS.prefLabel, SKOS.altLabel, SKOS.hiddenLabel)]
    assert all(a.isdisjoint(b) for a, b in combinations(labels, 2))  # S13
    assert sorted(subject for subject, _ in labels[0]) == sorted(concepts | schemes | collections)  # S14

    ancestors = pairs(graph, (SKOS.broader | SKOS.broadMatch) * OneOrMore)
    assert pairs(graph, SKOS.related).isdisjoint(both_ways(ancestors))  # S27

    equivalent = pairs(graph, (SKOS.exactMatch | ~SKOS.exactMatch) * OneOrMore)
    assert equivalent.isdisjoint(pairs(graph, SKOS.broadMatch | SKOS.relatedMatch))  # S46


@given(arbitrary_tables())
def test_what_thesaurus_browsers_and_quality_checks_need(tables):
    graph = Thesaurus(Vocabulary(tables, SETTINGS, ExportOptions())).graph()
    concepts = set(graph.subjects(RDF.type, SKOS.Concept))
    broader, related = pairs(graph, SKOS.broader), pairs(graph, SKOS.related)
    assert broader == pairs(graph, ~SKOS.narrower)
    assert related == both_ways(related)
    assert broader.isdisjoint(pairs(graph, SKOS.broader / (SKOS.broader * OneOrMore)))
    assert related.isdisjoint(pairs(graph, SKOS.broader / SKOS.narrower))
    assert set(graph.objects(None, SKOS.hasTopConcept)) == concepts - {child for child, _ in broader}
    assert concepts <= set(graph.subjects(SKOS.inScheme))
    stated = {(TERM[f"T{a + 1}"], TERM[f"T{b + 1}"]) for a, b in tables.broader.select("term", "parent").rows()}
    assert stated <= pairs(graph, SKOS.broader * OneOrMore)
