"""The embedded graph: one Ladybug file, which is only ever read once it is in place."""

from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any, Self, cast

import ladybug

from kgterms.errors import GraphError
from kgterms.graph.guard import reading_query
from kgterms.graph.schema import Row
from kgterms.graph.values import plain

LEAST_BUFFER_BYTES, LEAST_MAPPED_BYTES = 1 << 30, 1 << 28
PLAIN_TYPES = {"STRING", "INT64", "DOUBLE", "BOOL"}
INTERNAL_FIELDS = {"_ID", "_LABEL", "_SRC", "_DST"}


def open_database(path: Path, file_bytes: int, *, read_only: bool) -> ladybug.Database:
    """Sized to the file: Ladybug's defaults, 80% of the memory and 8 TB mapped, fail where address space is limited."""
    return ladybug.Database(
        path.absolute(),
        read_only=read_only,
        max_num_threads=0 if read_only else 1,  # a load gains only memory from more
        buffer_pool_size=max(LEAST_BUFFER_BYTES, 3 * file_bytes),  # a load holds a whole table uncompressed
        max_db_size=max(LEAST_MAPPED_BYTES, 2 << file_bytes.bit_length()),
    )


class EmbeddedGraph:
    """A project's graph in a Ladybug file."""

    def __init__(self, path: Path, project: str) -> None:
        self._project = project
        try:
            self._database = open_database(path, path.stat().st_size, read_only=True)
        except (OSError, RuntimeError) as error:
            raise GraphError(f"{path}: {_one_line(error)} Run `kgterms ingest` to rebuild the graph.") from error
        self._connection = ladybug.Connection(self._database, num_threads=1)  # sums and row order never vary

    def query(self, cypher: str, parameters: Mapping[str, object] | None = None) -> list[Row]:
        query = reading_query(cypher)
        try:
            result = self._connection.execute(query.cypher, query.bind(self._project, parameters))
        except (RuntimeError, TypeError, ValueError) as error:
            raise GraphError(f"The query failed. {_one_line(error)}") from error
        return _rows(cast(ladybug.QueryResult, result))  # one statement has one result

    def close(self) -> None:
        self._connection.close()
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _rows(result: ladybug.QueryResult) -> list[Row]:
    with result:
        names, rows = result.get_column_names(), result.get_all()
        if not PLAIN_TYPES.issuperset(result.get_column_data_types()):
            rows = plain(rows, _unwrap)
    return [dict(zip(names, row, strict=True)) for row in rows]


def _unwrap(value: Any) -> Any:
    """As in Neo4j, a null property is an absent one, and a sum of integers is an integer."""
    match value:
        case {"_NODES": nodes, "_RELS": edges}:
            return {"nodes": nodes, "relationships": edges}
        case {"_LABEL": _}:
            return {name: item for name, item in value.items() if name not in INTERNAL_FIELDS and item is not None}
        case Decimal():
            return int(value) if value == int(value) else float(value)
    return value


def _one_line(error: Exception) -> str:
    return " ".join(str(error).split()).rstrip(" ^.") + "."
