"""One writing command, from taking the lock to making its change visible."""

import errno
import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from typing import TYPE_CHECKING

from kgterms.errors import GraphError, KgtermsError, ProjectError
from kgterms.project.folder import Folder
from kgterms.project.progress import Progress
from kgterms.project.state import FILES, State
from kgterms.settings import Settings

if TYPE_CHECKING:
    from kgterms.graph.neo4j import PublishSummary

# Polars and Ladybug report a full disk in errors of their own.
_NO_ROOM = [os.strerror(code) for code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)]


@dataclass
class Transaction:
    """`state` is the project as it stands. Nothing that is written shows until `commit`."""

    state: State
    progress: Progress
    workers: int | None
    committed: bool = False

    def commit(self, new: State, *, scheduler: str | None = None, republish: bool = True) -> None:
        """Derive what `new` needs, make it the project's state in one step, and bring Neo4j up to date."""
        if not new.build.exists():
            new = self._build(new, scheduler)
        new.folder.commit(new.files)
        self.state, self.committed = new, True
        if republish and new.settings.neo4j_uri:
            try:
                self.publish(new.settings)
            except GraphError as error:
                raise GraphError(f"{error} Your change is kept; `kgterms publish` sends it to Neo4j.") from None

    def publish(self, settings: Settings) -> "PublishSummary":
        from kgterms.graph.neo4j import publish
        from kgterms.tables import Tables

        if settings.neo4j_uri is None:
            raise ProjectError("The project has no Neo4j server. Give one, as --neo4j bolt://localhost:7687.")
        build = self.state.build
        return publish(
            lambda: Tables.load(build),
            settings.neo4j_uri,
            settings.name,
            database=settings.neo4j_database,
            build=build.name,
            progress=lambda done, total: self.progress("Publishing to Neo4j", done, total),
        )

    def _build(self, new: State, scheduler: str | None) -> State:
        from kgterms.distributed import connect
        from kgterms.project.stages import Stages

        with connect(scheduler, new.folder.path) if scheduler else nullcontext() as client:
            return Stages(new, self.progress, self.workers, client).build(earlier=self.state)


@contextmanager
def transaction(folder: Folder, progress: Progress, workers: int | None, *, create: bool) -> Iterator[Transaction]:
    if folder.exists() or not create:
        _ = State.read(folder).build  # a missing, damaged or later project is refused before anything is touched
    had_folder = folder.path.exists()
    with _write_errors(folder), folder.locked():
        is_new = not folder.exists()
        work = Transaction(_new_state(folder) if is_new else State.read(folder), progress, workers)
        try:
            folder.commit(work.state.files)  # a new folder says whose it is before it holds anything else
            yield work
        finally:
            if is_new and not work.committed:
                folder.abandon(FILES, keep_folder=had_folder)
            else:
                _sweep(State.read(folder))


def _new_state(folder: Folder) -> State:
    # Projects that share a database need different names, and most folders have the default one.
    stem = re.sub(r"[^a-z0-9]+", "-", folder.path.name.lower()).strip("-") or "kgterms"
    return State.new(folder, Settings(name=f"{stem}-{secrets.token_hex(4)}"))


def _sweep(state: State) -> None:
    from kgterms.project.store import shards

    try:
        tags = [shard.cache.name for shard in shards(state)]
    except KgtermsError:  # the project's spaCy pipeline is not installed here, so its tags cannot be named
        tags = [path.name for path in state.folder.derived.glob("tags-*")]
    # After a bad edit by hand there is no current build, and the last one serves again once that is undone.
    builds = [state.build] if state.build.exists() else state.folder.derived.glob("build-*")
    state.folder.sweep({*state.manifest.stored(), *(build.name for build in builds), *tags})


@contextmanager
def _write_errors(folder: Folder) -> Iterator[None]:
    try:
        yield
    except KgtermsError:
        raise
    except PermissionError as error:
        raise ProjectError(
            f"{error.filename or folder.path}: permission denied. Choose a folder you can write to."
        ) from error
    except Exception as error:
        if cause := next((message for message in _NO_ROOM if message in str(error)), None):
            raise ProjectError(f"{folder.path}: {cause}. The project is whole; make room and try again.") from error
        raise
