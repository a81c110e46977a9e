"""Time publishing GENIA to a Bolt server, and top-10 `related` on both backends through the Python API.

    python -m benchmarks.graph DATA

The server is the test suite's, or the Neo4j that KGTERMS_TEST_NEO4J names.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from kgterms import Project
from tests.bolt import bolt_server

SAMPLED_TERMS = 500


def seconds(action: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def report_related(backend: str, project: Project, terms: list[str]) -> None:
    times = [1000 * seconds(project.related, term) for term in terms]
    print(f"related, {backend}: median {statistics.median(times):.1f} ms", end=", ")
    print(f"95th percentile {statistics.quantiles(times, n=20)[-1]:.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds terms/genia/corpus.jsonl")
    corpus = parser.parse_args().data / "terms" / "genia" / "corpus.jsonl"
    with TemporaryDirectory() as folder, Project(Path(folder) / "genia") as project:
        project.ingest(corpus)
        labels = [row["term"] for row in project.terms(top=project.status()["terms"])]
        terms = random.Random(0).sample(labels, SAMPLED_TERMS)
        report_related("embedded", project, terms)
        with bolt_server() as uri:
            print(f"publish: {seconds(project.publish, uri):.1f} s")
            print(f"publish again: {seconds(project.publish, uri):.2f} s")
            report_related("Bolt", project, terms)


if __name__ == "__main__":
    main()
