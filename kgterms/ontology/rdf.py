"""SKOS, SKOS-XL, OWL and RDFS: the statements that matter to us in an RDF graph."""

from collections.abc import Iterable, Iterator

from rdflib import OWL, RDF, RDFS, SKOS, Graph, Literal, Namespace, URIRef
from rdflib.namespace import DCTERMS
from rdflib.paths import Path as PropertyPath
from rdflib.term import Node

from kgterms.ontology.statements import Pair, Statements, Wording, local_name, name_in_iri, valid_iri

OBO = Namespace("http://purl.obolibrary.org/obo/")
OBO_IN_OWL = Namespace("http://www.geneontology.org/formats/oboInOwl#")
SKOS_XL = Namespace("http://www.w3.org/2008/05/skos-xl#")
BUILT_IN = (str(OWL), str(RDF), str(RDFS), str(SKOS), str(SKOS_XL), str(OBO_IN_OWL))

Property = URIRef | PropertyPath
LABEL_KINDS: dict[Property, str] = {
    SKOS.prefLabel: "preferred",
    SKOS_XL.prefLabel / SKOS_XL.literalForm: "preferred",
    SKOS.altLabel: "exact",
    SKOS_XL.altLabel / SKOS_XL.literalForm: "exact",
    SKOS.hiddenLabel: "hidden",
    SKOS_XL.hiddenLabel / SKOS_XL.literalForm: "hidden",
    OBO_IN_OWL.hasExactSynonym: "exact",
    OBO.IAO_0000118: "exact",  # alternative label
    OBO_IN_OWL.hasSynonym: "related",
    OBO_IN_OWL.hasRelatedSynonym: "related",
    OBO_IN_OWL.hasBroadSynonym: "broad",
    OBO_IN_OWL.hasNarrowSynonym: "narrow",
}
DEFINITION_KINDS: dict[Property, str] = {
    SKOS.definition: "definition",
    OBO.IAO_0000115: "definition",
    OBO_IN_OWL.hasDefinition: "definition",
    SKOS.scopeNote: "note",
}
REPLACED_BY = (OBO.IAO_0100001, OBO_IN_OWL.replacedBy, DCTERMS.isReplacedBy)
OBSOLETE_CLASSES = (OWL.DeprecatedClass, OBO_IN_OWL.ObsoleteClass)

GENERA = """SELECT ?class ?genus { ?class (owl:equivalentClass | rdfs:subClassOf) / owl:intersectionOf ?list .
                                   ?list rdf:rest* / rdf:first ?genus }"""
CONCEPT_TYPES = "SELECT ?class { ?class rdfs:subClassOf+ <http://www.w3.org/2004/02/skos/core#Concept> }"
PREDICATES = "SELECT DISTINCT ?predicate { ?subject ?predicate ?object }"


def read_rdf(graph: Graph) -> Statements:
    labels = _labels(graph)
    broader = _pairs(graph, SKOS.broader) + _flipped(_pairs(graph, SKOS.narrower))
    subclasses = _pairs(graph, RDFS.subClassOf)
    # A vocabulary's own kinds of skos:Concept are its schema, not its concepts.
    concept_types = {SKOS.Concept, *_selected(graph, CONCEPT_TYPES)}
    not_concepts = {*map(str, concept_types), *_instances(graph, [SKOS.ConceptScheme, SKOS.Collection])}
    labelled = {iri for iri, *_ in labels}
    classes = _instances(graph, [OWL.Class, RDFS.Class, OWL.DeprecatedClass]) | _ends(subclasses, labelled)
    concepts = _instances(graph, concept_types) | _ends(broader, labelled)
    styles = dict.fromkeys(classes, "owl") | dict.fromkeys(concepts, "skos")
    return Statements(
        styles={iri: style for iri, style in styles.items() if iri not in not_concepts and not _built_in(iri)},
        labels=labels,
        definitions=list(_wordings(graph, DEFINITION_KINDS)),
        parents=[link for link in broader + subclasses if not _built_in(link[1])],
        genera=_named(graph.query(GENERA)),  # type: ignore[arg-type]
        schemes=_pairs(graph, SKOS.inScheme, SKOS.topConceptOf) + _flipped(_pairs(graph, SKOS.hasTopConcept)),
        replacements=_pairs(graph, *REPLACED_BY),
        obsolete=_obsolete(graph),
        imports=[str(target) for target in graph.objects(None, OWL.imports)],
    )


def _labels(graph: Graph) -> list[Wording]:
    """rdfs:label is the preferred label unless SKOS gives one in that language."""
    labels = list(_wordings(graph, LABEL_KINDS))
    preferred = {(iri, language) for iri, _, kind, language in labels if kind == "preferred"}
    return labels + [
        (iri, text, "exact" if (iri, language) in preferred else kind, language)
        for iri, text, kind, language in _wordings(graph, {RDFS.label: "preferred"})
    ]


def _obsolete(graph: Graph) -> set[str]:
    """What is marked by owl:deprecated, by a vocabulary's own `deprecated` property, or by an obsolete class."""
    flags = [predicate for predicate in _selected(graph, PREDICATES) if local_name(str(predicate)) == "deprecated"]
    flagged = (
        iri for flag in flags for iri, value in graph.subject_objects(flag) if str(value).lower() in ("true", "1")
    )
    filed = (iri for parent in OBSOLETE_CLASSES for iri in graph.subjects(RDFS.subClassOf, parent))
    return {*(valid_iri(str(iri)) for iri in (*flagged, *filed)), *_instances(graph, OBSOLETE_CLASSES)}


def _wordings(graph: Graph, kinds: dict[Property, str]) -> Iterator[Wording]:
    for predicate, kind in kinds.items():
        for subject, value in graph.subject_objects(predicate):
            if isinstance(subject, URIRef) and isinstance(value, Literal):
                yield valid_iri(subject), str(value), kind, value.language or ""


def _selected(graph: Graph, query: str) -> list[Node]:
    return [node for row in graph.query(query).bindings for node in row.values()]


def _instances(graph: Graph, types: Iterable[Node]) -> set[str]:
    return {
        valid_iri(subject)
        for kind in types
        for subject in graph.subjects(RDF.type, kind)
        if isinstance(subject, URIRef)
    }


def _ends(links: list[Pair], labelled: set[str]) -> set[str]:
    """The concepts that links imply. A parent with no name at all belongs to some other file."""
    return {child for child, _ in links} | {parent for _, parent in links if parent in labelled or name_in_iri(parent)}


def _pairs(graph: Graph, *predicates: URIRef) -> list[Pair]:
    return _named(pair for predicate in predicates for pair in graph.subject_objects(predicate))


def _named(pairs: Iterable[tuple[Node, Node]]) -> list[Pair]:
    """The pairs of two IRIs: restrictions and other blank nodes are not concepts."""
    return [
        (valid_iri(left), valid_iri(right))
        for left, right in pairs
        if isinstance(left, URIRef) and isinstance(right, URIRef)
    ]


def _flipped(pairs: list[Pair]) -> list[Pair]:
    return [(right, left) for left, right in pairs]


def _built_in(iri: str) -> bool:
    return iri.startswith(BUILT_IN)
