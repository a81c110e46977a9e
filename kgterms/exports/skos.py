"""The terms as a SKOS thesaurus that meets the integrity conditions of the SKOS Reference."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl
from rdflib import DCTERMS, OWL, RDF, RDFS, SKOS, Graph, Literal, URIRef

from kgterms.exports.additions import OBO_IN_OWL, addition_triples
from kgterms.exports.entries import Entry, one_line
from kgterms.exports.iris import source_iri
from kgterms.exports.rdf import Triple, rdf_format, serialise
from kgterms.exports.relations import Hierarchy, associations
from kgterms.exports.vocabulary import Vocabulary
from kgterms.exports.weighted_links import link_triples, schema_iri


def files(vocabulary: Vocabulary, output: Path) -> dict[Path, bytes]:
    format = rdf_format(vocabulary.options.syntax, output)
    prefixes = {"term": vocabulary.base}
    if vocabulary.options.additions:
        return {output: serialise(addition_triples(vocabulary), format, prefixes | {"oboInOwl": OBO_IN_OWL})}
    written = {output: serialise(Thesaurus(vocabulary).graph(), format, prefixes)}
    if vocabulary.options.links:
        links = serialise(link_triples(vocabulary), format, prefixes | {"kg": schema_iri(vocabulary)})
        written[output.with_stem(f"{output.stem}.links")] = links
    return written


class Thesaurus:
    """Every link is stated in both directions and every label has a language, as thesaurus browsers expect."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.scheme = URIRef(f"{vocabulary.base}scheme")
        self.concepts = {term: URIRef(vocabulary.iri(term)) for term in vocabulary.entries}
        self.hierarchy = Hierarchy(self.concepts, vocabulary.broader.select("term", "parent").iter_rows())

    def graph(self) -> Graph:
        graph = Graph(store="SimpleMemory")
        for part in (self._scheme, self._concepts, self._relations, self._mappings, self._collections, self._redirects):
            for triple in part():
                graph.add(triple)
        return graph

    def _text(self, text: str) -> Literal:
        return Literal(text, lang=self.vocabulary.settings.language)

    def _scheme(self) -> Iterator[Triple]:
        yield self.scheme, RDF.type, SKOS.ConceptScheme
        for title in (SKOS.prefLabel, RDFS.label, DCTERMS.title):  # each browser looks for another
            yield self.scheme, title, self._text(self.vocabulary.settings.title)
        if self.vocabulary.license:
            yield self.scheme, DCTERMS.license, URIRef(self.vocabulary.license)

    def _concepts(self) -> Iterator[Triple]:
        for term, entry in self.vocabulary.entries.items():
            concept = self.concepts[term]
            yield concept, RDF.type, SKOS.Concept
            yield concept, SKOS.inScheme, self.scheme
            yield from self._labels(concept, entry)
            for example in entry.examples:
                yield concept, SKOS.example, self._text(example.cited)
                if source := source_iri(example.source):
                    yield concept, DCTERMS.source, URIRef(source)
            if entry.accepted:
                yield concept, SKOS.editorialNote, Literal("Accepted in review", lang="en")

    def _mappings(self) -> Iterator[Triple]:
        """`broadMatch` is a kind of `broader`, so one that an ancestor states is not repeated."""
        under = {(m.term, m.iri) for m in self.vocabulary.mappings if m.relation == "broadMatch"}
        own = set(map(str, self.concepts.values()))  # the ontology has these once our additions are loaded into it
        for term, relation, iri, *_ in (mapping for mapping in self.vocabulary.mappings if mapping.iri not in own):
            if relation != "broadMatch" or under.isdisjoint((above, iri) for above in self.hierarchy.ancestors[term]):
                yield self.concepts[term], SKOS[relation], URIRef(iri)

    def _labels(self, concept: URIRef, entry: Entry) -> Iterator[Triple]:
        """Spellings that differ from a shown one only in their capitals are hidden: searched for, but not listed."""
        yield concept, SKOS.prefLabel, self._text(entry.label)
        shown = {entry.label.casefold()}
        for variant in entry.names:
            kind = SKOS.hiddenLabel if variant.form.casefold() in shown else SKOS.altLabel
            shown.add(variant.form.casefold())
            yield concept, kind, self._text(variant.form)

    def _relations(self) -> Iterator[Triple]:
        for term, concept in self.concepts.items():
            for parent in self.hierarchy.parents[term]:
                yield concept, SKOS.broader, self.concepts[parent]
                yield self.concepts[parent], SKOS.narrower, concept
            if not self.hierarchy.parents[term]:
                yield concept, SKOS.topConceptOf, self.scheme
                yield self.scheme, SKOS.hasTopConcept, concept
        for term, related in associations(self.vocabulary.links.select("term", "related").rows(), self.hierarchy):
            yield self.concepts[term], SKOS.related, self.concepts[related]

    def _collections(self) -> Iterator[Triple]:
        """Clusters have no ids, so each is named after its best-ranked term."""
        members = self.vocabulary.chosen(self.vocabulary.tables.clusters)
        clusters = members.group_by("cluster").agg(one_line(pl.col("label")).first(), pl.col("term").sort())
        for _, label, terms in clusters.filter(pl.col("term").list.len() > 1).iter_rows():
            collection = URIRef(f"{self.vocabulary.base}cluster-{self.vocabulary.entries[terms[0]].id}")
            yield collection, RDF.type, SKOS.Collection
            yield collection, SKOS.inScheme, self.scheme
            yield collection, SKOS.prefLabel, self._text(label)
            for term in terms:
                yield collection, SKOS.member, self.concepts[term]

    def _redirects(self) -> Iterator[Triple]:
        for old_id, term in self.vocabulary.chosen(self.vocabulary.tables.redirects).select("id", "term").iter_rows():
            merged = URIRef(self.vocabulary.base + old_id)
            yield merged, OWL.deprecated, Literal(True)
            yield merged, DCTERMS.isReplacedBy, self.concepts[term]
