"""The review sheet as an Excel workbook that is pleasant to fill in."""

import io
from collections.abc import Sequence
from datetime import datetime

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_rowcol_to_cell
from xlsxwriter.worksheet import Worksheet

from kgterms.review.columns import DECISION, EDITABLE, MERGE_INTO, NEW_LABEL, PARENT, PROPOSALS, SPLIT_OFF, UNDO

WIDTHS = {"id": 8, "term": 34, DECISION: 11, "confidence": 13, "frequency": 12, "documents": 13, "example": 90}
WIDTHS |= {NEW_LABEL: 18, MERGE_INTO: 18, SPLIT_OFF: 16, "variants": 36, "source": 18, "related": 70}
DEFAULT_WIDTH = 24
NUMBERS = ("frequency", "documents", "confidence")
TEXT = {"num_format": "@"}  # also for what is typed later: SEPT2 stays SEPT2
VERDICT_COLOURS = {"accept": "#C9EBD2", "reject": "#F7D0CE"}
INSTRUCTIONS = {
    "How to review": "Fill in the yellow columns of the Terms sheet. Sort and filter freely, and skip any row.",
    DECISION: "accept keeps the term, under its first proposal unless you pick a parent. reject removes it.",
    NEW_LABEL: "The name that the term should have.",
    MERGE_INTO: "The term that means the same, by any of its spellings or by its id.",
    SPLIT_OFF: "Those of its variants that mean something else, with | between them.",
    PARENT: "Pick a proposal from the list, or type a concept's label or IRI, or another term.",
    "To take back": f"Write {UNDO} in the cell. An empty cell leaves an earlier decision in force.",
    "When done": "Save the file, and run: kgterms review import FILE",
}


def workbook(columns: Sequence[str], rows: Sequence[Sequence[str | float]]) -> bytes:
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # the same rows give the same bytes
        sheet = book.add_worksheet("Terms")
        _lay_out(book, sheet, columns, len(rows))
        for number, row in enumerate(rows, start=1):
            for position, value in enumerate(row):
                if value != "":
                    (sheet.write_string if isinstance(value, str) else sheet.write_number)(number, position, value)
        if rows:
            _add_choices(book, sheet, columns, len(rows))
        _add_instructions(book)
    return file.getvalue()


def _lay_out(book: Workbook, sheet: Worksheet, columns: Sequence[str], rows: int) -> None:
    header = book.add_format({"bold": True, "font_color": "white", "bg_color": "#27364B"})
    text = book.add_format(TEXT)
    editable = book.add_format(TEXT | {"bg_color": "#FFF9E3", "border": 1, "border_color": "#E4DDC2"})
    number = book.add_format({"align": "center"})
    for position, column in enumerate(columns):
        style = editable if column in EDITABLE else number if column in NUMBERS else text
        sheet.set_column(position, position, WIDTHS.get(column, DEFAULT_WIDTH), style)
        sheet.write_string(0, position, column, header)
    sheet.freeze_panes(1, columns.index("term") + 1)
    sheet.autofilter(0, 0, rows, len(columns) - 1)


def _add_choices(book: Workbook, sheet: Worksheet, columns: Sequence[str], rows: int) -> None:
    def cells(column: str) -> tuple[int, int, int, int]:
        return 1, columns.index(column), rows, columns.index(column)

    sheet.data_validation(*cells(DECISION), {"validate": "list", "source": [*VERDICT_COLOURS, UNDO]})
    for verdict, colour in VERDICT_COLOURS.items():
        fill = book.add_format({"bg_color": colour})
        sheet.conditional_format(
            *cells(DECISION), {"type": "cell", "criteria": "==", "value": f'"{verdict}"', "format": fill}
        )
    if PROPOSALS[0] in columns:
        # The row is relative, so each term's list holds its own proposals. Other parents may be typed.
        first, last = (
            xl_rowcol_to_cell(1, columns.index(name), col_abs=True) for name in (PROPOSALS[0], PROPOSALS[-1])
        )
        sheet.data_validation(*cells(PARENT), {"validate": "list", "source": f"={first}:{last}", "show_error": False})


def _add_instructions(book: Workbook) -> None:
    sheet = book.add_worksheet("Instructions")
    sheet.set_column(0, 0, 16, book.add_format({"bold": True}))
    sheet.set_column(1, 1, 100)
    for number, line in enumerate(INSTRUCTIONS.items()):
        sheet.write_row(number, 0, line)
