"""Time whole commands, start-up included, on a small corpus, a large one and a large ontology."""

import argparse
import gzip
import json
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks.measuring import Cost, kgterms, measure, median

RUNS = 5
JATE = """
import json, pathlib, sys, tempfile, jate
with tempfile.TemporaryDirectory() as folder:
    for number, line in enumerate(open(sys.argv[1], encoding="utf-8")):
        pathlib.Path(folder, f"{number}.txt").write_text(json.loads(line)["text"], encoding="utf-8")
    jate.extract_corpus(folder, min_frequency=1)
"""

Figures = Iterator[tuple[str, Cost]]


def lines_of(parts: list[Path]) -> Iterator[bytes]:
    for part in parts:
        yield from gzip.decompress(part.read_bytes()).splitlines(keepends=True)


@dataclass(frozen=True)
class Benchmark:
    data: Path
    work: Path
    jate_python: Path | None

    def small(self) -> Figures:
        genia = self.data / "terms/genia/corpus.jsonl"
        yield "--help", median([measure([sys.executable, "-m", "kgterms", "--help"]) for _ in range(RUNS)])
        for name, path in {"ACL RD-TEC": self.data / "terms/acl-rd-tec/corpus.jsonl", "GENIA": genia}.items():
            yield f"ingest {name}", median([kgterms(self.work / f"{name}{run}", "ingest", path) for run in range(RUNS)])
        self._stages(genia)
        if self.jate_python:
            yield "JATE, the terms of GENIA", measure([self.jate_python, "-c", JATE, genia])

    def large(self) -> Figures:
        parts = sorted((self.data / "corpora/arxiv-cs").glob("*.jsonl.gz"))
        tenth, most, last = (self.work / f"{name}.jsonl" for name in ("tenth", "most", "last"))
        with tenth.open("wb") as every_tenth, most.open("wb") as the_rest, last.open("wb") as every_hundredth:
            for number, line in enumerate(lines_of(parts)):
                (the_rest if number % 100 else every_hundredth).write(line)
                if number % 10 == 0:
                    every_tenth.write(line)

        project = self.work / "arxiv"
        yield "ingest a tenth of arxiv-cs", kgterms(self.work / "tenth", "ingest", tenth)
        yield "ingest arxiv-cs", kgterms(self.work / "whole", "ingest", *parts)
        self._stages(most, "--project", project)
        yield "add the last 1%", kgterms(project, "ingest", last)
        kgterms(project, "terms", "--top", "1", "--format", "json", output=self.work / "best.json")
        best = json.loads((self.work / "best.json").read_bytes())[0]["term"]
        for command in (["terms"], ["related", best], ["show", best], ["status"]):
            yield f"{command[0]} on arxiv-cs", median([kgterms(project, *command) for _ in range(RUNS)])

    def ontology(self) -> Figures:
        project, craft = self.work / "craft", self.data / "corpora/craft.jsonl"
        yield (
            "ingest CRAFT with UBERON",
            kgterms(project, "ingest", craft, "--ontology", self.data / "ontologies/UBERON.obo"),
        )
        for command in (
            ["tune"],
            ["enrich", "--all"],
            ["export", "skos", "--output", f"{self.work}/terms.ttl"],
            ["report", "--output", f"{self.work}/terms.html"],
            ["review", "export", f"{self.work}/review.xlsx"],
        ):
            yield f"{command[0]} on CRAFT with UBERON", kgterms(project, *command)

    def _stages(self, *arguments: str | Path) -> None:
        measure([sys.executable, "-m", "benchmarks.stages", *arguments], self.work / "stages.txt")
        print((self.work / "stages.txt").read_text(), end="", flush=True)


def main() -> None:
    tasks = ["small", "large", "ontology"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of benchmark data")
    parser.add_argument("--jate-python", type=Path, help="a Python that has jate and en_core_web_sm")
    parser.add_argument("--task", action="append", choices=tasks)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        benchmark = Benchmark(arguments.data, Path(work), arguments.jate_python)
        for task in arguments.task or tasks:
            for name, cost in getattr(benchmark, task)():
                print(f"{name}: {cost}", flush=True)


if __name__ == "__main__":
    main()
