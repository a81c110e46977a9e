"""SS, the syntactic similarity of Nenadic et al., section 3.2, and `syntax`, which weighs the same links."""

import numpy as np
import polars as pl
from scipy import sparse

from kgterms.similarity.marked import MarkedText
from kgterms.similarity.measure import Listed
from kgterms.similarity.parallel import BEYOND_THE_PAPER

MAX_ENUMERATION = 100  # phrases; a longer list is a table or an index, and its pairs would swamp the rest

# What one sentence adds to a pair. A pair of an example and the general term gets GENERAL_POINTS, whatever the kind.
POINTS = {"such as": 4, "including": 4, "and other": 4, "apposition": 4, "both": 3, "and": 2, "slash": 2, "is a": 1}
GENERAL_POINTS = 1


def syntactic_similarity(pairs: pl.DataFrame, terms: int) -> Listed:
    """1 if two terms appear together in any of the paper's patterns, and 0 otherwise."""
    return Listed(pair_matrix(pairs.filter("parallel"), pl.lit(1), terms))


def weighted_syntactic_similarity(pairs: pl.DataFrame, terms: int) -> Listed:
    """Rises toward 1 with a pair's points, and more slowly for terms that are listed with many others."""
    totals = pair_matrix(pairs, pl.col("points"), terms).sum(axis=1).astype(np.float64)
    expected = (totals[pairs["term"].to_numpy()] * totals[pairs["other"].to_numpy()]) ** 0.25
    return Listed(pair_matrix(pairs, pl.col("points") / (pl.col("points") + pl.Series(expected)), terms))


def pair_matrix(pairs: pl.DataFrame, value: pl.Expr, terms: int) -> sparse.csr_array:
    cells = pairs.select(pl.col("term", "other").cast(pl.Int32), value=value.cast(pl.Float32))
    upper = sparse.csr_array((cells["value"].to_numpy(), (cells["term"], cells["other"])), (terms, terms))
    return sparse.csr_array(upper + upper.T)


def find_pairs(named: pl.DataFrame, text: MarkedText) -> pl.DataFrame:
    """Each `term` and higher `other` in one pattern, with their `points` and a `sentence`. `parallel` ones make SS."""
    items = named.drop_nulls("term")
    both = items.join(items.select("match", other="term", other_general="general"), on="match")
    points = pl.when(pl.col("general") | pl.col("other_general")).then(GENERAL_POINTS)
    in_sentences = (
        both.filter(pl.col("term") < pl.col("other"))
        .group_by("term", "other", "line")
        .agg(
            points=points.otherwise(pl.col("kind").replace_strict(POINTS)).max(),
            parallel=~pl.col("kind").is_in(BEYOND_THE_PAPER).all(),
        )
    )
    return add_pairs([in_sentences.with_columns(sentence=text.sentences(in_sentences["line"]))])


def add_pairs(tables: list[pl.DataFrame]) -> pl.DataFrame:
    return (
        pl.concat(tables)
        .sort(~pl.col("parallel"), pl.col("sentence").str.len_bytes(), "sentence")
        .group_by("term", "other")
        .agg(pl.col("points").sum(), pl.col("parallel", "sentence").first())
    )
