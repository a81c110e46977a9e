"""Which term a spelling belongs to, once a vocabulary and a curator's decisions have had their say."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import polars as pl

from kgterms.review.decisions import Decision
from kgterms.tables import Document
from kgterms.terms.hashing import hash_keys
from kgterms.terms.normalise import term_key
from kgterms.terms.senses import Senses


@dataclass
class Identities:
    """Terms are known by the hash of their key. A spelling set `apart` from its variants has a key of its own."""

    language: str
    senses: Senses
    apart: dict[str, str] = field(default_factory=dict)
    merged: dict[int, int] = field(default_factory=dict)

    def key(self, spelling: str) -> str:
        return self.apart.get(spelling) or term_key(spelling, self.language)

    def name(self, spellings: Sequence[str]) -> pl.DataFrame:
        """For each spelling, its `own` hash and the `hash` of the term that it names."""
        own = hash_keys(map(self.key, spellings))
        abbreviated = pl.Series(spellings, dtype=pl.String).str.contains(r".\p{Lu}")
        named = pl.DataFrame({"own": own, "hash": own, "abbreviated": abbreviated})
        return self.resolve(named.with_columns(document=pl.lit(None, Document))).select("own", "hash")

    def hashes(self, spellings: Sequence[str]) -> pl.Series:
        return self.name(spellings)["hash"]

    def resolve(self, spans: pl.DataFrame) -> pl.DataFrame:
        """Replace each `hash` by that of the term meant, and say whether a `short` form or a `merged` term stood."""
        target = pl.col("hash").replace_strict(self.merged, default=None, return_dtype=pl.UInt64)
        return self.senses.resolve(spans).with_columns(hash=pl.coalesce(target, "hash"), merged=target.is_not_null())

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
