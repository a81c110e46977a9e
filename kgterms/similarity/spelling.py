"""`spelling`: approximate string matching, which also compares single words. Each view of a term is TF-IDF rows."""

import polars as pl
from scipy import sparse

from kgterms.similarity.measure import SparseCosine, feature_matrix, unit_rows
from kgterms.similarity.vectors import weighted


def spelling_similarity(terms: pl.DataFrame) -> SparseCosine:
    views = [trigrams(terms, "words"), trigrams(terms, "head")]
    return SparseCosine(unit_rows(sparse.hstack(views, format="csr")))


def trigrams(terms: pl.DataFrame, column: str) -> sparse.csr_array:
    padded = terms.select("term", text=" " + pl.col(column) + " ", at=pl.int_ranges(pl.col(column).str.len_chars()))
    found = padded.explode("at", empty_as_null=False).select("term", feature=pl.col("text").str.slice("at", 3))
    return _view(found, len(terms))


def shapes(terms: pl.DataFrame) -> sparse.csr_array:
    """Runs of capitals, small letters and digits as A, a and 0: *IL-2* is A-0, and *p50 subunit* is a0 a."""
    shape = (
        pl.col("label").str.replace_all(r"\p{Lu}+", "A").str.replace_all(r"\p{Ll}+", "a").str.replace_all(r"\d+", "0")
    )
    return _view(terms.select("term", feature=shape), len(terms))


def head_endings(terms: pl.DataFrame) -> sparse.csr_array:
    head = pl.col("head")
    return _view_of_parts(terms, head, head.str.tail(2), head.str.tail(3), head.str.tail(4))


def last_word_affixes(terms: pl.DataFrame) -> sparse.csr_array:
    """As written, so that capitals and numbers count."""
    word = pl.col("label").str.extract(r"(\S*)$")
    return _view_of_parts(terms, word.str.head(3) + " ", word.str.tail(2), word.str.tail(3))


def _view_of_parts(terms: pl.DataFrame, *parts: pl.Expr) -> sparse.csr_array:
    return _view(pl.concat(terms.select("term", feature=part) for part in parts), len(terms))


def _view(features: pl.DataFrame, terms: int) -> sparse.csr_array:
    return weighted(feature_matrix(features.unique().with_columns(value=1), terms))
