"""Building the embedded graph's file."""

from pathlib import Path
from tempfile import TemporaryDirectory

import ladybug
import polars as pl

from kgterms.graph.embedded import open_database
from kgterms.graph.frames import edge_frames, node_frames
from kgterms.graph.schema import NODE_KEYS, Edge
from kgterms.tables import Tables

FILE_GROWTH = 16  # about twice the ratio of the file to the tables in memory
LADYBUG_TYPES: dict[pl.DataType, str] = {
    pl.String(): "STRING",
    pl.Int64(): "INT64",
    pl.Float64(): "DOUBLE",
    pl.Boolean(): "BOOL",
    pl.List(pl.String): "STRING[]",
}


def write_embedded(tables: Tables, path: Path, project: str) -> None:
    """Write a new graph at `path`. A killed load leaves a file that looks valid, so rename it only afterwards."""
    nodes, edges = node_frames(tables, project), edge_frames(tables)
    expected_bytes = sum(table.estimated_size() for table in vars(tables).values()) * FILE_GROWTH
    with open_database(path, int(expected_bytes), read_only=False) as database, ladybug.Connection(database) as connection:
        for label, frame in nodes.items():
            connection.execute(f"CREATE NODE TABLE {label}({_columns(frame.schema)} PRIMARY KEY({NODE_KEYS[label]}))")
            _copy(connection, frame.lazy(), label)
        connection.execute("CREATE ART INDEX spellings FOR (v:Variant) ON (v.lower)")
        for statement in _edge_tables(edges):
            connection.execute(statement)
        for edge, rows in edges.items():
            _copy(connection, rows, edge.type, f"(FROM='{edge.source}', TO='{edge.target}')")


def _columns(columns: pl.Schema) -> str:
    return "".join(f"`{name}` {LADYBUG_TYPES[kind]}, " for name, kind in columns.items())


def _edge_tables(edges: dict[Edge, pl.LazyFrame]) -> list[str]:
    statements = {}
    for edge, rows in edges.items():
        ends = "".join(f"FROM {other.source} TO {other.target}, " for other in edges if other.type == edge.type)
        properties = _columns(rows.drop("source", "target").collect_schema())
        statements[edge.type] = f"CREATE REL TABLE {edge.type}({ends}{properties} MANY_MANY)"
    return list(statements.values())


def _copy(connection: ladybug.Connection, rows: pl.LazyFrame, table: str, options: str = "") -> None:
    with TemporaryDirectory() as folder:
        file = Path(folder) / "rows.parquet"
        rows.sink_parquet(file, compression="snappy", statistics=False)
        connection.execute(f"COPY {table} FROM {file.as_posix()!r} {options}")
