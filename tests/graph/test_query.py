"""Users' own Cypher: it reads alike on both backends, and can do nothing else."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgterms.errors import GraphError
from kgterms.graph.guard import reading_query
from tests.graph.sample import BIG_HASH, QUOTES
from tests.support import files_in

OURS = "(t:Term {project: $project, id: 'T99'})"


def test_a_query_need_not_name_the_project(embedded):
    query = "MATCH (t:Term)-[s:SIMILAR_TO]->(u:Term) RETURN t.label, u.label, s.cls ORDER BY s.cls DESC LIMIT 1"
    assert embedded.query(query) == [
        {"t.label": "glucocorticoid receptor", "u.label": "estrogen receptor", "s.cls": 0.733}
    ]


@pytest.mark.parametrize(
    ("cypher", "value"),
    [
        ("MATCH (t:Term {project: $project}) RETURN sum(t.frequency) AS x", 99),
        ("MATCH (d:Document {project: $project, id: 'd1'}) RETURN d.hash AS x", BIG_HASH),
        (f"MATCH {OURS}-[o:OCCURS_IN]->(:Document {{id: 'twin'}}) RETURN o AS x", {"count": 1, "score": 0.5}),
        (
            "MATCH (:Term {project: $project, label: 'receptor'})-[m:MATCHES]->() RETURN [m] AS x",
            [{"status": "synonym", "new_labels": ["a;b", QUOTES]}],
        ),
        ("RETURN date('2002-08-24') AS x", "2002-08-24"),
        # Ladybug 0.19 to 0.22 get this one wrong.
        (
            "MATCH (t:Term {project: $project}) WITH t.score AS s ORDER BY s DESC LIMIT 3 RETURN collect(s) AS x",
            [20.5, 19.5, 18.5],
        ),
        ("RETURN 'COPY x TO \"y\"; LOAD FROM // \\' DELETE' AS x;", 'COPY x TO "y"; LOAD FROM // \' DELETE'),
        ("/* CREATE **/ RETURN 1.5e1 AS x // ; DROP TABLE Term", 15.0),
        ("WITH {load: 1, copy: 2, merge: 3} AS export RETURN export.load + export.merge AS x", 4),
        ("WITH 1 AS `delete`, 2 AS load RETURN `delete` + load AS x", 3),
    ],
)
def test_values_are_plain_and_alike(graph, cypher, value):
    assert json.dumps(graph.query(cypher), sort_keys=True) == json.dumps([{"x": value}], sort_keys=True)


@pytest.mark.parametrize(
    "cypher",
    [
        *(
            f"MATCH (n:{label} {{project: $project}}) RETURN n"
            for label in ("Variant", "Document", "Cluster", "Concept")
        ),
        f"MATCH path = {OURS}-[:HAS_CONTEXT]->(:ContextPattern) RETURN path",
        "MATCH (a {project: $project})-[r]->(b) RETURN a, r, b",
    ],
)
def test_nodes_edges_and_paths_are_alike(embedded, published, cypher):
    ours, theirs = ([json.dumps(row, sort_keys=True) for row in graph.query(cypher)] for graph in (embedded, published))
    assert sorted(ours) == sorted(theirs) != []


@pytest.mark.parametrize(
    "cypher",
    [
        "",
        "// nothing",
        "CREATE (:Term {id: 'new'})",
        "match (t:Term) set t.label = 'x'",
        "MATCH (t:Term) REMOVE t.label",
        "MATCH (t:Term) DETACH/**/DELETE t",
        "MATCH (t:Term) WHERE 1=1DELETE t",
        "MATCH (t:Term) WHERE 1=1e0SET t.label = 'x'",
        "WITH 1 AS x MERGE (:Term {id: 'new'})",
        "WITH 1 AS x INSERT (:Term {id: 'new'})",
        "CALL { CREATE (:Term) } RETURN 1",
        "DROP TABLE SIMILAR_TO",
        "CHECKPOINT",
        "COPY (MATCH (t:Term) RETURN t.label) TO 'FOLDER/out.csv'",
        "PROFILE COPY (RETURN 1) TO 'FOLDER/out.csv'",
        "RETURN 1; COPY (RETURN 1) TO 'FOLDER/out.csv'",
        "RETURN '\\\\'; COPY (RETURN 1) TO 'FOLDER/out.csv' // '",
        "RETURN 1 // '\r; COPY (RETURN 1) TO 'FOLDER/out.csv' // '",
        "RETURN 1 AS `'`; COPY (RETURN 1) TO \"FOLDER/out.csv\" // '",
        "EXPORT DATABASE 'FOLDER/out'",
        "ATTACH 'FOLDER/other.lbug' AS other (dbtype lbug)",
        "INSTALL json FROM 'FOLDER'",
        "LOAD EXTENSION 'FOLDER/private.csv'",
        "LOAD FROM 'FOLDER/private.csv' RETURN *",
        "UNWIND [1] AS x LoAd /* */ FROM 'FOLDER/private.csv' RETURN *",
        "UNWIND [1] AS x LOAD WITH HEADERS (a STRING) FROM 'FOLDER/private.csv' RETURN *",
        "WITH 1 AS x LOAD CSV FROM 'file://FOLDER/private.csv' AS row RETURN row",
        "WITH '\\u0027 AS x LOAD CSV FROM \"file://FOLDER/private.csv\" AS row RETURN row // ' AS y RETURN y",
        "WITH 1 AS x \\u004cOAD CSV FROM 'file://FOLDER/private.csv' AS row RETURN row",
        "CALL read_csv_serial('FOLDER/private.csv') RETURN *",
        "WITH 1 AS x CALL `read_csv_serial`('FOLDER/private.csv') RETURN *",
        "CALL threads=4",
        'RETURN $project, "to_json($project)"',
        "CALL db.createLabel('New')",
        "RETURN apoc.cypher.runFirstColumnSingle('CREATE (n)', {})",
        "RETURN `apoc.cypher`.runFirstColumnSingle('CREATE (n)', {})",
        "RETURN 'unclosed",
        "RETURN 1 /* unclosed",
    ],
)
def test_anything_but_reading_the_graph_is_refused(graph, graph_file, tmp_path, cypher):
    (tmp_path / "private.csv").write_text("secret\n")
    before = files_in(tmp_path), sorted(graph_file.parent.iterdir())
    with pytest.raises(GraphError, match=r"^The query (was refused|cannot be read|holds)[^\n]*$"):
        graph.query(cypher.replace("FOLDER", tmp_path.as_posix()))
    assert (files_in(tmp_path), sorted(graph_file.parent.iterdir())) == before


def test_a_comment_ends_where_the_guard_says(embedded, tmp_path):
    """To Ladybug, `**/` does not close a comment, so the LOAD here would be outside the string."""
    (tmp_path / "private.csv").write_text("secret\n")
    hidden = f' */ LOAD FROM "{tmp_path.as_posix()}/private.csv" RETURN * //'
    assert embedded.query(f"/* **/ RETURN '{hidden}' AS x") == [{"x": hidden}]


PIECES = ["'", '"', "\\", "`", "//", "/*", "*/", ";", " ", "$x", "LOAD FROM", "DELETE", "κ"]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_is_harmless_in_a_string_or_a_parameter(embedded, published, text):
    literal = text.replace("\\", "\\\\").replace("'", "\\'")
    for graph in (embedded, published):
        assert graph.query(f"RETURN '{literal}' AS a, $b AS b", {"b": text}) == [{"a": text, "b": text}]


@pytest.mark.parametrize(
    "cypher",
    [
        "CALL show_tables() RETURN *",
        "CALL db.labels()",
        "MATCH (t:Term) CALL (t) { RETURN t.set AS x } RETURN x",
        "RETURN duration.between(date('2002-01-01'), date('2008-01-01'))",
        "EXPLAIN MATCH (n:Merge) WHERE n.delete IN [0x1F, 1_000] RETURN n.create AS set",
    ],
)
def test_what_only_reads_on_one_backend_is_let_through(cypher):
    assert reading_query(cypher).cypher == cypher


@pytest.mark.parametrize(
    ("cypher", "message"), [("MATCH (t:Term RETURN t", "^[^\n]+$"), ("RETURN $top", r"needs a value for \$top")]
)
def test_a_faulty_query_gets_one_line(graph, cypher, message):
    with pytest.raises(GraphError, match=message):
        graph.query(cypher)


@pytest.mark.parametrize("value", [10**30, object(), "\udcff"], ids=["huge", "object", "undecodable"])
def test_a_parameter_that_cannot_be_sent_gets_one_line(graph, value):
    with pytest.raises(GraphError, match=r"^The query failed[^\n]+$"):
        graph.query("RETURN $x AS x", {"x": value})
    assert graph.query("RETURN $x AS x", {"x": 1}) == [{"x": 1}]
