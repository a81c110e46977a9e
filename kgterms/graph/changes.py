"""The batches of writes that turn a server's copy of a project into the project's tables."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import polars as pl

from kgterms.graph import writes
from kgterms.graph.marking import DIGEST_BITS, marked_edges, marked_nodes
from kgterms.graph.schema import Edge, Row
from kgterms.graph.writes import DIGEST, KEY
from kgterms.tables import Tables

BATCH_ROWS = 5000


class Batch(NamedTuple):
    """One transaction. Its statements share the parameters `$rows` and `$sources`."""

    statements: list[str]
    rows: pl.DataFrame
    sources: list[str]


def changes(tables: Tables, project: str, read: Callable[[str], Row]) -> list[Batch]:
    """The batches to run, in order. `read` gives the one row of a statement on the server."""
    batches, removals = [], []
    for label, nodes in marked_nodes(tables, project).items():
        stored = _digests(read(writes.node_digests(label)), KEY)
        new = nodes.join(stored, on=KEY, how="anti", maintain_order="left")
        changed = nodes.join(stored, on=KEY, how="semi").join(stored, on=[KEY, DIGEST], how="anti")
        batches += _node_batches([writes.create_nodes(label, nodes.columns)], new)
        batches += _node_batches([writes.update_nodes(nodes.columns)], changed)
        removals += _node_batches([writes.DELETE_NODES, writes.RETIRE_NODES], stored.join(nodes, on=KEY, how="anti"))
    for edge, edges in marked_edges(tables).items():
        batches += _edge_batches(edge, edges.collect(), _digests(read(writes.edge_digests(edge)), "source"))
    return batches + removals  # once our edges are gone, a dropped node that still has one is held by a user's


def _digests(found: Row, key: str) -> pl.DataFrame:
    return pl.DataFrame([found["keys"], found["digests"]], {key: pl.String, DIGEST: pl.Int64}, orient="col")


def _node_batches(statements: list[str], nodes: pl.DataFrame) -> list[Batch]:
    return [Batch(statements, rows, []) for rows in nodes.iter_slices(BATCH_ROWS)]


def _edge_batches(edge: Edge, edges: pl.DataFrame, stored: pl.DataFrame) -> Iterator[Batch]:
    """A node's edges of one kind are replaced together, in one transaction, if the sum of their digests differs."""
    wanted = edges.group_by("source", maintain_order=True).agg(wanted=pl.sum(DIGEST), added=pl.len())
    deleted = pl.col(DIGEST) // 2 ** (DIGEST_BITS - 1)  # about how many digests made the sum
    differing = (
        wanted.join(stored, on="source", how="full", coalesce=True, maintain_order="left_right")
        .filter(pl.col("wanted").ne_missing(pl.col(DIGEST)))
        .select("source", batch=pl.max_horizontal("added", deleted, 1).cum_sum() // BATCH_ROWS)
    )
    rows = edges.join(differing, on="source", maintain_order="left")
    rows_by_batch = rows.partition_by("batch", as_dict=True, include_key=False)
    statements = [writes.delete_edges(edge), writes.create_edges(edge, edges.columns)]
    for batch, sources in differing.group_by("batch", maintain_order=True):
        yield Batch(statements, rows_by_batch.get(batch, edges.clear()), sources["source"].to_list())
