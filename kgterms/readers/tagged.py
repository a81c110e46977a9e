"""Exports with a tag before each field: RIS, MEDLINE, Web of Science plain text and EndNote tagged."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from kgterms.errors import InputError
from kgterms.readers import limits
from kgterms.readers.characters import plain_characters
from kgterms.readers.files import Content, too_large
from kgterms.readers.hyphens import unwrapped
from kgterms.readers.prose import export_record
from kgterms.readers.record import Columns, Record

Fields = dict[str, list[list[str]]]  # each tag's values, as their lines


@dataclass(frozen=True)
class Dialect:
    tag: re.Pattern[str]
    first_tag: str
    title: tuple[str, ...]  # of these tags, the first that a record has is read
    abstract: tuple[str, ...]
    doi: tuple[str, ...]
    pmid: tuple[str, ...]
    key: tuple[str, ...]

    def record(self, fields: Fields) -> Record:
        def values(tags: tuple[str, ...]) -> list[str]:
            found = ([unwrapped("\n".join(lines)) for lines in fields.get(tag, [])] for tag in tags)
            return next((texts for texts in found if any(texts)), [""])

        dois = (value for tag in self.doi for value in values((tag,)) if "10." in value and "[pii]" not in value)
        # Reference managers keep the PMID as an accession number, and say whose it is.
        from_pubmed = re.match("(?i)pubmed|medline|nlm", values(("DB", "DP", "%W", "%~"))[0])
        return export_record(
            title=values(self.title)[0],
            abstract="\n\n".join(values(self.abstract)),
            doi=next(dois, ""),
            pmid=values(self.pmid + self.key * bool(from_pubmed))[0],
            key=values(self.key)[0],
        )


# RIS's ID is left out: it is the record's position in one person's library.
RIS = Dialect(
    re.compile(r"([A-Z][A-Z\d]) {1,2}[-–](?: |$)"),
    "TY",
    ("TI", "T1", "CT"),
    ("AB", "N2"),
    ("DO", "DI"),
    ("PM",),
    ("AN",),
)
MEDLINE = Dialect(
    re.compile(r"(?=.{4}[-–])([A-Z]{2,4}) *[-–] ?"), "PMID", ("TI", "BTI"), ("AB", "OAB"), ("LID", "AID"), ("PMID",), ()
)
WEB_OF_SCIENCE = Dialect(re.compile(r"([A-Z][A-Z\d])(?: |$)"), "PT", ("TI",), ("AB",), ("DI",), ("PM",), ("UT",))
ENDNOTE = Dialect(re.compile(r"(%\S)(?: |$)"), "%0", ("%T",), ("%X",), ("%R",), (), ("%M",))
DIALECTS = (RIS, MEDLINE, WEB_OF_SCIENCE, ENDNOTE)


def read(content: Content, columns: Columns) -> Iterator[Record]:
    dialect = _dialect(content)
    return map(dialect.record, _entries(content, dialect))


def _dialect(content: Content) -> Dialect:
    for line in plain_characters(content.opening).split("\n"):
        for dialect in DIALECTS:
            if (tag := dialect.tag.match(line)) and tag[1] == dialect.first_tag:
                return dialect
    cause = "no record in it begins with TY, PMID, PT or %0"
    raise InputError(content.name, cause, "Export it again as RIS, MEDLINE or Web of Science plain text.")


def _entries(content: Content, dialect: Dialect) -> Iterator[Fields]:
    """A record runs from its first tag to the next record's, so a missing `ER` loses nothing."""
    fields: Fields = {}
    lines: list[str] = []
    size = 0
    for line in map(plain_characters, content.lines()):
        tag = dialect.tag.match(line)
        if tag and tag[1] == dialect.first_tag:
            if dialect.first_tag in fields:
                yield fields
            fields, size = {}, 0
        if tag:
            lines = [line[tag.end() :].rstrip("\n")]
            fields.setdefault(tag[1], []).append(lines)
        elif not line.isspace():
            lines.append(line.rstrip("\n"))
        size += len(line)
        if size > limits.RECORD_BYTES:
            raise too_large(content.name, "one of its records", limits.RECORD_BYTES)
    if dialect.first_tag in fields:
        yield fields
