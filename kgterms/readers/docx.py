"""Word documents as they read with every tracked change accepted: paragraphs, tables, text boxes and notes."""

import re
import zipfile
from collections.abc import Iterator

from lxml import etree

from kgterms.errors import InputError
from kgterms.readers import limits
from kgterms.readers.files import ZIP_SIGNATURE, Content, open_member, too_large
from kgterms.readers.markup import SAFE_XML, Element, check_tags, local_name
from kgterms.readers.prose import Block, file_record, join_blocks
from kgterms.readers.record import Columns, Record

_NOT_PROSE_STYLE = re.compile(
    r"toc\b|table of (?:figures|contents)|index \d|bibliograph|\bcode\b|preformatted|verbatim"
)
_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_CITATION_NUMBERS = re.compile(r"[\d,–\- ]+")
_BEFORE_CITATION = re.compile(r"(?:[a-z]{4}|[.,;:])$")  # and not "m" or "Ca" before an exponent or a charge


def read(content: Content, columns: Columns) -> Iterator[Record]:
    parts = content.unzipped() if content.head.startswith(ZIP_SIGNATURE) else None
    bodies = _parse(content.name, parts, r"word/document\d?\.xml") if parts else []
    if not parts or not bodies:
        raise InputError(content.name, "it is not a DOCX document", "Save it again as DOCX, with no password.")
    style_names = {
        _attribute(style, "styleId"): _setting(style, "{*}name").lower()
        for styles in _parse(content.name, parts, r"word/styles\.xml")
        for style in styles.iter("{*}style")
    }
    roots = bodies[:1] + _parse(content.name, parts, r"word/(?:foot|end)notes\.xml")
    yield file_record(content.file_name, "\n\n".join(join_blocks(_blocks(root, style_names)) for root in roots))


def _parse(name: str, parts: zipfile.ZipFile, pattern: str) -> list[Element]:
    wanted = [part for part in parts.infolist() if re.fullmatch(pattern, part.filename)]
    if sum(part.file_size for part in wanted) > limits.DOCUMENT_BYTES:
        raise too_large(name, "its text and markup", limits.DOCUMENT_BYTES)
    sources = [open_member(parts, part).read() for part in wanted]
    check_tags(name, sum(source.count(b"<") for source in sources))
    try:
        return [etree.fromstring(source, etree.XMLParser(**SAFE_XML)) for source in sources]
    except etree.XMLSyntaxError as error:
        raise InputError(name, f"the document is damaged ({error.msg})", "Save it again as DOCX.") from error


def _blocks(root: Element, style_names: dict[str, str]) -> Iterator[Block]:
    etree.strip_elements(root, "{*}del", "{*}moveFrom", "{*}Fallback", "{*}oMath", "{*}pPrChange", with_tail=False)
    for paragraph in root.iter("{*}p"):
        style_id = _setting(paragraph, "{*}pPr/{*}pStyle")
        style = style_names.get(style_id, style_id.lower())
        if not _NOT_PROSE_STYLE.search(style):
            heading = re.fullmatch(r"heading ?([1-9])", style)
            yield Block(_text(paragraph), int(heading[1]) if heading else None)


def _text(paragraph: Element) -> str:
    texts = [""]
    for run in paragraph.iter("{*}r"):
        is_in_text_box = next(run.iterancestors("{*}p")) is not paragraph
        is_hidden = run.find("{*}rPr/{*}vanish") is not None and _setting(run, "{*}rPr/{*}vanish") not in ("0", "false")
        text = "".join(
            (piece.text or "") if local_name(piece) == "t" else _CHARACTERS.get(local_name(piece), "") for piece in run
        )
        is_citation = (
            _CITATION_NUMBERS.fullmatch(text)
            and _setting(run, "{*}rPr/{*}vertAlign") == "superscript"
            and _BEFORE_CITATION.search(texts[-1][-4:])
        )
        if text and not (is_in_text_box or is_hidden or is_citation):
            texts.append(text)
    return "".join(texts)


def _setting(element: Element, path: str) -> str:
    found = element.find(path)
    return "" if found is None else _attribute(found, "val")


def _attribute(element: Element, name: str) -> str:
    """By its local name, since strict and transitional DOCX use different namespaces."""
    return next((str(value) for key, value in element.items() if key.endswith(f"}}{name}")), "")
