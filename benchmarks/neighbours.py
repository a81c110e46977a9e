"""How many of each term's true neighbours a project's links hold, and how long they take to find.

python benchmarks/neighbours.py DATA             ingests DATA/corpora/arxiv-cs
python benchmarks/neighbours.py --project DIR    uses a project that is already built
"""

import argparse
import json
import tempfile
import time
from pathlib import Path

import numpy as np

from kgterms import Project, Settings
from kgterms.project.folder import Folder
from kgterms.project.snapshot import Snapshot
from kgterms.similarity.model import Similarity
from kgterms.similarity.neighbours import KEPT, best_cells

BATCH = 100


def recall(similarity: Similarity, settings: Settings, sample: int) -> dict[str, float]:
    """For each measure, the share of a sample's exact best neighbours that are among their links."""
    started = time.process_time()
    links = similarity.links(settings)
    seconds = time.process_time() - started
    everything = similarity.alphabetical
    linked = set(links.select("term", "related").iter_rows())
    queries = np.random.default_rng(0).permutation(everything)[:sample]
    hits: dict[str, list[bool]] = {name: [] for name in KEPT}
    for rows in np.array_split(queries, 1 + len(queries) // BATCH):
        values, itself = similarity.block(rows, everything, settings), np.nonzero(rows[:, None] == everything)
        for name, count in KEPT.items():
            row, column = np.divmod(best_cells(values[name], count, itself), len(everything))
            hits[name] += [pair in linked for pair in zip(rows[row], everything[column], strict=True)]
    shares = {f"recall by {name}": round(float(np.mean(found)), 4) for name, found in hits.items() if found}
    return {"terms": len(everything), "CPU seconds": round(seconds, 1), **shares}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("data", nargs="?", type=Path)
    source.add_argument("--project", type=Path)
    parser.add_argument("--sample", type=int, default=2000, help="terms whose neighbours are found exactly")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.project or Path(scratch) / "project"
        if arguments.data:
            Project(folder).ingest(arguments.data / "corpora" / "arxiv-cs")
        built = Snapshot(Folder(folder))
        print(json.dumps(recall(built.similarity, built.settings, arguments.sample)))


if __name__ == "__main__":
    main()
