import csv
import shlex

import pytest

from kgterms.errors import InputError
from kgterms.exports.neo4j_import import write_neo4j_import
from kgterms.graph.neo4j import publish
from tests.graph.sample import sample_tables, with_terms
from tests.support import files_in

READERS = {
    "ID": str,
    "START_ID": str,
    "END_ID": str,
    "string": str,
    "long": int,
    "double": float,
    "boolean": {"true": True, "false": False}.__getitem__,
    "string[]": lambda text: text.split("\x1f"),
}


def imported(command, folder, option):
    """The labels or type and the properties of each row, read by the rules of `neo4j-admin database import`."""
    for _, kind, name in (word.split("=") for word in shlex.split(command) if word.startswith(option)):
        with (folder / name).open(encoding="utf-8", newline="") as file:
            header, *rows = csv.reader(file)
        columns = [cell.split(":") for cell in header]
        for row in rows:
            cells = zip(columns, row, strict=True)
            yield kind, {name or type: READERS[type](cell) for (name, type), cell in cells if cell}


def test_the_files_hold_what_publish_would(uri, project, as_user, tmp_path):
    folder = tmp_path / "it's here"
    command = write_neo4j_import(sample_tables(), folder, project, "a")
    assert shlex.split(command)[:7] == ["cd", str(folder), "&&", "neo4j-admin", "database", "import", "full"]
    for labels, node in imported(command, folder, "--nodes"):
        as_user(f"CREATE (n:{labels}) SET n = $node", node=node)
    for type, edge in imported(command, folder, "--relationships"):
        ends = {"source": edge.pop("START_ID"), "target": edge.pop("END_ID"), "name": project}
        as_user(
            "MATCH (a:Kgterms {project: $name, kgterms_key: $source}) "
            "MATCH (b:Kgterms {project: $name, kgterms_key: $target}) "
            f"CREATE (a)-[r:{type}]->(b) SET r = $edge",
            edge=edge,
            **ends,
        )
    assert publish(sample_tables, uri, project, build="a").changes == 0

    publish(sample_tables, uri, f"{project}-published", build="a")
    everything = "MATCH (a:Kgterms {project: $name})-[r]->(b) RETURN a, type(r) AS type, properties(r) AS r, b"

    def content(name):
        ignored = ("project", "kgterms_digest")  # a node's digest covers its project
        rows = as_user(everything, name=name)
        return sorted(
            repr(
                [
                    row["type"],
                    *(sorted(p for p in row[part].items() if p[0] not in ignored and p[1] != "") for part in "arb"),
                ]
            )
            for row in rows
        )

    assert content(project) == content(f"{project}-published") != []


def test_our_own_files_are_replaced(tmp_path):
    write_neo4j_import(with_terms([]), tmp_path / "used", "p", "a")
    (tmp_path / "used" / "notes.txt").write_text("mine")
    for folder in ("used", "new"):
        write_neo4j_import(sample_tables(), tmp_path / folder, "p", "b")
    assert files_in(tmp_path / "used") == files_in(tmp_path / "new") | {"notes.txt": b"mine"}


@pytest.mark.parametrize("exported_before", [False, True])
def test_a_users_file_is_never_overwritten(tmp_path, exported_before):
    if exported_before:
        write_neo4j_import(with_terms([]), tmp_path, "p", "a")
    (tmp_path / "Document.csv").write_text("mine")
    before = files_in(tmp_path)
    with pytest.raises(InputError, match=r"Document\.csv: is not as kgterms wrote it"):
        write_neo4j_import(sample_tables(), tmp_path, "p", "b")
    assert files_in(tmp_path) == before
