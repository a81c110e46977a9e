"""Runs an ingest again and again on copies of a project, stopping it each time one step later.

A step is any renaming or removal in the folder. Forking spares each run the imports.
"""

import itertools
import os
import shutil
import signal
import sys
from pathlib import Path

import spacy  # noqa: F401

import kgterms.project.stages  # noqa: F401
from kgterms.cli import main

STEPS = ("os.rename", "os.rmdir")


def ingest(folder, path, stop, moment):
    steps = itertools.count(1)

    def watch(event, arguments):
        if event in STEPS and str(arguments[0]).startswith(str(folder)) and next(steps) == moment:
            os.kill(os.getpid(), stop)

    sys.addaudithook(watch)
    sys.argv = ["kgterms", "ingest", path, "--project", str(folder), "--max-terms", "30"]
    main()


if __name__ == "__main__":
    original, path, stop, stride = Path(sys.argv[1]), sys.argv[2], signal.Signals[sys.argv[3]], int(sys.argv[4])
    for moment in itertools.count(1, stride):
        folder = original.with_name(f"{original.name}-{stop.name}-{moment}")
        if original.exists():
            shutil.copytree(original, folder)
        if not os.fork():
            ingest(folder, path, stop, moment)
        if os.wait()[1] == 0:
            break
