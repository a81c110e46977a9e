"""A project that points at a Bolt server, as the command line sees it."""

from tests.bolt import bolt_server
from tests.support import abstracts, files_in, write_records

COUNT = "MATCH (d:Document {project: $project}) RETURN count(d) AS documents"


def test_neo4j_is_kept_current_and_never_answers_when_it_is_not(run, tmp_path, monkeypatch):
    first, second, third = (write_records(tmp_path / f"{n}.jsonl", abstracts()[n : n + 3]) for n in (0, 3, 6))
    run("ingest", first, "--max-terms", 40)
    term = run.rows("terms")[0]["term"]
    embedded = run.rows("related", term)
    with bolt_server() as uri:
        run("publish", "--neo4j", uri)
        assert run.rows("related", term) == embedded
        run("ingest", second)
        assert run.rows("query", COUNT) == [{"documents": 6}]

        with monkeypatch.context() as patch:
            patch.setenv("NEO4J_PASSWORD", "not-the-password")
            message = run.error("ingest", third)
        assert "is kept" in message
        assert "not-the-password" not in message
        assert not any(b"not-the-password" in content for content in files_in(tmp_path).values())
        assert run.rows("status")["documents"] == 9
        assert "publish" in run.error("related", term)

        run("publish")
        assert run.rows("query", COUNT) == [{"documents": 9}]
    run("publish", "--embedded")
    assert run.rows("query", COUNT) == [{"documents": 9}]
