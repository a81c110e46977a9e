"""The Cypher that publishes to Neo4j.

What kgterms made is marked: nodes by the label `Kgterms`, edges by the property `kgterms_digest`. No statement here
matches anything else, and each batch can run twice to the same effect.
"""

from collections.abc import Sequence
from importlib.resources import files

from kgterms.graph.schema import Edge

MARKER, PUBLICATION = "Kgterms", "KgtermsPublication"
KEY, DIGEST = "kgterms_key", "kgterms_digest"


def _ours(variable: str, key: str, label: str = "") -> str:
    return f"({variable}:{MARKER}{label and ':'}{label} {{project: $project, {KEY}: {key}}})"


def _all_ours(label: str) -> str:
    return f"(n:{MARKER}:{label} {{project: $project}})"


_PUBLICATION = _ours("p", f"'{PUBLICATION}'")
READ_PUBLICATION = f"MATCH {_PUBLICATION} RETURN p.build AS build, p.finished AS finished, p.run AS run, p.size AS size"
BEGIN = f"MERGE {_ours('p', repr(PUBLICATION), PUBLICATION)} SET p.finished = false, p.build = $build, p.run = $run"
# The write takes a lock, so no later publish can begin between this and the end of its transaction.
CLAIM = f"MATCH {_PUBLICATION} SET p.finished = false RETURN p.run AS run"
FINISH = f"MATCH {_PUBLICATION} SET p.finished = true, p.size = $size"
SIZE = f"MATCH (n:{MARKER} {{project: $project}}) RETURN count(n) + sum(COUNT {{ (n)-->() }}) AS size"

DELETE_NODES = f"UNWIND $rows AS row MATCH {_ours('n', 'row[0]')} WHERE NOT EXISTS {{ (n)--() }} DELETE n"
RETIRE_NODES = (
    f"UNWIND $rows AS row MATCH {_ours('n', 'row[0]')} SET n.status = 'retired', n.rank = null, n.{DIGEST} = 0"
)


def schema() -> list[str]:
    text = (files("kgterms.cypher") / "schema.cypher").read_text(encoding="utf-8")
    return [line.removesuffix(";") for line in text.splitlines() if line.startswith("CREATE")]


def node_digests(label: str) -> str:
    return f"MATCH {_all_ours(label)} RETURN collect(n.{KEY}) AS keys, collect(coalesce(n.{DIGEST}, 0)) AS digests"


def edge_digests(edge: Edge) -> str:
    """For each node, the sum of the digests of its edges of one kind."""
    return f"""
MATCH {_all_ours(edge.source)}-[r:{edge.type}]->() WHERE r.{DIGEST} IS NOT NULL
WITH n.{KEY} AS key, sum(r.{DIGEST}) AS digest
RETURN collect(key) AS keys, collect(digest) AS digests"""


def create_nodes(label: str, columns: Sequence[str]) -> str:
    """Rows are lists, which travel faster than maps, and start with the key."""
    return f"""
UNWIND $rows AS row
OPTIONAL MATCH {_ours("made", "row[0]")}
WITH row, made WHERE made IS NULL
CREATE (:{MARKER}:{label} {{{_properties(columns, 0)}}})"""


def update_nodes(columns: Sequence[str]) -> str:
    """Leaves alone the properties that users added, and ends a retirement."""
    values = {"status": "null"} | {name: f"row[{place}]" for place, name in enumerate(columns) if name != "project"}
    assignments = ", ".join(f"n.`{name}` = {value}" for name, value in values.items() if name != KEY)
    return f"UNWIND $rows AS row MATCH {_ours('n', 'row[0]')} SET {assignments}"


def delete_edges(edge: Edge) -> str:
    return f"""
UNWIND $sources AS source
MATCH {_ours("n", "source")}-[r:{edge.type}]->() WHERE r.{DIGEST} IS NOT NULL
DELETE r"""


def create_edges(edge: Edge, columns: Sequence[str]) -> str:
    """Rows start with the keys of the two ends."""
    return f"""
UNWIND $rows AS row
MATCH {_ours("source", "row[0]")}
MATCH {_ours("target", "row[1]")}
CREATE (source)-[:{edge.type} {{{_properties(columns, 2)}}}]->(target)"""


def _properties(columns: Sequence[str], first: int) -> str:
    return ", ".join(f"`{columns[place]}`: row[{place}]" for place in range(first, len(columns)))
