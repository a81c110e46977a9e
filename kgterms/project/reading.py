"""The questions that a project answers. None of them takes the lock, so they work while another command writes."""

import functools
import logging
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from kgterms.errors import KgtermsError
from kgterms.graph import answers
from kgterms.graph.schema import Row
from kgterms.measures import DEFAULT_CLS_WEIGHTS
from kgterms.project.folder import Folder
from kgterms.project.progress import Progress, silent
from kgterms.project.settings_file import changed, weights_over
from kgterms.project.snapshot import Snapshot
from kgterms.project.transaction import transaction

DEFAULT_FOLDER = "kgterms-project"

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")
Reader = TypeVar("Reader", bound="ProjectReader")

logger = logging.getLogger("kgterms")


def from_one_build(
    method: Callable[Concatenate[Reader, Arguments], Answer],
) -> Callable[Concatenate[Reader, Arguments], Answer]:
    """Answer from the current build, starting again if a writer replaces it meanwhile."""

    @functools.wraps(method)
    def answer(self: Reader, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
        while True:
            snapshot = self._refresh()
            try:
                return method(self, *args, **kwargs)
            except Exception:
                if snapshot.is_current():
                    raise

    return answer


class ProjectReader:
    """The reading half of `Project`. Listings are lists of dicts, and `top=None` asks for every row."""

    _snapshot: Snapshot

    def __init__(
        self, path: str | Path = DEFAULT_FOLDER, *, progress: Progress = silent, workers: int | None = None
    ) -> None:
        self.path = Path(path).resolve()
        self._folder, self._progress, self._workers = Folder(self.path), progress, workers

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the graph. The next question opens it again."""
        if hasattr(self, "_snapshot"):
            self._snapshot.close()
            del self._snapshot

    def _refresh(self) -> Snapshot:
        while not (hasattr(self, "_snapshot") and self._snapshot.is_current()):
            self.close()
            snapshot = Snapshot(self._folder)
            if snapshot.state.build.exists():
                self._snapshot = snapshot
            elif snapshot.is_current():
                with transaction(self._folder, self._progress, self._workers, create=False) as work:
                    logger.info("The graph is missing or out of date, so it is being rebuilt.")
                    work.commit(work.state, republish=False)
        return self._snapshot

    @property
    def _built(self) -> Snapshot:
        self._snapshot.require_documents()
        return self._snapshot

    @from_one_build
    def status(self) -> Row:
        """What the project holds, where it came from, and what was skipped."""
        state = self._snapshot.state
        return {
            "project": str(self.path),
            "name": state.settings.name,
            "language": state.settings.language,
            "neo4j": state.settings.neo4j_uri,
            "ontologies": list(state.manifest.ontologies),
            "vocabulary": len(state.vocabulary or ()),
            "decisions": len(state.decisions),
            **self._snapshot.summary,
            "skipped": [skipped._asdict() for skipped in state.skipped],
        }

    @from_one_build
    def terms(
        self,
        *,
        top: int | None = 50,
        ranker: str | None = None,
        corpus: str | None = None,
        background: str | Path | None = None,
    ) -> list[Row]:
        """Ranked terms. Those beyond the graph have no id. With `corpus`, what is characteristic of that corpus."""
        built = self._built
        if (ranker, corpus, background) == (None, None, None) and top is not None and top <= built.summary["terms"]:
            return answers.top_terms(built.embedded, top)
        from kgterms.project import listings
        from kgterms.terms.ranking import rank

        if corpus is not None:
            if ranker or background:
                raise KgtermsError("--corpus ranks against the other corpora. Leave out --ranker and --background.")
            return listings.term_rows(built, listings.corpus_terms(built, corpus), top, "elsewhere", "new")
        candidates = listings.candidates(built, rare=top is None, background=background)
        return listings.term_rows(built, rank(candidates, ranker) if ranker else candidates, top)

    @from_one_build
    def keywords(self, document: str | None = None, *, top: int | None = 10) -> list[Row]:
        """The `top` most telling terms of each document, or of the one with this id, source or title."""
        from kgterms.project.listings import keyword_rows

        return keyword_rows(self._built, document, top)

    @from_one_build
    def show(self, term: str) -> Row:
        """A term's variants, scores, sentences, patterns and place in the graph. Any variant finds it, in any case."""
        graph = self._built.embedded
        return answers.describe_term(graph, answers.find_term(graph, term, self._built.settings.language))

    @from_one_build
    def related(
        self, term: str, *, top: int | None = 10, by: str = "score", weights: Mapping[str, float] | str | None = None
    ) -> list[Row]:
        """A term's neighbours and `why` they are. `weights` for cs, ls and ss re-rank the stored neighbours."""
        graph = self._built.published
        try:
            mix = None if weights is None else weights_over(DEFAULT_CLS_WEIGHTS, weights)
        except ValueError as wanted:
            raise KgtermsError(f"The weights cannot be {weights!r}. Give {wanted}.") from None
        found = answers.find_term(graph, term, self._built.settings.language)
        return answers.related(graph, found, top=top, by=by, weights=mix)

    @from_one_build
    def compare(self, term: str, other: str) -> Row:
        """Every measure for any two terms, neighbours or not."""
        built = self._built
        pair = [answers.find_term(built.embedded, text, built.settings.language) for text in (term, other)]
        ids = built.table("terms")["id"].to_list()
        link = built.similarity.compare(ids.index(pair[0]["id"]), ids.index(pair[1]["id"]), built.settings)
        why = answers.explain(pair[0], pair[1], link, link["patterns"])
        measures = {name: value for name, value in link.items() if name not in ("sentence", "patterns")}
        return {"term": pair[0]["label"], "related": pair[1]["label"], **measures, "why": why}

    @from_one_build
    def links(self, *, by: str = "score", top: int | None = 10) -> list[Row]:
        """The `top` neighbours of every term."""
        return answers.links(self._built.embedded, by=by, top=top)

    @from_one_build
    def acronyms(self, *, top: int | None = None) -> list[Row]:
        """Acronym definitions, as found in each document."""
        from kgterms.project.listings import acronym_rows

        return acronym_rows(self._built)[:top].to_dicts()

    @from_one_build
    def query(self, cypher: str, parameters: Mapping[str, Any] | None = None) -> list[Row]:
        """Run Cypher that only reads. `$project` is filled in."""
        return self._snapshot.published.query(cypher, parameters)

    @from_one_build
    def named_query(self, name: str, parameters: Mapping[str, Any] | None = None) -> list[Row]:
        """Run one of `named_queries`."""
        from kgterms.graph.library import run_named

        return run_named(self._snapshot.published, name, parameters or {})

    @staticmethod
    def named_queries() -> list[Row]:
        """The library of queries that run alike on both backends."""
        from kgterms.graph.library import named_queries

        return [
            {"name": name, "description": query.description, "parameters": ", ".join(map(str, query.parameters))}
            for name, query in named_queries().items()
        ]

    @from_one_build
    def clusters(
        self,
        *,
        method: str | None = None,
        count: int | None = None,
        height: float | None = None,
        dendrogram: str | Path | None = None,
    ) -> list[Row]:
        """Each term with its cluster: the stored ones, or another cut. `dendrogram` is a picture file to write."""
        from kgterms.project.listings import cluster_rows

        built = self._built
        asked = {"cluster_method": method, "cluster_count": count, "cluster_height": height}
        settings = changed(built.settings, {name: value for name, value in asked.items() if value is not None})
        if settings == built.settings and dendrogram is None:
            return cluster_rows(built.table("clusters"), built.table("terms"))
        from kgterms.clusters import cluster_terms

        clustering = cluster_terms(built.similarity, built.table("links"), built.table("terms"), settings)
        if dendrogram is not None:
            clustering.draw(Path(dendrogram))
        return cluster_rows(clustering.table, built.table("terms"))

    @from_one_build
    def enrich(self, terms: Sequence[str] | Path | None = None, *, top: int | None = None) -> list[Row]:
        """What the ontology lacks and where it belongs, for the `top` terms: the corpus's, or exactly those given."""
        from kgterms.ontology.listing import enrichment_table
        from kgterms.project import listings, store

        snapshot = self._snapshot
        snapshot.require_ontology()
        if terms is None:
            return listings.first_terms(enrichment_table(self._built.tables), top)
        from kgterms.ontology.enrichment import place_terms

        ontology = store.read_ontology(snapshot.state)
        placed = place_terms(listings.term_list(terms), ontology, snapshot.tables, snapshot.settings.language)
        return listings.first_terms(placed, top)

    @from_one_build
    def evaluate(
        self,
        gold: Sequence[str] | Path,
        *,
        cuts: Sequence[int] = (20, 200, 2000),
        rankers: Sequence[str] | None = None,
        background: str | Path | None = None,
        plot: str | Path | None = None,
    ) -> list[Row]:
        """Precision, recall, F1 and average precision of each ranker against a list of true terms."""
        from kgterms.project import listings
        from kgterms.terms.evaluation import evaluate, plot_precision

        terms, language = listings.term_list(gold), self._built.settings.language
        candidates = listings.candidates(self._built, rare=True, background=background)
        table = evaluate(candidates, terms, cuts=cuts, rankers=rankers, language=language)
        if plot is not None:
            plot_precision(candidates, terms, Path(plot), rankers=rankers, language=language)
        return table.to_dicts()

    @from_one_build
    def export(self, /, format: str, output: str | Path, **options: Any) -> list[Path]:
        """Write the terminology for another tool, and return the files. The options are those of `kgterms export`."""
        from kgterms.project.exporting import export_build

        return export_build(self._built, format, Path(output), options)

    @from_one_build
    def export_review(self, output: str | Path, *, top: int | None = None) -> int:
        """Write a spreadsheet of terms and proposals to decide on, and return its number of rows."""
        from kgterms.review.sheet import write_sheet

        built = self._built
        return write_sheet(built.tables, built.state.decisions, Path(output), top=top, language=built.settings.language)

    @from_one_build
    def report(self, output: str | Path) -> None:
        """Write the explorer: one HTML page that needs no server and no network."""
        from kgterms.exports.report import write_report

        write_report(self._built.tables, self._built.settings, Path(output))
