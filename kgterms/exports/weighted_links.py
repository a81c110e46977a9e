"""The similarity of each linked pair, and how it was computed, as RDF: SKOS has no place for a weight."""

from collections.abc import Iterator
from functools import cache
from importlib.metadata import version

import polars as pl
from rdflib import DCTERMS, OWL, PROV, RDF, RDFS, XSD, Literal, Namespace, URIRef

from kgterms.exports.rdf import Triple
from kgterms.exports.vocabulary import Vocabulary
from kgterms.measures import LINK_COLUMNS, MEASURES

MIXTURES = {"score": "the weighted sum of the measures", "cls": "the weighted sum of cs, ls and ss"}


def schema_iri(vocabulary: Vocabulary) -> str:
    return f"{vocabulary.base}schema-"


def link_triples(vocabulary: Vocabulary) -> Iterator[Triple]:
    """A node for each pair, with the measures that are not 0."""
    schema, run = Namespace(schema_iri(vocabulary)), URIRef(f"{vocabulary.base}run")
    yield from _definitions(schema)
    yield from _provenance(vocabulary, schema, run)
    concepts = {term: URIRef(vocabulary.iri(term)) for term in vocabulary.entries}
    # Looked up once: rdflib makes a new IRI on every access.
    is_a, generated_by = RDF.type, PROV.wasGeneratedBy
    link_class, between, *measures = (schema[name] for name in ("Link", "between", *LINK_COLUMNS))
    pairs = vocabulary.links.select(
        pl.col(LINK_COLUMNS).round(4),
        first=pl.min_horizontal("term", "related"),
        second=pl.max_horizontal("term", "related"),
    ).unique(["first", "second"], keep="first")
    for *values, first, second in pairs.iter_rows():
        link = URIRef(f"{vocabulary.base}link-{'-'.join(sorted(vocabulary.entries[t].id for t in (first, second)))}")
        yield link, is_a, link_class
        yield link, generated_by, run
        yield link, between, concepts[first]
        yield link, between, concepts[second]
        for measure, value in zip(measures, values, strict=True):
            if value:
                yield link, measure, _decimal(value)


@cache
def _decimal(value: float) -> Literal:
    return Literal(f"{value:.4f}", datatype=XSD.decimal)


def _definitions(schema: Namespace) -> Iterator[Triple]:
    yield schema.Link, RDF.type, OWL.Class
    yield schema.Link, RDFS.comment, Literal("Two similar terms. A measure that is not stated is 0.", lang="en")
    yield schema.between, RDF.type, OWL.ObjectProperty
    for name, meaning in (MIXTURES | MEASURES).items():
        yield schema[name], RDF.type, OWL.DatatypeProperty
        yield schema[name], RDFS.comment, Literal(meaning, lang="en")


def _provenance(vocabulary: Vocabulary, schema: Namespace, run: URIRef) -> Iterator[Triple]:
    """The program, the corpora and the weights; no time, so that the same project gives the same file."""
    program = URIRef(f"{vocabulary.base}program")
    yield run, RDF.type, PROV.Activity
    yield run, PROV.wasAssociatedWith, program
    yield URIRef(f"{vocabulary.base}scheme"), PROV.wasGeneratedBy, run
    yield program, RDF.type, PROV.SoftwareAgent
    yield program, RDFS.label, Literal(f"kgterms {version('kgterms')}")
    corpora = vocabulary.tables.documents.group_by("corpus").len().sort("corpus")
    for number, (name, size) in enumerate(corpora.iter_rows(), start=1):
        corpus = URIRef(f"{vocabulary.base}corpus-{number}")
        yield run, PROV.used, corpus
        yield corpus, RDF.type, PROV.Entity
        yield corpus, RDFS.label, Literal(name)
        yield corpus, DCTERMS.extent, Literal(f"{size} documents", lang="en")
    settings = vocabulary.settings
    for mixture, weights in (("score", settings.score_weights), ("cls", settings.cls_weights)):
        node = URIRef(f"{vocabulary.base}weights-{mixture}")
        yield run, PROV.used, node
        yield node, RDF.type, PROV.Entity
        yield node, RDFS.label, Literal(f"the weight of each measure in {mixture}", lang="en")
        for name, weight in weights.items():
            yield node, schema[name], _decimal(weight)
