"""What the corpus says of a term's place: the concepts that it is used like, listed with, or said to be a kind of."""

import numpy as np
import polars as pl
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from kgterms.ontology import matrices as m
from kgterms.ontology.lexicon import Lexicon, Wording
from kgterms.ontology.matrices import Indices, Matrix, Numbers
from kgterms.ontology.taxonomy import Queries
from kgterms.tables import Tables

TOPICS, TOPIC_DOCUMENTS = 64, 5_000


class Usage:
    def __init__(self, lexicon: Lexicon, tables: Tables) -> None:
        self.taxonomy = taxonomy = lexicon.taxonomy
        terms = tables.terms.height + 1  # the last row is empty, for a query that is no term
        matched = taxonomy.concepts_of(tables.matches)
        concepts = m.matrix(matched["term"], matched["concept"], (terms, taxonomy.size))

        def to_concepts(pairs: pl.DataFrame, other: str, weight: pl.Expr) -> Matrix:
            weights = pairs.with_columns(weight=weight.clip(0))["weight"]
            return m.soft_max_product(m.matrix(pairs["term"], pairs[other], (terms, terms), weights), concepts)

        # The mixed score would not do: once tuned, it knows the concept that training hides.
        self._by_term = {
            "used like": to_concepts(tables.links, "related", (pl.col("neighbourhood") + pl.col("context")) / 2),
            "listed with": to_concepts(tables.links, "related", pl.col("syntax")),
            "found with": to_concepts(tables.cooccurrences, "other", pl.col("npmi")),
            "said to be": to_concepts(tables.broader.filter(kind="pattern"), "parent", pl.lit(1.0)),
        }
        self._word_topics = _word_topics(lexicon, tables)
        self._topics = lexicon.names @ self._word_topics
        self._family_topics = taxonomy.children @ self._topics + self._topics

    def resemblances(self, queries: Queries) -> dict[str, Matrix]:
        return {name: queries.without_hidden(cells[queries.terms]) for name, cells in self._by_term.items()}

    def topic_fit(
        self, queries: Queries, wording: Wording, rows: Indices, parents: Indices, is_own: Numbers
    ) -> Numbers:
        """How far a query's words fall in the same documents as those of a parent and its children."""
        topics = wording.weighted @ self._word_topics
        own = np.einsum("ij,ij->i", topics, self._topics[queries.hidden])
        total = np.einsum("ij,ij->i", topics[rows], self._family_topics[parents]) - is_own * own[rows]
        return np.asarray(total / (self.taxonomy.child_counts[parents] - is_own + 1))


def _word_topics(lexicon: Lexicon, tables: Tables) -> Numbers:
    """Latent semantic analysis of the ontology's words, by the documents whose terms hold them."""
    # A document is a hash of its text, so the lowest make a fair sample.
    sample = tables.occurrences.with_columns(pl.col("document").rank("dense") - 1)
    sample = sample.filter(pl.col("document") < TOPIC_DOCUMENTS)
    in_documents = m.matrix(sample["term"], sample["document"], (tables.terms.height, sample["document"].n_unique()))
    in_terms = m.incidence(tables.terms["words"].str.split(" ").to_list(), lexicon.columns)
    found = (in_terms.T @ in_documents).sign().tocsr()
    if min(found.shape) <= TOPICS or not found.nnz:
        return np.zeros((len(lexicon.columns), 1), np.float32)
    weighted = m.unit_rows(m.scale_columns(found, 1 / np.sqrt(found.sum(axis=0) + 1)))
    words, strengths, _ = randomized_svd(m.scale_rows(weighted, np.log1p(found.sum(axis=1))), TOPICS, random_state=0)
    return np.asarray(normalize(words * np.sqrt(strengths)), np.float32)
