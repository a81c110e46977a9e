"""Only what the imported ontology lacks, in its own style, so that loading both files gives the enriched ontology."""

from collections.abc import Iterator

from rdflib import DCTERMS, OWL, RDF, RDFS, SKOS, Literal, Namespace, URIRef

from kgterms.exports.enrichment import Addition, choose_enrichment
from kgterms.exports.iris import OBO
from kgterms.exports.rdf import Triple
from kgterms.exports.vocabulary import Vocabulary

OBO_IN_OWL = Namespace("http://www.geneontology.org/formats/oboInOwl#")
EXAMPLE_OF_USAGE = URIRef(f"{OBO}IAO_0000112")


def addition_triples(vocabulary: Vocabulary) -> set[Triple]:
    enrichment = choose_enrichment(vocabulary)
    document = URIRef(f"{vocabulary.base}additions")
    triples: set[Triple] = {(document, RDFS.comment, Literal(enrichment.summary, lang="en"))}
    if vocabulary.license:
        triples.add((document, DCTERMS.license, URIRef(vocabulary.license)))
    models = {iri: rest for iri, *rest in vocabulary.tables.concepts.select("iri", "style", "scheme").iter_rows()}
    language = vocabulary.settings.language
    for addition in enrichment.additions:
        style, scheme = models[addition.model]
        if style == "skos":
            triples.update(_as_skos(addition, language, scheme))
        else:
            triples.add((document, RDF.type, OWL.Ontology))
            triples.update(_as_owl(addition, None if addition.model.startswith(OBO) else language))  # OBO tags none
    return triples


def _as_skos(addition: Addition, language: str, scheme: str | None) -> Iterator[Triple]:
    concept = URIRef(addition.iri)
    for synonym in addition.synonyms:
        yield concept, SKOS.altLabel, Literal(synonym.form, lang=language)
    if not addition.is_new:
        return
    yield concept, RDF.type, SKOS.Concept
    yield concept, SKOS.prefLabel, Literal(addition.entry.label, lang=language)
    for example in addition.entry.examples:
        yield concept, SKOS.example, Literal(example.cited, lang=language)
    if addition.parent:
        yield concept, SKOS.broader, URIRef(addition.parent)
        yield URIRef(addition.parent), SKOS.narrower, concept
    if scheme:
        yield concept, SKOS.inScheme, URIRef(scheme)
        if not addition.parent:
            yield concept, SKOS.topConceptOf, URIRef(scheme)
            yield URIRef(scheme), SKOS.hasTopConcept, concept


def _as_owl(addition: Addition, language: str | None) -> Iterator[Triple]:
    """Classes and annotation properties are declared, so that OWL tools read this file alone too."""
    concept = URIRef(addition.iri)
    yield concept, RDF.type, OWL.Class
    annotations = [
        (OBO_IN_OWL.hasRelatedSynonym if synonym.kind == "acronym" else OBO_IN_OWL.hasExactSynonym, synonym.form)
        for synonym in addition.synonyms
    ]
    if addition.is_new:
        yield concept, RDFS.label, Literal(addition.entry.label, lang=language)
        annotations += [(EXAMPLE_OF_USAGE, example.cited) for example in addition.entry.examples]
    for annotation, text in annotations:
        yield annotation, RDF.type, OWL.AnnotationProperty
        yield concept, annotation, Literal(text, lang=language)
    if addition.parent:
        yield concept, RDFS.subClassOf, URIRef(addition.parent)
        yield URIRef(addition.parent), RDF.type, OWL.Class
