"""An ontology's live concepts as matrices, and the names that are to be placed among them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import polars as pl

from kgterms.ontology.labels import CONJUNCTION, readings, without_qualifiers
from kgterms.ontology.matrices import Indices, Matrix, Numbers, identity, matrix, scale_rows
from kgterms.ontology.model import Ontology
from kgterms.terms.normalise import term_head, term_words
from kgterms.terms.wordlists import word_list

GENERATIONS = 8  # how far up ancestors are followed, which also bounds the work on cycles
CATCH_ALL_CHILDREN, CATCH_ALL_SHARE = 100, 0.9
NO_TERM = -1


class Phrase(NamedTuple):
    words: tuple[str, ...]
    head: str

    @classmethod
    def of(cls, label: str, language: str) -> Self:
        words = term_words(without_qualifiers(label), language) or (label,)
        function_words = word_list("function_words", language)
        telling = tuple(word for word in words if len(word) == 1 or word not in function_words) or words
        return cls(telling, term_head(words, language))


@dataclass(frozen=True)
class Queries:
    """Names to place, each with its number among the corpus's terms or NO_TERM."""

    phrases: Sequence[Phrase]
    terms: Indices

    def __len__(self) -> int:
        return len(self.phrases)

    def __getitem__(self, rows: slice) -> "Queries":
        return Queries(self.phrases[rows], self.terms[rows])


@dataclass(frozen=True)
class Hierarchy:
    """`parents[child, parent]` is 1, and so is `lineage[concept, ancestor]`, the concept itself among them."""

    parents: Matrix
    children: Matrix
    lineage: Matrix
    visible: Numbers  # 0 for a concept that is hidden, to be learnt from

    @classmethod
    def of(cls, parents: Matrix) -> Self:
        lineage = itself = identity(parents.shape[0])
        for _ in range(GENERATIONS):
            lineage = (itself + parents @ lineage).sign()
        return cls(parents, parents.T.tocsr(), lineage, np.ones(parents.shape[0], np.float32))

    def without(self, leaves: Indices) -> "Hierarchy":
        visible = self.visible.copy()
        visible[leaves] = 0
        parents = scale_rows(self.parents, visible)
        return Hierarchy(parents, parents.T.tocsr(), scale_rows(self.lineage, visible), visible)

    @property
    def child_counts(self) -> Indices:
        return np.asarray(np.diff(self.children.indptr))


class Taxonomy:
    """Concepts are numbered in the order of their IRIs. `owners[label, concept]` is 1."""

    def __init__(self, ontology: Ontology, language: str) -> None:
        concepts = ontology.concepts.filter(~pl.col("obsolete")).sort("iri").with_row_index("concept")
        self.language, self.iris, self.size = language, concepts["iri"], concepts.height
        self.numbers = concepts.select("iri", "concept")
        self.is_compound = concepts["label"].str.contains(CONJUNCTION.pattern).to_numpy()
        self.definitions: list[str] = concepts["definition"].fill_null("").to_list()

        links = ontology.parents.join(self.numbers, on="iri").join(self.numbers, left_on="parent", right_on="iri")
        links = without_catch_alls(links)
        self.hierarchy = Hierarchy.of(matrix(links["concept"], links["concept_right"], (self.size, self.size)))

        synonyms = ontology.labels_in(language).filter(pl.col("kind") != "broad").join(self.numbers, on="iri")
        labels = pl.concat(part.select("concept", "label") for part in (concepts, synonyms.sort("concept", "label")))
        distinct = labels.unique(maintain_order=True).iter_rows()
        owned = dict.fromkeys((concept, Phrase.of(label, language)) for concept, label in distinct)
        self.labels = [phrase for _, phrase in owned]
        self.names = self.labels[: self.size]  # the preferred ones come first
        compounds = concepts.filter(self.is_compound).select("concept", "label").iter_rows()
        self.halves = [(concept, Phrase.of(half, language)) for concept, label in compounds for half in readings(label)]
        self.owners = matrix(range(len(owned)), [concept for concept, _ in owned], (len(owned), self.size))

    def concepts_of(self, matches: pl.DataFrame) -> pl.DataFrame:
        """term, concept: the terms that surely stand for a live concept."""
        sure = matches.filter(pl.col("status").is_in(["known", "synonym"]))
        return sure.join(self.numbers, on="iri").select("term", "concept").sort("term")


def without_catch_alls(links: pl.DataFrame) -> pl.DataFrame:
    """Drop links to the likes of `mesoderm-derived structure`: many children, nearly all placed elsewhere too."""
    links = links.with_columns(elsewhere=pl.len().over("iri") > 1)
    catch_all = (pl.len() >= CATCH_ALL_CHILDREN) & (pl.col("elsewhere").mean() > CATCH_ALL_SHARE)
    return links.filter(~(catch_all.over("parent") & pl.col("elsewhere")))
