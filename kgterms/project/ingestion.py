"""From the user's files to a new state of the project."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import polars as pl

from kgterms.corpus import text_hash
from kgterms.errors import InputError, ProjectError
from kgterms.project.progress import Progress
from kgterms.project.sources import RECORD, SOURCES, at_or_below, merge_sources, with_documents
from kgterms.project.state import Skipped, State
from kgterms.project.store import TextWriter, read_sources
from kgterms.readers.discovery import STANDARD_INPUT, InputFile, find_files
from kgterms.readers.record import Columns, Record
from kgterms.text.language import foreign_language


@dataclass
class Intake:
    """Reads the files of one `ingest`. A file that fails gives nothing, and what it gave before is kept."""

    state: State
    corpus: str
    columns: Columns
    strict: bool
    files_read: int = 0
    skipped: list[Skipped] = field(default_factory=list)
    _problems: list[InputError] = field(default_factory=list)
    _paths: set[str] = field(default_factory=set)

    def run(self, paths: Sequence[str | Path], *, sync: bool, progress: Progress) -> State:
        writer, old = TextWriter(self.state), read_sources(self.state)
        rows: list[tuple[object, ...]] = []
        for file in find_files(paths):
            rows += self._read(file, writer)
            progress("Reading", len(rows), None)
        new = pl.DataFrame(rows, schema=SOURCES, orient="row")

        roots = [source_path(self.state, path) for path in paths if sync and path != STANDARD_INPUT]
        in_scope = (pl.col("corpus") == self.corpus) & at_or_below(roots)
        unreadable = at_or_below([skip.path for skip in self.skipped if not skip.record])
        kept = old.filter(~in_scope | unreadable)
        if new.is_empty() and kept.height == old.height:
            raise self._nothing_read(paths)
        emptied = pl.DataFrame([skip[:3] for skip in self.skipped], schema=dict.fromkeys(RECORD, str), orient="row")
        sources = merge_sources(kept.join(emptied, on=RECORD, how="anti"), new)

        earlier = _skipped_table(self.state).filter(
            ~in_scope & ~((pl.col("corpus") == self.corpus) & pl.col("path").is_in(list(self._paths)))
        )
        return writer.finish(sources).with_skipped([*map(Skipped._make, earlier.iter_rows()), *self.skipped])

    def _read(self, file: InputFile, writer: TextWriter) -> list[tuple[object, ...]]:
        path = source_path(self.state, file.name)
        self._paths.add(path)
        rows: list[tuple[object, ...]] = []
        try:
            for record in self._usable(file, path):
                text, wording = text_hash(record.text), text_hash(" ".join(record.text.split()))
                writer.add(text, record.text)
                # Standard input has no name by which an earlier run's record could be known as this one's old self.
                place = f"{path}/{text:x}" if file.name == STANDARD_INPUT else path
                described = (record.id, record.title, record.doi, record.pmid)
                rows.append((self.corpus, place, *described, text, wording, len(record.text), list(record.page_starts)))
        except InputError as error:
            self.skipped = [skip for skip in self.skipped if skip.path != path]
            self._skip(path, "", error)
            return []
        self.files_read += 1
        return rows

    def _usable(self, file: InputFile, path: str) -> Iterator[Record]:
        language = self.state.settings.language
        for record in file.records(self.columns):
            place = file.name if file.name.endswith(record.id) else f"{file.name}, record {record.id}"
            if not record.text.strip():
                self._skip(path, record.id, InputError(place, "it has no text", "Fill it in or leave it out."))
            elif other := foreign_language(record.text, language):
                cause = f"it is in {other}, and the project's language is {language!r}"
                fix = f"Ingest it into a project of its own, with --model and a spaCy pipeline for {other}."
                self._skip(path, record.id, InputError(place, cause, fix))
            else:
                yield record

    def _skip(self, path: str, record: str, error: InputError) -> None:
        if self.strict:
            raise error
        self._problems.append(error)
        self.skipped.append(Skipped(self.corpus, path, record, str(error)))

    def _nothing_read(self, paths: Sequence[str | Path]) -> InputError:
        if not self._problems:
            return InputError(
                ", ".join(map(str, paths)), "no documents there", "Give files, or a folder that has some."
            )
        first, others = self._problems[0], len(self._problems) - 1
        more = f" Nothing else could be read either ({others} more skipped)." if others else ""
        return InputError(first.place, first.cause, first.fix + more)


def source_path(state: State, name: str | Path) -> str:
    """A file's path from the folder that holds the project, so that the two can move together."""
    if name == STANDARD_INPUT:
        return "<input>"
    path = Path(os.path.abspath(name))  # noqa: PTH100 - resolve() would follow a link out of the given folder
    if path.anchor == state.folder.path.anchor:
        path = Path(os.path.relpath(path, state.folder.path.parent))
    return os.fsencode(path.as_posix()).decode(errors="backslashreplace")


def remove_sources(state: State, *, corpus: str | None, documents: Sequence[str]) -> State:
    """Drop a corpus, or documents named by id, DOI, PMID or path: from that corpus if one is given, else from all."""
    sources = with_documents(read_sources(state))
    in_corpus = pl.col("corpus") == corpus if corpus is not None else pl.lit(True)
    if corpus is not None:
        require_corpus(sources, corpus)
    doomed = [_named(state, sources.filter(in_corpus), name) for name in documents] or [pl.lit(True)]
    kept = sources.filter(~(in_corpus & pl.any_horizontal(doomed))).select(*SOURCES)
    paths = at_or_below([source_path(state, name) for name in documents]) if documents else pl.lit(True)
    skipped = _skipped_table(state).filter(~(in_corpus & paths))
    return TextWriter(state).finish(kept).with_skipped(map(Skipped._make, skipped.iter_rows()))


def require_corpus(sources: pl.DataFrame, corpus: str) -> None:
    names = sources["corpus"].unique().sort().to_list()
    if corpus not in names:
        raise ProjectError(f"There is no corpus {corpus!r}. The project has: {', '.join(names) or 'none'}.")


def _named(state: State, sources: pl.DataFrame, name: str) -> pl.Expr:
    """The records of a file or folder, or every record of the one document with this id."""
    in_path = at_or_below([source_path(state, name)])
    if name and sources.filter(in_path).height:
        return in_path
    found = sources.filter(
        (pl.col("id") == name)
        | (pl.col("pmid") == name.removeprefix("PMID:"))
        | (pl.col("doi") == name.lower().removeprefix("doi:"))
        | (pl.col("path") + "#" + pl.col("id") == name)
    )
    if found.is_empty():
        raise ProjectError(f"No document has the id, DOI, PMID or path {name!r}. `kgterms status` lists the sources.")
    places = (found["path"] + "#" + found["id"]).unique().sort()
    if found["document"].n_unique() > 1 and places.len() > 1:
        raise ProjectError(f"Several documents have the id {name!r}. Name one of: {', '.join(places.head(5))}.")
    return pl.col("document").is_in(found["document"].implode())


def _skipped_table(state: State) -> pl.DataFrame:
    return pl.DataFrame(state.skipped, schema=dict.fromkeys(Skipped._fields, str), orient="row")
