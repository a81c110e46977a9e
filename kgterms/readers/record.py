"""What a reader gives, and what the user can tell it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Record:
    """One document of a file. Its `text` is empty when it has no prose."""

    id: str  # never a position in the file, because a record replaces the earlier one with its id
    text: str  # the title first, and a blank line between paragraphs
    title: str = ""
    doi: str | None = None
    pmid: str | None = None
    page_starts: tuple[int, ...] = ()  # where each page begins in `text`


@dataclass(frozen=True)
class Columns:
    """The columns or JSON fields to read, where their names are not the usual ones."""

    text: tuple[str, ...] = ()
    id: str | None = None
