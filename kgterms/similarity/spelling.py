"""`spelling`: approximate string matching, which also compares single words."""

from dataclasses import dataclass
from typing import Self

import polars as pl
from scipy import sparse

from kgterms.similarity.measure import SparseCosine, feature_matrix, unit_rows
from kgterms.similarity.vectors import weighted

ENDING_LENGTHS = (2, 3, 4)


@dataclass(frozen=True)
class Spellings:
    """Several views of how each term is written, as TF-IDF rows of length 1."""

    trigrams: sparse.csr_array
    head_trigrams: sparse.csr_array
    head_endings: sparse.csr_array
    shapes: sparse.csr_array

    @classmethod
    def from_terms(cls, terms: pl.DataFrame) -> Self:
        head = pl.col("head")
        endings = terms.select("term", feature=pl.concat_list(head, *(head.str.tail(n) for n in ENDING_LENGTHS)))
        views = (
            _trigrams(terms, "words"),
            _trigrams(terms, "head"),
            endings.explode("feature"),
            terms.select("term", feature=_shape(pl.col("label").str.extract(r"(\S*)$"))),
        )
        return cls(*(weighted(feature_matrix(view.unique().with_columns(value=1), len(terms))) for view in views))

    def similarity(self) -> SparseCosine:
        return SparseCosine(unit_rows(sparse.hstack([self.trigrams, self.head_trigrams], format="csr")))


def _trigrams(terms: pl.DataFrame, column: str) -> pl.DataFrame:
    padded = terms.select("term", text=" " + pl.col(column) + " ", at=pl.int_ranges(pl.col(column).str.len_chars()))
    return padded.explode("at", empty_as_null=False).select("term", feature=pl.col("text").str.slice("at", 3))


def _shape(word: pl.Expr) -> pl.Expr:
    """Runs of capitals, small letters and digits as A, a and 0: IL-2 is A-0, and p50 is a0."""
    return word.str.replace_all(r"\p{Lu}+", "A").str.replace_all(r"\p{Ll}+", "a").str.replace_all(r"\d+", "0")
