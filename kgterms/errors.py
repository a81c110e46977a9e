"""The errors that a user can act on. Each message is one line: the problem, then the fix."""

from collections.abc import Sequence
from pathlib import Path


class KgtermsError(Exception):
    """The root of every error that kgterms raises on purpose."""


class InputError(KgtermsError):
    """A file that cannot be used. `place` is its path, with the line, row or member where that is known."""

    def __init__(self, place: str | Path, cause: str, fix: str) -> None:
        super().__init__(str(place), cause, fix)
        self.place, self.cause, self.fix = str(place), cause, fix

    def __str__(self) -> str:
        return " ".join(f"{self.place}: {self.cause.rstrip('.')}. {self.fix}".splitlines())


class ProjectError(KgtermsError):
    """The project folder is missing, busy, foreign, or lacks what the command needs."""


class GraphError(KgtermsError):
    """A query was refused, or the graph database cannot answer."""


class UnknownTermError(KgtermsError):
    """No term in the graph has this spelling."""

    def __init__(self, term: str, suggestions: Sequence[str] = ()) -> None:
        super().__init__(term, suggestions)
        self.term, self.suggestions = term, list(suggestions)

    def __str__(self) -> str:
        near = ", ".join(map(repr, self.suggestions))
        advice = f"Did you mean {near}?" if near else "`kgterms terms` lists the terms."
        return f"{self.term!r} is not a term in the graph. {advice}"
