"""The OBO flat file format, versions 1.0 to 1.4. Tags that say nothing of names or of is_a links are passed over."""

import re
from collections.abc import Iterator
from pathlib import Path

from kgterms.errors import InputError
from kgterms.ontology.statements import Statements, valid_iri

OBO_BASE = "http://purl.obolibrary.org/obo/"
SYNONYM_TAGS = ("synonym", "exact_synonym", "related_synonym", "broad_synonym", "narrow_synonym")
SCOPES = ("exact", "related", "broad", "narrow")
ESCAPES = {"n": " ", "t": " ", "W": " "}

_QUOTED = re.compile(r'"((?:[^"\\]++|\\.)*+)"\s*(\w*)')
_COMMENT = re.compile(r"(?:^|\s)!(?:\s|$)")
_MODIFIERS = re.compile(r"\s\{[^{}=]*+=[^{}]*+\}$")

Clause = tuple[int, str, str]  # line number, tag, value


def read_obo(text: str, path: Path) -> Statements:
    (_, _, header), *stanzas = _stanzas(text)
    reader = _TermReader(header, path)
    for number, kind, clauses in stanzas:
        if kind == "[term]":
            reader.read(number, clauses)
    return reader.statements


def _stanzas(text: str) -> Iterator[tuple[int, str, list[Clause]]]:
    """The header, then each stanza: its line number, its kind and its clauses."""
    start, kind = 1, ""
    clauses: list[Clause] = []
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        tag, _, value = line.partition(":")
        tag = tag.strip().lower()
        if tag.startswith("["):
            yield start, kind, clauses
            start, kind, clauses = number, tag[: tag.find("]") + 1], []
        elif value := value.strip():
            clauses.append((number, tag, value))
    yield start, kind, clauses


class _TermReader:
    def __init__(self, header: list[Clause], path: Path) -> None:
        self.path = path
        self.statements = Statements(imports=[_plain(value) for _, tag, value in header if tag == "import"])
        idspaces = (value.split() for _, tag, value in header if tag == "idspace")
        self.prefixes = {words[0]: valid_iri(words[1].strip("<>")) for words in idspaces if len(words) > 1}
        self.ontology = next((_plain(value) for _, tag, value in header if tag == "ontology"), "TEMP")

    def read(self, start: int, clauses: list[Clause]) -> None:
        iri = next((self._iri(value) for _, tag, value in clauses if tag == "id"), None)
        if iri is None:
            raise InputError(f"{self.path}, line {start}", "this [Term] has no id", "Add a line such as `id: EX:1`.")
        found = self.statements
        found.styles[iri] = "owl"
        for number, tag, value in clauses:
            if tag in SYNONYM_TAGS:
                synonym, scope = self._quoted(number, value)
                kind = next((word for word in (scope.lower(), tag.split("_")[0]) if word in SCOPES), "related")
                found.labels.append((iri, synonym, kind, ""))
            elif tag == "is_a":
                found.parents.append((iri, self._iri(value)))
            elif tag == "name":
                found.labels.append((iri, _plain(value), "preferred", ""))
            elif tag == "def":
                found.definitions.append((iri, self._quoted(number, value)[0], "definition", ""))
            elif tag == "intersection_of" and len(_plain(value).split()) == 1:
                found.genera.append((iri, self._iri(value)))
            elif tag == "is_obsolete" and value.lower().startswith("true"):
                found.obsolete.add(iri)
            elif tag == "replaced_by":
                found.replacements.append((iri, self._iri(value)))

    def _iri(self, value: str) -> str:
        """The IRI of an identifier, by the OBO Foundry's rule or the header's idspace."""
        identifier = valid_iri(_unescape(re.split(r"[\s!{]", value, maxsplit=1)[0]))
        prefix, colon, local = identifier.partition(":")
        if not colon:
            return f"{OBO_BASE}{valid_iri(self.ontology)}#{identifier}"
        if local.startswith("//") or prefix == "urn":
            return identifier
        return self.prefixes.get(prefix, f"{OBO_BASE}{prefix}_") + local

    def _quoted(self, number: int, value: str) -> tuple[str, str]:
        """The quoted text that opens a value, and the word after it."""
        match = _QUOTED.match(value)
        if match is None:
            raise InputError(
                f"{self.path}, line {number}", "the text is not in quotes", 'Put it between straight quotes: "text".'
            )
        return _unescape(match[1]), match[2]


def _plain(value: str) -> str:
    """An unquoted value, less its `! comment` and {trailing="modifiers"}."""
    return _unescape(_MODIFIERS.sub("", _COMMENT.split(value, maxsplit=1)[0].rstrip()))


def _unescape(text: str) -> str:
    return re.sub(r"\\(.)", lambda match: ESCAPES.get(match[1], match[1]), text) if "\\" in text else text
