"""Which reader a file needs. What it holds counts for more than its ending, which often misleads."""

import re
from collections.abc import Iterator
from importlib import import_module

from kgterms.errors import InputError
from kgterms.readers.files import TABLE_ENDINGS, WORKBOOK_ENDINGS, ZIP_SIGNATURE, Content, ending
from kgterms.readers.record import Columns, Record

# Each value names a module of this package that has `read(content, columns)`.
READER_BY_ENDING = {
    **dict.fromkeys(("", ".txt", ".text", ".rst"), "plain"),
    **dict.fromkeys((".md", ".markdown", ".rmd", ".qmd", ".mdx"), "markdown"),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "json"),
    **dict.fromkeys(TABLE_ENDINGS + WORKBOOK_ENDINGS, "spreadsheet"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".xml", ".nxml"), "xml"),
    **dict.fromkeys((".ris", ".nbib", ".medline", ".ciw", ".enw"), "tagged"),
    **dict.fromkeys((".bib", ".bibtex"), "bibtex"),
    ".pdf": "pdf",
    ".docx": "docx",
}
READER_BY_OPENING = {
    r"(?m)\A(?:.*\n){0,10}?(?:PMID- *\d+\s*\n[A-Z]{2}[A-Z ]{2}-|TY {1,2}- [A-Za-z]+ *$)": "tagged",
    r"\A(?:.*\n){0,3}?PT [A-Z]\s*\n[A-Z][A-Z\d] ": "tagged",
    r"\A%0 \w.*\n%\w ": "tagged",
    r"(?i)\A(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*>\s*)*<(?:!doctype html|html)\b": "html",
    r"\A(?:<\?xml\s|<(?:!DOCTYPE )?(?:PubmedArticle|pmc-articleset|article\b[^>]*(?:>\s*<front|DTD)))": "xml",
    r"\A(?:(?:%.*|Scopus|EXPORT DATE.*)?\n)*@[A-Za-z]+ ?\{[^\n]*,\s*[\w-]+\s*=": "bibtex",
    r'\A(?:\[\s*)?\{\s*"[^"\n]*"\s*:': "json",
    r"\APT\tAU\t": "spreadsheet",
}
FORMATS = "text, Markdown, PDF, DOCX, HTML, PubMed XML, JATS, MEDLINE, RIS, BibTeX, Web of Science, CSV, XLSX or JSON"


def read_records(content: Content, columns: Columns) -> Iterator[Record]:
    found = False
    for record in import_module(f"kgterms.readers.{_reader_for(content)}").read(content, columns):
        found = True
        yield record
    if not found:
        raise InputError(content.name, "it holds no records", "Export it again, or leave it out.")


def _reader_for(content: Content) -> str:
    suffix = ending(content.name)
    named = READER_BY_ENDING.get(suffix if suffix[1:2].isalpha() else "")  # 2503.11731 has no ending
    if re.match(rb"\s*%PDF-", content.head) or (named == "pdf" and b"%PDF-" in content.head[:1024]):
        return "pdf"
    if content.head.startswith(ZIP_SIGNATURE):
        return _zipped_reader(content, suffix, named)
    if content.is_binary and named in ("spreadsheet", "docx", "pdf") and suffix not in TABLE_ENDINGS:
        return named  # an old Excel file, or a locked or damaged one, which its reader can explain
    if content.is_binary:
        raise _unsupported(content, suffix)
    if not content.opening and len(content.head) < 16_000:
        raise InputError(content.name, "the file is empty", "Save it again, or leave it out.")
    if named in (None, "plain", "tagged", "xml", "spreadsheet", "bibtex"):
        for pattern, reader in READER_BY_OPENING.items():
            if re.search(pattern, content.opening):
                return reader
    if named == "plain" and _is_table(content):
        return "spreadsheet"
    if named is None:
        raise _unsupported(content, suffix)
    return named


def _zipped_reader(content: Content, suffix: str, named: str | None) -> str:
    if named == "docx" or b"word/document" in content.head:
        return "docx"
    if named == "spreadsheet" or b"xl/workbook" in content.head or b"opendocument.spreadsheet" in content.head[:100]:
        return "spreadsheet"
    if not suffix:
        raise InputError(content.name, "it is a zip archive", "Give it as a file whose name ends in .zip.")
    raise _unsupported(content, suffix)


def _is_table(content: Content) -> bool:
    from kgterms.readers.fields import is_header

    return any(is_header(re.split(r"[,;\t|]", line)) for line in content.opening.split("\n", 5)[:5])


def _unsupported(content: Content, suffix: str) -> InputError:
    if suffix in (".tar", ".tgz", ".bz2", ".xz", ".zst", ".7z", ".rar"):
        return InputError(content.name, f"{suffix} archives are not read", "Unpack it, or pack it with zip or gzip.")
    cause = "it is not text" if suffix in READER_BY_ENDING else f"{suffix} files are not read"
    return InputError(content.name, cause, f"Save it as {FORMATS}.")
