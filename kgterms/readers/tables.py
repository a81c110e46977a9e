"""Tables as people save them: any separator, any header case, empty rows, and a title above the header."""

import csv
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from kgterms.errors import InputError
from kgterms.readers import limits
from kgterms.readers.characters import one_line
from kgterms.readers.fields import listed, simplified
from kgterms.readers.files import WORKBOOK_ENDINGS, ZIP_SIGNATURE, Content, ending, open_path

Row = tuple[int, list[str]]  # its number as a spreadsheet shows it, and its cells

SEPARATORS = "\t,;|"
_WHOLE_NUMBER = re.compile(r"\A(\d+)\.0\Z")  # as pandas writes the ids of a column with gaps
_SAMPLE_LINES = 2000
_HEADER_WITHIN = 30  # rows that are not empty


@dataclass(frozen=True)
class Table:
    header: list[str]
    rows: Iterator[Row]  # those below the header that are not empty, none shorter than the header


def read_rows(path: str | Path, *, required: Collection[str]) -> list[tuple[int, dict[str, str]]]:
    """The rows of the first sheet that has the `required` columns, each with its number and its cells by column."""
    wanted = {simplified(name): name.lower() for name in required}
    headers = []
    with open_path(Path(path)) as content:
        for table in tables(content, wanted):
            if wanted.keys() <= set(map(simplified, table.header)):
                keys = [wanted.get(simplified(name), one_line(name).lower()) for name in table.header]
                return [(number, _by_column(keys, cells)) for number, cells in table.rows]
            headers.append(table.header)
    if not headers:
        raise InputError(path, "the file is empty", f"It needs the columns {listed(required)}.")
    closest = max(headers, key=lambda header: _known(header, wanted))
    missing = [name for key, name in wanted.items() if key not in map(simplified, closest)]
    raise InputError(path, f"it has no column {listed(missing)}, only {listed(closest)}", "Add or rename the column.")


def _by_column(keys: list[str], cells: list[str]) -> dict[str, str]:
    return {key: cell for key, cell in zip(keys, cells, strict=False) if key}


def tables(content: Content, names: Collection[str]) -> Iterator[Table]:
    """Each sheet's table. Its header is the row with most of the `names`, which are spelled as `simplified` does."""
    for sheet in sheets(content, lambda lines: best_separator(lines, names)):
        top = list(islice(sheet, _HEADER_WITHIN))
        if top:
            position = header_position([cells for _, cells in top], names)
            header = top[position][1]
            yield Table(header, _fitted(content, chain(top[position + 1 :], sheet), header))


def sheets(content: Content, choose_separator: Callable[[list[str]], str]) -> Iterator[Iterator[Row]]:
    """The rows that are not empty, for each sheet of a workbook or for the one that a text file is."""
    if is_workbook(content):
        from kgterms.readers.workbook import read_sheets

        return (_filled(sheet) for sheet in read_sheets(content))
    lines = text_lines(content)
    sample = list(islice(lines, _SAMPLE_LINES))
    return iter([_filled(_delimited(content.name, sample, lines, choose_separator(sample)))])


def text_lines(content: Content) -> Iterator[str]:
    """The lines of a table or list, with blanks for the code fence that one pasted from a chat has."""
    if content.is_binary or content.head.startswith(b"%PDF-"):
        raise InputError(content.name, "it is neither text nor a workbook", "Save it as text, CSV or XLSX.")
    return ("\n" if line.startswith("```") and len(line) < 10 else line for line in content.lines())


def is_workbook(content: Content) -> bool:
    return content.head.startswith(ZIP_SIGNATURE) or (ending(content.name) in WORKBOOK_ENDINGS and content.is_binary)


def best_separator(lines: list[str], names: Collection[str]) -> str:
    """The separator that brings out most of the `names` in one row; failing that, most cells in every row."""

    def merit(separator: str) -> tuple[int, int]:
        rows = top_rows(lines, separator)
        widths = sorted(map(len, rows)) or [0]
        return max((_known(row, names) for row in rows), default=0), widths[len(widths) // 2]

    return max(SEPARATORS, key=merit)


def top_rows(lines: list[str], separator: str) -> list[list[str]]:
    csv.field_size_limit(limits.DOCUMENT_BYTES)
    rows = csv.reader((line[:100_000] for line in lines), delimiter=separator, skipinitialspace=True)
    return list(islice(filter(any, rows), _HEADER_WITHIN))


def header_position(rows: Sequence[list[str]], names: Collection[str]) -> int:
    """The first row with most of the `names`, and of those the fullest, since a title fills one cell."""
    filled = [sum(map(bool, row)) for row in rows]
    usual = sorted(filled)[len(rows) // 2]
    return max(range(len(rows)), key=lambda row: (_known(rows[row], names), min(filled[row], usual)))


def _known(row: list[str], names: Collection[str]) -> int:
    return len({simplified(cell) for cell in row[:1000] if len(cell) < 100}.intersection(names))


def _delimited(name: str, sample: list[str], rest: Iterator[str], separator: str) -> Iterator[Row]:
    csv.field_size_limit(limits.DOCUMENT_BYTES)
    quoted = separator != "\t" or _follows_quoting(sample)
    reader = csv.reader(
        chain(sample, rest),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            yield number, cells
    except csv.Error as error:
        cause = f"a quoted cell does not end properly ({error})"
        raise InputError(
            f"{name}, row {number + 1}", cause, 'Close the quotation, and write a " inside it as "".'
        ) from error


def _follows_quoting(sample: list[str]) -> bool:
    """Excel quotes tab-separated cells as it does CSV; Web of Science and most scripts never quote them."""
    reader = csv.reader(sample, delimiter="\t", strict=True)
    try:
        return next(reader, [])[:2] != ["PT", "AU"] and all(True for _ in reader)
    except csv.Error:
        return reader.line_num == _SAMPLE_LINES  # the sample ended inside a cell


def _filled(rows: Iterable[Row]) -> Iterator[Row]:
    for number, cells in rows:
        stripped = [_WHOLE_NUMBER.sub(r"\1", cell) if cell.endswith(".0") else cell for cell in map(str.strip, cells)]
        if any(stripped):
            yield number, stripped


def _fitted(content: Content, rows: Iterable[Row], header: list[str]) -> Iterator[Row]:
    for number, cells in rows:
        if any(cells[len(header) :]):
            cause = f"it has {len(cells)} cells, and the header has {len(header)}"
            raise InputError(f"{content.name}, row {number}", cause, "Put quotes around cells that hold the separator.")
        if cells != header:  # exports that were joined end to end repeat it
            yield number, cells + [""] * (len(header) - len(cells))
