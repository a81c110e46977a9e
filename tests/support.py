"""What the end-to-end tests share."""

import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"


def abstracts():
    return [json.loads(line) for line in (EXAMPLES / "abstracts.jsonl").read_text("utf-8").splitlines()]


def write_records(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(record) + "\n" for record in records), "utf-8")
    return path


def kgterms(*arguments, env=None, **options):
    """Run the command line in a process of its own."""
    command = [sys.executable, "-m", "kgterms", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=os.environ | (env or {}), **options)


def results(project):
    """What must not depend on a project's history, or on how it was computed."""
    if not project.status()["documents"]:
        return None
    return {
        "terms": [row | {"id": None} for row in project.terms(top=None)],
        "links": project.links(top=None),
        "clusters": project.clusters(),
        "keywords": project.keywords(top=None),
        "acronyms": project.acronyms(),
        "sentences": project.query(
            "MATCH (t:Term)-[o:OCCURS_IN]->(d:Document) WHERE o.sentence IS NOT NULL "
            "RETURN t.label AS term, d.id AS document, o.sentence AS sentence ORDER BY term, document, sentence"
        ),
    }


def files_in(folder):
    """The content of every file but the lock."""
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != ".kgterms-lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
