"""The cells of Excel and OpenDocument workbooks."""

import io
import re
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from kgterms.errors import InputError
from kgterms.readers import limits
from kgterms.readers.files import ZIP_SIGNATURE, Content, open_archive, open_member

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,9})(\d{1,12})"[^<>]*(?<!/)>')


def read_sheets(content: Content) -> Iterator[Iterator[tuple[int, list[str]]]]:
    """The numbered rows of each visible sheet."""
    data = content.read()
    if data.startswith(ZIP_SIGNATURE):
        _check_size(content.name, data)
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in workbook.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet:
                rows = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(skip_empty_area=False)
                yield enumerate(([_as_shown(cell) for cell in row] for row in rows), 1)
    except CalamineError as error:
        cause = f"the workbook cannot be read ({error})"
        raise InputError(content.name, cause, "Save it again as XLSX or CSV, with no password.") from error


def _check_size(name: str, data: bytes) -> None:
    """A sheet is loaded as a full rectangle, so one far-off cell could take all the memory there is."""
    archive = open_archive(name, io.BytesIO(data), limits.unpacked_limit(len(data)))
    for part in archive.infolist():
        rows = columns = 0
        for cell in _FILLED_CELL.finditer(open_member(archive, part).read() if "sheet" in part.filename else b""):
            column = sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(cell[1])))
            rows, columns = max(rows, int(cell[2])), max(columns, column)
        if rows * columns > limits.SHEET_CELLS:
            cause = (
                f"a sheet spans {rows:,} rows by {columns:,} columns, over the limit of {limits.SHEET_CELLS:,} cells"
            )
            raise InputError(name, cause, "Delete stray cells, or save it as CSV.")


def _as_shown(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)
