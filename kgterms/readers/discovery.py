"""The files that some paths stand for, through folders and zip archives."""

import io
import sys
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path, PurePosixPath
from typing import NoReturn

from kgterms.errors import InputError
from kgterms.readers import limits
from kgterms.readers.files import Content, open_archive, open_member, open_path, open_stream, reading
from kgterms.readers.formats import read_records
from kgterms.readers.record import Columns, Record

STANDARD_INPUT = "-"
PROJECT_MARKER = "kgterms.json"
CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "icon\r"}


@dataclass(frozen=True)
class InputFile:
    """A file on disk, a member of an archive (`archive.zip/member.txt`) or standard input (`-`)."""

    name: str
    open: Callable[[], AbstractContextManager[Content]] = field(repr=False, compare=False)

    def records(self, columns: Columns) -> Iterator[Record]:
        """Its documents, read as they are asked for. Whatever is wrong with the file is an InputError."""
        with self.open() as content:
            yield from read_records(content, columns)


def find_files(paths: Sequence[str | Path]) -> Iterator[InputFile]:
    """Each file once, in order of name. Only a missing path raises here; other faults wait for `records`."""
    names = sorted(set(map(str, paths)))
    for name in names:
        if name != STANDARD_INPUT:
            with reading(name):
                Path(name).stat()
    search = _Search()
    return (file for name in names for file in search.given(name))


@dataclass(frozen=True)
class _Archive:
    file: InputFile
    path: Path | None  # None inside another archive
    unpacked_limit: int
    depth: int = 1

    def open(self) -> zipfile.ZipFile:
        name = self.file.name
        if self.depth > limits.ARCHIVE_DEPTH:
            raise InputError(name, f"archives are nested over {limits.ARCHIVE_DEPTH} deep", "Unpack it first.")
        if self.path:
            with reading(name):
                return open_archive(name, self.path, self.unpacked_limit)
        with self.file.open() as content:
            return open_archive(name, io.BytesIO(content.read()), self.unpacked_limit)


class _Search:
    def __init__(self) -> None:
        self.seen: set[Path] = set()
        # Members are read in order, so this lists each archive once and keeps few open.
        self.opened = lru_cache(maxsize=limits.ARCHIVE_DEPTH)(_Archive.open)

    def given(self, name: str) -> Iterator[InputFile]:
        if name == STANDARD_INPUT:
            return iter([InputFile(name, lambda: open_stream(name, sys.stdin.buffer, None))])
        return self._at(Path(name), depth=0)

    def _at(self, path: Path, depth: int) -> Iterator[InputFile]:
        try:
            with reading(str(path)):
                size, real = path.stat().st_size, path.resolve()
                if real in self.seen:
                    return
                self.seen.add(real)
                entries = _entries(path, depth) if path.is_dir() else None
        except InputError as error:
            yield _unreadable(error)
            return
        file = InputFile(str(path), partial(open_path, path))
        if entries is not None:
            for entry in entries:
                yield from self._at(entry, depth + 1)
        elif _is_archive(path.name):
            yield from self._members(_Archive(file, path, limits.unpacked_limit(size)))
        else:
            yield file

    def _members(self, archive: _Archive) -> Iterator[InputFile]:
        try:
            listed = self.opened(archive).infolist()
        except InputError as error:
            yield _unreadable(error)
            return
        members = _documents_among(listed)
        if not members:
            yield _unreadable(InputError(archive.file.name, "the archive holds no files", "Leave it out."))
        for member in members:
            name = f"{archive.file.name}/{member.filename}"
            # A member that is itself packed gets its share of the archive's limit, so layers do not multiply.
            share = max(archive.unpacked_limit // len(members), limits.PACKING_RATIO * member.compress_size)
            share = min(share, archive.unpacked_limit)
            file = InputFile(name, partial(self._open_member, archive, member, name, share))
            if _is_archive(name):
                yield from self._members(_Archive(file, None, share, archive.depth + 1))
            else:
                yield file

    @contextmanager
    def _open_member(self, archive: _Archive, member: zipfile.ZipInfo, name: str, limit: int) -> Iterator[Content]:
        with (
            reading(name),
            open_member(self.opened(archive), member) as file,
            open_stream(name, file, limit) as content,
        ):
            yield content


def _entries(folder: Path, depth: int) -> list[Path]:
    if depth > limits.FOLDER_DEPTH:
        raise InputError(folder, f"folders are nested over {limits.FOLDER_DEPTH} deep", "Give this folder itself.")
    if (folder / PROJECT_MARKER).exists():
        return []
    visible = (entry for entry in folder.iterdir() if not _is_clutter(entry.name))
    return sorted(entry for entry in visible if entry.is_dir() or entry.is_file())


def _documents_among(members: list[zipfile.ZipInfo]) -> list[zipfile.ZipInfo]:
    paths = {member: PurePosixPath(member.filename) for member in members if member.filename.rpartition("/")[2]}
    projects = {path.parent for path in paths.values() if path.name == PROJECT_MARKER}
    kept = (
        member
        for member, path in paths.items()
        if not any(map(_is_clutter, path.parts)) and projects.isdisjoint(path.parents)
    )
    return sorted(kept, key=paths.__getitem__)


def _is_clutter(name: str) -> bool:
    """Hidden files, editors' lock files and backups, and what operating systems leave in folders."""
    return name.startswith((".", "~$")) or name.endswith("~") or name.lower() in CLUTTER


def _is_archive(name: str) -> bool:
    return name.lower().endswith(".zip")


def _unreadable(error: InputError) -> InputFile:
    def fail() -> NoReturn:
        raise error

    return InputFile(error.place, fail)
