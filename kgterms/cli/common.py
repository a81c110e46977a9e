"""What the commands share: their common options, and opening the project."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from kgterms import KgtermsError, Project
from kgterms.cli.output import Format
from kgterms.cli.progress import progress_bars
from kgterms.project.reading import DEFAULT_FOLDER

FOLDER = Path(DEFAULT_FOLDER)

Folder = Annotated[Path, typer.Option("--project", envvar="KGTERMS_PROJECT", metavar="DIR", help="The project folder.")]
Top = Annotated[int | None, typer.Option(min=1, metavar="N", help="How many to list.")]
All = Annotated[bool, typer.Option("--all", help="List them all.")]
As = Annotated[Format, typer.Option("--format", help="How to print the rows.")]
Output = Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The file to write.")]
Background = Annotated[
    str | None,
    typer.Option(metavar="SOURCE", help="General language to compare with: wordfreq, none, a corpus or a word list."),
]


def command_group(help: str | None = None) -> typer.Typer:
    # Without Rich, help starts several times faster.
    return typer.Typer(
        help=help, no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False
    )


@contextmanager
def opened(folder: Path, workers: int | None = None) -> Iterator[Project]:
    with progress_bars() as progress, Project(folder, progress=progress, workers=workers) as project:
        yield project


def limit(top: int | None, everything: bool, format: Format, on_screen: int) -> int | None:
    """For listings that a program would want whole: only a table is cut short unless asked."""
    if everything:
        return None
    return top or (on_screen if format == Format.table else None)


def assignments(pairs: Sequence[str]) -> dict[str, str]:
    for pair in pairs:
        if "=" not in pair:
            raise KgtermsError(f"{pair!r} has no value. Write it as NAME=VALUE.")
    return dict(pair.split("=", 1) for pair in pairs)


def given(**options: object) -> dict[str, object]:
    return {name: value for name, value in options.items() if value is not None}


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def abridged(items: Sequence[str], most: int) -> str:
    return "; ".join([*items[:most], *([f"and {len(items) - most:,} more"] if len(items) > most else [])])
