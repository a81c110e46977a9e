"""The parents that a curator chose, laid over what kgterms would propose."""

from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from kgterms.project.state import State
from kgterms.tables import PROPOSALS
from kgterms.terms.normalise import term_key

PARENTS_PER_TERM = 5


class DecidedParents(NamedTuple):
    terms: list[tuple[int, int]]
    concepts: list[tuple[int, str]]


def decided_parents(state: State, variants: pl.DataFrame, concepts: pl.DataFrame) -> DecidedParents:
    """The decisions whose term and parent are both in the graph. The others wait until they are."""
    decided = DecidedParents([], [])
    chosen = [decision for decision in state.decisions if decision.action == "parent"]
    if not chosen:
        return decided
    best_last = variants.sort(pl.col("kind") == "label", -pl.col("term").cast(pl.Int64))
    by_form, by_key = (dict(best_last.select(column, "term").iter_rows()) for column in ("form", "key"))
    iris = set(concepts["iri"])

    def find(spelling: str) -> int | None:
        return by_form.get(spelling, by_key.get(term_key(spelling, state.settings.language)))

    for decision in chosen:
        if (term := find(decision.term)) is None:
            continue
        if decision.value in iris:
            decided.concepts.append((term, decision.value))
        elif (parent := find(decision.value)) not in (None, term):
            decided.terms.append((term, parent))
    return decided


def with_decided_parents(
    proposals: pl.DataFrame, decided: Sequence[tuple[int, str]], matches: pl.DataFrame
) -> pl.DataFrame:
    """PROPOSALS with each chosen parent first, and certain. A term that the ontology has by now needs none."""
    if not decided:
        return proposals
    worth = dict(proposals.select("term", "worth").iter_rows())
    rows = [(term, worth.get(term, 0.0), 0, parent, 1.0, True) for term, parent in sorted(decided)]
    chosen = pl.DataFrame(rows, schema=PROPOSALS, orient="row").join(matches, on="term", how="anti")
    return (
        pl.concat([chosen, proposals.select(*PROPOSALS)])
        .unique(["term", "parent"], keep="first", maintain_order=True)
        .sort(-pl.col("worth"), "term", "rank", "parent")
        .with_columns(rank=pl.int_range(1, pl.len() + 1, dtype=pl.UInt32).over("term"))
        .filter(pl.col("rank") <= PARENTS_PER_TERM)
    )
