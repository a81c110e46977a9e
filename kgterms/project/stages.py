"""The order of the stages: from a project's state to its tables and its graph."""

import dataclasses
import json
import shutil
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl

from kgterms.clusters import cluster_terms
from kgterms.corpus import Corpus
from kgterms.graph.loading import write_embedded
from kgterms.hierarchy import broader_terms
from kgterms.ontology.matching import match_terms
from kgterms.ontology.model import Ontology
from kgterms.ontology.passages import sample_passages
from kgterms.project import store
from kgterms.project.edits import Background
from kgterms.project.folder import move_durably
from kgterms.project.ids import mint_ids
from kgterms.project.parents import decided_parents, with_decided_parents
from kgterms.project.progress import Progress, silent
from kgterms.project.snapshot import CANDIDATES, GRAPH, SIMILARITY, SUMMARY
from kgterms.project.sources import documents_table, sources_summary
from kgterms.project.state import State
from kgterms.similarity.evidence import gather_evidence
from kgterms.similarity.gold import Gold
from kgterms.similarity.model import Similarity
from kgterms.tables import PASSAGES, Tables, read_table, write_table
from kgterms.terms.extraction import Guidance, Terminology, extract_terms
from kgterms.terms.occurrences import find_occurrences


@dataclass
class Stages:
    state: State
    progress: Progress = silent
    workers: int | None = None
    dask_client: Any = None

    def build(self, earlier: State | None = None) -> State:
        """Derive everything, and return the state with its new ids. New weights reuse the `earlier` analysis."""
        store.require_whole(self.state)
        with self.state.folder.scratch(self.state.folder.derived) as folder:
            if not self.state.manifest.texts:
                tables = self._without_terms()
            elif earlier and earlier.analysis == self.state.analysis and earlier.build.exists():
                shutil.copytree(earlier.build, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns(GRAPH))
                tables = self._relate(Tables.load(folder), Similarity.load(folder / SIMILARITY))
            else:
                tables = self._relate(*self._analyse(folder))
            self.progress("Writing the graph", 0, None)
            tables.save(folder)
            write_embedded(tables, folder / GRAPH, self.state.settings.name)
            (folder / SUMMARY).write_text(json.dumps(self._summary(tables)), encoding="utf-8")
            if not self.state.build.exists():
                move_durably(folder, self.state.build)
        return self.state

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
        self.progress(stage, 0, None)
        shared = (store.shards(self.state), self._documents.height, self.workers)
        if self.dask_client is None:
            return Corpus(*shared, lambda done, total: self.progress(stage, done, total))
        from kgterms.distributed import ClusterCorpus

        return ClusterCorpus(*shared, client=self.dask_client)

    @cached_property
    def ontology(self) -> Ontology:
        return store.read_ontology(self.state)

    @cached_property
    def _documents(self) -> pl.DataFrame:
        return documents_table(store.read_sources(self.state))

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

    def _analyse(self, folder: Path) -> tuple[Tables, Similarity]:
        """The passes over the text."""
        settings = self.state.settings
        found = self.terminology(self.corpus("Finding terms"))
        write_table(found.candidates, folder / f"{CANDIDATES}.parquet")
        minted = mint_ids(found.terms, found.variants, self.state.ids)
        self.state = self.state.with_ids(minted.ledger)
        terms = found.terms.with_columns(id=pl.Series(minted.ids, dtype=pl.String))

        evidence = gather_evidence(self.corpus("Mining contexts"), found, settings)
        pages = self._documents.select("document", "page_starts")
        occurrences, cooccurrences = find_occurrences(self.corpus("Counting occurrences"), terms, found.mentions, pages)
        has_ontology = bool(self.state.manifest.ontologies)
        passages = sample_passages(self.corpus("Sampling passages")) if has_ontology else PASSAGES.to_frame()

        self.progress("Measuring similarity", 0, None)
        matches = match_terms(self.ontology, terms, found.variants, settings.language)
        gold = Gold.from_tables(matches, self.ontology.parents) if matches.height else None
        similarity = Similarity.build(terms, evidence, gold)
        (folder / SIMILARITY).mkdir()
        similarity.save(folder / SIMILARITY)

        decided = decided_parents(self.state, found.variants, self.ontology.concepts).terms
        return dataclasses.replace(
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
            matches=matches,
            passages=passages,
        ), similarity

    def _relate(self, tables: Tables, similarity: Similarity) -> Tables:
        """All that depends on the weights."""
        settings = self.state.settings
        self.progress("Finding neighbours", 0, None)
        links = similarity.links(settings, self.workers)
        self.progress("Clustering", 0, None)
        clusters = cluster_terms(similarity, links, tables.terms, settings).table
        tables = dataclasses.replace(tables, links=links, clusters=clusters)
        if tables.concepts.is_empty():
            return tables
        from kgterms.ontology.enrichment import propose_parents

        self.progress("Proposing parents", 0, None)
        proposals = propose_parents(self.ontology, tables, settings.language)
        decided = decided_parents(self.state, tables.variants, tables.concepts).concepts
        return dataclasses.replace(tables, proposals=with_decided_parents(proposals, decided, tables.matches))

    def _summary(self, tables: Tables) -> dict[str, Any]:
        """What `status` shows, stored so that it need not load a table."""
        return {
            "documents": tables.documents.height,
            "terms": tables.terms.height,
            "links": tables.links.height,
            "clusters": tables.clusters["cluster"].n_unique(),
            "concepts": tables.concepts.height,
            "matched_terms": tables.matches["term"].n_unique(),
            **sources_summary(store.read_sources(self.state)),
        }
