"""One finished build of a project, opened for reading."""

import json
from contextlib import ExitStack
from functools import cached_property
from typing import TYPE_CHECKING, Any

from kgterms.errors import ProjectError
from kgterms.project.folder import Folder
from kgterms.project.state import FILES, State

if TYPE_CHECKING:
    import polars as pl

    from kgterms.graph.embedded import EmbeddedGraph
    from kgterms.graph.neo4j import Neo4jGraph
    from kgterms.similarity.model import Similarity
    from kgterms.tables import Tables

GRAPH, SUMMARY, CANDIDATES, SIMILARITY = "graph.lbug", "summary.json", "candidates", "similarity"


class Snapshot:
    """Each part is loaded, with the libraries that it needs, when it is first used."""

    def __init__(self, folder: Folder) -> None:
        self._stamp = folder.stamp(FILES)
        self._open = ExitStack()
        self.state = State.read(folder)
        self.settings = self.state.settings

    def is_current(self) -> bool:
        return self.state.folder.stamp(FILES) == self._stamp

    def close(self) -> None:
        self._open.close()

    def require_documents(self) -> None:
        if not self.state.manifest.texts:
            raise ProjectError(f"{self.state.folder.path} has no documents. Add some with `kgterms ingest PATH`.")

    def require_ontology(self) -> None:
        if not self.state.manifest.ontologies:
            raise ProjectError("The project has no ontology. Add one with `kgterms ontology import FILE`.")

    @cached_property
    def summary(self) -> dict[str, Any]:
        return dict(json.loads((self.state.build / SUMMARY).read_bytes()))

    @cached_property
    def embedded(self) -> "EmbeddedGraph":
        from kgterms.graph.embedded import EmbeddedGraph

        graph = EmbeddedGraph(self.state.build / GRAPH, self.settings.name)
        self._open.callback(graph.close)
        return graph

    @cached_property
    def published(self) -> "EmbeddedGraph | Neo4jGraph":
        """The graph in Neo4j if the project points there, else the embedded one."""
        settings = self.settings
        if settings.neo4j_uri is None:
            return self.embedded
        from kgterms.graph.neo4j import Neo4jGraph

        graph = Neo4jGraph(
            settings.neo4j_uri, settings.name, database=settings.neo4j_database, build=self.state.build.name
        )
        self._open.callback(graph.close)
        return graph

    @cached_property
    def tables(self) -> "Tables":
        from kgterms.tables import Tables

        return Tables.load(self.state.build)

    def table(self, name: str) -> "pl.DataFrame":
        """One of the `tables`, or all the candidates."""
        from kgterms.tables import read_table

        return read_table(self.state.build / f"{name}.parquet")

    @cached_property
    def similarity(self) -> "Similarity":
        from kgterms.similarity.model import Similarity

        return Similarity.load(self.state.build / SIMILARITY)
