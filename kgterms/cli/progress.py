"""Progress and messages, on standard error."""

import logging
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from kgterms.cli.output import printable
from kgterms.project.progress import Progress, silent

if TYPE_CHECKING:
    import rich.progress


class StandardErrorHandler(logging.Handler):
    """Looks standard error up for each message, since the progress bars redirect it to print above themselves."""

    def emit(self, record: logging.LogRecord) -> None:
        prefix = f"{record.levelname.capitalize()}: " if record.levelno >= logging.WARNING else ""
        print(prefix + "\n".join(map(printable, record.getMessage().splitlines())), file=sys.stderr)


@contextmanager
def progress_bars() -> Iterator[Progress]:
    with ExitStack() as shown:
        yield _Bars(shown) if sys.stderr.isatty() else silent


class _Bars:
    """A bar for each stage. Rich is imported at the first, so commands that report none start sooner."""

    def __init__(self, shown: ExitStack) -> None:
        self._shown = shown

    @cached_property
    def _display(self) -> "rich.progress.Progress":
        from rich import console, progress

        columns = (progress.TextColumn("{task.description}"), progress.BarColumn(), progress.TimeElapsedColumn())
        display = progress.Progress(
            *columns, console=console.Console(stderr=True), transient=True, redirect_stdout=False
        )
        return self._shown.enter_context(display)

    def __call__(self, stage: str, done: int, total: int | None) -> None:
        display = self._display
        if not display.tasks or display.tasks[-1].description != stage:
            for finished in display.task_ids:
                display.update(finished, completed=1, total=1)
            display.add_task(stage, total=None)
        # A stage goes on after its last shard, so its bar is full only when the next one starts.
        display.update(display.task_ids[-1], completed=done, total=total and total + 1)
