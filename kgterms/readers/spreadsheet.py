"""CSV, TSV and workbooks: a row is a document."""

from collections.abc import Iterator
from itertools import chain, islice

from kgterms.errors import InputError
from kgterms.readers.fields import KNOWN_NAMES, Layout, check_named, simplified, unclear_text
from kgterms.readers.files import Content
from kgterms.readers.record import Columns, Record
from kgterms.readers.tables import Row, Table, tables

_SAMPLE_ROWS = 50
_PROSE_WORDS = 25  # lower-case words in an average cell, which lists of authors or keywords do not reach


def read(content: Content, columns: Columns) -> Iterator[Record]:
    """Reads every sheet that has documents. When none has, the first one's fault is the file's."""
    names = KNOWN_NAMES.union(map(simplified, filter(None, [*columns.text, columns.id])))
    faults, found = [], False
    for table in tables(content, names):
        sample = list(islice(table.rows, _SAMPLE_ROWS))
        try:
            layout = _layout(content.name, table, sample, columns)
        except InputError as fault:
            faults.append(fault)
            continue
        found = True
        for _, cells in chain(sample, table.rows):
            yield layout.record(cells.__getitem__)
    if faults and not found:
        raise faults[0]


def _layout(name: str, table: Table, sample: list[Row], columns: Columns) -> Layout:
    check_named(name, table.header, columns)
    layout = Layout.of(table.header, columns)
    if not layout.has_prose:
        raise unclear_text(name, table.header)
    if layout.has_only_title and not columns.text:
        others = set(range(len(table.header))).difference(layout.roles["title"])
        if any(_holds_prose([cells[column] for _, cells in sample]) for column in others):
            raise unclear_text(name, table.header)
    return layout


def _holds_prose(cells: list[str]) -> bool:
    words = sum(word.isalpha() and word.islower() for cell in cells for word in cell.split())
    return words > _PROSE_WORDS * len(cells)
