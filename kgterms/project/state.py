"""What a project holds that cannot be recomputed, and its form as text files."""

import csv
import dataclasses
import io
import json
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self, cast, get_args

from kgterms.errors import InputError, KgtermsError, ProjectError
from kgterms.project.folder import MANIFEST, Folder, content_name
from kgterms.project.settings_file import format_settings, parse_settings
from kgterms.review.decisions import Action, Decision
from kgterms.settings import Settings

FORMAT = 1
# Raise this whenever a change to a stage, to the tagger or to Ladybug alters what is derived: projects then rebuild.
DERIVATION = "1"

SETTINGS, IDS, DECISIONS = "settings.toml", "ids.tsv", "decisions.tsv"
VOCABULARY, SKIPPED = "vocabulary.txt", "skipped.tsv"
FILES = (MANIFEST, SETTINGS, IDS, DECISIONS, VOCABULARY, SKIPPED, ".gitignore")
# Settings that act after the passes over the text: on the graph, or only on what is sent elsewhere.
GRAPH_SETTINGS = ("name", "cls_weights", "score_weights", "cluster_method", "cluster_count", "cluster_height")
LATE_SETTINGS = (*GRAPH_SETTINGS, "title", "base_iri", "neo4j_uri", "neo4j_database")
GITIGNORE = "derived/\n.kgterms-*\n"


class MintedId(NamedTuple):
    """An id and a term that it stands for. From the `words`, a release that normalises otherwise can make a new key."""

    id: str
    key: str
    words: str


class Skipped(NamedTuple):
    """A file, or a record in one, that gave no document."""

    corpus: str
    path: str
    record: str
    cause: str


@dataclass(frozen=True)
class Manifest:
    """The names, in the store, of the large files."""

    texts: list[str] = field(default_factory=list)
    spare_texts: list[str] = field(default_factory=list)  # other sources' versions of documents
    sources: str | None = None
    ontologies: dict[str, str] = field(default_factory=dict)
    background: str = "wordfreq"  # or "none", or a table of word counts

    def stored(self) -> set[str]:
        return {*self.texts, *self.spare_texts, self.sources or "", *self.ontologies.values(), self.background}


@dataclass(frozen=True)
class State:
    """One version of a project. The long lists stay as bytes until asked for, since read commands never ask."""

    folder: Folder
    files: Mapping[str, bytes]

    @classmethod
    def read(cls, folder: Folder) -> Self:
        if not folder.exists():
            raise ProjectError(
                f"{folder.path} holds no kgterms project. Run `kgterms ingest PATH` first, or give --project."
            )
        return cls(folder, folder.read(FILES))

    @classmethod
    def new(cls, folder: Folder, settings: Settings) -> Self:
        texts = {MANIFEST: _format_manifest(Manifest()), SETTINGS: format_settings(settings), ".gitignore": GITIGNORE}
        return cls(folder, {name: texts.get(name, "").encode() for name in FILES})

    @cached_property
    def analysis(self) -> str:
        """A name for all that the passes over the text depend on."""
        settings = {name: value for name, value in vars(self.settings).items() if name not in LATE_SETTINGS}
        # Git may have changed the line ends.
        lists = (self.files[name].replace(b"\r\n", b"\n") for name in (IDS, DECISIONS, VOCABULARY))
        return content_name("analysis", f"{DERIVATION} {self.manifest} {settings}".encode(), *lists)

    @cached_property
    def build(self) -> Path:
        """Where what is derived from this state belongs. Any edit that matters, by hand too, gives a new place."""
        settings = [getattr(self.settings, name) for name in GRAPH_SETTINGS]
        return self.folder.derived / content_name("build", f"{self.analysis} {settings}".encode())

    @cached_property
    def manifest(self) -> Manifest:
        try:
            fields = json.loads(self._text(MANIFEST))
            if fields.pop("format") > FORMAT:
                raise ProjectError(f"{self.folder.path} was written by a later kgterms. Upgrade to open it.")
            return Manifest(**fields)
        except (ValueError, TypeError, KeyError, AttributeError):
            raise self._damaged(MANIFEST, "not a kgterms manifest") from None

    @cached_property
    def settings(self) -> Settings:
        text = self._text(SETTINGS)
        if not text.strip():
            raise self._damaged(SETTINGS, "missing or empty")
        try:
            return parse_settings(text)
        except (tomllib.TOMLDecodeError, KgtermsError) as error:
            raise InputError(self.folder.path / SETTINGS, str(error), "Correct the file.") from None

    @cached_property
    def decisions(self) -> list[Decision]:
        rows = self._rows(DECISIONS, 3)
        if unknown := {action for _, action, _ in rows} - set(get_args(Action)):
            raise self._damaged(DECISIONS, f"{min(unknown)!r} is not an action")
        return [Decision(term, cast(Action, action), value) for term, action, value in rows]

    @cached_property
    def ids(self) -> list[MintedId]:
        ledger = [MintedId(*row) for row in self._rows(IDS, len(MintedId._fields))]
        for number, entry in enumerate(ledger, 2):
            if not entry.id.removeprefix("T").isdecimal():
                raise self._damaged(IDS, f"row {number} does not start with an id")
        return ledger

    @cached_property
    def skipped(self) -> list[Skipped]:
        return [Skipped(*row) for row in self._rows(SKIPPED, len(Skipped._fields))]

    @cached_property
    def vocabulary(self) -> list[str] | None:
        return [line for line in self._text(VOCABULARY).splitlines() if line.strip()] or None

    def with_manifest(self, **changes: Any) -> "State":
        return self._with(MANIFEST, _format_manifest(dataclasses.replace(self.manifest, **changes)))

    def with_settings(self, settings: Settings) -> "State":
        return self if settings == self.settings else self._with(SETTINGS, format_settings(settings))

    def with_decisions(self, decisions: Iterable[Decision]) -> "State":
        rows = map(dataclasses.astuple, sorted(decisions))
        return self._with(DECISIONS, _format_rows(("term", "action", "value"), rows))

    def with_ids(self, ids: Iterable[MintedId]) -> "State":
        return self._with(IDS, _format_rows(MintedId._fields, ids))

    def with_skipped(self, skipped: Iterable[Skipped]) -> "State":
        return self._with(SKIPPED, _format_rows(Skipped._fields, sorted(set(skipped))))

    def with_vocabulary(self, terms: Iterable[str]) -> "State":
        return self._with(VOCABULARY, "".join(f"{term}\n" for term in dict.fromkeys(terms)))

    def _with(self, name: str, text: str) -> "State":
        return State(self.folder, {**self.files, name: text.encode()})

    def _text(self, name: str) -> str:
        try:
            return self.files[name].decode("utf-8-sig")
        except UnicodeDecodeError:
            raise InputError(self.folder.path / name, "not UTF-8", "Save it as UTF-8.") from None

    def _rows(self, name: str, width: int) -> list[list[str]]:
        rows = list(csv.reader(io.StringIO(self._text(name), newline=""), delimiter="\t"))
        for number, row in enumerate(rows, 1):
            if row and not width - 1 <= len(row) <= width:  # an editor may have trimmed an empty last field
                raise self._damaged(name, f"row {number} does not have {width} tab-separated fields")
        return [[*row, ""][:width] for row in rows[1:] if row]

    def _damaged(self, name: str, cause: str) -> InputError:
        return InputError(self.folder.path / name, cause, "Correct the file, or restore it from a backup.")


def _format_manifest(manifest: Manifest) -> str:
    return json.dumps({"format": FORMAT, **dataclasses.asdict(manifest)}, indent=2) + "\n"


def _format_rows(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    rows, text = list(rows), io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows([header, *rows] if rows else [])
    return text.getvalue()
