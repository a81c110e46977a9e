import gzip
import os
from pathlib import Path

import polars as pl
import pytest
from rdflib import Graph

from kgterms.errors import InputError
from kgterms.ontology.model import Ontology
from kgterms.ontology.reading import read_ontology

EX = "http://example.org/"
PREFIXES = """@prefix : <http://example.org/> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
@prefix oio: <http://www.geneontology.org/formats/oboInOwl#> . @prefix obo: <http://purl.obolibrary.org/obo/> .
"""
THESAURUS = """
:scheme a skos:ConceptScheme ; skos:prefLabel "Food" ; skos:hasTopConcept :food .
:food a skos:Concept ; skos:prefLabel "food"@en, "nourriture"@fr ; skos:narrower :cream, :cafe .
:cream a skos:Concept ; skos:prefLabel "crème fraîche"@en-GB ; skos:altLabel "soured cream"^^xsd:string ;
    skos:definition "Cream that has been soured, as for a sauté or a purée."@en .
:cafe a skos:Concept ; xl:prefLabel [ xl:literalForm "café au lait"@fr ] ; skos:broader :cream .
"""
RDF_XML = """<?xml version="1.0"?>{doctype}
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:skos="http://www.w3.org/2004/02/skos/core#">
<skos:Concept rdf:about="http://example.org/a"><skos:prefLabel>&name;</skos:prefLabel></skos:Concept></rdf:RDF>"""


@pytest.fixture
def read(tmp_path):
    def read(content, name="food.owl", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_ontology(path, **options)

    return read


def rows(frame, *columns):
    short = frame.select(columns or pl.all()).with_columns(pl.col(pl.String).str.replace(EX, ""))
    return set(short.iter_rows())


def contents(ontology):
    return [rows(frame) for frame in (ontology.concepts, ontology.parents, ontology.labels)]


def serialised(syntax):
    return Graph().parse(data=PREFIXES + THESAURUS).serialize(format=syntax)


def test_skos(read):
    ontology, imports = read(PREFIXES + THESAURUS)
    assert rows(ontology.concepts, "iri", "label", "ontology", "style", "scheme") == {
        ("food", "food", "food", "skos", "scheme"),
        ("cream", "crème fraîche", "food", "skos", None),
        ("cafe", "café au lait", "food", "skos", None),
    }
    assert rows(ontology.parents) == {("cream", "food"), ("cafe", "food"), ("cafe", "cream")}
    assert ontology.known_labels("en") == ["café au lait", "crème fraîche", "food", "soured cream"]
    assert imports == []


def test_labels_follow_the_language(read):
    ontology, _ = read(PREFIXES + THESAURUS, language="fr")
    assert ("food", "nourriture") in rows(ontology.concepts, "iri", "label")
    assert ontology.known_labels("fr") == ["café au lait", "nourriture", "soured cream"]


def test_owl(read):
    ontology, imports = read(
        PREFIXES
        + """<http://example.org/o> a owl:Ontology ; owl:imports obo:bfo.owl .
        :BodyPart a owl:Class ; rdfs:subClassOf owl:Thing, obo:BFO_0000040, :BodyPart .
        :heart a owl:Class ; rdfs:label "heart" ; oio:hasBroadSynonym "pump" ;
            rdfs:subClassOf :BodyPart, [ a owl:Restriction ; owl:onProperty :partOf ; owl:someValuesFrom :BodyPart ] .
        :left a owl:Class ; rdfs:label "left heart" ; owl:equivalentClass [ owl:intersectionOf ( :heart [] ) ] .
        :cor a owl:Class ; rdfs:label "cor" ; owl:deprecated true ; obo:IAO_0100001 :heart .
        :kept a owl:Class ; owl:deprecated false .
        :partOf a owl:ObjectProperty ; rdfs:label "part of" .
        <http://example.org/Heart valve> rdfs:subClassOf :heart ."""
    )
    assert rows(ontology.concepts, "iri", "label", "obsolete", "replaced_by") == {
        ("BodyPart", "Body Part", False, None),
        ("heart", "heart", False, None),
        ("left", "left heart", False, None),
        ("cor", "cor", True, "heart"),
        ("kept", "kept", False, None),
        ("Heart%20valve", "Heart valve", False, None),
    }
    links = {("heart", "BodyPart"), ("left", "heart"), ("Heart%20valve", "heart")}
    assert rows(Ontology.union([ontology]).parents) == links
    assert ("pump", "broad") in rows(ontology.labels, "label", "kind")
    assert "cor" not in ontology.known_labels("en")
    assert imports == ["http://purl.obolibrary.org/obo/bfo.owl"]


def test_a_parent_in_another_file_is_found_by_union(read, tmp_path):
    upper, _ = read(PREFIXES + ':c001 a owl:Class ; rdfs:label "organ" .', "upper.ttl")
    lower, _ = read(PREFIXES + ":c001 a owl:Class . :heart rdfs:subClassOf :c001, :c002 .", "lower.ttl")
    for order in ([upper, lower], [lower, upper]):
        Ontology.union(order).save(tmp_path / "both")
        both = Ontology.load(tmp_path / "both")
        assert rows(both.concepts, "label", "ontology") == {("organ", "upper"), ("heart", "lower")}
        assert rows(both.parents) == {("heart", "c001")}
    assert Ontology.union([]).concepts.is_empty()


SAVED_AS = {
    "plain": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "blank lines": lambda text: f"\n\n{text}\n\n".encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
@pytest.mark.parametrize("syntax", ["turtle", "xml", "pretty-xml", "nt", "json-ld", "trig"])
def test_syntax_and_saving_change_nothing(read, syntax, save):
    assert contents(read(save(serialised(syntax)))[0]) == contents(read(PREFIXES + THESAURUS)[0])


def test_named_graphs(read):
    quad = f"<{EX}a> <http://www.w3.org/2000/01/rdf-schema#subClassOf> <{EX}b> <{EX}graph> .\n"
    assert rows(read(quad)[0].parents) == {("a", "b")}


def test_own_entities_are_expanded(read):
    ontology, _ = read(RDF_XML.format(doctype="<!DOCTYPE rdf:RDF [<!ENTITY name 'heart'>]>"))
    assert ontology.known_labels("en") == ["heart"]


def test_external_entities_are_not_read(read, tmp_path):
    (tmp_path / "other.txt").write_text("private")
    (tmp_path / "other.dtd").write_text('<!ENTITY name "private">')
    for doctype in (
        f'<!DOCTYPE rdf:RDF [<!ENTITY name SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>',
        f'<!DOCTYPE rdf:RDF SYSTEM "{(tmp_path / "other.dtd").as_uri()}">',
        f'<!DOCTYPE rdf:RDF [<!ENTITY % more SYSTEM "{(tmp_path / "other.dtd").as_uri()}"> %more;]>',
    ):
        with pytest.raises(InputError, match="not valid XML"):
            read(RDF_XML.format(doctype=doctype))


def test_entity_bomb(read):
    levels = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
    with pytest.raises(InputError, match="amplification"):
        read(RDF_XML.format(doctype=f'<!DOCTYPE rdf:RDF [<!ENTITY e0 "ha">{levels}<!ENTITY name "&e9;">]>'))


REFUSED = [
    ("", "no concepts"),
    (PREFIXES + ":o owl:imports :other .", "only imports http://example.org/other"),
    (PREFIXES + ":a a skos:Concept ;\n skos:prefLabel heart .", "not valid Turtle.*line 6"),
    ("# A comment\nPrefix(:=<http://example.org/>)\nOntology()", "functional syntax.*robot convert"),
    ("Prefix: : <http://example.org/>\nOntology: <http://example.org/>", "Manchester syntax.*robot convert"),
    ('<?xml version="1.0"?><Ontology xmlns="http://www.w3.org/2002/07/owl#"/>', "OWL/XML.*robot convert"),
    ("<!DOCTYPE html><html><body>Not found</body></html>", "<html>, not RDF/XML"),
    ('{"@context": ["context.jsonld"], "@id": "a"}', "context is at context.jsonld.*never uses the network"),
    ('[{"@id": ', "not valid JSON"),
    ('{"a":' * 100_000, "not valid JSON: maximum recursion"),
    (PREFIXES + ":a :b " + "<<( :a :b " * 100_000 + ":c" + ")>>" * 100_000 + ".", "RDF-star"),
    (PREFIXES + ":a :b " + "<<( :a :b " * 1_999 + ":c" + ")>>" * 1_999 + ".", "no concepts"),
    (RDF_XML.format(doctype="").replace(">&name;", ' xml:lang="en_US">a'), "'en_us' is not a valid language tag"),
    ("heart,organ\nliver,organ\n", "Give SKOS"),
]


@pytest.mark.parametrize(("content", "message"), REFUSED, ids=[message for _, message in REFUSED])
def test_refusals_name_the_cause(read, content, message):
    with pytest.raises(InputError, match=f"food.owl: .*{message}"):
        read(content)


@pytest.mark.skipif("KGTERMS_DATA" not in os.environ, reason="needs the benchmark data")
@pytest.mark.parametrize(
    ("name", "concepts", "obsolete", "links"),
    [
        ("EDAM_1.25.owl", 3471, 1113, 3434),
        ("GENIAterm40.owl", 46, 0, 42),
        ("UAT.rdf", 2372, 97, 2645),
        ("UBERON.obo", 14074, 994, 20372),
        ("physh.json.gz", 3847, 8, 3629),
        ("physh.nt.gz", 3847, 8, 3629),
        ("unesco-thesaurus.ttl", 4414, 0, 4257),
    ],
)
def test_published_ontologies(name, concepts, obsolete, links):
    ontology, _ = read_ontology(Path(os.environ["KGTERMS_DATA"], "ontologies", name))
    found = (len(ontology.concepts), ontology.concepts["obsolete"].sum(), len(ontology.parents))
    assert found == (concepts, obsolete, links)
