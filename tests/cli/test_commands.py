import csv
import io
import shlex
import subprocess
import sys

import pytest
import rdflib

from tests.support import EXAMPLES, abstracts, write_records

LINK = ["term", "related", "score", "ls", "ss", "cs", "cls"]


@pytest.mark.parametrize(
    ("command", "columns"),
    [
        ("terms", ["term", "acronym", "score", "frequency", "documents"]),
        ("terms --ranker C-value", ["term", "acronym", "score", "frequency", "documents"]),
        ("keywords", ["document", "term", "score"]),
        ("related anode", LINK),
        ("related anode --weights ls=1", LINK),
        ("compare anode cathode", LINK),
        ("links --by cls", LINK),
        ("acronyms", ["document", "short", "long"]),
        ("clusters", ["cluster", "label", "term"]),
        ("enrich", ["term", "status", "parent", "parent_label", "confidence"]),
        ("status", ["corpus", "path", "documents"]),
        ("query 'MATCH (t:Term) RETURN t.label AS term ORDER BY t.rank'", ["term"]),
        ("query --name variants --param term=SEI", []),
    ],
)
def test_listings_in_every_format(on_example, command, columns):
    arguments = [*shlex.split(command), "--top", "2"]
    rows = on_example.rows(*arguments)
    rows = rows["sources"] if command == "status" else rows
    assert set(columns) <= set(rows[0])
    for format, delimiter in (("tsv", "\t"), ("csv", ",")):
        parsed = list(csv.DictReader(io.StringIO(on_example(*arguments, "--format", format)), delimiter=delimiter))
        assert (len(parsed), list(parsed[0])) == (len(rows), list(rows[0]))
    assert str(rows[0]["label" if command == "clusters" else next(iter(rows[0]))]) in on_example(*arguments)


def test_terms_from_the_graph_and_from_the_tables_agree(on_example):
    everything = on_example.rows("terms", "--all")
    assert on_example.rows("terms", "--top", 40) == everything[:40]
    assert any(row["frequency"] == 1 and row["id"] is None for row in everything)


def test_compare_agrees_with_related(on_example):
    best = on_example.rows("related", "GRAPHITE-ANODES")[0]
    [compared] = on_example.rows("compare", "graphite anode", best["related"])
    assert [compared[column] for column in LINK] == [best[column] for column in LINK]


def test_show_gives_variants_and_sources(on_example):
    page = on_example("show", "sei")
    assert page.startswith("solid electrolyte interphase (SEI)")
    assert "examples/abstracts.jsonl, storage-" in " ".join(page.split())
    assert str(EXAMPLES.parent) not in page


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("related 'grafite anode'", "Did you mean 'graphite anode'"),
        ("related anode --by colour", "'colour' is not a measure"),
        ("related anode --weights ls=-1", "weights of 0 or more"),
        ("terms --ranker best", "tfidf"),
        ("terms --project nowhere", "holds no kgterms project"),
        ("ingest nothing.txt", "nothing.txt"),
        ("query 'MATCH (t:Term) DELETE t'", "DELETE"),
        ("query", "--name"),
        ("query --name related --param anode", "NAME=VALUE"),
        ("settings max_terms=many", "a whole number"),
        ("settings ranker=best", "tfidf"),
        ("settings language=fr", "--model"),
        ("settings model=no_such_pipeline", "no_such_pipeline"),
        ("clusters --count 3 --height 1", "one of the two"),
        ("remove", "Nothing to remove"),
        ("remove --ontology other", "The project has: ontology"),
        ("remove no-such-document", "no-such-document"),
        ("publish", "--neo4j"),
        ("export skos --output missing/folder/a.ttl --base nonsense", "absolute IRI"),
        ("evaluate --gold gold.txt", "gold.txt"),
        ("evaluate --gold gold.txt --cuts 0", "--cuts"),
    ],
)
def test_a_mistake_gets_one_line(on_example, command, message):
    assert message in on_example.error(*shlex.split(command))


def test_tuned_weights_reach_the_links_and_survive_an_ingest(on_example):
    learnt = {
        row["measure"]: row["learnt"] for row in on_example.rows("tune") if row["mix"] == "cls" and row["adopted"]
    }
    on_example("ingest", EXAMPLES / "handbook" / "01-flour.md")
    assert on_example.rows("settings")["cls_weights"] == pytest.approx(learnt)
    for link in on_example.rows("related", "anode"):
        assert link["cls"] == pytest.approx(sum(weight * link[name] for name, weight in learnt.items()), abs=2e-4)


def test_new_weights_give_what_a_fresh_build_does(run, tmp_path):
    path = write_records(tmp_path / "a.jsonl", abstracts()[:15])
    run("ingest", path, "--project", "fresh", "--weights", "ls=3,cs=1")
    run("ingest", path)
    run("settings", "cls_weights=ls=3,cs=1")
    assert run.rows("links", "--all") == run.rows("links", "--all", "--project", "fresh")


def test_decisions_shape_the_graph_and_the_exports_and_outlive_ingest(on_example, tmp_path):
    anode, battery = (on_example.rows("show", term)["id"] for term in ("anode", "sodium-ion battery"))
    cell = on_example.rows("show", "coin cell")["id"]
    parent = "https://example.org/energy-storage/electrode"
    on_example("review", "export", "sheet.csv", "--all")
    with (tmp_path / "sheet.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["id"]: row for row in csv.DictReader(file)}
    rows[anode]["new label"] = "negative electrode of a cell"
    rows[battery] |= {"decision": "accept", "parent": parent}
    rows[cell]["decision"] = "reject"
    with (tmp_path / "sheet.csv").open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, list(rows[anode]))
        writer.writeheader()
        writer.writerows(rows.values())
    assert "3 terms" in on_example("review", "import", "sheet.csv")

    on_example("ingest", EXAMPLES / "handbook" / "01-flour.md")
    on_example("tune")
    assert "coin cell" not in {row["term"] for row in on_example.rows("terms", "--all")}
    [first, *_] = (row for row in on_example.rows("enrich") if row["term"] == "sodium-ion battery")
    assert (first["parent"], first["confidence"]) == (parent, 1)
    on_example("export", "skos", "--output", "a.ttl", "--base", "https://example.org/t/")
    skos = rdflib.Graph().parse(tmp_path / "a.ttl")
    assert str(skos.value(rdflib.URIRef(f"https://example.org/t/{anode}"), rdflib.SKOS.prefLabel)).startswith(
        "negative"
    )


def test_evaluate_and_another_background(on_example, tmp_path):
    (tmp_path / "gold.txt").write_text("\n".join(row["term"] for row in on_example.rows("terms", "--top", 20)))
    rows = on_example.rows("evaluate", "--gold", "gold.txt", "--cuts", "1", "--ranker", "default", "--plot", "p.png")
    assert [row["p@1"] for row in rows] == [1]
    assert (tmp_path / "p.png").read_bytes().startswith(b"\x89PNG")
    weirdest = [
        on_example.rows("terms", "--ranker", "weirdness", "--background", background)
        for background in ("wordfreq", EXAMPLES / "handbook")
    ]
    assert weirdest[0] != weirdest[1]


def test_skipped_files_are_named_and_counted(run, tmp_path):
    write_records(tmp_path / "in/good.jsonl", abstracts()[:3])
    (tmp_path / "in/bad.pdf").write_bytes(b"%PDF-1.4 nothing more")
    assert "bad.pdf" in run.error("ingest", "in", "--strict")
    assert "3 documents added, 1 file skipped" in run("ingest", "in")
    assert "bad.pdf" in run.messages
    assert "bad.pdf" in run("status")


@pytest.mark.parametrize("text", ["Yes.", "Anode.", "The anode ages. =SUM(A1) \x1b[31m <b>cathode</b>"])
def test_every_command_copes_with_next_to_no_text(run, tmp_path, text):
    (tmp_path / "a.txt").write_text(text)
    commands = ["ingest a.txt", "terms", "terms --all", "terms --corpus default", "links", "keywords", "acronyms"]
    commands += ["clusters", "clusters --count 5", "status", "report -o a.html", "review export a.xlsx"]
    commands += ["export skos -o a.ttl --links", "export graphml -o a.graphml", "export neo4j-import -o csv"]
    commands += [f"ontology import {shlex.quote(str(EXAMPLES / 'ontology.ttl'))}", "enrich"]
    assert "\x1b" not in "".join(run(*shlex.split(command)) for command in commands)
    assert "tuning needs" in run.error("tune")


def test_an_ontology_alone_places_terms(run, tmp_path):
    run("ontology", "import", EXAMPLES / "ontology.ttl")
    (tmp_path / "new.txt").write_text("bismuth anode\nGraphite anodes\n")
    rows = run.rows("enrich", "--terms", "new.txt")
    assert {(row["term"], row["status"]) for row in rows} == {("bismuth anode", "new"), ("Graphite anodes", "known")}
    assert rows[0]["parent_label"] == "anode"


@pytest.mark.parametrize(
    "command", ["ingest --help", "terms", "related anode", "show anode", "status", "query 'RETURN 1'"]
)
def test_read_commands_import_nothing_heavy(example_folder, command):
    arguments = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "kgterms",
        *shlex.split(command),
        "--project",
        example_folder,
    ]
    timings = subprocess.run(arguments, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in timings.splitlines()}
    assert "typer" in imported
    assert not imported & {"spacy", "scipy", "sklearn", "polars", "pyarrow", "numpy", "neo4j", "rdflib", "rich"}
