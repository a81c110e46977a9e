"""Each file is read in a process of its own, capped in memory and CPU time."""

import gzip
import io
import subprocess
import sys

import pytest
import xlsxwriter

from kgterms.errors import InputError
from kgterms.readers import limits
from tests.readers.samples import EXPORTS, docx, paragraph, pdf, read, texts, zipped

CAPPED_READ = """
import resource, sys
from kgterms.errors import InputError
from kgterms.readers.discovery import Columns, find_files
resource.setrlimit(resource.RLIMIT_DATA, (700_000_000, 700_000_000))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
try:
    print(sum(len(record.text) for file in find_files(sys.argv[1:]) for record in file.records(Columns())), "read")
except InputError as error:
    print(error)
"""
SENTENCE = b"The receptor binds the gene, and the cell divides. "


def bomb(start, filling, megabytes):
    return gzip.compress(start) + gzip.compress(filling * (1_000_000 // len(filling))) * megabytes


def nested_archive(depth):
    return zipped({"a.zip": nested_archive(depth - 1)} if depth > 1 else {"a.txt": "One"})


def far_off_cell():
    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write("A1", "text")
        sheet.write("XFD100000", "stray")
    return packed.getvalue()


def entity_bomb():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    return f'<!DOCTYPE article [<!ENTITY e0 "ha">{entities}]><article id="&e10;"><body>&e10;</body></article>'.encode()


CASES = {
    "book.txt": (lambda: SENTENCE * 400_000, "20399999 read"),
    "book.jsonl": (lambda: b'{"text": "' + SENTENCE * 400_000 + b'"}', "20399999 read"),
    "bomb.txt.gz": (lambda: bomb(b"", b"word ", 2000), "over the limit of 50 MB"),
    "line.jsonl.gz": (lambda: bomb(b'{"text": "', b"a", 2000), "lines is over the limit of 50 MB"),
    "blank.jsonl.gz": (lambda: bomb(b"{}\n", b" " * 9999 + b"\n", 200), "unpacks to over 64 MB"),
    "record.ris.gz": (lambda: bomb(b"TY  - JOUR\n", SENTENCE + b"\n", 40), "records is over the limit of 10 MB"),
    "tags.html.gz": (lambda: bomb(b"", b"<p>", 40), "over 4,000,000 tags"),
    "marks.md.gz": (lambda: bomb(b"", b"[", 20), "over 1,000,000 lines and Markdown marks"),
    "bomb.zip": (lambda: zipped({"a.txt": bytes(70_000_000)}), "unpacks to over 64 MB"),
    "deep.zip": (lambda: nested_archive(5), "nested over 3 deep"),
    "deep.json": (lambda: b"[" * 1_000_000, "nested too deeply"),
    "deep.xml": (lambda: b"<article>" + b"<sec>" * 100_000, "depth"),
    "deep.html": (lambda: b"<div>" * 100_000 + b"text", "depth"),
    "entities.xml": (entity_bomb, "not valid XML"),
    "macros.bib": (lambda: b'@string{a = "aa"}\n' + b"@string{a = a # a}\n" * 60, "over the limit of 10 MB"),
    "sparse.xlsx": (far_off_cell, "over the limit of 20,000,000 cells"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce these caps")
@pytest.mark.parametrize("name", CASES)
def test_large_input_is_read_and_excessive_input_refused(name, tmp_path):
    make, expected = CASES[name]
    (tmp_path / name).write_bytes(make())
    run = subprocess.run([sys.executable, "-c", CAPPED_READ, tmp_path / name], capture_output=True, text=True)
    assert expected in run.stdout, run.stdout + run.stderr


@pytest.mark.parametrize(
    ("limit", "name", "data"),
    [
        ("STREAMED_BYTES", "a.jsonl", EXPORTS["a.jsonl"]),
        ("PDF_PAGES", "a.pdf", pdf("", "", "")),
        ("MARKUP_TAGS", "a.xml", EXPORTS["a.xml"]),
        ("MARKUP_TAGS", "a.docx", docx(paragraph("One"))),
        ("DOCUMENT_BYTES", "a.xml", EXPORTS["a.xml"]),
        ("DOCUMENT_BYTES", "a.docx", docx(paragraph("One"))),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_limits_too_high_to_reach_here_hold_when_lowered(limit, name, data, monkeypatch):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(InputError, match="limit"):
        read(name, data)


def test_external_entities_and_dtds_are_never_read(tmp_path):
    (tmp_path / "secret").write_text("leaked")
    (tmp_path / "dtd").write_text('<!ENTITY other "leaked"> not even well formed')
    entity = f'<!ENTITY own SYSTEM "{(tmp_path / "secret").as_uri()}">'
    prolog = f'<!DOCTYPE article SYSTEM "{(tmp_path / "dtd").as_uri()}" [{entity}]>'
    article = f"{prolog}<article><body><p>TNF-&alpha; &own;&other; binds.</p></body></article>"
    assert texts("a.xml", article) == ["TNF-α binds."]
    assert texts("a.docx", docx(paragraph("It binds.&own;"), prolog=prolog)) == ["It binds."]
