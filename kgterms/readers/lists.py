"""Lists of terms, and of words with their frequencies, as people save them."""

import re
from collections import Counter
from pathlib import Path

from kgterms.errors import InputError
from kgterms.readers.characters import one_line
from kgterms.readers.fields import simplified
from kgterms.readers.files import TABLE_ENDINGS, WORKBOOK_ENDINGS, Content, ending, open_path
from kgterms.readers.tables import SEPARATORS, header_position, is_workbook, sheets, text_lines, top_rows

Rows = list[list[str]]

TERM_HEADERS = ("term", "terms", "goldterm", "goldterms", "preferredterm", "preflabel", "preferredlabel")
# These head a column of a table, but may be terms themselves at the top of a bare list.
OTHER_HEADERS = ("label", "keyword", "keywords", "keyphrase", "phrase", "word", "concept", "name", "entry", "gold")
_PREAMBLE_ROWS = 10  # a title and notes above the header
_NUMBER = re.compile(r"[-+]?\d[\d,.' ]*(?:[eE][-+]?\d{1,2})?")
_LOCANT_COMMA = re.compile(r"(?<=\d),(?=\d+'?[-,)])")  # as in 1,25-dihydroxyvitamin D3
_QUOTED_CELL = re.compile(r'^[ \t]*"((?:[^"]|""){0,1000}+)"[ \t]*$', re.M)
_WORD_AND_COUNT = re.compile(r"(\S+) +(\d+)|(\d+) +(\S+)")


def read_terms(path: str | Path) -> list[str]:
    """Each term once, in the file's order and spelling."""
    with open_path(Path(path)) as content:
        is_table = is_workbook(content) or ending(content.name) in TABLE_ENDINGS
        rows = _rows(content, is_table=is_table)
    column, first_row = _term_column(rows, is_table=is_table or any(len(row) > 1 for row in rows)) if rows else (0, 0)
    terms = dict.fromkeys(row[column] for row in rows[first_row:] if column < len(row) and row[column])
    if not terms:
        raise InputError(path, "it lists no terms", "Put one term on each line, or under the heading 'term'.")
    return list(terms)


def read_frequencies(path: str | Path) -> dict[str, int] | None:
    """Each word's count, from rows of a word and a number. None for any other file, and for a folder."""
    if Path(path).is_dir() or ending(str(path)) not in ("", ".txt", ".freq", *TABLE_ENDINGS, *WORKBOOK_ENDINGS):
        return None
    with open_path(Path(path)) as content:
        if not (is_workbook(content) or _opens_like_counts(content)):
            return None
        entries = [_word_and_count(row) for row in _rows(content, is_table=True)]
    preamble = next((position for position, entry in enumerate(entries[:_PREAMBLE_ROWS]) if entry), 0)
    counted = [entry for entry in entries if entry]
    if not counted or len(counted) < 0.75 * (len(entries) - preamble):
        return None
    if len(counted) > 2 and counted[-1][0].lower() == "total" and counted[-1][1] == sum(n for _, n in counted[:-1]):
        counted.pop()
    counts: Counter[str] = Counter()
    for word, count in counted:
        counts[word] += count
    return dict(counts)


def _opens_like_counts(content: Content) -> bool:
    """Spares reading all of a large corpus to learn that it is one."""
    lines = content.opening.splitlines()
    return sum(len(line) < 200 and re.search(r"\d", line) is not None for line in lines) >= len(lines) / 3


def _rows(content: Content, *, is_table: bool) -> Rows:
    """The rows of the sheet that is headed `term`, or else the longest. With no separator, a line is one cell."""
    separator = "" if is_workbook(content) else _separator(content.opening.splitlines(), is_table=is_table)
    if separator is None:
        return [[line] for line in _bare_lines(content, is_table=is_table)]
    found = [[list(map(one_line, cells)) for _, cells in sheet] for sheet in sheets(content, lambda _: separator)]
    return max(found, key=lambda rows: (_headed_row(rows) is not None, len(rows)), default=[])


def _headed_row(rows: Rows) -> list[str] | None:
    return next((row for row in rows[:_PREAMBLE_ROWS] if any(simplified(cell) in TERM_HEADERS for cell in row)), None)


def _separator(lines: list[str], *, is_table: bool) -> str | None:
    """A separator shows in the header, or else in nearly every row."""
    headers = {separator: _headed_row(top_rows(lines, separator)) for separator in SEPARATORS}
    if any(headers.values()):
        return next((separator for separator, header in headers.items() if header and len(header) > 1), None)
    for separator in SEPARATORS if is_table else "\t":
        rows = top_rows([_LOCANT_COMMA.sub("", line) for line in lines], separator)
        if rows and sum(len(row) > 1 for row in rows) >= 0.6 * len(rows):
            return separator
    return None


def _bare_lines(content: Content, *, is_table: bool) -> list[str]:
    def unquoted(cell: re.Match[str]) -> str:
        """A spreadsheet quotes a whole cell, and in a text file only one that needs it."""
        return one_line(cell[1].replace('""', '"')) if is_table or re.search('[,;"]', cell[1]) else cell[0]

    lines = _QUOTED_CELL.sub(unquoted, "".join(text_lines(content))).split("\n")
    cells = (one_line(line.strip().partition("\t")[0]) for line in lines)
    return [cell for cell in cells if cell.strip(",;") and not cell.startswith("# ")]


def _term_column(rows: Rows, *, is_table: bool) -> tuple[int, int]:
    """Which column holds the terms, and the row of the first."""
    headers = TERM_HEADERS + OTHER_HEADERS if is_table else TERM_HEADERS
    position = header_position(rows[: _PREAMBLE_ROWS if is_table else 1], headers)
    names = [simplified(cell) for cell in rows[position]]
    is_first_full_row = all(sum(map(bool, row)) < sum(map(bool, names)) for row in rows[:position])
    for header in headers:
        if header in names and (header in TERM_HEADERS or is_first_full_row):
            return names.index(header), position + 1
    numbers = [_NUMBER.fullmatch(cell) is not None for cell in rows[-1]]
    column = next((column for column, cell in enumerate(rows[-1]) if cell and not numbers[column]), 0)
    if len(numbers) > 1 and any(numbers):  # whatever stands above the first row with a number is a header
        return column, next(row for row, cells in enumerate(rows) if any(map(_NUMBER.fullmatch, cells)))
    return column, 0


def _word_and_count(row: list[str]) -> tuple[str, int] | None:
    """The first cell that is not a number, and the nearest count after it, or else before it."""
    cells = [cell for cell in row if cell]
    if len(cells) == 1 and (match := _WORD_AND_COUNT.fullmatch(cells[0])):
        cells = [cell for cell in match.groups() if cell]
    if not 2 <= len(cells) <= 6 or any(len(cell.split()) > 4 for cell in cells):
        return None
    position = next((position for position, cell in enumerate(cells) if not _NUMBER.fullmatch(cell)), 0)
    counts = map(_count, cells[position + 1 :] + cells[:position][::-1])
    return next(((cells[position], count) for count in counts if count is not None), None)


def _count(cell: str) -> int | None:
    if re.fullmatch(r"\d{1,3}(?:[,.' ]\d{3}){1,5}", cell):
        return int(re.sub(r"\D", "", cell))
    if re.fullmatch(r"\d{1,15}(?:[.,]0+)?|\d(?:[.,]\d+)?[eE]\+?[01]?\d", cell):
        return round(float(cell.replace(",", ".")))
    return None
