"""Ingest files through the Python API, and print the time of each stage and the peak memory at its end."""

import argparse
import resource
import tempfile
import time
from pathlib import Path

from benchmarks.measuring import peak_megabytes
from kgterms import Project


class Stopwatch:
    def __init__(self) -> None:
        self.stage, self.start = "Starting", time.perf_counter()

    def __call__(self, stage: str, done: int = 0, total: int | None = None) -> None:
        if stage != self.stage:
            peak = peak_megabytes(resource.getrusage(resource.RUSAGE_SELF))
            print(f"  {self.stage:<24}{time.perf_counter() - self.start:7.2f} s{peak:8,.0f} MB", flush=True)
            self.stage, self.start = stage, time.perf_counter()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--ontology", type=Path)
    parser.add_argument("--project", type=Path, help="default: a temporary folder")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        stopwatch = Stopwatch()
        Project(arguments.project or folder, progress=stopwatch).ingest(*arguments.paths, ontology=arguments.ontology)
        stopwatch("Done")


if __name__ == "__main__":
    main()
