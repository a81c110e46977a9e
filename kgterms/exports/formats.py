"""The export formats, and the one function that writes any of them."""

from __future__ import annotations

from dataclasses import fields
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from kgterms.errors import KgtermsError
from kgterms.exports.files import write_atomically
from kgterms.exports.options import SYNTAXES, ExportOptions

if TYPE_CHECKING:
    from kgterms.settings import Settings
    from kgterms.tables import Tables

__all__ = ["FORMATS", "SYNTAXES", "ExportOptions", "export"]

# Each is a module of this package, with a function `files(vocabulary, output) -> dict[Path, bytes]`.
FORMATS = {
    "skos": "a SKOS thesaurus, or the additions to the imported ontology, as RDF",
    "robot": "a ROBOT template of the additions to the imported ontology",
    "sssom": "SSSOM mappings from terms to the imported ontology",
    "tbx": "a TBX termbase, for translation tools",
    "solr": "a synonyms file for Solr, Elasticsearch and OpenSearch",
    "graphml": "the graph of terms, for Gephi, Cytoscape and NetworkX",
}
FORMATS_TAKING = {
    "syntax": ("skos",),
    "links": ("skos",),
    "additions": ("skos", "robot"),
    "accepted_only": tuple(FORMATS),
    "id_range": ("skos", "robot"),
    "license": ("skos", "sssom", "tbx"),
    "neighbours": ("skos", "graphml"),
    "min_confidence": ("skos", "robot", "sssom", "graphml"),
}


def export(
    format: str, tables: Tables, settings: Settings, output: Path, options: ExportOptions, *, ledger: Path | None = None
) -> list[Path]:
    """Write one of FORMATS and return the files written. `ledger` is where ids given from a range are remembered."""
    from kgterms.exports.vocabulary import Vocabulary

    _check(format, options)
    vocabulary = Vocabulary(tables, settings, options, ledger)
    files: dict[Path, bytes] = import_module(f"kgterms.exports.{format}").files(vocabulary, output)
    for path, data in files.items():
        write_atomically(path, data)
    return list(files)


def _check(format: str, options: ExportOptions) -> None:
    if format not in FORMATS:
        raise KgtermsError(f"{format!r} is not an export format. Choose from {', '.join(FORMATS)}.")
    for option in fields(options):
        if getattr(options, option.name) != option.default and format not in FORMATS_TAKING[option.name]:
            flag, formats = option.name.replace("_", "-"), ", ".join(FORMATS_TAKING[option.name])
            raise KgtermsError(f"--{flag} does not apply to {format}. Leave it out, or export one of: {formats}.")
    if format == "skos" and options.id_range and not options.additions:
        raise KgtermsError("--id-range numbers the additions to an ontology. Add --additions, or leave it out.")
    if options.links and options.additions:
        raise KgtermsError("--links describes the whole thesaurus, not the additions. Export the two separately.")
    if options.neighbours < 0:
        raise KgtermsError(f"--neighbours is {options.neighbours}. Give 0 or more.")
    if not 0 <= options.min_confidence <= 1:
        raise KgtermsError(f"--min-confidence is {options.min_confidence}. Give a number from 0 to 1.")
