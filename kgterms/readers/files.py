"""A file's bytes and text: unpacked, within limits, and with every failure an InputError."""

import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path, PurePath
from typing import IO, Any

from kgterms.errors import InputError
from kgterms.readers import limits

HEAD_BYTES = 4 * limits.MEGABYTE
_CHUNK_CHARACTERS = 65_536
TABLE_ENDINGS = (".csv", ".tsv", ".tab")
WORKBOOK_ENDINGS = (".xlsx", ".xlsm", ".xls", ".ods")
GZIP_SIGNATURE = b"\x1f\x8b"
ZIP_SIGNATURE = b"PK\x03\x04"
_OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
PACKING_FAULTS = (gzip.BadGzipFile, zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, NotImplementedError)
# Left to choose among all encodings, chardet takes one short Windows text in seven for a rare look-alike,
# such as code page 1250, which turns crème into crčme.
ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "iso-8859-1", "cp1251", "cp932", "gb18030", "cp949"),
)


def read_bytes(path: Path) -> bytes:
    with open_path(path) as content:
        return content.read()


def decode(data: bytes) -> str:
    return data.decode(_encoding(data), errors="replace")


def _encoding(data: bytes) -> str:
    import chardet

    return chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)["encoding"] or "utf-8"


def ending(name: str) -> str:
    """The ending that says what a file holds: `.jsonl` for `Part.JSONL.gz`."""
    return PurePath(name.lower().removesuffix(".gz")).suffix


def too_large(place: str, what: str, limit: int) -> InputError:
    cause = f"{what} is over the limit of {limit // limits.MEGABYTE:,} MB"
    return InputError(place, cause, "Split it into smaller files.")


def unpacks_too_far(name: str, limit: int) -> InputError:
    cause = f"it unpacks to over {limit / limits.MEGABYTE:,.0f} MB, the limit for its size"
    return InputError(name, cause, "If you trust it, unpack it and give the unpacked files.")


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Turns what the disk or an unpacker raises into an InputError."""
    try:
        yield
    except PACKING_FAULTS as error:
        raise InputError(name, f"it cannot be unpacked ({error})", "Download or save it again.") from error
    except FileNotFoundError as error:
        raise InputError(name, "no such file or folder", "Check the path.") from error
    except OSError as error:
        cause = f"it cannot be read ({error.strerror or error})"
        raise InputError(name, cause, "Check the path and its permissions.") from error


class Content:
    """An open file, which can be read once: whole, by lines or in chunks. Looking at its start uses none of it."""

    def __init__(self, name: str, stream: "io.BufferedReader[Any]") -> None:
        self.name, self.stream = name, stream
        self.head = stream.peek()

    @property
    def file_name(self) -> str:
        return PurePath(self.name).name

    @cached_property
    def encoding(self) -> str:
        """That of the head, which may end inside a character. What follows an ASCII head must be UTF-8."""
        encoding = _encoding(self.head if len(self.head) < HEAD_BYTES else self.head.rstrip(bytes(range(128, 256))))
        return "utf-8" if encoding == "ascii" else encoding

    @cached_property
    def opening(self) -> str:
        """The first few pages of text, with plain line ends."""
        return re.sub(r"\r+\n?", "\n", self.head[:16_000].decode(self.encoding, errors="replace")).lstrip("\ufeff \t\n")

    @property
    def is_binary(self) -> bool:
        """A stray NUL does not make it so."""
        return self.head.startswith(_OLD_OFFICE_SIGNATURE) or self.opening.rstrip("\0").count("\0") > 3

    def read(self, limit: int = limits.WHOLE_BYTES) -> bytes:
        whole = io.BytesIO()
        while block := self.stream.read(HEAD_BYTES):
            if whole.tell() + len(block) > limit:
                raise too_large(self.name, "its size", limit)
            whole.write(block)
        return whole.getvalue()

    def text(self, limit: int = limits.DOCUMENT_BYTES) -> str:
        data = self.read(limit)
        return data.decode(self.encoding, errors="replace") if data == self.head else decode(data)

    def lines(self) -> Iterator[str]:
        for line in self._decoded(lambda text: text.readline(limits.DOCUMENT_BYTES + 1)):
            if len(line) > limits.DOCUMENT_BYTES:
                raise too_large(self.name, "one of its lines", limits.DOCUMENT_BYTES)
            yield line

    def chunks(self) -> Iterator[str]:
        return self._decoded(lambda text: text.read(_CHUNK_CHARACTERS))

    def _decoded(self, take: Callable[[IO[str]], str]) -> Iterator[str]:
        text = io.TextIOWrapper(self.stream, encoding=self.encoding)
        try:
            while piece := take(text):
                yield piece.lstrip("\ufeff")  # files that were joined end to end have a mark each
        except UnicodeError as error:
            cause = f"it begins as {self.encoding} text and does not go on so"
            raise InputError(self.name, cause, "Save it as UTF-8.") from error

    def unzipped(self) -> zipfile.ZipFile:
        """The parts of a file that is a zip archive inside, as DOCX and XLSX are."""
        data = self.read()
        return open_archive(self.name, io.BytesIO(data), limits.unpacked_limit(len(data)))


def open_archive(name: str, file: Path | IO[bytes], unpacked_limit: int) -> zipfile.ZipFile:
    with _as_bad_zip():
        archive = zipfile.ZipFile(file)
    if any(member.flag_bits & 1 for member in archive.infolist()):
        raise InputError(name, "it is locked with a password", "Unpack it and give the unpacked files.")
    if sum(member.file_size for member in archive.infolist()) > unpacked_limit:
        raise unpacks_too_far(name, unpacked_limit)
    return archive


def open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    with _as_bad_zip():
        return archive.open(member)


@contextmanager
def _as_bad_zip() -> Iterator[None]:
    """zipfile lets out these errors for offsets and names that make no sense."""
    try:
        yield
    except (ValueError, OverflowError) as error:
        raise zipfile.BadZipFile(error) from error


@contextmanager
def open_path(path: Path) -> Iterator[Content]:
    with reading(str(path)), path.open("rb") as file:
        size = path.stat().st_size
        if size > limits.STREAMED_BYTES:
            raise too_large(str(path), "its size", limits.STREAMED_BYTES)
        with open_stream(str(path), file, limits.unpacked_limit(size) if size else None) as content:
            yield content


@contextmanager
def open_stream(name: str, file: IO[bytes], unpacked_limit: int | None) -> Iterator[Content]:
    """Opens plain or gzipped bytes. A pipe has no size to set `unpacked_limit` by, so what it has sent stands in."""
    with reading(name):
        sent = _Metered(file, lambda size: _check_streamed(name, size))
        stream = io.BufferedReader(sent, HEAD_BYTES)

        def check_unpacked(size: int) -> None:
            limit = unpacked_limit or limits.unpacked_limit(sent.size)
            if size > limit:
                raise unpacks_too_far(name, limit)

        if stream.peek().startswith(GZIP_SIGNATURE):
            stream = io.BufferedReader(_Metered(gzip.GzipFile(fileobj=stream), check_unpacked), HEAD_BYTES)
        yield Content(name, stream)


def _check_streamed(name: str, size: int) -> None:
    if size > limits.STREAMED_BYTES:
        raise too_large(name, "its size", limits.STREAMED_BYTES)


class _Metered(io.RawIOBase):
    """Passes bytes on, and tells `check` how many there have been."""

    def __init__(self, source: IO[bytes] | gzip.GzipFile, check: Callable[[int], None]) -> None:
        self.source, self.check, self.size = source, check, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self.source.read(len(buffer))
        self.size += len(data)
        self.check(self.size)
        buffer[: len(data)] = data
        return len(data)
