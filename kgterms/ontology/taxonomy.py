"""An ontology's live concepts as matrices, and the names that are to be placed among them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import polars as pl
from scipy import sparse

from kgterms.ontology.labels import without_qualifiers
from kgterms.ontology.matrices import Indices, Matrix, matrix, rows_of, with_values
from kgterms.ontology.model import Ontology
from kgterms.terms.normalise import term_head, term_words
from kgterms.terms.wordlists import word_list

GENERATIONS = 8  # how far up ancestors are followed, which also bounds the work on cycles
CATCH_ALL_CHILDREN, CATCH_ALL_SHARE = 100, 0.9
NONE = -1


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
    """Names to place. Each may be a term of the corpus, and may be a concept, which is then hidden from it."""

    phrases: Sequence[Phrase]
    terms: Indices
    hidden: Indices

    def __len__(self) -> int:
        return len(self.phrases)

    def __getitem__(self, rows: slice) -> "Queries":
        return Queries(self.phrases[rows], self.terms[rows], self.hidden[rows])

    def without_hidden(self, to_concepts: Matrix) -> Matrix:
        return with_values(to_concepts, to_concepts.data * (to_concepts.indices != self.hidden[rows_of(to_concepts)]))


class Taxonomy:
    """`parents[child, parent]` and `ancestors[concept, ancestor]` are 1; `owners[label, concept]` is too."""

    def __init__(self, ontology: Ontology, language: str) -> None:
        concepts = ontology.concepts.filter(~pl.col("obsolete")).sort("iri").with_row_index("concept")
        self.language, self.iris, self.size = language, concepts["iri"], concepts.height
        self.numbers = concepts.select("iri", "concept")
        self.definitions: list[str] = concepts["definition"].fill_null("").to_list()

        links = ontology.parents.join(self.numbers, on="iri").join(self.numbers, left_on="parent", right_on="iri")
        links = without_catch_alls(links)
        self.parents = matrix(links["concept"], links["concept_right"], (self.size, self.size))
        self.children = self.parents.T.tocsr()
        self.ancestors = self.parents
        for _ in range(GENERATIONS - 1):
            self.ancestors = (self.parents + self.ancestors @ self.parents).sign()
        self.lineage = (self.ancestors + sparse.eye_array(self.size, dtype=np.float32)).sign().tocsr()
        self.child_counts = self.parents.sum(axis=0)

        synonyms = ontology.labels_in(language).filter(pl.col("kind") != "broad").join(self.numbers, on="iri")
        labels = pl.concat(part.select("concept", "label") for part in (concepts, synonyms.sort("concept", "label")))
        owned = dict.fromkeys(
            (concept, Phrase.of(label, language)) for concept, label in labels.unique(maintain_order=True).rows()
        )
        self.labels = [phrase for _, phrase in owned]
        self.names = self.labels[: self.size]  # the preferred ones come first
        self.owners = matrix(range(len(owned)), [concept for concept, _ in owned], (len(owned), self.size))

    def concepts_of(self, matches: pl.DataFrame) -> pl.DataFrame:
        """term, concept: the terms that surely stand for a live concept."""
        sure = matches.filter(pl.col("status").is_in(["known", "synonym"]))
        return sure.join(self.numbers, on="iri").select("term", "concept").sort("term")


def without_catch_alls(links: pl.DataFrame) -> pl.DataFrame:
    """Drop links to a class such as `mesoderm-derived structure`: very many children, nearly all placed elsewhere too."""
    links = links.with_columns(elsewhere=pl.len().over("iri") > 1)
    catch_all = (pl.len() >= CATCH_ALL_CHILDREN) & (pl.col("elsewhere").mean() > CATCH_ALL_SHARE)
    return links.filter(~(catch_all.over("parent") & pl.col("elsewhere")))
