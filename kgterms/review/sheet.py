"""The review sheet: a row for each term, with cells for decisions beside the evidence."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from kgterms.errors import InputError
from kgterms.exports.cells import as_text
from kgterms.exports.entries import Entry
from kgterms.exports.files import delimited, write_atomically
from kgterms.review.columns import EDITABLE, PROPOSALS, SEPARATOR, by_cell, cell_text
from kgterms.review.decisions import Decision
from kgterms.review.importing import read_decisions
from kgterms.review.names import Names
from kgterms.review.workbook import workbook
from kgterms.tables import Tables

RELATED_SHOWN = 5
ONTOLOGY_COLUMNS = ("in ontology", *PROPOSALS, "confidence")
TEXT_COLUMNS = ("variants", "frequency", "documents", "example", "source", "broader", "related")


def write_sheet(
    tables: Tables, decisions: Sequence[Decision], output: Path, *, top: int | None, language: str = "en"
) -> int:
    """Write the `top` terms and every term that has a decision, as XLSX or CSV. Returns the number of rows."""
    if output.suffix.lower() not in (".xlsx", ".csv"):
        raise InputError(output, "a review sheet is XLSX or CSV", "End the name in .xlsx or .csv.")
    _protect_unimported_work(output, tables, decisions, language)
    columns = ["id", "term", *EDITABLE, *(ONTOLOGY_COLUMNS if tables.concepts.height else ()), *TEXT_COLUMNS]
    names = Names(tables, decisions, language)
    rows = [[row.get(column, "") for column in columns] for row in _rows(tables, decisions, names, top)]
    if output.suffix.lower() == ".xlsx":
        write_atomically(output, workbook(columns, rows))
    else:
        cells = ([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in [columns, *rows])
        write_atomically(output, delimited(cells, ",").encode("utf-8-sig"))  # Excel needs the mark to read UTF-8
    return len(rows)


def _protect_unimported_work(output: Path, tables: Tables, decisions: Sequence[Decision], language: str) -> None:
    if not output.is_file() or not output.stat().st_size:
        return
    fix = "Run `kgterms review import` on it first, delete it, or choose another name."
    try:
        imported = set(read_decisions(output, tables, decisions, language=language)) == set(decisions)
    except InputError as error:
        raise InputError(output, "it exists, and may hold work that was not imported", fix) from error
    if not imported:
        raise InputError(output, "it holds decisions that the project does not have", fix)


def _rows(tables: Tables, decisions: Sequence[Decision], names: Names, top: int | None) -> list[dict[str, str | float]]:
    decided: dict[str, dict[str, str]] = {}
    for (spelling, column), cell in by_cell(decisions, names).items():
        decided.setdefault(spelling, {})[column] = cell_text(cell, names)
    evidence = _links(tables, names), _placements(tables, names)
    rows: list[dict[str, str | float]] = []
    for rank, (term, entry) in enumerate(names.entries.items()):
        spelling = names.spellings[term]
        if top is None or rank < top or spelling in decided:
            rows.append({"term": spelling, **decided.get(spelling, {}), **_usage(entry)})
            for source in evidence:
                rows[-1] |= source[term]
    return rows + [{"term": spelling, **decided[spelling]} for spelling in sorted(names.absent)]


def _usage(entry: Entry) -> dict[str, str | float]:
    usage: dict[str, str | float] = {"id": entry.id, "frequency": entry.frequency, "documents": entry.documents}
    usage["variants"] = SEPARATOR.join(variant.form for variant in entry.variants)
    if entry.examples:
        usage |= {"example": entry.examples[0].sentence, "source": entry.examples[0].citation}
    return usage


def _links(tables: Tables, names: Names) -> dict[int, dict[str, str]]:
    def listed(table: pl.DataFrame, column: str) -> dict[int, str]:
        others = table.group_by("term").agg(pl.col(column).head(RELATED_SHOWN))
        return {term: SEPARATOR.join(names.entries[t].label for t in terms) for term, terms in others.iter_rows()}

    broader, related = listed(tables.broader, "parent"), listed(tables.links, "related")
    return {term: {"broader": broader.get(term, ""), "related": related.get(term, "")} for term in names.entries}


def _placements(tables: Tables, names: Names) -> dict[int, dict[str, str | float]]:
    """The concepts that each term matches, or the parents proposed for it."""
    placements: dict[int, dict[str, str | float]] = {term: {"in ontology": "new"} for term in names.entries}
    for term, status, iris in tables.matches.group_by("term").agg(pl.col("status").first(), "iri").iter_rows():
        placements[term]["in ontology"] = f"{status}: {SEPARATOR.join(map(names.concept_name, iris))}"
    shown = tables.proposals.filter(pl.col("rank") <= len(PROPOSALS))
    for term, rank, parent, confidence in shown.select("term", "rank", "parent", "confidence").iter_rows():
        placements[term][PROPOSALS[rank - 1]] = names.concept_name(parent)
        if rank == 1:
            placements[term]["confidence"] = round(confidence, 2)
    return placements
