"""A termbase in TBX (ISO 30042:2008), the `martif` form that translation tools read."""

from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import polars as pl

from kgterms.exports.entries import Entry, one_line
from kgterms.exports.vocabulary import Vocabulary

TERM_TYPES = {"acronym": "acronym", "merged": "synonym"}


def files(vocabulary: Vocabulary, output: Path) -> dict[Path, bytes]:
    language = {"xml:lang": vocabulary.settings.language}
    root = Element("martif", {"type": "TBX"} | language)
    _header(SubElement(root, "martifHeader"), vocabulary)
    body = SubElement(SubElement(root, "text"), "body")
    subjects = dict(vocabulary.tables.clusters.select("term", one_line(pl.col("label"))).iter_rows())
    parents = dict(vocabulary.broader.group_by("term").agg("parent").iter_rows())
    for term, entry in vocabulary.entries.items():
        concept = SubElement(body, "termEntry", id=entry.id)
        if term in subjects:
            _add(concept, "descrip", subjects[term], type="subjectField")
        for parent in map(vocabulary.entries.__getitem__, parents.get(term, [])):
            _add(concept, "descrip", parent.label, type="superordinateConceptGeneric", target=parent.id)
        _terms(SubElement(concept, "langSet", language), entry)
    indent(root)
    return {output: tostring(root, encoding="utf-8", xml_declaration=True) + b"\n"}


def _add(parent: Element, tag: str, text: str, **attributes: str) -> None:
    SubElement(parent, tag, attributes).text = text


def _header(header: Element, vocabulary: Vocabulary) -> None:
    description = SubElement(header, "fileDesc")
    _add(SubElement(description, "titleStmt"), "title", vocabulary.settings.title)
    if vocabulary.license:
        _add(SubElement(description, "publicationStmt"), "p", vocabulary.license)
    _add(SubElement(description, "sourceDesc"), "p", "Extracted with kgterms")


def _terms(language: Element, entry: Entry) -> None:
    preferred = SubElement(language, "tig")
    _add(preferred, "term", entry.label)
    _add(preferred, "termNote", "preferredTerm-admn-sts", type="administrativeStatus")
    _add(preferred, "termNote", "finalized" if entry.accepted else "unprocessed", type="processStatus")
    for example in entry.examples:
        context = SubElement(preferred, "descripGrp")
        _add(context, "descrip", example.sentence, type="context")
        _add(context, "admin", example.citation, type="source")
    for synonym in entry.synonyms:
        admitted = SubElement(language, "tig")
        _add(admitted, "term", synonym.form)
        _add(admitted, "termNote", TERM_TYPES.get(synonym.kind, "variant"), type="termType")
        _add(admitted, "termNote", "admittedTerm-admn-sts", type="administrativeStatus")
