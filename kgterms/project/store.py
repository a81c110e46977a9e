"""The large files that a state names: texts in shards, sources, ontologies and the background."""

import io

import polars as pl

from kgterms.corpus import SHARD_CHARACTERS, Shard, in_shards, texts_table
from kgterms.errors import InputError
from kgterms.ontology.model import Ontology
from kgterms.project.folder import Folder, content_name, move_durably
from kgterms.project.sources import SOURCES, with_documents
from kgterms.project.state import DERIVATION, State
from kgterms.tables import TEXTS, read_table
from kgterms.text import cache_key


def put_table(folder: Folder, kind: str, table: pl.DataFrame) -> str:
    parquet = io.BytesIO()
    table.rechunk().write_parquet(parquet, compression_level=1, statistics=False)
    return folder.put(kind, parquet.getvalue())


def require_whole(state: State) -> None:
    for name in sorted(state.manifest.stored() - {"", "wordfreq", "none"}):
        if not (state.folder.store / name).exists():
            raise InputError(state.folder.store / name, "missing from the project", "Restore it from a backup.")


def read_sources(state: State) -> pl.DataFrame:
    return read_table(state.folder.store / state.manifest.sources) if state.manifest.sources else SOURCES.to_frame()


def shard(state: State, name: str) -> Shard:
    model = state.settings.model
    tags = content_name("tags", f"{DERIVATION} {cache_key(model)} {name}".encode())
    return Shard(state.folder.store / name, state.folder.derived / tags, model)


def shards(state: State) -> list[Shard]:
    return [shard(state, name) for name in state.manifest.texts]


class TextWriter:
    """Stores the texts that a project does not have yet, a shard at a time."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._names = [*state.manifest.texts, *state.manifest.spare_texts]
        self._seen = set(read_sources(state)["text"])
        self._waiting: dict[int, str] = {}
        self._characters = 0

    def add(self, text_hash: int, text: str) -> None:
        if text_hash not in self._seen:
            self._seen.add(text_hash)
            self._waiting[text_hash] = text
            self._characters += len(text)
            if self._characters >= SHARD_CHARACTERS:
                self._flush()

    def _flush(self) -> None:
        if self._waiting:
            self._names.append(put_table(self._state.folder, "texts", texts_table(self._waiting)))
        self._waiting, self._characters = {}, 0

    def finish(self, sources: pl.DataFrame) -> State:
        """The state that has just these records: its shards hold the documents, and no text is kept unclaimed."""
        self._flush()
        state = self._state
        documents, claimed = set(with_documents(sources)["document"]), set(sources["text"])
        texts, spare = [], [TEXTS.to_frame()]
        for name in self._names:
            whole = shard(state, name)
            if documents.issuperset(whole.documents()):
                texts.append(name)
                continue
            table = whole.texts()
            is_document = pl.Series([document in documents for document in table["document"]])
            is_claimed = pl.Series([document in claimed for document in table["document"]])
            spare.append(table.filter(is_claimed & ~is_document))
            if is_document.any():
                texts.append(put_table(state.folder, "texts", table.filter(is_document)))
                shard(state, texts[-1]).inherit_tags(whole)
        return state.with_manifest(
            texts=sorted(texts),
            spare_texts=[
                put_table(state.folder, "texts", part) for part in in_shards(pl.concat(spare).sort("document"))
            ],
            sources=put_table(state.folder, "sources", sources) if sources.height else None,
        )


def put_ontology(folder: Folder, ontology: Ontology) -> str:
    with folder.scratch(folder.store) as scratch:
        ontology.save(scratch)
        name = content_name("ontology", *(file.read_bytes() for file in sorted(scratch.iterdir())))
        if not (folder.store / name).exists():
            move_durably(scratch, folder.store / name)
    return name


def read_ontology(state: State) -> Ontology:
    """All of the project's ontologies as one."""
    return Ontology.union([Ontology.load(state.folder.store / name) for name in state.manifest.ontologies.values()])
