"""A term with its spellings and example sentences, as every export and the review sheet present it."""

from dataclasses import dataclass, field
from typing import NamedTuple

import polars as pl

from kgterms.tables import Tables

EXAMPLES_KEPT = 3
INFLECTIONS = ("label", "case", "hyphen", "plural", "possessive")


class Variant(NamedTuple):
    form: str
    key: str
    kind: str


class Example(NamedTuple):
    sentence: str
    source: str
    page: int | None
    title: str

    @property
    def citation(self) -> str:
        return f"{self.source}, p. {self.page}" if self.page else self.source

    @property
    def cited(self) -> str:
        return f"{self.sentence} [{self.citation}]"


@dataclass(frozen=True)
class Entry:
    """`variants` are the spellings other than the label, the most frequent first."""

    id: str
    label: str
    accepted: bool
    frequency: int
    documents: int
    variants: list[Variant] = field(default_factory=list)
    examples: list[Example] = field(default_factory=list)

    @property
    def names(self) -> list[Variant]:
        """The variants that name this term alone, which "B and T cells" does not."""
        return [variant for variant in self.variants if variant.kind != "coordination"]

    @property
    def synonyms(self) -> list[Variant]:
        """The names worth a place in a dictionary: no inflections, and one spelling of each."""
        distinct: dict[str, Variant] = {}
        for variant in self.names:
            if variant.kind not in INFLECTIONS:
                distinct.setdefault(variant.key, variant)
        return list(distinct.values())


def one_line(text: pl.Expr) -> pl.Expr:
    """Text with single spaces, and none of the characters that XML forbids."""
    return text.str.replace_all(r"[\s\p{Cc}\x{FFFE}\x{FFFF}]+", " ").str.strip_chars().fill_null("")


def read_entries(tables: Tables) -> dict[int, Entry]:
    """Every term's entry, in rank order."""
    terms = tables.terms.select(
        "term", "id", one_line(pl.col("label")), pl.col("status") == "accepted", "frequency", "documents"
    )
    entries = {term: Entry(*row) for term, *row in terms.iter_rows()}
    for term, *variant in _variants(tables).join(terms, on="term", how="semi", maintain_order="left").iter_rows():
        if variant[0] != entries[term].label:
            entries[term].variants.append(Variant(*variant))
    for term, *example in _examples(tables).join(terms, on="term", how="semi", maintain_order="left").iter_rows():
        entries[term].examples.append(Example(*example))
    return entries


def _variants(tables: Tables) -> pl.DataFrame:
    """Of two that are as frequent, the singular and the lower-case one come first."""
    order = "count", pl.col("form").str.len_chars(), "form", "kind"
    return (
        tables.variants.sort(order, descending=[True, False, True, False])
        .select("term", one_line(pl.col("form")), "key", "kind")
        .unique(["term", "form"], keep="first", maintain_order=True)
    )


def _examples(tables: Tables) -> pl.DataFrame:
    # A file that holds many records does not say which one is meant.
    is_shared = pl.col("document").n_unique().over("source") > 1
    source = pl.when(is_shared).then(pl.format("{}, record {}", "source", "id")).otherwise("source")
    documents = tables.documents.select("document", "title", source=source)
    return (
        tables.occurrences.drop_nulls("sentence")
        .join(documents, on="document")
        .with_columns(one_line(pl.col("sentence", "source", "title")))
        .sort("score", "sentence", "source", "document", descending=[True, False, False, False])
        .unique(["term", "sentence"], keep="first", maintain_order=True)
        .filter(pl.int_range(pl.len()).over("term") < EXAMPLES_KEPT)
        .select("term", "sentence", "source", "page", "title")
    )
