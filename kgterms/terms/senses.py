"""Which long form each acronym stands for: in a document that defines it, and in the rest."""

from dataclasses import dataclass
from functools import partial
from typing import Self

import polars as pl

from kgterms.corpus import Corpus, Shard
from kgterms.terms.acronyms import find_acronyms
from kgterms.terms.hashing import hash_keys
from kgterms.terms.normalise import term_key
from kgterms.terms.phrases import cache_name

USUAL_SHARE = 2 / 3  # of an acronym's definitions, for one sense to be assumed where there is none
# A string that is defined more seldom than this is a word in its own right. The shorter, the more meanings it has.
USES_PER_DEFINITION = {r"\p{Lu}..|.\p{Lu}.|..\p{Lu}": 100, r"\p{Lu}.": 20, r".": 3}


@dataclass(frozen=True)
class Senses:
    """Both tables map `hash`, an acronym's, to `long`. If it is `capitals` only, `shape` does not stand for SHAPE."""

    defined: pl.DataFrame  # document, hash, long, capitals
    usual: pl.DataFrame  # hash, long, capitals

    @classmethod
    def from_definitions(cls, definitions: pl.DataFrame, frequencies: pl.DataFrame) -> Self:
        """`frequencies` has the number of `documents` that hold each `hash`."""
        defined = (
            definitions.select(
                "document",
                hash="short_hash",
                long="long_hash",
                capitals="capitals",
                gist="gist",
                allowed_uses=_allowed_uses(),
            )
            .sort(pl.all())
            .unique(["document", "hash"], keep="first")
        )
        definers = pl.col("definers")
        usual = (
            defined.group_by("hash", "long")
            .agg(pl.col("capitals").all(), pl.col("gist", "allowed_uses").min(), definers=pl.len())
            .filter(definers.sum().over("hash", "gist") >= USUAL_SHARE * definers.sum().over("hash"))
            .sort(definers, "long")
            .unique("hash", keep="last")
            .join(frequencies, on="hash", how="left")
            .filter(definers * pl.col("allowed_uses") >= pl.col("documents").fill_null(0))
            .select("hash", "long", "capitals")
        )
        return cls(defined.drop("gist", "allowed_uses"), usual)

    def resolve(self, spans: pl.DataFrame) -> pl.DataFrame:
        """Give each acronym among the spans its long form's hash, and mark it `short`."""
        fits = pl.col("abbreviated") | ~pl.coalesce("capitals", "capitals_usual")
        long = pl.when(fits).then(pl.coalesce("long", "long_usual"))
        return (
            spans.join(self.defined, on=["document", "hash"], how="left", maintain_order="left")
            .join(self.usual, on="hash", how="left", maintain_order="left", suffix="_usual")
            .with_columns(hash=pl.coalesce(long, "hash"), short=long.is_not_null())
            .select(*spans.columns, "short")
        )


def _allowed_uses() -> pl.Expr:
    short = pl.col("short")
    return pl.coalesce(pl.when(short.str.contains(shape)).then(uses) for shape, uses in USES_PER_DEFINITION.items())


def is_expansion() -> pl.Expr:
    """Whether a definition's long form could be a term's label. `c-Rel oncogene (c-Rel)` only repeats the name."""
    short, long = (" " + pl.col(name).str.to_lowercase() + " " for name in ("short", "long"))
    is_balanced = long.str.count_matches(r"[(\[]") == long.str.count_matches(r"[)\]]")
    return (pl.col("short_hash") != pl.col("long_hash")) & is_balanced & ~long.str.contains(short, literal=True)


def find_definitions(corpus: Corpus, language: str) -> pl.DataFrame:
    """ACRONYMS, with the hashes of both forms' keys, and whether the short one is in `capitals`.

    Long forms with the same `gist`, such as `quantum computing` and `quantum computation`, are not rival senses.
    """
    return corpus.reduce(partial(_shard_definitions, language), pl.concat).sort("document", "short", "long")


def _shard_definitions(language: str, shard: Shard) -> pl.DataFrame:
    def compute() -> pl.DataFrame:
        found = find_acronyms(shard.texts())
        return found.with_columns(
            short_hash=hash_keys(term_key(text, language) for text in found["short"]),
            long_hash=hash_keys(term_key(text, language) for text in found["long"]),
            capitals=pl.col("short").str.contains(r"\p{Lu}{2}"),
            gist=pl.col("long").str.to_lowercase().str.extract_all(r"\b\p{L}{3}").list.join(" "),
        )

    return shard.cached(cache_name("acronyms", language), compute)
