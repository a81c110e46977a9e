"""BibTeX: an entry is a document, even where two share a key."""

import re
from collections.abc import Iterator

from kgterms.errors import InputError
from kgterms.readers import limits
from kgterms.readers.characters import plain_characters
from kgterms.readers.files import Content, too_large
from kgterms.readers.hyphens import unwrapped
from kgterms.readers.latex import latex_to_text
from kgterms.readers.prose import export_record
from kgterms.readers.record import Columns, Record

_ENTRY = re.compile(r"@([A-Za-z]+)[ \t]*[{(]\s*+(?:([^,={}\n]{0,300}+),)?")
_FIELD = re.compile(r"(?:[\s,]|%.*)*+([^=,{}\"@\n]++)=\s*")
_END = re.compile(r"(?:[\s,]|%.*)*+(?:[})]|(?=@)|\Z)")
_BARE_VALUE = re.compile(r"[^\s,#{})]*")
_JOIN = re.compile(r"\s*#\s*")
_DELIMITER = re.compile(r'\\[\\{}"]|[{}"]')
_ENTRY_OR_COMMENT = re.compile(rf"^[ \t]*%.*|{_ENTRY.pattern}", re.M)


def read(content: Content, columns: Columns) -> Iterator[Record]:
    for key, fields in _Parser(content.name, content.text(limits.WHOLE_BYTES)).entries():
        yield export_record(
            title=_text(fields.get("title", "")),
            abstract=_text(fields.get("abstract", "")),
            doi=re.sub(r"[\\{}]", "", fields.get("doi", "")),
            pmid=_text(fields.get("pmid") or fields.get("pubmed-id", "")),
            key=key,
        )


def _text(value: str) -> str:
    return latex_to_text(unwrapped(plain_characters(value)))


class _Parser:
    def __init__(self, name: str, source: str) -> None:
        self.name, self.source, self.position = name, source, 0
        self.macros: dict[str, str] = {}

    def entries(self) -> Iterator[tuple[str, dict[str, str]]]:
        while entry := _ENTRY_OR_COMMENT.search(self.source, self.position):
            self.position = entry.end()
            kind = (entry[1] or "comment").lower()
            if kind == "string":
                self.macros |= self._fields()
            elif kind not in ("comment", "preamble"):
                yield (entry[2] or "").strip(), self._fields()

    def _fields(self) -> dict[str, str]:
        fields = {}
        while not self._take(_END):
            field = self._take(_FIELD)
            if not field:
                raise self._fault(self.position, "expected a field, as in title = {...}")
            fields[field[1].strip().lower()] = self._value()
        return fields

    def _value(self) -> str:
        parts = [self._part()]
        while self._take(_JOIN):
            parts.append(self._part())
        if sum(map(len, parts)) > limits.RECORD_BYTES:  # macros can double each other
            raise too_large(self.name, "one of its fields", limits.RECORD_BYTES)
        return "".join(parts)

    def _part(self) -> str:
        start = self.position
        if not self.source.startswith(("{", '"'), start):
            bare = self._take(_BARE_VALUE)
            return self.macros.get(bare[0].lower(), bare[0]) if bare else ""
        closer, depth = "}" if self.source[start] == "{" else '"', 0
        for delimiter in _DELIMITER.finditer(self.source, start + 1):
            if depth == 0 and delimiter[0] == closer:
                self.position = delimiter.end()
                return self.source[start + 1 : delimiter.start()]
            depth += (delimiter[0] == "{") - (delimiter[0] == "}")
        raise self._fault(start, f"this field's {self.source[start]} is never closed")

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self.source, self.position)
        if match:
            self.position = match.end()
        return match

    def _fault(self, position: int, cause: str) -> InputError:
        line = self.source.count("\n", 0, position) + 1
        return InputError(f"{self.name}, line {line}", f"not valid BibTeX: {cause}", "Mend or delete the entry.")
