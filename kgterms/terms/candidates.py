"""Which hashes become candidates, and the names and counts of each."""

import polars as pl

from kgterms.terms.counting import Counts
from kgterms.terms.identity import Identities
from kgterms.terms.labels import choose_acronyms, choose_labels
from kgterms.terms.normalise import term_head, term_words
from kgterms.terms.word_types import key_of

MOST_CANDIDATES = 250_000

term, origin = pl.col("hash"), pl.col("origin")


def by_frequency(frequencies: pl.DataFrame, given: pl.Series) -> tuple[pl.Series, pl.Series]:
    """The hashes of the usual candidates and of those too rare for a large corpus. An of-phrase met once is neither."""
    count = pl.col("count")
    possible = frequencies.filter((pl.col("plain") > 0) | (count > 1), ~term.is_in(given.implode()))
    is_rare = count <= (possible["count"].top_k(MOST_CANDIDATES + 1).min() if possible.height > MOST_CANDIDATES else 0)
    return pl.concat([given.unique(), possible.filter(~is_rare)["hash"]]), possible.filter(is_rare)["hash"]


def describe(counts: Counts, given: pl.DataFrame, definitions: pl.DataFrame, identities: Identities) -> pl.DataFrame:
    """A row for each candidate, with its names and counts, in the order of the keys."""
    labels, language = _labels(counts, given, identities), identities.language
    words, heads = [], []
    for label in labels["label"]:
        normal = term_words(label, language)
        words.append(" ".join(normal))
        heads.append(term_head(normal, language))
    return (
        labels.with_columns(words=pl.Series(words, dtype=pl.String), head=pl.Series(heads, dtype=pl.String))
        .with_columns(
            key=pl.col("label").replace_strict(
                identities.apart, default=key_of(pl.col("words")), return_dtype=pl.String
            ),
            known=term.is_in(given.filter(origin == "known")["hash"].implode()),
        )
        .join(choose_acronyms(counts.spellings, definitions), on="hash", how="left")
        .join(counts.usage, on="hash", how="left")
        .with_columns(pl.col(counts.usage.drop("hash").columns).fill_null(0))
        .sort("key", "frequency", "hash", descending=[False, True, False])
        .filter(pl.col("key").is_first_distinct())
    )


def _labels(counts: Counts, given: pl.DataFrame, identities: Identities) -> pl.DataFrame:
    """The user's spelling where it is binding, else the corpus's, else the one by which the term was sought."""
    own = given.filter(term == pl.col("own")).select(term, origin, label="form", prepositional=pl.lit(True))
    is_used = term.is_in(counts.spellings.filter(pl.col("shape") != "coordination")["hash"].implode())
    is_required = term.is_in(given.filter(origin.is_in(["line", "accepted"]))["hash"].implode())
    is_binding = (origin == "line") | (is_used & pl.col("label").is_in(list(identities.apart)))
    choices = [
        own.filter(is_binding).drop("origin"),
        choose_labels(counts.spellings, counts.words, identities.language),
        own.filter(is_used | is_required).drop("origin"),
    ]
    return pl.concat(choices).unique("hash", keep="first", maintain_order=True)
