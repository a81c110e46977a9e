"""Publishing to a real Bolt server that others use too."""

import json
import socket
from contextlib import closing
from dataclasses import replace

import neo4j
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgterms.errors import GraphError, UnknownTermError
from kgterms.graph import answers, changes, connection
from kgterms.graph.library import run_named
from kgterms.graph.neo4j import Neo4jGraph, publish
from tests.graph.relay import relay
from tests.graph.sample import GLUCOCORTICOID, LABELS, sample_tables, with_terms
from tests.graph.sent import our_statements

WITHOUT_GR = [term for term in range(len(LABELS)) if term != GLUCOCORTICOID]


class Killed(BaseException):
    pass


@pytest.fixture(autouse=True)
def little_patience(monkeypatch):
    monkeypatch.setattr(connection, "PATIENCE_SECONDS", 2)


def content(uri, project, build):
    """Every node and edge of a project, whatever its name."""
    with closing(Neo4jGraph(uri, project, build=build)) as graph:
        rows = graph.query(
            "MATCH (n:Kgterms {project: $project}) WHERE NOT n:KgtermsPublication "
            "OPTIONAL MATCH (n)-[r]->(m) RETURN n, type(r) AS type, r, m"
        )
    return sorted(json.dumps(row, sort_keys=True).replace(project, "") for row in rows)


@pytest.fixture(scope="module")
def whole_sample(uri, published):
    return content(uri, published.query("RETURN $project AS name")[0]["name"], "sample")


def test_publishing_again_writes_nothing(uri, project, whole_sample):
    assert publish(sample_tables, uri, project, build="a").changes > len(LABELS)
    assert publish(lambda: pytest.fail("The tables are not needed."), uri, project, build="a").changes == 0
    assert publish(sample_tables, uri, project, build="b").changes == 0
    assert content(uri, project, "b") == whole_sample


def test_only_what_differs_is_written(uri, project):
    tables = sample_tables()
    publish(lambda: tables, uri, project, build="a")
    halved = pl.when(term=GLUCOCORTICOID).then(pl.col("score") / 2).otherwise("score")
    tuned = replace(tables, links=tables.links.with_columns(score=halved))
    assert publish(lambda: tuned, uri, project, build="b").changes == 4
    with closing(Neo4jGraph(uri, project, build="b")) as graph:
        assert [row["score"] for row in run_named(graph, "related", {"term": "GR"})] == [0.45, 0.35, 0.2, 0.05]


@settings(max_examples=5)
@given(st.lists(st.integers(0, len(LABELS) - 1), unique=True))
def test_what_a_server_holds_does_not_depend_on_what_it_held(uri, published, whole_sample, terms):
    name = published.query("RETURN $project AS name")[0]["name"]
    reused, fresh, tables = f"{name}-reused", f"{name}-{terms}", with_terms(terms)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(changes, "BATCH_ROWS", 7)
        publish(sample_tables, uri, reused, build="whole")
        assert content(uri, reused, "whole") == whole_sample
        publish(lambda: tables, uri, reused, build="part")
    publish(lambda: tables, uri, fresh, build="part")
    assert content(uri, reused, "part") == content(uri, fresh, "part")
    assert content(uri, name, "sample") == whole_sample


def test_other_peoples_nodes_are_left_alone(uri, project, as_user):
    as_user(
        "CREATE (:Term {project: $name, id: 'T99', label: 'theirs'})-[:SIMILAR_TO {score: 1}]->"
        "(:Document {project: $name, id: 'd1', hash: 2}), (:Term {project: $name, id: 'T99'})",
        name=project,
    )
    theirs = (
        "MATCH (n {project: $name}) WHERE NOT n:Kgterms "
        "OPTIONAL MATCH (n)-[r]-() RETURN n, type(r) ORDER BY n.id, n.label"
    )
    before = as_user(theirs, name=project)
    publish(sample_tables, uri, project, build="a")
    with closing(Neo4jGraph(uri, project, build="a")) as graph:
        assert [row["term"] for row in answers.top_terms(graph, None)] == LABELS
        assert len(answers.related(graph, answers.find_term(graph, "T99", "en"), top=None)) == 4
    publish(lambda: with_terms([]), uri, project, build="b")
    assert as_user(theirs, name=project) == before
    assert len(before) == 3


def test_a_term_with_a_users_edge_retires_and_returns(uri, project, as_user):
    publish(sample_tables, uri, project, build="a")
    as_user(
        "MATCH (t:Term {project: $name, id: 'T99'}), (u:Term {project: $name, id: 'T100'}) SET t.note = 'mine' "
        "CREATE (:Note {project: $name})-[:ABOUT {by: 'me'}]->(t), (u)-[:SIMILAR_TO {by: 'me', score: 2}]->(t)",
        name=project,
    )
    state = (
        "MATCH (t:Term {project: $name, id: 'T99'})-[r]-() "
        "RETURN t.status AS status, t.note AS note, count(r.by) AS mine, count(r) > 2 AS has_ours"
    )
    publish(lambda: with_terms(WITHOUT_GR), uri, project, build="b")
    assert as_user(state, name=project) == [{"status": "retired", "note": "mine", "mine": 2, "has_ours": False}]
    with closing(Neo4jGraph(uri, project, build="b")) as graph:
        assert answers.related(graph, answers.find_term(graph, "T100", "en"), top=None) == []
        assert run_named(graph, "related", {"term": "nuclear receptor"}) == []
        listed = answers.top_terms(graph, None) + run_named(graph, "missing", {})
        assert LABELS[GLUCOCORTICOID] not in {row["term"] for row in listed}
        with pytest.raises(UnknownTermError):
            answers.find_term(graph, "T99", "en")
    assert publish(lambda: with_terms(WITHOUT_GR), uri, project, build="c").changes == 1  # is it still held?

    publish(sample_tables, uri, project, build="a")
    assert as_user(state, name=project) == [{"status": "candidate", "note": "mine", "mine": 2, "has_ours": True}]

    publish(lambda: with_terms(WITHOUT_GR), uri, project, build="b")
    as_user("MATCH (:Term {project: $name, id: 'T99'})-[r]-() DELETE r", name=project)
    publish(lambda: with_terms(WITHOUT_GR), uri, project, build="b")
    assert as_user("MATCH (t:Term {project: $name, id: 'T99'}) RETURN t", name=project) == []


def test_what_someone_deleted_is_restored(uri, project, as_user, whole_sample):
    publish(sample_tables, uri, project, build="a")
    as_user("MATCH (t:Term {project: $name, id: 'T98'}) DETACH DELETE t", name=project)
    publish(sample_tables, uri, project, build="a")
    assert content(uri, project, "a") == whole_sample


def test_a_batch_that_the_driver_retries_duplicates_nothing(uri, project, whole_sample, monkeypatch):
    once = changes.changes
    monkeypatch.setattr(changes, "changes", lambda *given: [batch for batch in once(*given) for _ in range(2)])
    publish(sample_tables, uri, project, build="a")
    assert content(uri, project, "a") == whole_sample


@pytest.mark.parametrize("share", [0, 0.5, 1])
def test_a_killed_publish_is_refused_and_then_completed(uri, project, whole_sample, share):
    def die(done, total):
        if done >= share * total:
            raise Killed

    publish(lambda: with_terms([3, 2, 7]), uri, project, build="a")
    with closing(Neo4jGraph(uri, project, build="a")) as graph:
        assert len(answers.top_terms(graph, None)) == 3
        with pytest.raises(Killed):
            publish(sample_tables, uri, project, build="b", progress=die)
        with pytest.raises(GraphError, match="unfinished"):
            answers.top_terms(graph, None)
        publish(sample_tables, uri, project, build="b")
        with pytest.raises(GraphError, match="stale"):
            answers.top_terms(graph, None)
    assert content(uri, project, "b") == whole_sample


def test_a_lost_connection_is_reported_and_then_completed(uri, project, whole_sample):
    with relay(uri) as (relayed, cut), pytest.raises(GraphError, match=r"^Cannot reach Neo4j at [^\n]+$"):
        publish(sample_tables, relayed, project, build="a", progress=lambda done, _: done == 8 and cut())
    with pytest.raises(GraphError, match="unfinished"):
        content(uri, project, "a")
    publish(sample_tables, uri, project, build="a")
    assert content(uri, project, "a") == whole_sample


def test_the_later_of_two_publishes_wins(uri, project, whole_sample):
    def overtake(*_):
        publish(sample_tables, uri, project, build="later")

    with pytest.raises(GraphError, match="taken over"):
        publish(lambda: with_terms([3, 2, 7]), uri, project, build="earlier", progress=overtake)
    assert content(uri, project, "later") == whole_sample


def test_an_unpublished_project_is_refused(uri, project):
    with pytest.raises(GraphError, match="does not hold this project"):
        content(uri, project, "a")


def test_a_wrong_password_is_not_echoed(uri, project, monkeypatch):
    monkeypatch.setenv("NEO4J_PASSWORD", "wrong-secret")
    with pytest.raises(GraphError, match=r"^[^\n]+Check NEO4J_USERNAME and NEO4J_PASSWORD\.$") as raised:
        publish(sample_tables, uri, project, build="a")
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
@pytest.mark.parametrize("listening", [False, True])
def test_a_closed_or_silent_server_gets_one_line(scheme, listening, monkeypatch):
    monkeypatch.setattr(connection, "PATIENCE_SECONDS", 0.2)
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        if listening:
            server.listen()
        with pytest.raises(GraphError, match=r"^Cannot reach Neo4j at [^\n]+$"):
            publish(sample_tables, f"{scheme}://127.0.0.1:{server.getsockname()[1]}", "p", build="a")


@pytest.mark.parametrize(
    "uri", ["bolt://me:secret@host.invalid", "neo4j://host.invalid?password=secret", "me:secret", "bolt://me:secret"]
)
def test_credentials_in_a_uri_are_refused_unseen(uri):
    with pytest.raises(GraphError, match="Credentials go in") as raised:
        publish(sample_tables, uri, "p", build="a")
    assert "secret" not in str(raised.value)


def test_the_linter_is_given_all_that_is_sent(uri, project, monkeypatch):
    sent = set()
    for sender in (neo4j.Session, neo4j.ManagedTransaction):

        def spy(self, cypher, *arguments, run=sender.run, **parameters):
            sent.add(cypher)
            return run(self, cypher, *arguments, **parameters)

        monkeypatch.setattr(sender, "run", spy)
    publish(lambda: with_terms([3, 2, 7]), uri, project, build="a")
    publish(sample_tables, uri, project, build="b")
    with closing(Neo4jGraph(uri, project, build="b")) as graph:
        term = answers.find_term(graph, "T99", "en")
        answers.describe_term(graph, term)
        answers.related(graph, term, top=3, weights={"cs": 1})
        answers.links(graph, by="ss", top=1)
    publish(lambda: with_terms([]), uri, project, build="c")
    assert len(sent) > 50
    assert {statement.strip() for statement in sent} <= {statement.strip() for statement in our_statements()}
