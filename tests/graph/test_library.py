"""The named queries, which give the same rows on both backends."""

import pytest

from kgterms.errors import GraphError
from kgterms.graph.frames import edge_frames, node_frames
from kgterms.graph.guard import reading_query
from kgterms.graph.library import named_queries, run_named
from kgterms.measures import DEFAULT_CLS_WEIGHTS, LINK_COLUMNS
from kgterms.terms.names import RANKERS
from tests.graph.sample import DISEASE, FRAGMENT, LABELS, QUOTES, sample_tables
from tests.graph.sent import DOCS, documented_statements

GR, ER, NUCLEAR = "glucocorticoid receptor", "estrogen receptor", "nuclear receptor"

# A query, its parameters, some of its columns, and the rows of those.
CASES = [
    ("lookup", {"term": "AIDS"}, "term id", [("AIDS", "T95"), ("aids", "T96")]),
    ("lookup", {"term": "glucocorticoid RECEPTOR"}, "term acronym", [(GR, "GR")]),
    ("variants", {"term": "AIDS"}, "form count", [("AIDS", 5)]),
    ("variants", {"term": "Aids"}, "form count", [("aids", 5)]),
    ("related", {"term": "gr", "top": "2"}, "related value", [(ER, 0.9), (NUCLEAR, 0.7)]),
    ("related", {"term": "gr", "by": "cs"}, "related value", [("NF-κB", 0.8), (ER, 0.5)]),
    *(
        ("related", {"term": QUOTES, "by": by}, "related value", [(FRAGMENT, (place + 1) / 20)])
        for place, by in enumerate(LINK_COLUMNS)
    ),
    ("reweight", {"term": "gr"}, "related cls", [(ER, 0.733), ("NF-κB", 0.24), (NUCLEAR, 0.183)]),
    ("reweight", {"term": "gr", "cs": "2", "ls": 0, "ss": "0"}, "related cls", [("NF-κB", 0.8), (ER, 0.5)]),
    ("reweight", {"term": "gr", "cs": 0, "ls": 0, "ss": 0}, "related", []),
    ("shared-contexts", {"term": "gr", "other": ER}, "pattern term_count other_count", [("_ V:bind NP", 2, 4)]),
    ("shared-contexts", {"term": "gr", "other": "nf-κb"}, "pattern", [("V:bind PREP _",), ("_ V:bind NP",), (QUOTES,)]),
    ("common-neighbours", {"term": "gr", "other": ER}, "neighbour term_score other_score", [(NUCLEAR, 0.7, 0.6)]),
    ("common-neighbours", {"term": QUOTES, "other": "gr"}, "neighbour", [(FRAGMENT,)]),
    ("co-occurring", {"term": "gr"}, "other sentences npmi", [("NF-κB", 4, 0.6), (ER, 2, 0.3)]),
    ("cluster-members", {"term": ER}, "cluster term", [(1, NUCLEAR), (1, GR), (1, ER)]),
    ("broader", {"term": "gr"}, "broader steps", [(NUCLEAR, 1), ("receptor", 2)]),
    ("broader", {"term": "gr", "steps": "1"}, "broader", [(NUCLEAR,)]),
    ("narrower", {"term": "receptor"}, "narrower steps", [(NUCLEAR, 1), (ER, 1), (GR, 2)]),
    ("documents", {"term": "gr"}, "document source count", [("d1", "PMID:1", 3), ("twin", "a.txt", 1)]),
    ("keywords", {"document": FRAGMENT}, "term score", [(QUOTES, 0.3), (FRAGMENT, 0.2)]),
    (
        "expand",
        {"term": "gr", "min_score": "0.7"},
        "phrase weight",
        [(GR, 1.0), ("gr", 1.0), (f"{GR}s", 1.0), (ER, 0.9), (NUCLEAR, 0.7)],
    ),
    ("expand", {"term": "hermit"}, "phrase relation", [("hermit", "variant")]),
    ("missing", {"top": 4}, "term parent_label", [(NUCLEAR, "Protein"), (GR, "Protein"), (ER, None), ("aids", None)]),
    ("proposals", {"concept": "protein"}, "term confidence decided", [(GR, 1.0, True), (NUCLEAR, 0.8, False)]),
    ("proposals", {"concept": DISEASE}, "term parent_label choice", [(NUCLEAR, FRAGMENT, 2)]),
]


@pytest.mark.parametrize(("name", "parameters", "columns", "expected"), CASES)
def test_a_named_query_gives_the_right_rows(graph, name, parameters, columns, expected):
    rows = run_named(graph, name, parameters)
    assert [tuple(row[column] for column in columns.split()) for row in rows] == expected


@pytest.mark.parametrize("query", named_queries().values(), ids=list(named_queries()))
def test_both_backends_give_the_same_rows(embedded, published, query):
    for text in [*LABELS, "' OR true //"]:
        parameters = {parameter.name: text for parameter in query.parameters if parameter.type == "text"}
        assert repr(run_named(embedded, query.name, parameters)) == repr(run_named(published, query.name, parameters))


@pytest.mark.parametrize("query", named_queries().values(), ids=list(named_queries()))
def test_a_query_is_declared_tested_and_documented(query):
    assert reading_query(query.cypher).parameters == {"project", *(parameter.name for parameter in query.parameters)}
    assert query.name in {name for name, *_ in CASES}
    assert f"| `{query.name}` | {', '.join(f'`{each}`' for each in query.parameters)} |" in (
        DOCS / "graph.md"
    ).read_text("utf-8")


def test_the_default_weights_are_those_of_cls():
    assert named_queries()["reweight"].arguments({"term": "x"}).items() >= DEFAULT_CLS_WEIGHTS.items()


def test_the_documented_queries_run(embedded, published):
    assert documented_statements("graph.md")
    for statement in documented_statements("graph.md"):
        assert embedded.query(statement) == published.query(statement) != []


@pytest.mark.parametrize(
    ("name", "parameters", "message"),
    [
        ("schema", {}, "No query is named 'schema'. Choose from broader, "),
        ("related", {}, "needs a term. Give it with --param term=VALUE"),
        ("related", {"term": "gr", "k": "3"}, "no parameter 'k'. It takes term, by, top"),
        ("related", {"term": "gr", "top": "-1"}, "top cannot be '-1'. Give a whole number"),
        ("related", {"term": "gr", "by": "luck"}, "by cannot be 'luck'. Give one of score, ls"),
        ("reweight", {"term": "gr", "cs": "nan"}, "cs cannot be 'nan'. Give a number"),
        ("reweight", {"term": "gr", "cs": "much"}, "cs cannot be 'much'. Give a number"),
    ],
)
def test_a_wrong_request_says_what_would_be_right(embedded, name, parameters, message):
    with pytest.raises(GraphError, match=message):
        run_named(embedded, name, parameters)


def test_the_docs_name_every_property():
    rows = [line for line in (DOCS / "graph.md").read_text("utf-8").splitlines() if line.startswith("| `")]
    nodes = {label: frame.columns for label, frame in node_frames(sample_tables(), "p").items()}
    edges = {edge.type: frame.collect_schema().names()[2:] for edge, frame in edge_frames(sample_tables()).items()}
    for name, properties in (nodes | edges).items():
        row = "".join(row for row in rows if row.startswith(f"| `{name}` |"))
        assert {each for each in properties if f"`{each}`" not in row} <= {"project", *RANKERS}, name
