"""What one export is made from: the chosen terms, and the rows of the tables that concern them."""

from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

import polars as pl

from kgterms.errors import ProjectError
from kgterms.exports.entries import read_entries
from kgterms.exports.iris import base_iri, checked_iri
from kgterms.exports.options import ExportOptions
from kgterms.settings import Settings
from kgterms.tables import Tables


class Mapping(NamedTuple):
    """How a term relates to a concept of the imported ontology. Only a proposed parent has a confidence."""

    term: int
    relation: Literal["exactMatch", "closeMatch", "broadMatch"]
    iri: str
    confidence: float | None = None
    reviewed: bool = False


class Vocabulary:
    def __init__(self, tables: Tables, settings: Settings, options: ExportOptions, ledger: Path | None = None) -> None:
        self.tables, self.settings, self.options, self.ledger = tables, settings, options, ledger
        self.base = base_iri(settings)
        self.license = checked_iri(options.license, "--license") if options.license else None
        self.entries = read_entries(tables)
        if options.accepted_only:
            self.entries = {term: entry for term, entry in self.entries.items() if entry.accepted}
            if not self.entries:
                raise ProjectError("No term is accepted yet. Run `kgterms review`, or leave out --accepted-only.")

    def iri(self, term: int) -> str:
        return self.base + self.entries[term].id

    def chosen(self, table: pl.DataFrame, *others: str) -> pl.DataFrame:
        """The rows whose `term`, and whose terms in the columns `others`, are exported."""
        terms = pl.Series(list(self.entries), dtype=pl.UInt32).implode()
        return table.filter(pl.col(column).is_in(terms) for column in ("term", *others))

    def require_ontology(self) -> None:
        if self.tables.concepts.is_empty():
            raise ProjectError("This export needs an ontology. Run `kgterms ontology import FILE` first.")

    @cached_property
    def broader(self) -> pl.DataFrame:
        return self.chosen(self.tables.broader, "parent").sort("term", "parent")

    @cached_property
    def links(self) -> pl.DataFrame:
        """Each term's best links."""
        place = pl.int_range(pl.len()).over("term")
        return self.chosen(self.tables.links, "related").filter(place < self.options.neighbours)

    @cached_property
    def mappings(self) -> list[Mapping]:
        """Matches, and each term's parent where it was reviewed or is confident. One relation for each pair."""
        relations: dict[tuple[int, str], Mapping] = {}
        for term, iri, status in self.chosen(self.tables.matches).select("term", "iri", "status").iter_rows():
            if status != "obsolete":
                relations[term, iri] = Mapping(term, "closeMatch" if status == "ambiguous" else "exactMatch", iri)
        best = self.chosen(self.tables.proposals).filter(pl.col("rank") == 1)
        for term, iri, confidence, decided in best.select("term", "parent", "confidence", "decided").iter_rows():
            reviewed = decided or self.entries[term].accepted
            if reviewed or confidence >= self.options.min_confidence:
                relations.setdefault((term, iri), Mapping(term, "broadMatch", iri, confidence, reviewed))
        return [relations[pair] for pair in sorted(relations)]
