"""Which term a spelling belongs to, once a vocabulary and a curator's decisions have had their say."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import polars as pl

from kgterms.review.decisions import Decision
from kgterms.terms.hashing import hash_keys
from kgterms.terms.normalise import term_key


@dataclass
class Identities:
    """Terms are known by the hash of their key. A spelling set `apart` from its variants has a key of its own."""

    language: str
    apart: dict[str, str] = field(default_factory=dict)
    expansions: dict[int, int] = field(default_factory=dict)  # from an acronym to its usual long form
    merged: dict[int, int] = field(default_factory=dict)

    def key(self, spelling: str) -> str:
        return self.apart.get(spelling) or term_key(spelling, self.language)

    def hashes(self, spellings: Sequence[str]) -> list[int]:
        """The term that each spelling names."""
        expanded = (self.expansions.get(own, own) for own in hash_keys(map(self.key, spellings)))
        return [self.merged.get(term, term) for term in expanded]

    def set_apart(self, spelling: str) -> None:
        self.apart[spelling] = f"{term_key(spelling, self.language)}|{spelling}"

    def separate_lines(self, vocabulary: Sequence[str]) -> None:
        """Of several lines with one key, the first takes the variants and each other one its exact spelling."""
        seen: set[str] = set()
        for line in vocabulary:
            key = self.key(line)
            if key in seen or not key:
                self.set_apart(line)
            seen.add(key)

    def split(self, decisions: Sequence[Decision]) -> None:
        for decision in decisions:
            if decision.action == "split" and self.key(decision.term) == self.key(decision.value):
                self.set_apart(decision.value)

    def merge(self, decisions: Sequence[Decision]) -> None:
        merges = sorted(decision for decision in decisions if decision.action == "merge")
        sources, targets = self.hashes([merge.term for merge in merges]), self.hashes([merge.value for merge in merges])
        parent: dict[int, int] = {}

        def root(term: int) -> int:
            while term in parent:
                term = parent[term]
            return term

        for source, target in zip(sources, targets, strict=True):
            if root(source) != root(target):
                parent[root(source)] = root(target)
        self.merged = {term: root(term) for term in parent}

    def apart_table(self) -> pl.DataFrame:
        """For each `form` set apart, the `hash` that it shares with its variants and its `own`."""
        return pl.DataFrame(
            {
                "form": pl.Series(list(self.apart), dtype=pl.String),
                "hash": hash_keys(term_key(form, self.language) for form in self.apart),
                "own": hash_keys(self.apart.values()),
            }
        )
