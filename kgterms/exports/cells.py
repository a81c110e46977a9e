"""Keep text as text in a CSV file that a spreadsheet will open."""

import re

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
_CONVERTED = re.compile(
    rf"""
    \s*[=+\-@\t\r].*                                      # a formula
    | {_MONTH}[-/.\ ]?\d{{1,4}}([-/,\ ]+\d+)?             # SEPT2, Oct-4
    | \d{{1,4}}[-/.\ ]?{_MONTH}([-/\ ]?\d+)?              # 2-Sep
    | \d+([-/:]\d+){{1,2}} | \d+(\.\d+){{2}}              # 1-2, 3:1, 1.2.3
    | \d+(:\d+)?\ ?[ap]m | \d+\ [ap]                      # 5 AM
    | [\d.]+e[-+]?\d+ | 0\d+ | \d{{12,}} | \d+\.\d*0      # 2310009E13, 007, and numbers that would lose digits
    | true | false
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)


def as_text(value: str) -> str:
    """The value, behind an apostrophe if a spreadsheet would turn it into a formula, a date or another number.

    >>> as_text("SEPT2"), as_text("=A1"), as_text("septin 2")
    ("'SEPT2", "'=A1", 'septin 2')
    """
    return f"'{value}" if _CONVERTED.fullmatch(value.lstrip("'")) else value


def from_text(cell: str) -> str:
    """Undo `as_text`."""
    return cell[1:] if as_text(cell[1:]) == cell and cell.startswith("'") else cell
