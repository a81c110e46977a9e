"""Which columns of a table, or fields of a JSON object, hold a document's title, text and ids."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from kgterms.errors import InputError
from kgterms.readers.boilerplate import is_placeholder
from kgterms.readers.characters import one_line
from kgterms.readers.prose import export_record
from kgterms.readers.record import Columns, Record

# For each argument of `export_record`, the usual names as `simplified` spells them, the likeliest first.
USUAL_NAMES = {
    "title": ("title", "articletitle", "documenttitle", "primarytitle", "papertitle", "itemtitle", "headline", "ti"),
    "abstract": (
        "abstract",
        "abstractnote",
        "abstracttext",
        "abstracts",
        "paperabstract",
        "abstractinvertedindex",
        "ab",
    ),
    "body": ("text", "fulltext", "body", "bodytext", "content", "contents", "pagecontent"),
    "id": ("id", "docid", "documentid", "paperid", "articleid", "identifier"),
    "doi": ("doi", "di", "doilink"),
    "pmid": ("pmid", "pubmedid", "medlinepmid", "pm"),
    "key": ("ut", "utuniquewosid", "eid", "lensid", "arxivid", "accessionnumber", "key", "pmcid", "uid"),
}
ABSTRACT_STAND_INS = ("summary", "description")  # read only where there is no abstract or body
PROSE_ROLES = ("title", "abstract", "body")
KNOWN_NAMES = frozenset(ABSTRACT_STAND_INS).union(*USUAL_NAMES.values())
_NAMES_LISTED = 60


def simplified(name: str) -> str:
    """`Abstract Note`, `abstract_note` and `abstractNote` are one name."""
    return re.sub(r"[\W_]+", "", one_line(name).lower())


def is_header(cells: Sequence[str]) -> bool:
    """Whether a line of a text file is so clearly a table's header that the file is a table."""
    if any(len(cell) > 60 or cell.startswith(" ") for cell in cells):
        return False
    return len(KNOWN_NAMES.intersection(map(simplified, cells))) >= 2


@dataclass(frozen=True)
class Layout:
    """The columns, by position, that may fill each role. Of several, the first with a value does."""

    roles: dict[str, list[int]]
    chosen_text: tuple[int, ...]

    @classmethod
    def of(cls, names: Sequence[str], columns: Columns) -> Self:
        positions = {simplified(name): position for position, name in reversed(list(enumerate(names)))}

        def find(wanted: Iterable[str]) -> list[int]:
            return [positions[name] for name in map(simplified, wanted) if name in positions]

        roles = {role: find(usual) for role, usual in USUAL_NAMES.items()}
        if not roles["abstract"] and not roles["body"]:
            roles["abstract"] = find(ABSTRACT_STAND_INS)
        if "ti" in positions and "pt" in positions:
            roles["id"] = []  # in Web of Science, ID holds keywords
        if columns.id:
            roles["id"] = find([columns.id])
        chosen = find(columns.text)
        if columns.text:
            roles |= {role: [column for column in roles[role] if column in chosen][:1] for role in PROSE_ROLES}
            roles["body"] = []
            chosen = [column for column in chosen if column not in roles["title"] + roles["abstract"]]
        return cls({role: found for role, found in roles.items() if found}, tuple(chosen))

    @property
    def has_prose(self) -> bool:
        return bool(self.chosen_text) or any(role in self.roles for role in PROSE_ROLES)

    @property
    def has_only_title(self) -> bool:
        return not self.chosen_text and "abstract" not in self.roles and "body" not in self.roles

    def record(self, cell: Callable[[int], str]) -> Record:
        values = {role: next(filter(None, map(cell, found)), "") for role, found in self.roles.items()}
        if self.chosen_text:
            values["body"] = "\n\n".join(text for text in map(cell, self.chosen_text) if not is_placeholder(text))
        return export_record(**values)


def check_named(place: str, names: Iterable[str], columns: Columns) -> None:
    """Raises unless every column that the user named is among `names`."""
    present = {simplified(name): name for name in names}
    for option, name in [*(("--text-column", name) for name in columns.text), ("--id-column", columns.id)]:
        if name and simplified(name) not in present:
            raise InputError(place, f"it has no column {name!r}", f"Give {option} one of: {listed(present.values())}.")


def unclear_text(place: str, names: Iterable[str]) -> InputError:
    return InputError(
        place, "it is not clear which column holds the text", f"Give --text-column one of: {listed(names)}."
    )


def listed(names: Iterable[str]) -> str:
    shown = [repr(one_line(name)[:40]) for name in names if name.strip()]
    return ", ".join(shown[:_NAMES_LISTED]) + (", ..." if len(shown) > _NAMES_LISTED else "")
