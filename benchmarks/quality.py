"""Score the command line's output, with default settings, against public gold data."""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks.measuring import kgterms

MODELS = {"-fr": "fr_core_news_md", "-nl": "nl_core_news_md"}
CORPUS_FOR_PARENTS = {"uberon": "craft.jsonl", "physh": "quant-ph.jsonl"}


@dataclass(frozen=True)
class Benchmark:
    data: Path
    scorer: Path
    work: Path

    def terms(self) -> Iterator[str]:
        for folder in sorted((self.data / "terms").iterdir()):
            model = ["--model", MODELS[folder.name[-3:]]] if folder.name[-3:] in MODELS else []
            cost = kgterms(self.work / folder.name, "ingest", folder / "corpus.jsonl", *model)
            yield f"{folder.name} ({cost}): {self._score(folder.name, 'terms', folder / 'gold.txt', 'terms')}"

    def acronyms(self) -> Iterator[str]:
        folder = self.data / "acronyms/ab3p"
        kgterms(self.work / "ab3p", "ingest", folder / "corpus.jsonl")
        yield f"ab3p: {self._score('ab3p', 'acronyms', folder / 'gold.tsv', 'acronyms')}"

    def related(self) -> Iterator[str]:
        folder, project = self.data / "related/genia", self.work / "related"
        classes = folder / "classes.tsv"
        kgterms(project, "ingest", self.data / "terms/genia/corpus.jsonl", "--terms", folder / "terms.txt")
        yield f"cls: {self._score('related', 'related', classes, 'links', '--by', 'cls')}"
        yield f"score: {self._score('related', 'related', classes, 'links')}"
        yield f"clusters: {self._score('related', 'clusters', classes, 'clusters', '--count', '1000')}"
        kgterms(project, "ontology", "import", folder / "tuning.ttl")
        cost = kgterms(project, "tune")
        yield f"score after tune ({cost}): {self._score('related', 'related', classes, 'links')}"

    def parents(self) -> Iterator[str]:
        for name, corpus in CORPUS_FOR_PARENTS.items():
            folder = self.data / "parents" / name
            kgterms(self.work / name, "ingest", self.data / "corpora" / corpus, "--ontology", folder / "ontology.ttl")
            score = self._score(name, "parents", folder / "gold.tsv", "enrich", "--terms", folder / "new-terms.txt")
            yield f"{name}: {score}"

    def _score(self, project: str, task: str, gold: Path, *listing: str | Path) -> str:
        result = self.work / "result.tsv"
        kgterms(self.work / project, *listing, "--all", "--format", "tsv", output=result)
        return subprocess.check_output([sys.executable, self.scorer, task, gold, result], text=True).strip()


def main() -> None:
    tasks = ["terms", "acronyms", "related", "parents"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of benchmark data")
    parser.add_argument("--scorer", type=Path, help="the data's scoring script (default: `score`, beside the folder)")
    parser.add_argument("--task", action="append", choices=tasks)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        benchmark = Benchmark(arguments.data, arguments.scorer or arguments.data.parent / "score", Path(work))
        for task in arguments.task or tasks:
            for line in getattr(benchmark, task)():
                print(task, line, flush=True)


if __name__ == "__main__":
    main()
