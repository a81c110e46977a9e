"""`format-1` is a project as the first release stored it. It must never be regenerated."""

import shutil
from pathlib import Path

from kgterms import Project


def test_format_1_opens_whole(tmp_path):
    with Project(shutil.copytree(Path(__file__).parent / "format-1", tmp_path / "project")) as project:
        status, anode = project.status(), project.show("anode")
        assert [(corpus["corpus"], corpus["records"]) for corpus in status["corpora"]] == [("full", 2), ("short", 1)]
        assert (status["documents"], status["concepts"], status["vocabulary"], len(status["skipped"])) == (2, 2, 3, 1)
        assert project.settings().cls_weights == {"cs": 0.25, "ls": 0.75, "ss": 0}
        assert (anode["id"], anode["label"], anode["status"]) == ("T1", "negative electrode", "accepted")
        assert [concept["iri"] for concept in project.show("electrode")["concepts"]] == ["https://example.org/e"]
        assert project.remove(corpus="full") == 1
        assert project.show("anode")["sentences"][0]["sentence"] == "The anode is an electrode."
