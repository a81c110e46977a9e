"""The one schema of both backends. Properties are the columns of the frames in `frames.py`."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol

Row = dict[str, Any]
LARGEST_LIMIT = 1_000_000  # a server may set memory aside for as many rows as LIMIT names

# Each label, and the property that identifies its nodes within a project from one build to the next.
NODE_KEYS = {
    "Term": "id",
    "Variant": "key",
    "ContextPattern": "key",
    "Document": "hash",
    "Cluster": "key",
    "Concept": "iri",
}


class Edge(NamedTuple):
    """A type of relationship between two labels."""

    source: str
    type: str
    target: str


HAS_VARIANT = Edge("Term", "HAS_VARIANT", "Variant")
SIMILAR_TO = Edge("Term", "SIMILAR_TO", "Term")
HAS_CONTEXT = Edge("Term", "HAS_CONTEXT", "ContextPattern")
OCCURS_IN = Edge("Term", "OCCURS_IN", "Document")
CO_OCCURS_WITH = Edge("Term", "CO_OCCURS_WITH", "Term")
IN_CLUSTER = Edge("Term", "IN_CLUSTER", "Cluster")
MATCHES = Edge("Term", "MATCHES", "Concept")
PROPOSED_UNDER = Edge("Term", "PROPOSED_UNDER", "Concept")
BROADER_TERM = Edge("Term", "BROADER", "Term")
BROADER_CONCEPT = Edge("Concept", "BROADER", "Concept")


class Graph(Protocol):
    """A project's graph, on either backend."""

    def query(self, cypher: str, parameters: Mapping[str, object] | None = None) -> list[Row]:
        """The rows of one reading query. `$project` is filled in; nodes and edges become dicts of their properties."""

    def close(self) -> None: ...
