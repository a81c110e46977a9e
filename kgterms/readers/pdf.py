"""PDF: the lines of each page, with the position and type that `typesetting` needs to find the prose."""

import ctypes
import math
import re
from collections.abc import Iterator
from contextlib import closing

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from kgterms.errors import InputError
from kgterms.readers import limits
from kgterms.readers.files import Content, too_large
from kgterms.readers.prose import file_record
from kgterms.readers.record import Columns, Record
from kgterms.readers.typesetting import Line, prose_of

_LINE = re.compile(r"\S[^\r\n\ufffe\x02]*[\ufffe\x02]?")  # PDFium joins a hyphenated line to the next with these
_LAST_HYPHEN = re.compile(r"[\ufffe\x02\xad\u2010\u2011]$")
_LOOSE_ACCENT = re.compile(r" ?[¨´ˆ˜ˇ¸˘˚˝]")
_TYPEWRITER_FONT = re.compile(rb"(?i)courier|mono(?!type)|consol|menlo|typewriter|cmtt|sftt|txtt|NimbusMon")
_BOLD_FONT = re.compile(rb"(?i)bold|black|medi|cmbx")
_POSSIBLE_NOTE_MARK = re.compile(r"(?:^|(?<=[a-z]{4})|(?<=[a-z)][.,;:]))\d{1,3}(?:[,–-]\d{1,3})*")


def read(content: Content, columns: Columns) -> Iterator[Record]:
    try:
        with closing(pdfium.PdfDocument(content.read())) as document:
            pages = list(_pages(content.name, document))
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium_c.FPDF_ERR_PASSWORD:
            raise InputError(content.name, "the PDF is locked with a password", "Save a copy without one.") from error
        raise InputError(content.name, "it is damaged, or not a PDF", "Download or save it again.") from error
    title, text = prose_of(pages)
    words = len(re.findall(r"[^\W\d_]{2,}", text[:1_000_000]))
    if words < max(len(pages), 1):  # a scan has none, or only a stamp
        cause = "the PDF has no text; it is probably scanned"
        raise InputError(content.name, cause, "Run it through OCR, for example with OCRmyPDF.")
    yield file_record(content.file_name, text, title=title, paged=True)


def _pages(name: str, document: pdfium.PdfDocument) -> Iterator[list[Line]]:
    if len(document) > limits.PDF_PAGES:
        raise InputError(name, f"it has over {limits.PDF_PAGES:,} pages, the limit", "Split it into smaller files.")
    size = 0
    for page in document:
        with closing(page), closing(page.get_textpage()) as characters:
            size += characters.count_chars()
            if size > limits.DOCUMENT_BYTES:
                raise too_large(name, "its text", limits.DOCUMENT_BYTES)
            yield list(_lines(characters))


def _lines(characters: pdfium.PdfTextPage) -> Iterator[Line]:
    # PDFium counts in UTF-16, where a mathematical letter or an emoji takes two places.
    text = re.sub("[\U00010000-\U0010ffff]", "  ", characters.get_text_range(errors="replace"))
    for line in _LINE.finditer(text):
        printed = [at for at in range(*line.span()) if text[at].isalnum()]
        if not printed:
            continue
        first, middle, last = (_index(characters, printed[at]) for at in (0, len(printed) // 2, -1))
        if min(first, middle, last) < 0:
            continue
        size, baseline, sideways = _setting(characters, middle)
        fonts = [_font(characters, index) for index in (first, middle, last)]
        words = _without_note_marks(characters, line, size, baseline)
        yield Line(
            text=_LOOSE_ACCENT.sub("", _LAST_HYPHEN.sub("-", words.rstrip())).strip(),
            left=characters.get_charbox(first)[0],
            right=characters.get_charbox(last)[2],
            baseline=baseline,
            size=size,
            sideways=sideways,
            typewritten=all(map(_TYPEWRITER_FONT.search, fonts)),
            bold=all(map(_BOLD_FONT.search, fonts)),
        )


def _without_note_marks(characters: pdfium.PdfTextPage, line: re.Match[str], size: float, baseline: float) -> str:
    """Drops the small raised numbers that would turn `cells` into `cells12`."""

    def unless_raised(number: re.Match[str]) -> str:
        own_size, own_baseline, _ = _setting(characters, _index(characters, line.start() + number.start()))
        return "" if own_size < 0.9 * size and own_baseline > baseline + 0.15 * size else number[0]

    return _POSSIBLE_NOTE_MARK.sub(unless_raised, line[0])


def _index(characters: pdfium.PdfTextPage, offset: int) -> int:
    return int(pdfium_c.FPDFText_GetCharIndexFromTextIndex(characters, offset))


def _setting(characters: pdfium.PdfTextPage, index: int) -> tuple[float, float, bool]:
    """A character's size, its baseline, and whether it lies on its side."""
    matrix, x, y = pdfium_c.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    pdfium_c.FPDFText_GetMatrix(characters, index, matrix)
    pdfium_c.FPDFText_GetCharOrigin(characters, index, x, y)
    size = abs(pdfium_c.FPDFText_GetFontSize(characters, index)) * math.hypot(matrix.c, matrix.d)
    return round(size, 1), y.value, abs(matrix.b) > abs(matrix.a) / 2


def _font(characters: pdfium.PdfTextPage, index: int) -> bytes:
    name = ctypes.create_string_buffer(128)
    pdfium_c.FPDFText_GetFontInfo(characters, index, name, len(name), None)
    return name.value
