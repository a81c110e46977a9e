"""The order of the stages: from a project's state to its tables and its graph."""

import json
import shutil
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import polars as pl
from threadpoolctl import threadpool_limits

from kgterms.clusters import cluster_terms
from kgterms.corpus import Corpus, Shard
from kgterms.graph import loading
from kgterms.hierarchy import broader_terms
from kgterms.memory import release_freed_memory
from kgterms.ontology.matching import match_terms
from kgterms.ontology.model import Ontology
from kgterms.ontology.passages import sample_passages
from kgterms.project import store
from kgterms.project.folder import move_durably
from kgterms.project.ids import mint_ids
from kgterms.project.parents import decided_parents, with_decided_parents
from kgterms.project.progress import Progress, silent
from kgterms.project.snapshot import CANDIDATES, GRAPH, SIMILARITY, SUMMARY
from kgterms.project.sources import documents_table, sources_summary
from kgterms.project.state import State
from kgterms.similarity.evidence import Evidence, gather_evidence
from kgterms.similarity.gold import Gold
from kgterms.similarity.model import Similarity
from kgterms.tables import PASSAGES, Tables, read_table, write_table
from kgterms.terms.background import Background
from kgterms.terms.extraction import Guidance, Terminology, extract_terms
from kgterms.terms.occurrences import Mentions, find_occurrences


@dataclass
class Stages:
    state: State
    progress: Progress = silent
    workers: int | None = None
    dask_client: Any = None

    def build(self, earlier: State | None = None) -> State:
        """Derive everything, and return the state with its new ids. New weights reuse the `earlier` analysis."""
        store.require_whole(self.state)
        # The stages run in threads of their own, and BLAS's would fight them for the cores.
        with self.state.folder.scratch(self.state.folder.derived) as folder, threadpool_limits(1, "blas"):
            with loading.Loader(folder / GRAPH, self.state.settings.name) as graph:
                tables = self._derive(folder, graph, earlier)
                self._begin("Writing the graph")
                tables.save(folder)
                (folder / SUMMARY).write_text(json.dumps(self._summary(tables)), encoding="utf-8")
            if not self.state.build.exists():
                move_durably(folder, self.state.build)
        return self.state

    def _derive(self, folder: Path, graph: loading.Loader, earlier: State | None) -> Tables:
        settings = self.state.settings
        if not self.state.manifest.texts:
            return graph.add(self._without_terms(), *loading.PARTS)
        if earlier and earlier.analysis == self.state.analysis and earlier.build.exists():
            shutil.copytree(earlier.build, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns(GRAPH))
            tables = graph.add(Tables.load(folder), loading.TERMS)
            similarity = Similarity.load(folder / SIMILARITY)
        else:
            tables, evidence = self._read_corpus(folder)
            graph.add(tables, loading.TERMS)
            similarity = self._measure(tables, evidence, folder / SIMILARITY)
            del evidence

        self._begin("Finding neighbours")
        links = similarity.links(settings, self.workers)
        self._begin("Clustering")
        clusters = cluster_terms(similarity, links, tables.terms, settings).table
        del similarity
        tables = graph.add(replace(tables, links=links, clusters=clusters), loading.LINKS)
        return graph.add(self._with_proposals(tables), loading.PROPOSALS)

    def _read_corpus(self, folder: Path) -> tuple[Tables, Evidence]:
        """The passes over the text."""
        settings = self.state.settings
        found = self.terminology(self.corpus("Finding terms"))
        write_table(found.candidates, folder / f"{CANDIDATES}.parquet")
        minted = mint_ids(found.terms, found.variants, self.state.ids)
        self.state = self.state.with_ids(minted.ledger)
        terms = found.terms.with_columns(id=pl.Series(minted.ids, dtype=pl.String))

        with self.state.folder.scratch(self.state.folder.derived) as memory:
            mentions = partial(_remembered, found.mentions, memory)
            found = replace(found, candidates=found.candidates.select("key"), mentions=mentions)
            evidence = gather_evidence(self.corpus("Mining contexts"), found, settings)
            pages = self._documents.select("document", "page_starts")
            occurrences, cooccurrences = find_occurrences(self.corpus("Counting occurrences"), terms, mentions, pages)
        has_ontology = bool(self.state.manifest.ontologies)
        decided = decided_parents(self.state, found.variants, self.ontology.concepts).terms
        return replace(
            self._without_terms(),
            terms=terms,
            variants=found.variants,
            acronyms=found.acronyms,
            redirects=minted.redirects,
            occurrences=occurrences,
            cooccurrences=cooccurrences,
            patterns=evidence.patterns,
            contexts=evidence.contexts,
            broader=broader_terms(terms, evidence, decided, settings.language),
            matches=match_terms(self.ontology, terms, found.variants, settings.language),
            passages=sample_passages(self.corpus("Sampling passages")) if has_ontology else PASSAGES.to_frame(),
        ), evidence

    def _measure(self, tables: Tables, evidence: Evidence, folder: Path) -> Similarity:
        self._begin("Measuring similarity")
        gold = Gold.from_tables(tables.matches, tables.concept_parents) if tables.matches.height else None
        similarity = Similarity.build(tables.terms, evidence, gold)
        folder.mkdir()
        similarity.save(folder)
        return similarity

    def _with_proposals(self, tables: Tables) -> Tables:
        if tables.concepts.is_empty():
            return tables
        from kgterms.ontology.enrichment import propose_parents

        self._begin("Proposing parents")
        proposals = propose_parents(self.ontology, tables, self.state.settings.language)
        decided = decided_parents(self.state, tables.variants, tables.concepts).concepts
        return replace(tables, proposals=with_decided_parents(proposals, decided, tables.matches))

    def terminology(
        self, corpus: Corpus, *, keep_rare: bool = False, background: Background | None = None
    ) -> Terminology:
        state = self.state
        labels = self.ontology.known_labels(state.settings.language)
        guidance = Guidance(
            state.vocabulary, labels, state.decisions, self._background() if background is None else background
        )
        return extract_terms(corpus, state.settings, guidance, keep_rare=keep_rare)

    def corpus(self, stage: str) -> Corpus:
        self._begin(stage)
        shared = (store.shards(self.state), self._documents.height, self.workers)
        if self.dask_client is None:
            return Corpus(*shared, lambda done, total: self.progress(stage, done, total))
        from kgterms.distributed import ClusterCorpus

        return ClusterCorpus(*shared, client=self.dask_client)

    def _begin(self, stage: str) -> None:
        release_freed_memory()
        self.progress(stage, 0, None)

    @cached_property
    def ontology(self) -> Ontology:
        return store.read_ontology(self.state)

    @cached_property
    def _sources(self) -> pl.DataFrame:
        return store.read_sources(self.state)

    @cached_property
    def _documents(self) -> pl.DataFrame:
        return documents_table(self._sources)

    def _background(self) -> Background:
        match self.state.manifest.background:
            case "wordfreq" | "none" as name:
                return name
            case name:
                return read_table(self.state.folder.store / name)

    def _without_terms(self) -> Tables:
        return Tables(
            terms=Tables().terms.with_columns(pl.lit(None, pl.String).alias(name) for name in ("id", "status")),
            documents=self._documents.drop("page_starts"),
            concepts=self.ontology.concepts,
            concept_parents=self.ontology.parents,
        )

    def _summary(self, tables: Tables) -> dict[str, Any]:
        """What `status` shows, stored so that it need not load a table."""
        return {
            "documents": tables.documents.height,
            "terms": tables.terms.height,
            "links": tables.links.height,
            "clusters": tables.clusters["cluster"].n_unique(),
            "concepts": tables.concepts.height,
            "matched_terms": tables.matches["term"].n_unique(),
            **sources_summary(self._sources),
        }


def _remembered(mentions: Mentions, folder: Path, shard: Shard) -> pl.DataFrame:
    """A shard's mentions, found once for all the passes of one build."""
    return replace(shard, cache=folder).cached(shard.cache.name, partial(mentions, shard))
