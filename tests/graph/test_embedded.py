import errno
import os
import shutil
import subprocess
import sys
from dataclasses import replace

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgterms.errors import GraphError, UnknownTermError
from kgterms.graph import answers, statements
from kgterms.graph.embedded import EmbeddedGraph
from kgterms.graph.library import named_queries, run_named
from kgterms.graph.loading import write_embedded
from kgterms.tables import DOCUMENTS, OCCURRENCES, VARIANTS, Tables
from tests.graph.conftest import RUN
from tests.graph.sample import frame, sample_tables
from tests.support import files_in


def test_a_graph_with_no_terms_answers(tmp_path):
    write_embedded(Tables(terms=sample_tables().terms.clear()), tmp_path / "graph", "empty")
    with EmbeddedGraph(tmp_path / "graph", "empty") as graph:
        assert answers.top_terms(graph, None) == answers.links(graph, by="cls", top=5) == []
        for name, query in named_queries().items():
            assert run_named(graph, name, {each.name: "x" for each in query.parameters if each.default is None}) == []
        with pytest.raises(UnknownTermError):
            answers.find_term(graph, "x", "en")


@settings(max_examples=3)
@given(st.sets(st.tuples(st.integers(0, 10), st.text("aAbé κ", min_size=1, max_size=16)), min_size=150))
def test_the_index_of_spellings_finds_what_a_scan_would(tmp_path_factory, spellings):
    variants = frame(VARIANTS, *((term, form, form, "case", 1) for term, form in sorted(spellings)))
    path = tmp_path_factory.mktemp("index") / "graph"
    write_embedded(replace(sample_tables(), variants=variants), path, "index")
    with EmbeddedGraph(path, "index") as graph:
        for (lower,), rows in variants.group_by(pl.col("form").str.to_lowercase().alias("lower")):
            found = graph.query(statements.TERM_BY_SPELLING, {"lower": lower})
            assert sorted((row["rank"] - 1, row["form"]) for row in found) == sorted(rows["term", "form"].rows())


def test_large_edge_tables_read_back_whole_from_either_end(tmp_path):
    """The loader takes a little-used path through Ladybug, so check it on tables of many pages."""
    row = pl.int_range(40_000)
    occurrences = pl.select(
        term=row % 11,
        document=row // 11,
        count=row,
        score=pl.when(row % 97 > 0).then(row / 10_000).otherwise(row.sqrt()),
        sentence=pl.when(row % 5 == 0).then(pl.format("sentence {}", row)),
        page=pl.when(row % 7 == 0).then(row),
    ).cast(OCCURRENCES)
    documents = pl.concat([DOCUMENTS.to_frame(), occurrences.select("document").unique()], how="diagonal")
    write_embedded(replace(sample_tables(), documents=documents, occurrences=occurrences), tmp_path / "graph", "large")
    columns = "t.rank - 1 AS term, d.hash, o.count, o.score, o.sentence, o.page"
    with EmbeddedGraph(tmp_path / "graph", "large") as graph:
        for start in ("MATCH (t:Term) WITH t", "MATCH (d:Document) WITH d"):
            rows = graph.query(
                f"{start} SKIP 0 MATCH (t:Term)-[o:OCCURS_IN]->(d:Document) RETURN {columns} ORDER BY o.count"
            )
            assert [tuple(found.values()) for found in rows] == occurrences.rows()


def test_the_room_asked_for_is_enough_and_its_lack_is_an_error(graph_file, tmp_path, monkeypatch):
    too_little = shutil.disk_usage(tmp_path)._replace(free=graph_file.stat().st_size)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: too_little)
    with pytest.raises(OSError, match=os.strerror(errno.ENOSPC)):
        write_embedded(sample_tables(), tmp_path / "graph", "full")
    assert list(tmp_path.iterdir()) == []


def test_reading_imports_no_tables_and_leaves_the_file_alone(graph_file):
    script = f"""
import sys
from pathlib import Path
from kgterms.graph import answers, embedded, library
graph = embedded.EmbeddedGraph(Path(sys.argv[1]), {RUN!r})
assert answers.related(graph, answers.find_term(graph, "gr", "en"), top=5)
assert library.run_named(graph, "related", {{"term": "gr"}})
print(*{{"polars", "numpy", "pyarrow", "neo4j", "rapidfuzz"}} & sys.modules.keys())
"""
    before = files_in(graph_file.parent)
    assert subprocess.check_output([sys.executable, "-c", script, graph_file], text=True).split() == []
    assert files_in(graph_file.parent) == before
    assert list(before) == [graph_file.name]


@pytest.mark.parametrize("content", [None, b"not a graph" * 1000])
def test_a_missing_or_damaged_file_gets_one_line(tmp_path, content):
    if content:
        (tmp_path / "graph").write_bytes(content)
    with pytest.raises(GraphError, match=r"^[^\n]*graph: [^\n]*rebuil[^\n]*$"):
        EmbeddedGraph(tmp_path / "graph", "damaged")
