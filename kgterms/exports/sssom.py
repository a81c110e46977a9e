"""Mappings from terms to the imported ontology, as SSSOM/TSV."""

import json
import re
from importlib.metadata import version
from pathlib import Path

import polars as pl

from kgterms.exports.entries import one_line
from kgterms.exports.files import delimited
from kgterms.exports.iris import split_iri
from kgterms.exports.vocabulary import Mapping, Vocabulary

UNSPECIFIED_LICENSE = "https://w3id.org/sssom/license/unspecified"
COLUMNS = (
    *("subject_id", "subject_label", "predicate_id", "object_id", "object_label"),
    *("mapping_justification", "confidence"),
)
BUILT_IN_PREFIXES = {
    "owl": "http://www.w3.org/2002/07/owl#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "semapv": "https://w3id.org/semapv/vocab/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "sssom": "https://w3id.org/sssom/",
}


def files(vocabulary: Vocabulary, output: Path) -> dict[Path, bytes]:
    vocabulary.require_ontology()
    labels = dict(vocabulary.tables.concepts.select("iri", one_line(pl.col("label"))).iter_rows())
    prefixes = _prefixes(vocabulary)
    rows: list[tuple[object, ...]] = [COLUMNS]
    for mapping in vocabulary.mappings:
        entry, (namespace, name) = vocabulary.entries[mapping.term], split_iri(mapping.iri)
        subject = f"{prefixes[vocabulary.base]}:{entry.id}", entry.label
        target = f"{prefixes[namespace]}:{name}", labels[mapping.iri]
        rows.append((*subject, f"skos:{mapping.relation}", *target, *_justification(mapping)))
    return {output: (_header(vocabulary, prefixes) + delimited(rows, "\t")).encode()}


def _justification(mapping: Mapping) -> tuple[str, str]:
    """How the mapping was made, and its confidence if it has one."""
    if mapping.reviewed:
        return "semapv:ManualMappingCuration", ""
    if mapping.confidence is None:
        return "semapv:LexicalMatching", ""
    return "semapv:CompositeMatching", f"{mapping.confidence:.3f}"


def _prefixes(vocabulary: Vocabulary) -> dict[str, str]:
    """A prefix for each namespace: its last word, numbered if another namespace has that."""
    prefixes = {namespace: prefix for prefix, namespace in BUILT_IN_PREFIXES.items()} | {vocabulary.base: "term"}
    for namespace in sorted({split_iri(mapping.iri)[0] for mapping in vocabulary.mappings} - prefixes.keys()):
        word = ["ns", *re.findall(r"[A-Za-z][A-Za-z0-9]*", namespace)][-1]
        prefixes[namespace] = f"{word}_{len(prefixes)}" if word in prefixes.values() else word
    return prefixes


def _header(vocabulary: Vocabulary, prefixes: dict[str, str]) -> str:
    """YAML in comments. A JSON string is a YAML string too."""
    metadata = {
        "mapping_set_id": f"{vocabulary.base}mappings",
        "mapping_set_title": vocabulary.settings.title,
        "license": vocabulary.license or UNSPECIFIED_LICENSE,
        "mapping_tool": "kgterms",
        "mapping_tool_version": version("kgterms"),
    }
    lines = ["curie_map:", *(f"  {json.dumps(prefix)}: {json.dumps(iri)}" for iri, prefix in prefixes.items())]
    lines += [f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in metadata.items()]
    return "".join(f"#{line}\n" for line in lines)
