import os
import uuid
from contextlib import closing

import neo4j
import pytest

from kgterms.graph.embedded import EmbeddedGraph
from kgterms.graph.loading import write_embedded
from kgterms.graph.neo4j import Neo4jGraph, publish
from tests.bolt import bolt_server
from tests.graph.sample import sample_tables

# Every project of this run starts so, which lets the suite share a real Neo4j and clear up after itself.
RUN = f"kgterms-test-{uuid.uuid4().hex[:8]}"


@pytest.fixture(scope="session")
def uri():
    with bolt_server() as uri:
        yield uri


@pytest.fixture(scope="session")
def as_user(uri):
    """Run any Cypher on the server, as someone who shares it with kgterms."""
    with neo4j.GraphDatabase.driver(uri, auth=(os.environ["NEO4J_USERNAME"], os.environ["NEO4J_PASSWORD"])) as driver:

        def run(cypher, **parameters):
            with driver.session() as session:
                return session.run(cypher, parameters).data()

        yield run
        run("MATCH (n) WHERE n.project STARTS WITH $run DETACH DELETE n", run=RUN)


@pytest.fixture
def project(as_user):
    return f"{RUN}-{uuid.uuid4().hex[:8]}"


@pytest.fixture(scope="session")
def graph_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("it's [a] graph*") / "graph.lbug"
    write_embedded(sample_tables(), path, RUN)
    return path


@pytest.fixture(scope="session")
def embedded(graph_file):
    with EmbeddedGraph(graph_file, RUN) as graph:
        yield graph


@pytest.fixture(scope="session")
def published(uri, as_user):
    """The sample on the server, beside another project with the same terms."""
    for name in (f"{RUN}-neighbour", RUN):
        publish(sample_tables, uri, name, build="sample")
    with closing(Neo4jGraph(uri, RUN, build="sample")) as graph:
        yield graph


@pytest.fixture(params=["embedded", "published"])
def graph(request):
    return request.getfixturevalue(request.param)
