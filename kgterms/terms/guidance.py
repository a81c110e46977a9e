"""What a user knows beforehand, and the spellings that are looked for because of it."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from kgterms.review.decisions import Action, Decision
from kgterms.terms.background import Background
from kgterms.terms.identity import Identities
from kgterms.terms.senses import Senses

ORIGINS = pl.Enum(["line", "accepted", "freed", "merged", "acronym", "known"])


@dataclass(frozen=True)
class Guidance:
    vocabulary: Sequence[str] | None = None  # if given, exactly these are the terms
    known_labels: Sequence[str] = ()  # an ontology's: they are looked for, and the ranker learns from them
    decisions: Sequence[Decision] = ()
    background: Background = "wordfreq"

    def lines(self) -> list[str]:
        return list(dict.fromkeys(" ".join(line.split()) for line in self.vocabulary or () if line.strip()))

    def subjects(self, action: Action) -> list[str]:
        return [decision.term for decision in self.decisions if decision.action == action]

    def values(self, action: Action) -> list[str]:
        return [decision.value for decision in self.decisions if decision.action == action]


def identify(guidance: Guidance, definitions: pl.DataFrame, frequencies: pl.DataFrame, language: str) -> Identities:
    """Set spellings apart, then join the other acronyms to their long forms, then merge."""
    identities = Identities(language, Senses.from_definitions(definitions.clear(), frequencies.clear()))
    identities.separate_lines(guidance.lines())
    identities.split(guidance.decisions)
    kept_apart = identities.hashes([*guidance.values("split"), *guidance.lines()])
    joinable = definitions.filter(~pl.col("short_hash").is_in(kept_apart.implode()))
    identities.senses = Senses.from_definitions(joinable, frequencies)
    identities.merge(guidance.decisions)
    return identities


def given_spellings(guidance: Guidance, definitions: pl.DataFrame, identities: Identities) -> pl.DataFrame:
    """Each `form` to look for whatever its tags, with its `origin`, its `own` hash and the `hash` of its term."""
    by_origin = {
        "line": guidance.lines(),
        "accepted": guidance.subjects("accept"),
        "freed": guidance.values("split"),
        "merged": guidance.subjects("merge") + guidance.values("merge"),
    }
    if guidance.vocabulary is None:
        by_origin["acronym"] = [*definitions["long"].unique(), *definitions["short"].unique()]
        by_origin["known"] = list(guidance.known_labels)
    rows = [(origin, form) for origin, forms in by_origin.items() for form in forms]
    given = pl.DataFrame(rows, schema={"origin": ORIGINS, "form": pl.String}, orient="row").sort("origin", "form")
    return given.hstack(identities.name(given["form"].to_list()))


def as_decided(candidates: pl.DataFrame, guidance: Guidance, identities: Identities) -> pl.DataFrame:
    """The candidates with their new labels, and whether each is `accepted` or `rejected`."""
    term = pl.col("hash")
    labels = dict(zip(identities.hashes(guidance.subjects("relabel")), guidance.values("relabel"), strict=True))
    return candidates.with_columns(
        new_label=term.replace_strict(labels, default=pl.col("label"), return_dtype=pl.String),
        accepted=term.is_in(identities.hashes(guidance.subjects("accept")).implode()),
        rejected=term.is_in(identities.hashes(guidance.subjects("reject")).implode()),
    )
