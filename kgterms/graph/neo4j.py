"""The Neo4j backend: publishing a project, and querying it there.

A project's `KgtermsPublication` node says which build the server holds, whether its publish finished, and which `run`
of `publish` last wrote.
"""

import uuid
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import neo4j
from neo4j.graph import Entity, Path

from kgterms.errors import GraphError
from kgterms.graph import writes
from kgterms.graph.connection import Server
from kgterms.graph.guard import reading_query
from kgterms.graph.schema import Row
from kgterms.graph.values import plain

if TYPE_CHECKING:
    from kgterms.tables import Tables


class Neo4jGraph:
    """A project's graph on a server. It answers only while that is a finished copy of `build`."""

    def __init__(self, uri: str, project: str, *, database: str | None = None, build: str) -> None:
        self._server, self._project, self._build = Server(uri, database), project, build
        self._run: str | None = None

    def query(self, cypher: str, parameters: Mapping[str, object] | None = None) -> list[Row]:
        query = reading_query(cypher)
        values = query.bind(self._project, parameters)
        with self._server.session(neo4j.READ_ACCESS) as session:
            self._run = self._run or self._finished_run(session)
            while True:  # the same finished run before and after the query shows that no publish overlapped it
                rows = _rows(session, query.cypher, values)
                before, self._run = self._run, self._finished_run(session)
                if self._run == before:
                    return rows

    def close(self) -> None:
        self._server.close()

    def _finished_run(self, session: neo4j.Session) -> str:
        publication = _read(session, writes.READ_PUBLICATION, self._project)
        if not publication:
            problem = "does not hold this project"
        elif not publication["finished"]:
            problem = "holds an unfinished publish of this project"
        elif publication["build"] != self._build:
            problem = "holds a stale copy of this project"
        else:
            return str(publication["run"])
        raise GraphError(
            f"Neo4j at {self._server.uri} {problem}. Run `kgterms publish`, "
            "or `kgterms publish --embedded` to answer from the project folder."
        )


@dataclass(frozen=True)
class PublishSummary:
    """How many nodes and edges a publish wrote or removed; 0 if the server was up to date."""

    uri: str
    project: str
    changes: int

    def __str__(self) -> str:
        outcome = f"is up to date after {self.changes:,} changes" if self.changes else "was already up to date"
        return f"Project {self.project!r} at {self.uri} {outcome}."


def publish(
    tables: "Callable[[], Tables]",
    uri: str,
    project: str,
    *,
    database: str | None = None,
    build: str,
    progress: Callable[[int, int], None] | None = None,
) -> PublishSummary:
    """Make the server's copy of `project` equal to `tables`, whose fingerprint is `build`, writing what differs."""
    with closing(Server(uri, database)) as server, server.session(neo4j.WRITE_ACCESS) as session:
        if _is_untouched(session, project, build):
            return PublishSummary(uri, project, 0)
        from kgterms.graph.changes import changes

        wanted = tables()
        run = _Run(session, project, build)
        batches = changes(wanted, project, lambda statement: _read(session, statement, project))
        for done, batch in enumerate(batches, 1):
            run.write(batch.statements, rows=batch.rows.rows(), sources=batch.sources)
            if progress:
                progress(done, len(batches))
        run.write([writes.FINISH], **_read(session, writes.SIZE, project))
    return PublishSummary(uri, project, sum(max(batch.rows.height, len(batch.sources)) for batch in batches))


class _Run:
    """One publish. It marks the project unfinished, and stops writing if a later publish takes over."""

    def __init__(self, session: neo4j.Session, project: str, build: str) -> None:
        self._session, self._parameters = session, {"project": project, "build": build, "run": uuid.uuid4().hex}
        for statement in [*writes.schema(), writes.BEGIN]:  # Neo4j wants each change of schema in its own transaction
            session.execute_write(self._execute, [statement], self._parameters)

    def write(self, statements: list[str], **parameters: object) -> None:
        self._session.execute_write(self._execute_if_latest, statements, self._parameters | parameters)

    def _execute_if_latest(self, transaction: neo4j.ManagedTransaction, statements: list[str], values: Row) -> None:
        if transaction.run(writes.CLAIM, self._parameters).value() != [self._parameters["run"]]:
            raise GraphError("Another publish of this project has taken over. Run `kgterms publish` once it has ended.")
        self._execute(transaction, statements, values)

    @staticmethod
    def _execute(transaction: neo4j.ManagedTransaction, statements: list[str], values: Row) -> None:
        for statement in statements:
            transaction.run(statement, {name: value for name, value in values.items() if f"${name}" in statement})


def _is_untouched(session: neo4j.Session, project: str, build: str) -> bool:
    """Whether the server has all of `build`. Counting shows if someone has deleted part of it since."""
    publication = _read(session, writes.READ_PUBLICATION, project)
    is_current = publication.get("finished") and publication["build"] == build
    return bool(is_current) and publication["size"] == _read(session, writes.SIZE, project)["size"]


def _read(session: neo4j.Session, statement: str, project: str) -> Row:
    return next(iter(_rows(session, statement, {"project": project})), {})


def _rows(session: neo4j.Session, cypher: str, parameters: Row) -> list[Row]:
    try:
        result = session.run(cypher, parameters)
    except (OverflowError, TypeError, ValueError) as error:
        raise GraphError(f"The query failed. It has a value that Neo4j cannot take: {error}.") from error
    names = result.keys()
    return [dict(zip(names, plain(list(record), _unwrap), strict=True)) for record in result]


def _unwrap(value: Any) -> Any:
    if isinstance(value, Path):
        return {"nodes": list(value.nodes), "relationships": list(value.relationships)}
    if isinstance(value, Entity):
        return {name: item for name, item in value.items() if name not in (writes.KEY, writes.DIGEST)}
    return value
