"""An imported vocabulary: its concepts, their parents and all their labels."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Self

import polars as pl

from kgterms.tables import CONCEPT_PARENTS, CONCEPTS, Text, read_table, write_table

# Kinds: preferred, exact (SKOS's altLabel too), related, broad, narrow, hidden. `language` is "" when untagged.
LABELS = pl.Schema({"iri": Text, "label": Text, "kind": Text, "language": Text})


@dataclass(frozen=True)
class Ontology:
    """As read from one file, `parents` may name concepts of another. `union` keeps the links whose ends it holds."""

    concepts: pl.DataFrame = field(default_factory=CONCEPTS.to_frame)
    parents: pl.DataFrame = field(default_factory=CONCEPT_PARENTS.to_frame)
    labels: pl.DataFrame = field(default_factory=LABELS.to_frame)

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for table in fields(self):
            write_table(getattr(self, table.name), folder / f"{table.name}.parquet")

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(**{table.name: read_table(folder / f"{table.name}.parquet") for table in fields(cls)})

    @classmethod
    def union(cls, ontologies: Iterable[Self]) -> Self:
        """Merge vocabularies, in any order. A concept in several is described by one that labels and defines it."""
        parts = [cls(), *ontologies]
        concepts = (
            pl.concat(part.concepts.with_columns(bare=~_among(part.labels["iri"], "iri")) for part in parts)
            .sort("iri", "bare", pl.col("definition").is_null(), "ontology")
            .unique("iri", keep="first", maintain_order=True)
            .drop("bare")
        )
        parents = pl.concat(part.parents for part in parts).filter(_among(concepts["iri"], "parent"))
        labels = pl.concat(part.labels for part in parts)
        return cls(concepts, parents.unique().sort(pl.all()), labels.unique().sort(pl.all()))

    def labels_in(self, language: str) -> pl.DataFrame:
        """The labels in this language or in none, and those of concepts that have no such label."""
        fit = language_fit(language)
        return self.labels.filter((fit < FOREIGN) | (fit.min().over("iri") == FOREIGN))

    def known_labels(self, language: str) -> list[str]:
        """The labels of the concepts that are not obsolete."""
        live = self.concepts.filter(~pl.col("obsolete"))["iri"]
        return self.labels_in(language).filter(_among(live, "iri"))["label"].unique().sort().to_list()


FOREIGN = 3


def language_fit(language: str) -> pl.Expr:
    """How well a row's `language` suits a project in, say, English: 0 for en, 1 for en-GB, 2 for none, or FOREIGN."""
    tag, wanted = pl.col("language"), language.lower()
    same_family = tag.str.split("-").list.first() == wanted.split("-")[0]
    return pl.when(tag == wanted).then(0).when(same_family).then(1).when(tag == "").then(2).otherwise(FOREIGN)


def _among(values: pl.Series, column: str) -> pl.Expr:
    return pl.col(column).is_in(values.implode())
