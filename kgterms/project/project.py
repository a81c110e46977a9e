"""The public face of kgterms: a project folder, and the commands that change it."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from kgterms.errors import KgtermsError
from kgterms.project.reading import ProjectReader
from kgterms.project.settings_file import changed
from kgterms.project.snapshot import Snapshot
from kgterms.project.state import Skipped, State
from kgterms.project.transaction import Transaction, transaction
from kgterms.settings import Settings

if TYPE_CHECKING:
    from kgterms.graph.neo4j import PublishSummary
    from kgterms.project.edits import OntologySummary
    from kgterms.project.sources import Changes
    from kgterms.similarity.tuning import Tuning

DEFAULT_CORPUS = "default"


@dataclass(frozen=True)
class IngestSummary:
    files_read: int
    documents: "Changes"
    skipped: list[Skipped]


class Project(ProjectReader):
    """A project folder. Each method is one command of the command line, and each change is all or nothing.

    `progress` is called with a stage's name, the units done and their total. `workers` limits the threads.
    """

    def ingest(
        self,
        *paths: str | Path,
        corpus: str = DEFAULT_CORPUS,
        text_columns: Sequence[str] = (),
        id_column: str | None = None,
        sync: bool = False,
        strict: bool = False,
        terms: Sequence[str] | Path | None = None,
        ontology: str | Path | None = None,
        background: str | Path | None = None,
        scheduler: str | None = None,
        **settings: object,
    ) -> IngestSummary:
        """Add files, folders or "-" (standard input) to the project, creating it if need be, and build its graph.

        `terms` is a controlled vocabulary. It, `ontology`, `background` and any `settings` stay with the project.
        """
        from kgterms.project import edits, listings, store
        from kgterms.project.ingestion import Intake
        from kgterms.project.sources import document_changes
        from kgterms.readers.record import Columns

        with self._writing(create=True) as work:
            state = edits.with_settings(work.state, settings)
            if terms is not None:
                state = state.with_vocabulary(listings.term_list(terms))
            if background is not None:
                state = edits.with_background(state, background)
            if ontology is not None:
                state, _ = edits.with_ontology(state, Path(ontology))
            intake = Intake(state, corpus, Columns(tuple(text_columns), id_column), strict)
            state = intake.run(paths, sync=sync, progress=self._progress)
            changes = document_changes(store.read_sources(work.state), store.read_sources(state))
            work.commit(state, scheduler=scheduler)
        return IngestSummary(intake.files_read, changes, intake.skipped)

    def remove(
        self, *documents: str, corpus: str | None = None, ontology: str | None = None, vocabulary: bool = False
    ) -> int:
        """Drop documents (by id, DOI, PMID or path), a corpus, an ontology or the controlled vocabulary.

        Returns the number of documents that went. One that another source still supplies stays.
        """
        from kgterms.project import edits, store
        from kgterms.project.ingestion import remove_sources
        from kgterms.project.sources import document_changes

        if not documents and (corpus, ontology, vocabulary) == (None, None, False):
            raise KgtermsError("Nothing to remove. Name documents, or give --corpus, --ontology or --vocabulary.")
        with self._writing() as work:
            state = work.state.with_vocabulary(()) if vocabulary else work.state
            if ontology is not None:
                state = edits.without_ontology(state, ontology)
            if documents or corpus is not None:
                state = remove_sources(state, corpus=corpus, documents=documents)
            changes = document_changes(store.read_sources(work.state), store.read_sources(state))
            work.commit(state)
        return changes.removed

    def settings(self, **changes: object) -> Settings:
        """The settings, after making any `changes` and updating the graph. `None` restores a default."""
        if not changes:
            return State.read(self._folder).settings
        from kgterms.project.edits import with_settings

        with self._writing() as work:
            state = with_settings(work.state, changes)
            work.commit(state, republish=state.build != work.state.build)
        return work.state.settings

    def import_ontology(self, path: str | Path) -> "OntologySummary":
        """Add an ontology, or a new version of one, and match the terms to it."""
        from kgterms.project.edits import with_ontology

        with self._writing(create=True) as work:
            state, summary = with_ontology(work.state, Path(path))
            work.commit(state)
        return summary

    def tune(self, *, seed: int = 0) -> "Tuning":
        """Learn the similarity weights from the ontology, and keep those that do better on held-out concepts."""
        from kgterms.similarity.gold import Gold
        from kgterms.similarity.tuning import tune

        with self._writing() as work:
            built = self._built_by(work)
            built.require_ontology()
            built.require_documents()
            self._progress("Tuning", 0, None)
            gold = Gold.from_tables(built.table("matches"), built.table("concept_parents"))
            tuning = tune(built.similarity, gold, built.settings, seed=seed)
            weights = {"cls_weights": tuning.cls_weights, "score_weights": tuning.score_weights}
            work.commit(work.state.with_settings(changed(built.settings, weights)))
        return tuning

    def import_review(self, path: str | Path) -> int:
        """Apply the decisions in a review sheet, or saved from the explorer. Returns how many terms they change."""
        from kgterms.review.importing import read_decisions

        with self._writing() as work:
            old = work.state.decisions
            new = read_decisions(Path(path), self._built_by(work).tables, old, language=work.state.settings.language)
            work.commit(work.state.with_decisions(new))
        return len({decision.term for decision in set(old) ^ set(new)})

    def publish(self, uri: str | None = None, *, database: str | None = None) -> "PublishSummary":
        """Send the graph to Neo4j, as NEO4J_USERNAME with NEO4J_PASSWORD, and keep it current from now on."""
        with self._writing() as work:
            settings = self._built_by(work).settings
            if uri is not None or database is not None:
                settings = changed(settings, {"neo4j_uri": uri or settings.neo4j_uri, "neo4j_database": database})
            summary = work.publish(settings)
            work.commit(work.state.with_settings(settings), republish=False)
        return summary

    def detach(self) -> None:
        """Answer from the embedded graph again. What is in Neo4j stays there."""
        with self._writing() as work:
            work.commit(
                work.state.with_settings(changed(work.state.settings, {"neo4j_uri": None, "neo4j_database": None}))
            )

    def _writing(self, *, create: bool = False) -> AbstractContextManager[Transaction]:
        self.close()
        return transaction(self._folder, self._progress, self._workers, create=create)

    def _built_by(self, work: Transaction) -> Snapshot:
        work.commit(work.state, republish=False)
        return Snapshot(self._folder)
