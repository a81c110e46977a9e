"""The command line: each command parses its arguments, calls one method of `Project`, and prints."""

import atexit
import gc
import io
import logging
import os
import sys

import typer

from kgterms.cli import building, curating, exploring, publishing
from kgterms.cli.common import command_group
from kgterms.cli.progress import StandardErrorHandler
from kgterms.errors import KgtermsError

app = command_group("Turn a text corpus into a knowledge graph of its terminology. Start with `kgterms ingest PATH`.")
for commands in (building, exploring, curating, publishing):
    app.add_typer(commands.app)


@app.callback(invoke_without_command=True)
def _options(version: bool = typer.Option(False, "--version", help="Show the version and exit.")) -> None:
    if version:
        from importlib import metadata

        print(f"kgterms {metadata.version('kgterms')}")
        raise typer.Exit


def main() -> None:
    # Imports make a million objects that all stay alive. Searching them for garbage cost a tenth of a small ingest.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    logger = logging.getLogger("kgterms")
    logger.addHandler(StandardErrorHandler())
    logger.setLevel(logging.INFO)
    try:
        app(prog_name="kgterms")
    except BrokenPipeError:  # as in `kgterms terms | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KgtermsError as error:
        logger.error("%s", error)
        sys.exit(1)
    except OSError as error:
        logger.error("%s: %s. Check the path and the disk.", error.filename or "A file", error.strerror or error)
        sys.exit(1)
