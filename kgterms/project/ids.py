"""Stable term ids: minted once, kept when a term leaves the graph or joins another, and never reused."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from kgterms.project.state import MintedId
from kgterms.tables import REDIRECTS


@dataclass(frozen=True)
class Minted:
    ids: list[str]  # of the terms, in their order
    redirects: pl.DataFrame
    ledger: list[MintedId]


def mint_ids(terms: pl.DataFrame, variants: pl.DataFrame, ledger: Sequence[MintedId]) -> Minted:
    """Give each term the id of its own key, else of a variant that was a term of its own, else a new one.

    The ledger pairs ids with keys. An id has several keys once it has passed from an acronym to its long form, say.
    Its first key has the first claim, should the two part again.
    """
    id_of_key = {entry.key: entry.id for entry in sorted(ledger, key=_number)}
    keys: list[str] = terms["key"].to_list()
    term_of_key = {key: term for term, key in enumerate(keys)}
    # A spelling that several terms share, such as an ambiguous acronym, passes its id to the best of them.
    others = variants.filter(pl.col("key").is_in(list(id_of_key))).sort("term", descending=True)
    term_of_variant = dict(others.select("key", "term").iter_rows())

    assigned: dict[int, str] = {}
    holder: dict[str, int] = {}
    for owners in (term_of_key, term_of_variant):
        for term_id, key, _ in ledger:
            if key in owners and id_of_key[key] == term_id and term_id not in holder:
                holder[term_id] = owners[key]
                assigned.setdefault(owners[key], term_id)

    number = max(map(_number, ledger), default=0)
    entries = list(ledger)
    for term, (key, words) in enumerate(terms.select("key", "words").iter_rows()):
        if term not in assigned:
            number += 1
            assigned[term] = f"T{number}"
        if id_of_key.get(key) != assigned[term]:
            entries.append(MintedId(assigned[term], key, words))

    redirects = [(term_id, term) for term_id, term in holder.items() if assigned[term] != term_id]
    return Minted(
        [assigned[term] for term in range(len(keys))],
        pl.DataFrame(sorted(redirects), schema=REDIRECTS, orient="row"),
        sorted(entries, key=_number),
    )


def _number(entry: MintedId) -> int:
    return int(entry.id.removeprefix("T"))
