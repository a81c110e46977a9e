"""The files of a project folder: how they are locked, changed in one step, and cleared away.

Large files are named after their content and never change, so they can be written in place: nothing refers to them
until the small text files do. Those change together through a journal. They are written into STAGING, whose renaming
to COMMITTED is the atomic step, and then moved out one by one. Readers look in COMMITTED first.
"""

import contextlib
import hashlib
import os
import re
import shutil
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from kgterms.errors import ProjectError

MANIFEST = "kgterms.json"
LOCK, STAGING, COMMITTED = ".kgterms-lock", ".kgterms-staging", ".kgterms-committed"
# Only what we could have named is ever deleted.
OUR_NAMES = re.compile(r"[a-z]+-[0-9a-f]{20}(\.parquet|\.unfinished)?")


def content_name(kind: str, *contents: bytes) -> str:
    digest = hashlib.sha256()
    for content in contents:
        digest.update(len(content).to_bytes(8) + content)
    return f"{kind}-{digest.hexdigest()[:20]}"


@dataclass(frozen=True)
class Folder:
    path: Path

    @property
    def store(self) -> Path:
        return self.path / "store"

    @property
    def derived(self) -> Path:
        return self.path / "derived"

    def exists(self) -> bool:
        return (self.path / COMMITTED / MANIFEST).exists() or (self.path / MANIFEST).exists()

    def read(self, names: Collection[str]) -> dict[str, bytes]:
        """The text files as one commit left them, even while a writer is at work. Missing ones are empty."""
        while True:
            before = self.stamp(names)
            files = {name: self._read(name) for name in names}
            if self.stamp(names) == before:
                return files

    def stamp(self, names: Collection[str]) -> list[tuple[int, ...]]:
        """Something cheap that changes whenever these files do."""
        stamps: list[tuple[int, ...]] = []
        for name in (COMMITTED, *names):
            with contextlib.suppress(FileNotFoundError, NotADirectoryError):
                status = (self.path / name).stat()
                stamps.append((status.st_ino, status.st_mtime_ns, status.st_size))
        return stamps

    def _read(self, name: str) -> bytes:
        for path in (self.path / COMMITTED / name, self.path / name):
            with contextlib.suppress(FileNotFoundError):
                return path.read_bytes()
        return b""

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Be the one writer. The operating system releases the lock when the process ends, however it ends."""
        from filelock import FileLock, Timeout

        self._refuse_foreign()
        self.path.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.path / LOCK, blocking=False)
        try:
            lock.acquire()
        except Timeout:
            raise ProjectError(f"{self.path}: another command is changing it. Try again when that is done.") from None
        try:
            _delete(self.path / STAGING)
            self._finish_commit()
            yield
        finally:
            lock.release()

    def _refuse_foreign(self) -> None:
        if not self.path.exists() or self.exists():
            return
        if not self.path.is_dir() or {entry.name for entry in self.path.iterdir()} - {LOCK, STAGING, ".DS_Store"}:
            raise ProjectError(f"{self.path} is not a kgterms project. Give --project a new or empty folder.")

    def commit(self, files: Mapping[str, bytes]) -> None:
        """Change these text files, all or none. An empty one is as good as none."""
        changed = {name: content for name, content in files.items() if content != self._read(name)}
        if not changed:
            return
        staging = self.path / STAGING
        staging.mkdir()
        for name, content in changed.items():
            (staging / name).write_bytes(content)
        move_durably(staging, self.path / COMMITTED)
        self._finish_commit()

    def _finish_commit(self) -> None:
        committed = self.path / COMMITTED
        if committed.exists():
            for file in list(committed.iterdir()):
                file.replace(self.path / file.name)
            _flush(self.path)
            committed.rmdir()

    def put(self, kind: str, parquet: bytes) -> str:
        """Store a table under a name made from its content."""
        path = self.store / f"{content_name(kind, parquet)}.parquet"
        if not path.exists():
            self.store.mkdir(exist_ok=True)
            path.with_suffix(".unfinished").write_bytes(parquet)
            move_durably(path.with_suffix(".unfinished"), path)
        return path.name

    @contextlib.contextmanager
    def scratch(self, parent: Path) -> Iterator[Path]:
        """An empty folder to fill, and then to give its name with `move_durably`."""
        path = parent / f"{content_name('new', os.urandom(8))}.unfinished"
        path.mkdir(parents=True)
        try:
            yield path
        finally:
            _delete(path)

    def sweep(self, keep: Collection[str]) -> None:
        """Delete what an earlier state, or a command that did not finish, left behind."""
        _delete(self.path / STAGING)
        for entry in [*self.store.glob("*"), *self.derived.glob("*")]:
            if OUR_NAMES.fullmatch(entry.name) and entry.name not in keep:
                with contextlib.suppress(PermissionError):  # on Windows a reader may hold it; the next sweep gets it
                    self._discard(entry)

    def _discard(self, entry: Path) -> None:
        """Rename first, so that a kill cannot leave half a folder under a name that says it is whole."""
        _delete(entry.rename(entry.with_name(f"{content_name('old', os.urandom(8))}.unfinished")))

    def abandon(self, names: Collection[str], *, keep_folder: bool) -> None:
        """Undo the creation of a project whose first command failed."""
        self.sweep(())
        with contextlib.suppress(OSError):  # a folder that someone else put a file in stays
            for folder in filter(Path.exists, (self.store, self.derived)):
                folder.rmdir()
            for name in (*sorted(names, key=MANIFEST.__eq__), LOCK):
                _delete(self.path / name)
            if not keep_folder:
                self.path.rmdir()


def move_durably(source: Path, target: Path) -> None:
    """Rename a file or folder once its content is on the disk, so that a power cut cannot leave it hollow."""
    for path in (*source.rglob("*"), source):
        _flush(path)
    source.replace(target)
    _flush(target.parent)


def _flush(path: Path) -> None:
    if os.name == "posix":  # Windows cannot flush folders, or files opened for reading
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _delete(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
