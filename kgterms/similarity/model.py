"""All the measures over one vocabulary, kept so that any pair can be compared without the corpus."""

import dataclasses
import os
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import polars as pl

from kgterms.measures import DEFAULT_SCORE_WEIGHTS, LINK_COLUMNS
from kgterms.settings import Settings
from kgterms.similarity.contextual import ContextPatterns, contextual_similarity
from kgterms.similarity.distributional import context_vectors, with_topics
from kgterms.similarity.gold import Gold
from kgterms.similarity.lexical import LexicalSimilarity, lexical_overlaps
from kgterms.similarity.measure import Block, Cosine, Indices, Measure, feature_matrix, mix, unit_vectors
from kgterms.similarity.neighbourhood import neighbourhood_vectors
from kgterms.similarity.neighbours import PLACES, best_links, in_steps
from kgterms.similarity.pools import EXACT_TERMS, Pool, likely_pools, whole_pools
from kgterms.similarity.position import position_vectors
from kgterms.similarity.spelling import spelling_similarity
from kgterms.similarity.syntactic import syntactic_similarity, weighted_syntactic_similarity
from kgterms.tables import LINKS, read_table, write_table

if TYPE_CHECKING:
    from kgterms.similarity.evidence import Evidence


@dataclass(frozen=True)
class Similarity:
    terms: pl.DataFrame
    pairs: pl.DataFrame
    patterns: ContextPatterns
    vectors: Mapping[str, Block]  # of the measures that are cosines

    @classmethod
    def build(cls, terms: pl.DataFrame, evidence: "Evidence", gold: Gold | None = None) -> Self:
        contexts = context_vectors(feature_matrix(evidence.context_counts, len(terms)))
        listed = weighted_syntactic_similarity(evidence.pairs, len(terms)).values
        neighbourhoods = neighbourhood_vectors(terms, contexts, listed)
        topical = with_topics(contexts, feature_matrix(evidence.document_counts, len(terms)))
        vectors = {"context": unit_vectors(topical), "neighbourhood": unit_vectors(neighbourhoods)}
        names = terms.select("term", "key", "words", "head", "label")
        return cls(names, evidence.pairs, evidence.context_patterns, vectors).with_gold(gold)

    def with_gold(self, gold: Gold | None) -> Self:
        """The same, with `ontology` learnt from these matches, or 0 everywhere without any."""
        positions = np.zeros((len(self.terms), 0), dtype=np.float32)
        if gold is not None and len(gold.terms) > 1:
            positions = position_vectors(self.measures, len(self.terms), gold.sample())
        return dataclasses.replace(self, vectors={**self.vectors, "ontology": positions})

    def save(self, folder: Path) -> None:
        for name, table in {"terms": self.terms, "pairs": self.pairs, **vars(self.patterns)}.items():
            write_table(table, folder / f"{name}.parquet")
        np.savez(folder / "vectors.npz", allow_pickle=False, **self.vectors)

    @classmethod
    def load(cls, folder: Path) -> Self:
        names = ["terms", "pairs", *(field.name for field in dataclasses.fields(ContextPatterns))]
        terms, pairs, *patterns = (read_table(folder / f"{name}.parquet") for name in names)
        with np.load(folder / "vectors.npz") as vectors:
            return cls(terms, pairs, ContextPatterns(*patterns), dict(vectors))

    @cached_property
    def measures(self) -> dict[str, Measure]:
        count = len(self.terms)
        return {
            "ls": LexicalSimilarity.from_terms(self.terms),
            "ss": syntactic_similarity(self.pairs, count),
            "cs": contextual_similarity(self.patterns, count),
            "spelling": spelling_similarity(self.terms),
            "syntax": weighted_syntactic_similarity(self.pairs, count),
            **{name: Cosine(vectors) for name, vectors in self.vectors.items()},
        }

    @cached_property
    def alphabetical(self) -> Indices:
        """The terms in the order that breaks ties."""
        return self.terms.sort("key", "label")["term"].to_numpy().astype(np.intp)

    def block(self, rows: Indices, columns: Indices, settings: Settings) -> dict[str, Block]:
        """Each of LINK_COLUMNS for each term in `rows` with each in `columns`."""
        values = {name: measure.block(rows, columns) for name, measure in self.measures.items()}
        itself = np.nonzero(rows[:, None] == columns)
        for block in values.values():
            block[itself] = 1
        return values | {"cls": mix(values, settings.cls_weights), "score": mix(values, self.score_weights(settings))}

    def score_weights(self, settings: Settings) -> dict[str, float]:
        """The settings' weights, less that of an ontology which is no longer there."""
        weights = settings.score_weights | ({} if self.vectors["ontology"].size else {"ontology": 0})
        return weights if any(weights.values()) else DEFAULT_SCORE_WEIGHTS

    def links(self, settings: Settings, workers: int | None = None) -> pl.DataFrame:
        """LINKS: each term's best 20 neighbours by score, and best 10 by each of ls, ss, cs and cls."""
        if self.terms.is_empty():
            return LINKS.to_frame()

        def best_in(pool: Pool) -> pl.DataFrame:
            rows, columns = pool
            return best_links(rows, columns, self.block(rows, columns, settings))

        with ThreadPoolExecutor(workers or os.cpu_count()) as threads:
            found = pl.concat(threads.map(best_in, self.pools(settings)))
        ends = pl.col("term", "related")
        return (
            found.with_columns(
                lower=pl.min_horizontal(ends),
                higher=pl.max_horizontal(ends),
                place=np.argsort(self.alphabetical)[found["related"]],
            )
            .join(self.pairs.select("sentence", lower="term", higher="other"), on=["lower", "higher"], how="left")
            .sort("term", -pl.col("score"), "place")
            .select(*LINKS)
        )

    def compare(self, term: int, other: int, settings: Settings) -> dict[str, Any]:
        """LINK_COLUMNS for any pair, with a `sentence` that lists the two, if any, and the `patterns` they share."""
        values = self.block(np.array([term]), np.array([other]), settings)
        sentences = self.pairs.filter(term=min(term, other), other=max(term, other))["sentence"]
        return {name: in_steps(values[name]).item() / 10**PLACES for name in LINK_COLUMNS} | {
            "sentence": sentences.first(),
            "patterns": self.patterns.shared(term, other),
        }

    def pools(self, settings: Settings) -> Iterator[Pool]:
        """Every term once, in groups, with the terms that each group is scored against."""
        if len(self.terms) <= EXACT_TERMS:
            return whole_pools(self.alphabetical)
        weights = self.score_weights(settings)
        # Neighbourhoods also stand in for spelling, so they always count for something.
        weights["neighbourhood"] = max(weights.get("neighbourhood", 0), weights.get("spelling", 0), 0.01)
        vectors = np.hstack(
            [weights[name] ** 0.5 * values for name, values in self.vectors.items() if weights.get(name)]
        )
        count = len(self.terms)
        overlaps = [*lexical_overlaps(self.terms), contextual_similarity(self.patterns, count)]
        return likely_pools(
            self.alphabetical, vectors, overlaps, weighted_syntactic_similarity(self.pairs, count).values
        )
