"""Every ranker's score for every candidate."""

import numpy as np
import polars as pl

from kgterms.terms import rankers
from kgterms.terms.counting import FIXED_POINT
from kgterms.terms.hashing import Pieces
from kgterms.terms.names import DEFAULT_RANKER, RANKERS
from kgterms.terms.ranking import SIGNIFICANT_DIGITS
from kgterms.terms.word_types import key_of

NC_TOP_TERMS = 200  # by C-value: the terms whose contexts weigh in the NC-value
VOTERS = [name for name in RANKERS if name not in (DEFAULT_RANKER, "vote")]

frequency, documents, length = pl.col("frequency"), pl.col("documents"), pl.col("length")


def split_words(candidates: pl.DataFrame) -> pl.DataFrame:
    """A row for each `word` of each candidate, which is known by its `row`."""
    return candidates.select(word=pl.col("words").str.split(" ")).with_row_index("row").explode("word")


def nestings(candidates: pl.DataFrame) -> pl.DataFrame:
    """The rows of each pair of candidates in which the `inner` is a run of the `outer`'s words."""
    words = split_words(candidates)
    keys = Pieces(words.select(key_of(pl.col("word"))).to_series())
    rows = np.append(words["row"].to_numpy().astype(np.int64), -1)
    runs: list[pl.DataFrame] = []
    first, size = np.arange(words.height), 1
    while not runs or len(first):
        first = first[rows[first + size - 1] == rows[first]]
        run = pl.DataFrame({"outer": rows[first].astype(np.uint32), "hash": keys.run(first, first + size)})
        runs.append(run.join(candidates.select("hash").with_row_index("inner"), on="hash").drop("hash"))
        size += 1
    return pl.concat(runs).filter(pl.col("inner") != pl.col("outer")).unique()


def with_longer_terms(candidates: pl.DataFrame) -> pl.DataFrame:
    """Add the number of longer candidates that contain each, and the sum and the highest of their frequencies.

    `rare` ones are left out, so that keeping them changes no other candidate's score.
    """
    nested = nestings(candidates)
    longer = (
        nested.hstack(candidates.select(frequency.cast(pl.Int64), "rare")[nested["outer"]])
        .filter(~pl.col("rare"))
        .group_by(row="inner")
        .agg(longer_terms=pl.len(), longer_frequency=frequency.sum(), commonest_longer=frequency.max())
    )
    rows = candidates.select(row=pl.int_range(pl.len(), dtype=pl.UInt32))
    return candidates.hstack(rows.join(longer, on="row", how="left", maintain_order="left").drop("row").fill_null(0))


def with_paper_scores(
    candidates: pl.DataFrame, words: pl.DataFrame, contexts: pl.DataFrame, all_documents: int
) -> pl.DataFrame:
    """Add a column for each method of the paper. `words` is as `word_frequencies` gives it."""
    by_words, all_words = _word_statistics(candidates, words), int(words["count"].sum())
    general, general_size = pl.col("general"), pl.lit(words["general_size"]).max()
    scored = candidates.hstack(by_words).with_columns(
        tf=rankers.tf(frequency, all_words),
        tfidf=rankers.tfidf(frequency, all_words, documents, all_documents),
        ridf=rankers.ridf(frequency, documents, all_documents),
        cvalue=rankers.c_value(length, frequency, pl.col("longer_terms"), pl.col("longer_frequency")),
        cohesion=rankers.lexical_cohesion(length, frequency, pl.col("word_frequencies")),
        consensus=rankers.domain_consensus(frequency, pl.col("count_log_count") / FIXED_POINT),
        relevance=rankers.domain_relevance(frequency / all_words, general / general_size),
        lr=rankers.likelihood_ratio(frequency, pl.lit(float(all_words)), general, general_size),
    )
    scored = scored.with_columns(
        glossex=rankers.glossex(pl.col("weirdness"), pl.col("cohesion")),
        ncvalue=rankers.nc_value(pl.col("cvalue"), pl.lit(_context_factor(scored, contexts))),
    ).with_columns(rounded(pl.col(VOTERS)))
    return scored.with_columns(vote=rounded(rankers.vote([(1, pl.col(name)) for name in VOTERS])))


def rounded(score: pl.Expr) -> pl.Expr:
    """A score as it is kept. A term that never occurs has 0."""
    kept = score.round(12).round_sig_figs(SIGNIFICANT_DIGITS) + 0.0  # adding 0 drops the sign of -0
    return pl.when((frequency > 0) & score.is_finite()).then(kept).otherwise(0.0)


def _word_statistics(candidates: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """A background lists single words, so a phrase is taken to be as common there as its rarest word, at most."""
    weirdness = rankers.weirdness(*(pl.col(name) for name in ("count", "size", "general", "general_size")))
    scored = words.select("word", pl.col("count").cast(pl.Int64), "general", log_weirdness=weirdness.log())
    return (
        split_words(candidates)
        .join(scored, on="word", how="left", maintain_order="left")
        .group_by("row", maintain_order=True)
        .agg(
            pl.col("general").min(),
            length=pl.len(),
            weirdness=pl.col("log_weirdness").mean().exp(),
            word_frequencies=pl.col("count").sum(),
        )
        .drop("row")
    )


def _context_factor(candidates: pl.DataFrame, contexts: pl.DataFrame) -> pl.Series:
    top = candidates.select("hash", "cvalue", "key").top_k(NC_TOP_TERMS, by=[pl.col("cvalue").fill_nan(0), "key"])
    weights = contexts.join(top, on="hash", how="semi").group_by("context").len("terms")
    sums = contexts.join(weights, on="context").group_by("hash").agg(sum=pl.col("count").cast(pl.Int64).dot("terms"))
    found = candidates.select("hash").join(sums, on="hash", how="left", maintain_order="left")
    return found["sum"].fill_null(0) / max(top.height, 1)
