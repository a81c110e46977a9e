"""The graph's frames with what a shared database needs: a key for each node, and a digest of each node and edge.

A digest is never 0. Another version of Polars may hash differently, which costs one full publish.
"""

import zlib

import polars as pl

from kgterms.graph.frames import edge_frames, node_frames
from kgterms.graph.schema import NODE_KEYS, Edge
from kgterms.graph.writes import DIGEST, KEY
from kgterms.tables import Tables

DIGEST_BITS = 40  # so that the digests of millions of edges can be summed in 63 bits


def marked_nodes(tables: Tables, project: str) -> dict[str, pl.DataFrame]:
    return {
        label: frame.select(_key(label, NODE_KEYS[label]).alias(KEY), pl.all(), _digest(frame.columns))
        for label, frame in node_frames(tables, project).items()
    }


def marked_edges(tables: Tables) -> dict[Edge, pl.LazyFrame]:
    return {
        edge: frame.with_columns(
            _key(edge.source, "source"), _key(edge.target, "target"), _digest(frame.collect_schema().names())
        )
        for edge, frame in edge_frames(tables).items()
    }


def _key(label: str, column: str) -> pl.Expr:
    return pl.concat_str(pl.lit(label), column, separator=" ").alias(column)


def _digest(columns: list[str]) -> pl.Expr:
    row_hash = pl.struct(columns).hash(seed=zlib.crc32(" ".join(columns).encode()))
    return (row_hash % (1 << DIGEST_BITS) + 1).cast(pl.Int64).alias(DIGEST)
