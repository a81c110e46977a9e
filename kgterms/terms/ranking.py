"""Putting candidates in the order of a ranker, or of a vote among several."""

import re

import polars as pl

from kgterms.errors import KgtermsError
from kgterms.terms.names import DEFAULT_RANKER, RANKERS
from kgterms.terms.rankers import vote

SIGNIFICANT_DIGITS = 6
OTHER_NAMES = {
    "default": DEFAULT_RANKER,
    "likelihoodratio": "lr",
    "domainconsensus": "consensus",
    "dc": "consensus",
    "domainrelevance": "relevance",
    "dr": "relevance",
    "lexicalcohesion": "cohesion",
    "lc": "cohesion",
    "voting": "vote",
}


def rank(candidates: pl.DataFrame, ranker: str) -> pl.DataFrame:
    """The candidates, best first, with `score` set. `ranker` is a name, or a vote such as `2*weirdness+tfidf`."""
    voters = [(weight, pl.col(name)) for weight, name in parse_ranker(ranker)]
    score = voters[0][1] if len(voters) == 1 else vote(voters).round_sig_figs(SIGNIFICANT_DIGITS)
    return (
        candidates.with_columns(score=score)
        .sort(pl.col("frequency") > 0, "score", "frequency", "key", descending=[True, True, True, False])
        .with_columns(term=pl.int_range(pl.len(), dtype=pl.UInt32))
    )


def parse_ranker(ranker: str) -> list[tuple[float, str]]:
    """The weight and the column of each voter."""
    voters = []
    for part in ranker.split("+"):
        weight, _, spelled = part.rpartition("*")
        name = re.sub(r"[-_.\s]", "", spelled.lower())
        name = OTHER_NAMES.get(name, name)
        if name not in RANKERS:
            raise KgtermsError(
                f"{spelled.strip()!r} is not a ranker. Choose from {', '.join(RANKERS)}, "
                "or a vote such as 2*weirdness+tfidf."
            )
        if "*" in part and not (re.fullmatch(r"\s*\d*\.?\d+\s*", weight) and float(weight) > 0):
            raise KgtermsError(f"{weight.strip()!r} is not a weight. Give a positive number, as in 2*weirdness+tfidf.")
        voters.append((float(weight or 1), name))
    return voters
