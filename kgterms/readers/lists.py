"""Lists of terms, and of words with their frequencies, as people save them."""

import re
from collections import Counter
from pathlib import Path

from kgterms.errors import InputError
from kgterms.readers.characters import one_line
from kgterms.readers.fields import simplified
from kgterms.readers.files import Content, ending, open_path
from kgterms.readers.tables import SEPARATORS, Row, header_position, is_workbook, sheets, top_rows

TERM_HEADERS = ("term", "terms", "goldterm", "goldterms", "preferredterm", "preflabel", "preferredlabel")
# These head a column of a table, but may be terms themselves at the top of a bare list.
OTHER_HEADERS = ("label", "keyword", "keywords", "keyphrase", "phrase", "word", "concept", "name", "entry", "gold")
_TABLE_ENDINGS = (".csv", ".tsv", ".tab")
_NUMBER = re.compile(r"[-+]?\d[\d,.' ]*(?:[eE][-+]?\d{1,2})?")
_GROUPED_COUNT = re.compile(r"\d{1,3}(?:[,.' ]\d{3})+")
_WORD_AND_COUNT = re.compile(r"(\S+) +(\d+)|(\d+) +(\S+)")


def read_terms(path: str | Path) -> list[str]:
    """Each term once, in the file's order and spelling."""
    with open_path(Path(path)) as content:
        is_table = is_workbook(content) or ending(content.name) in _TABLE_ENDINGS
        rows = _cells(content, is_table)
    headers = TERM_HEADERS + OTHER_HEADERS if is_table or any(len(row) > 1 for row in rows[:30]) else TERM_HEADERS
    column, first_row = _term_column(rows, headers) if rows else (0, 0)
    terms = dict.fromkeys(row[column] for row in rows[first_row:] if column < len(row) and row[column])
    if not terms:
        raise InputError(path, "it lists no terms", "Put one term on each line, or under the heading 'term'.")
    return list(terms)


def read_frequencies(path: str | Path) -> dict[str, int] | None:
    """Each word's count, from rows of a word and a number. None for any other file, and for a folder."""
    if Path(path).is_dir() or ending(str(path)) not in ("", ".txt", ".freq", ".xlsx", ".xls", ".ods", *_TABLE_ENDINGS):
        return None
    with open_path(Path(path)) as content:
        lines = content.opening.splitlines()[:-1]
        if (
            not is_workbook(content)
            and sum(len(line) < 200 and bool(re.search(r"\d", line)) for line in lines) < len(lines) / 3
        ):
            return None  # spares reading all of a large corpus
        rows = _cells(content, is_table=True)
    entries = [_word_and_count(row) for row in rows]
    first = next((position for position, entry in enumerate(entries[:10]) if entry), 0)
    counted = [entry for entry in entries if entry]
    if not counted or len(counted) < 0.9 * (len(entries) - first):
        return None
    counts: Counter[str] = Counter()
    for word, count in counted:
        counts[word] += count
    return dict(counts)


def _cells(content: Content, is_table: bool) -> list[list[str]]:
    """The rows of the first sheet that has any. Where no separator runs through the file, a line is one cell."""
    if is_workbook(content):
        return next(filter(None, (_tidied(list(sheet)) for sheet in sheets(content, lambda _: ""))), [])
    if "\0" in content.opening or content.head.startswith(b"%PDF-"):
        raise InputError(content.name, "it is not text", "Save the list as text, CSV or XLSX.")
    lines = content.opening.splitlines()
    if separator := _separator(lines, is_table):
        return _tidied(list(next(sheets(content, lambda _: separator))))
    bare = (one_line(_unquoted(line.partition("\t")[0] or line, is_table)) for line in content.lines())
    return [[line] for line in bare if line.strip(",;") and not line.startswith("# ")]


def _tidied(rows: list[Row]) -> list[list[str]]:
    return [[one_line(cell) for cell in cells] for _, cells in rows]


def _separator(lines: list[str], is_table: bool) -> str | None:
    """A separator shows in the header or in nearly every row; the comma of `1,25-dihydroxyvitamin D3` does not."""
    for separator in SEPARATORS:
        rows = top_rows(lines, separator)
        headed = [row for row in rows[:10] if set(map(simplified, row)).intersection(TERM_HEADERS)]
        if headed and len(headed[0]) > 1:
            return separator
        if headed or not rows or not (is_table or separator == "\t"):
            continue
        rows = top_rows([re.sub(r"(?<=\d),(?=\d+'?[-,)])", "", line) for line in lines], separator)
        split = sum(len(row) > 1 for row in rows)
        if split >= 0.8 * len(rows):
            return separator
    return None


def _unquoted(line: str, is_table: bool) -> str:
    """A spreadsheet quotes a whole cell; `"N-end rule" ligase` is not quoted so."""
    line = line.strip()
    match = re.fullmatch(r'"((?:[^"]|"")*+)"', line)
    return match[1].replace('""', '"') if match and (is_table or re.search('[,;"]', match[1])) else line


def _term_column(rows: list[list[str]], headers: tuple[str, ...]) -> tuple[int, int]:
    """Which column holds the terms, and the row of the first."""
    top = rows[: 10 if headers != TERM_HEADERS else 1]
    position = header_position(top, headers)
    names = [simplified(cell) for cell in top[position]]
    for header in headers:
        is_clear = header in TERM_HEADERS or position == 0 or sum(map(bool, names)) > 1
        if header in names and is_clear:
            return names.index(header), position + 1
    numbers = [bool(_NUMBER.fullmatch(cell)) for cell in rows[-1]]
    column = next((column for column, cell in enumerate(rows[-1]) if cell and not numbers[column]), 0)
    if len(numbers) > 1 and any(numbers):  # whatever stands above the first row with a number is a header
        return column, next(row for row, cells in enumerate(rows) if any(map(_NUMBER.fullmatch, cells)))
    return column, 0


def _word_and_count(row: list[str]) -> tuple[str, int] | None:
    cells = [cell for cell in row if cell]
    if len(cells) == 1 and (match := _WORD_AND_COUNT.fullmatch(cells[0])):
        cells = [cell for cell in match.groups() if cell]
    if not 2 <= len(cells) <= 6 or any(len(cell.split()) > 4 for cell in cells):
        return None
    word = next((cell for cell in cells if not _NUMBER.fullmatch(cell)), cells[0])
    position = cells.index(word)
    after_then_before = cells[position + 1 :] + cells[:position]
    count = next((count for count in map(_count, after_then_before) if count is not None), None)
    return None if count is None else (word, count)


def _count(cell: str) -> int | None:
    if _GROUPED_COUNT.fullmatch(cell):
        return int(re.sub(r"\D", "", cell))
    match = re.fullmatch(r"(\d{1,18})(?:[.,]0+)?", cell)
    return int(match[1]) if match else None
