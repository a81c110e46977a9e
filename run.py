"""Run the example or the tests from a fresh clone. Both first set up .venv with the pinned dependencies."""

import argparse
import hashlib
import os
import shlex
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

EXAMPLE = (
    ["ingest", "examples/abstracts.jsonl", "--ontology", "examples/ontology.ttl"],
    ["terms", "--top", "10"],
    ["related", "solid electrolyte", "--top", "5"],
    ["enrich", "--top", "5"],
    ["report", "--output", "terms.html"],
)


def python(*arguments: str) -> None:
    if code := subprocess.run([PYTHON, *arguments], cwd=ROOT, check=False).returncode:
        sys.exit(code)


def install(target: str) -> None:
    """Install `target` unless it is there already, with the same pins."""
    pins = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    marker = ENVIRONMENT / f"installed-{hashlib.sha256(target.encode() + pins).hexdigest()[:12]}"
    if not marker.exists():
        print(f"Installing kgterms in {ENVIRONMENT}. This takes a minute or two, once.", flush=True)
        venv.create(ENVIRONMENT, with_pip=True)
        python("-m", "pip", "install", "--quiet", "--constraint", "constraints.txt", "--editable", target)
        marker.touch()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["example", "tests"])
    parser.add_argument("options", nargs=argparse.REMAINDER, help="passed on to pytest")
    arguments = parser.parse_args()
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before pip can say so
        sys.exit("kgterms needs Python 3.11 or later.")
    if arguments.task == "tests":
        install(".[dev]")
        python("-m", "pytest", "--numprocesses", "auto", *arguments.options)
        return
    install(".")
    for command in EXAMPLE:
        print(f"\n$ kgterms {shlex.join(command)}", flush=True)
        python("-m", "kgterms", *command, "--project", "kgterms-project")


if __name__ == "__main__":
    main()
