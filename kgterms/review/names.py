"""What the text in a review sheet's cells refers to."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import polars as pl

from kgterms.exports.entries import Entry, one_line, read_entries
from kgterms.exports.iris import obo_curie
from kgterms.review.decisions import Decision
from kgterms.tables import Tables
from kgterms.terms.normalise import term_key


class Names:
    """Finds terms and concepts by any of their names.

    A term is known here by one spelling from the text: the one its earlier decisions use, else its label. `absent`
    terms have decisions but no place in the graph: they were rejected or merged, or their documents were removed.
    """

    def __init__(self, tables: Tables, decisions: Sequence[Decision], language: str) -> None:
        self._language = language
        self.entries = read_entries(tables)
        self._index_terms(tables)
        self._index_concepts(tables)
        self.absent = {decision.term for decision in decisions if decision.action in ("reject", "merge")}
        self.spellings = {term: entry.label for term, entry in self.entries.items()}
        for spelling in {decision.term for decision in decisions} - self.absent:
            if not any(self._candidates(spelling)):
                self.absent.add(spelling)
        in_use = {d.term for d in decisions} | {d.value for d in decisions if d.action == "merge"}
        for spelling in sorted(in_use - self.absent):
            self.spellings |= dict.fromkeys(self._best(spelling)[:1], spelling)
        self._absent_by_key = {term_key(spelling, language): spelling for spelling in sorted(self.absent)}
        self._entries_by_spelling = {self.spellings[term]: entry for term, entry in self.entries.items()}

    def _index_terms(self, tables: Tables) -> None:
        self._by_id = dict(tables.redirects.select("id", "term").iter_rows())
        self._by_id |= {entry.id: term for term, entry in self.entries.items()}
        self._by_label, self._by_form, self._by_key = (defaultdict[str, set[int]](set) for _ in range(3))
        for term, key in tables.terms.select("term", "key").iter_rows():
            self._by_label[self.entries[term].label].add(term)
            self._by_key[key].add(term)
        for term, form, key in tables.variants.select("term", one_line(pl.col("form")), "key").iter_rows():
            self._by_form[form].add(term)
            self._by_key[key].add(term)

    def _index_concepts(self, tables: Tables) -> None:
        current = tables.concepts.filter(~pl.col("obsolete").fill_null(False))
        self._concept_labels = dict(current.select("iri", one_line(pl.col("label"))).iter_rows())
        self._concepts = defaultdict[str, set[str]](set)
        for iri, label in self._concept_labels.items():
            for name in (label, iri, obo_curie(iri) or iri):
                self._concepts[name.casefold()].add(iri)

    def _candidates(self, text: str) -> Iterator[set[int]]:
        """The terms that the text may spell, the closest reading first."""
        yield self._by_label[text]
        yield self._by_form[text]
        yield self._by_key[term_key(text, self._language)]

    def _best(self, text: str) -> list[int]:
        return sorted(next(filter(None, self._candidates(text)), ()))

    def terms(self, text: str) -> list[str]:
        """The terms that the text spells: none, one, or several for an ambiguous acronym."""
        if text in self.absent:
            return [text]
        if not self._by_label[text] and (absent := self._absent_by_key.get(term_key(text, self._language))):
            return [absent]
        return [self.spellings[term] for term in self._best(text)]

    def term_of(self, spelling: str) -> str:
        """The term that a stored decision means by this spelling."""
        return next(iter(self.terms(spelling)), spelling)

    def with_id(self, term_id: str) -> str | None:
        term = self._by_id.get(term_id.upper())
        return None if term is None else self.spellings[term]

    def spells(self, text: str, term: str) -> bool:
        return any(self.spellings[found] == term for candidates in self._candidates(text) for found in candidates)

    def entry(self, term: str) -> Entry | None:
        return self._entries_by_spelling.get(term)

    def concepts(self, text: str) -> list[str]:
        """The IRIs of the concepts with this label, IRI or OBO id. Also reads what `concept_name` writes."""
        iri = re.search(r"<(\S+)>$", text)
        return sorted(self._concepts[text.casefold()] or self._concepts[iri[1].casefold() if iri else ""])

    def concept_name(self, iri: str) -> str:
        """A concept's label, followed by its IRI where the label is not enough. Anything else is returned as it is."""
        label = self._concept_labels.get(iri)
        if not label:
            return iri
        return label if self.concepts(label) == [iri] else f"{label} <{iri}>"
