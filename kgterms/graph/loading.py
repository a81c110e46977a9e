"""Building the embedded graph's file."""

import errno
import os
import shutil
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple, Self

import ladybug
import polars as pl

from kgterms.graph import schema
from kgterms.graph.embedded import open_database
from kgterms.graph.frames import edge_frames, node_frames
from kgterms.graph.schema import NODE_KEYS, Edge
from kgterms.memory import release_freed_memory
from kgterms.tables import Tables

EMPTY_FILE_BYTES, FILE_GROWTH = 16 << 20, 3  # bounds on the file's size, and on its ratio to the tables' in memory
LADYBUG_TYPES: dict[pl.DataType, str] = {
    pl.String(): "STRING",
    pl.Int64(): "INT64",
    pl.Float64(): "DOUBLE",
    pl.Boolean(): "BOOL",
    pl.List(pl.String): "STRING[]",
}


class Part(NamedTuple):
    """Nodes and edges whose tables are ready at the same stage, so that they can load while the next one runs."""

    labels: tuple[str, ...]
    edges: tuple[Edge, ...]


TERMS = Part(
    ("Term", "Variant", "ContextPattern", "Document", "Concept"),
    (
        *(schema.HAS_VARIANT, schema.HAS_CONTEXT, schema.OCCURS_IN, schema.CO_OCCURS_WITH),
        *(schema.MATCHES, schema.BROADER_TERM, schema.BROADER_CONCEPT),
    ),
)
LINKS = Part(("Cluster",), (schema.SIMILAR_TO, schema.IN_CLUSTER))
PROPOSALS = Part((), (schema.PROPOSED_UNDER,))
PARTS = (TERMS, LINKS, PROPOSALS)


class Loader:
    """Writes the parts of a graph in the background, in the order given. Leaving the context waits for them."""

    def __init__(self, path: Path, project: str) -> None:
        self._path, self._project = path, project
        self._thread = ThreadPoolExecutor(1)
        self._loads: list[Future[None]] = []

    def add(self, tables: Tables, *parts: Part) -> Tables:
        self._loads.append(self._thread.submit(write_embedded, tables, self._path, self._project, parts))
        return tables

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        try:
            for load in () if failure else self._loads:
                load.result()
        finally:
            self._thread.shutdown(cancel_futures=True)


def write_embedded(tables: Tables, path: Path, project: str, parts: Iterable[Part] = PARTS) -> None:
    """Add `parts` to the graph at `path`. A killed load leaves a file that looks valid, so rename it afterwards."""
    file_bytes = EMPTY_FILE_BYTES + FILE_GROWTH * int(sum(table.estimated_size() for table in vars(tables).values()))
    _require_room(path, file_bytes)
    nodes, edges = node_frames(tables, project), edge_frames(tables)
    for part in parts:  # Ladybug frees a load's memory only when it closes
        with open_database(path, file_bytes, read_only=False) as database, ladybug.Connection(database) as connection:
            for label in part.labels:
                _load_nodes(connection, label, nodes[label])
            for edge in part.edges:
                _load_edges(connection, edge, edges[edge])
            connection.execute("CHECKPOINT")  # closing would do this too, but hide a failure
        release_freed_memory()


def _require_room(path: Path, file_bytes: int) -> None:
    """Ladybug aborts the whole process when a write fails, so meet a full disk or a limit on file size first."""
    if shutil.disk_usage(path.parent).free < file_bytes:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(path))
    with TemporaryFile(dir=path.parent) as trial:
        trial.truncate(file_bytes)


def _load_nodes(connection: ladybug.Connection, label: str, rows: pl.DataFrame) -> None:
    connection.execute(f"CREATE NODE TABLE {label}({_columns(rows.schema)} PRIMARY KEY({NODE_KEYS[label]}))")
    _copy(connection, rows.lazy(), label)
    if label == "Variant":
        connection.execute("CREATE ART INDEX spellings FOR (v:Variant) ON (v.lower)")


def _load_edges(connection: ladybug.Connection, edge: Edge, rows: pl.LazyFrame) -> None:
    alike = (other for part in PARTS for other in part.edges if other.type == edge.type)
    ends = "".join(f"FROM {other.source} TO {other.target}, " for other in alike)
    properties = _columns(rows.drop("source", "target").collect_schema())
    connection.execute(f"CREATE REL TABLE IF NOT EXISTS {edge.type}({ends}{properties} MANY_MANY)")
    _mark_as_used(connection, edge)
    _copy(connection, rows, edge.type, f"(FROM='{edge.source}', TO='{edge.target}')")


def _mark_as_used(connection: ladybug.Connection, edge: Edge) -> None:
    """Add and delete one edge, which makes loading floats ten times faster.

    COPY into an unused table cuts each column into segments, compressing a segment anew after every 64 values. Into a
    used one, it gathers the rows in memory and compresses them once.
    """
    any_pair = f"MATCH (a:{edge.source}) WITH a LIMIT 1 MATCH (b:{edge.target}) WITH a, b LIMIT 1"
    connection.execute(f"{any_pair} CREATE (a)-[:{edge.type}]->(b)")
    connection.execute(f"MATCH (:{edge.source})-[r:{edge.type}]->(:{edge.target}) DELETE r")


def _columns(columns: pl.Schema) -> str:
    return "".join(f"`{name}` {LADYBUG_TYPES[kind]}, " for name, kind in columns.items())


def _copy(connection: ladybug.Connection, rows: pl.LazyFrame, table: str, options: str = "") -> None:
    with TemporaryDirectory() as folder:
        file = Path(folder) / "rows.parquet"
        rows.sink_parquet(file, compression="snappy", statistics=False)
        connection.execute(f"COPY {table} FROM {file.as_posix()!r} {options}")
