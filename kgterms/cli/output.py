"""Rows as a table for people, or as TSV, CSV or JSON for programs."""

import csv
import json
import shutil
import sys
import textwrap
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any

from kgterms.exports.cells import as_text

Rows = Sequence[Mapping[str, Any]]

# Text from a corpus must not reach a terminal as control sequences.
_CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ")


class Format(StrEnum):
    table = "table"
    tsv = "tsv"
    csv = "csv"
    json = "json"


def print_rows(rows: Rows, format: Format, columns: Sequence[str] = (), *, note: str | None = None) -> None:
    """`columns` are those that a table shows, and the header of an empty listing. `note` goes under each row."""
    header = list(rows[0]) if rows else list(columns)
    if format == Format.json:
        print_json(rows)
    elif format == Format.table:
        print_table(rows, columns or header, note)
    else:
        # Spreadsheets open a CSV at a click, so its text must not read as a formula. TSV is exact, for programs.
        cell = _flat if format == Format.tsv else _spreadsheet_cell
        writer = csv.writer(sys.stdout, delimiter="\t" if format == Format.tsv else ",", lineterminator="\n")
        writer.writerows([header] if header else [])
        writer.writerows(map(cell, row.values()) for row in rows)


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=2, default=str))


def print_table(rows: Rows, columns: Sequence[str], note: str | None = None) -> None:
    if not rows:
        print("No rows.", file=sys.stderr)
        return

    cells = [[_shown(row[column]) for column in columns] for row in rows]
    widths = [max(map(len, texts)) for texts in zip(columns, *cells, strict=True)]
    numeric = [any(type(row[column]) in (int, float) for row in rows) for column in columns]

    def line(texts: Sequence[str]) -> str:
        aligned = zip(texts, widths, numeric, strict=True)
        return "  ".join(text.rjust(width) if right else text.ljust(width) for text, width, right in aligned).rstrip()

    print(line(list(map(printable, columns))), line(["-" * width for width in widths]), sep="\n")
    for row, texts in zip(rows, cells, strict=True):
        print(line(texts))
        for text in row[note].splitlines() if note else ():
            print_wrapped(text, indent=4)


def print_wrapped(text: str, *, indent: int, hanging: int = 0) -> None:
    width = min(shutil.get_terminal_size((110, 0)).columns, 130)
    first, rest = " " * indent, " " * (indent + hanging)
    print(textwrap.fill(printable(text), width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False))


def printable(text: str) -> str:
    return text.translate(_CONTROLS)


def _shown(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:.3f}" if value == 0 or abs(value) >= 0.001 else f"{value:.1e}"
        case list() if all(isinstance(item, str) for item in value):
            return printable("; ".join(value))
        case _:
            return printable(str(_flat(value)))


def _flat(value: object) -> object:
    return json.dumps(value, ensure_ascii=False, default=str) if isinstance(value, list | dict) else value


def _spreadsheet_cell(value: object) -> object:
    return as_text(value) if isinstance(value, str) else _flat(value)
