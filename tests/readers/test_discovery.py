import gzip
import io
import os
import random
import sys

import pytest

from kgterms.errors import InputError
from kgterms.readers.discovery import find_files
from kgterms.readers.files import decode, read_bytes
from kgterms.readers.record import Columns
from tests.readers.samples import EXPORTS, TEXT, zipped
from tests.readers.test_formats import damaged


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def outcomes(*paths):
    def outcome(file):
        try:
            return " ".join(record.text for record in file.records(Columns()))
        except InputError as error:
            return error.cause

    return [(file.name, outcome(file)) for file in list(find_files(paths))]


def test_folders_and_archives_in_order_without_clutter(tmp_path):
    clutter = dict.fromkeys([".git/a.txt", "~$a.docx", "__MACOSX/a.txt", "p/kgterms.json", "p/a.txt"], b"Clutter")
    archive = zipped({"z.txt": "Three", "in/": "", "in/a.zip": zipped({"a.txt.gz": gzip.compress(b"Two")}), **clutter})
    write(tmp_path / "c", {"d/e/a.txt": b"Four", "a.md": b"One", "b.ZIP": archive, **clutter})
    os.mkfifo("c/pipe.txt")
    (tmp_path / "c/d/loop").symlink_to(tmp_path / "c")
    (tmp_path / "c/self.txt").symlink_to(tmp_path / "c/self.txt")
    assert outcomes("c/a.md", "c") == [
        ("c/a.md", "One"),
        ("c/b.ZIP/in/a.zip/a.txt.gz", "Two"),
        ("c/b.ZIP/z.txt", "Three"),
        ("c/d/e/a.txt", "Four"),
    ]


def test_a_hidden_file_is_read_when_named(tmp_path):
    write(tmp_path, {".a.txt": b"One"})
    assert outcomes(".a.txt") == [(".a.txt", "One")]


def test_a_missing_path_raises_before_any_file_is_read():
    with pytest.raises(InputError, match="nowhere: no such file"):
        find_files([".", "nowhere"])


def test_a_broken_archive_does_not_stop_the_search(tmp_path):
    write(tmp_path, {"a.zip": b"PK\3\4 and no more", "b.zip": zipped({}), "c.txt": b"One"})
    assert [outcome[:21] for _, outcome in outcomes(".")] == ["it cannot be unpacked", "the archive holds no ", "One"]


def test_a_damaged_archive_raises_only_input_errors(tmp_path):
    chance, archive = random.Random(0), zipped({"é.txt": "One", "b.zip": zipped({"c.ris": EXPORTS["a.ris"]})})
    for _ in range(int(os.environ.get("KGTERMS_FUZZ_RUNS", "300"))):
        flipped = bytearray(archive)
        flipped[chance.randrange(len(archive))] = chance.randrange(256)
        write(tmp_path, {"a.zip": damaged(archive, chance), "b.zip": flipped})
        assert len(outcomes(".")) >= 2


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(EXPORTS["a.ris"].encode()))))
    assert outcomes("-") == [("-", TEXT)]


def test_a_file_name_that_is_not_unicode_gives_a_storable_id(tmp_path):
    write(tmp_path, {os.fsdecode(b"caf\xe9.txt"): b"One"})
    assert [record.id for file in find_files(["."]) for record in file.records(Columns())] == ["caf.txt"]


def test_read_bytes(tmp_path):
    write(tmp_path, {"a": gzip.compress(b"One")})
    assert read_bytes(tmp_path / "a") == b"One"
    with pytest.raises(InputError, match="cannot be read"):
        read_bytes(tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32"])
@pytest.mark.parametrize("lead", [0, 100_000])
def test_decode_however_late_the_first_accent(encoding, lead):
    text = "plain words\n" * lead + "Crohn’s disease and naïve cells"
    assert decode(text.encode(encoding)) == text
