import gzip
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from kgterms.errors import InputError
from kgterms.readers.discovery import find_files
from kgterms.readers.files import HEAD_BYTES
from kgterms.readers.record import Columns
from tests.readers.samples import BINARIES, DOI, EVERY_FORMAT, EXPORTS, TEXT, TITLE, read, texts, zipped

SAVED_AS = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-le"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old mac line ends": lambda text: text.replace("\n", "\r").encode(),
    "blank lines around": lambda text: f"\n\n{text}\n\n".encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "decomposed": lambda text: text.replace("ö", "o\u0308").encode(),
}


@pytest.mark.parametrize("name", EVERY_FORMAT)
def test_every_format_gives_the_same_text(name):
    for shown, data in [(name, EVERY_FORMAT[name]), (f"{name.upper()}.gz", gzip.compress(EVERY_FORMAT[name]))]:
        assert [(record.title, record.text) for record in read(shown, data)] == [(TITLE, TEXT)]


@pytest.mark.parametrize("name", EXPORTS)
@pytest.mark.parametrize("saving", SAVED_AS)
def test_a_file_as_people_save_it_reads_as_the_clean_one(name, saving):
    (record,) = read(name, SAVED_AS[saving](EXPORTS[name]))
    assert (record.text, record.doi) == (TEXT, DOI)


@pytest.mark.parametrize("name", [*EXPORTS, *BINARIES])
@pytest.mark.parametrize("misnamed", ["-", "savedrecs.txt"])
def test_content_shows_the_format(name, misnamed):
    assert texts(misnamed, EVERY_FORMAT[name]) == [TEXT]


def test_medline_under_the_ending_of_ris():
    assert [record.id for record in read("pubmed.ris", EXPORTS["a.nbib"])] == ["7"]


@pytest.mark.parametrize(
    "text", ["PT J is a protein.", "[1] is a note.", "{x} is a set.", "<b is less than c.", "Title, text, and more"]
)
def test_prose_is_not_taken_for_an_export(text):
    assert texts("a.txt", text) == [text]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b"", "is empty"),
        ("a.pdf", b" \n", "is empty"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1", ".png files are not read"),
        ("a.py", b"print(1)", ".py files are not read"),
        ("a.txt", bytes(range(256)) * 8, "not text"),
        ("a.pptx", zipped({"ppt/a.xml": ""}), ".pptx files are not read"),
        ("a.tar.gz", gzip.compress(b"a\0\0\0\0b"), ".tar archives are not read"),
        ("a.txt.gz", gzip.compress(b"some words " * 99)[:-12], "cannot be unpacked"),
        ("a.csv", b"title,abstract\n", "no records"),
        ("a.ris", b"Just a note.", "no record in it"),
        ("a.xml", b"<rss><item/></rss>", "no PubMed or JATS"),
        ("a.xml", b"<PubmedArticleSet>\n<PubmedArticle></Pub>", "line 2"),
        ("a.docx", b"Just a note.", "not a DOCX"),
        ("a.docx", BINARIES["a.docx"][:80], "cannot be unpacked"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0" + b"\0\1" * 400, "workbook cannot be read"),
        ("a.pdf", b"<p>Log in to read this.</p>", "not a PDF"),
    ],
)
def test_an_unreadable_file_is_named_with_its_cause(name, data, cause):
    with pytest.raises(InputError, match=cause) as raised:
        read(name, data)
    assert raised.value.place.startswith(name)


def damaged(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(data) + 1)
        other = chance.randrange(len(data) + 1)
        inserts = [b"", chance.randbytes(2), data[other : other + 30], bytes([chance.choice(b'{}[]<>"\\@%,\n\t\0&$#')])]
        data[start : start + chance.choice([0, 1, 2, 20, len(data)])] = chance.choice(inserts)
    return bytes(data)


@pytest.mark.parametrize("name", EVERY_FORMAT)
def test_a_damaged_file_gives_clean_text_or_an_input_error(name):
    chance = random.Random(name)
    for _ in range(int(os.environ.get("KGTERMS_FUZZ_RUNS", "100"))):
        try:
            records = read(name, damaged(EVERY_FORMAT[name], chance))
        except InputError as error:
            assert "\n" not in str(error)
            continue
        for record in records:
            written = f"{record.id}{record.title}{record.text}".encode()
            assert record.id and not set(written) & (set(range(32)) - set(b"\n\t"))


def test_reading_json_lines_imports_no_other_format(tmp_path):
    (tmp_path / "a.jsonl").write_text(EXPORTS["a.jsonl"], encoding="utf-8")
    script = """
import sys
from kgterms.readers.discovery import Columns, find_files
assert len([record for file in find_files(sys.argv[1:]) for record in file.records(Columns())]) == 1
assert not {"lxml", "pypdfium2", "markdown_it", "python_calamine", "wordfreq"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script, tmp_path], check=True)


@pytest.mark.skipif("KGTERMS_DATA" not in os.environ, reason="needs the benchmark data")
@pytest.mark.parametrize(
    ("name", "count"),
    [
        *[(f"asreview_{name}", 10) for name in ("endnote.ris", "scopus.ris", "scopus.csv", "zotero.csv", "pubmed.csv")],
        ("asreview_pubmed.ris", 50),
        ("asreview.xlsx", 100),
        ("pubmed-set.nbib", 75),
        ("wos_savedrecs.bib", 377),
        ("wos_plaintext.txt", 50),
        ("wos_tab_delimited_win_utf16.txt", 50),
        ("rdtec_LREC2016_acl_rd_tec2.pdf", 1),
        ("wiki_duck.html", 1),
    ],
)
def test_real_exports(name, count):
    (file,) = find_files([Path(os.environ["KGTERMS_DATA"], "formats", name)])
    records = list(file.records(Columns()))
    assert len({record.id for record in records}) == count
    for junk in ("©", "rights reserved", "(C) 200", "No abstract", "ISBN", "In Proceedings"):
        assert not any(junk in record.text for record in records)


@pytest.mark.parametrize("lead", [HEAD_BYTES - 11, HEAD_BYTES + 1000], ids=["across the cut", "after it"])
def test_a_streamed_file_is_utf8_however_late_its_first_accent(lead):
    source = '{"text": "One"}'.ljust(lead - 1) + '\n{"text": "α-helix"}'
    assert texts("a.jsonl", source) == ["One", "α-helix"]


def test_a_streamed_file_that_changes_encoding_late_is_refused():
    with pytest.raises(InputError, match="Save it as UTF-8"):
        read("a.jsonl", b'{"text": "One"}'.ljust(HEAD_BYTES) + b'\n{"text": "na\xefve"}')
