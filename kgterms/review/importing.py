"""Laying a filled review sheet, or the explorer page's saved file, over a project's decisions."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from kgterms.errors import InputError
from kgterms.exports.cells import as_text, from_text
from kgterms.readers.characters import one_line
from kgterms.readers.tables import read_rows
from kgterms.review.columns import DECISION, EDITABLE, MERGE_INTO, NEW_LABEL, SPLIT_OFF, UNDO, Cell, by_cell, cell_text
from kgterms.review.conflicts import conflicts
from kgterms.review.decisions import Action, Decision
from kgterms.review.names import Names
from kgterms.tables import Tables

VERDICTS: dict[str, Action] = {
    **dict.fromkeys(("accept", "accepted", "yes", "y"), "accept"),
    **dict.fromkeys(("reject", "rejected", "no", "n"), "reject"),
}


class _BadRowError(Exception):
    """What is wrong with one row, to be reported together with the other bad rows."""


def read_decisions(
    path: Path, tables: Tables, decisions: Sequence[Decision], *, language: str = "en"
) -> list[Decision]:
    """All of the project's decisions once the sheet's are applied. A blank cell keeps what was decided before."""
    rows = [(number, _tidied(row)) for number, row in read_rows(path, required=("term",))]
    if rows and not any(column in row for _, row in rows for column in EDITABLE):
        raise InputError(
            path, "it has no column for decisions", f"Name one of them {' or '.join(map(repr, EDITABLE))}."
        )
    review = _Review(Names(tables, decisions, language), decisions)
    problems = []
    for number, row in rows:
        try:
            review.read_row(number, row)
        except _BadRowError as problem:
            problems.append((number, str(problem)))
    problems += [(review.changed[cell], why) for cell, why in conflicts(review.cells, review.changed, review.names)]
    if problems:
        causes = "; ".join(f"row {number}: {why}" for number, why in sorted(problems))
        raise InputError(path, causes, "Nothing was imported: correct the sheet and import it again.")
    return review.decisions()


def _tidied(row: Mapping[str, str]) -> dict[str, str]:
    return {re.sub("[-_]", " ", column): from_text(one_line(text)) for column, text in row.items()}


class _Review:
    """The decisions by cell, as the rows read so far leave them, and the row that changed each cell."""

    def __init__(self, names: Names, decisions: Sequence[Decision]) -> None:
        self.names = names
        self.before = by_cell(decisions, names)
        self.cells = dict(self.before)
        self.changed: dict[Cell, int] = {}
        self._first_row: dict[Cell, int] = {}

    def read_row(self, number: int, row: Mapping[str, str]) -> None:
        filled = {column: row[column] for column in EDITABLE if row.get(column)}
        if not filled:
            return
        term = self._row_term(row.get("id", ""), row.get("term", ""))
        if term is None:
            if all(text.casefold() == UNDO for text in filled.values()):
                return  # undone by an earlier import, after which the term is not known at all
            raise _BadRowError(f"{row.get('term') or row.get('id', '')!r} is not a term of this project")
        for column, text in filled.items():
            cell = term, column
            decisions = self._read_cell(term, column, text)
            first = self._first_row.setdefault(cell, number)
            if first != number and decisions != self.cells[cell]:
                raise _BadRowError(f"row {first} has another {column!r} for {term!r}")
            if decisions != self.cells.get(cell, []):
                self.changed[cell] = number
            self.cells[cell] = decisions

    def decisions(self) -> list[Decision]:
        """A merged term's new label is dropped, or it would rename the term that it joined."""
        dropped = {(term, NEW_LABEL) for (term, column), cell in self.cells.items() if column == MERGE_INTO and cell}
        return sorted({decision for cell in self.cells.keys() - dropped for decision in self.cells[cell]})

    def _row_term(self, term_id: str, text: str) -> str | None:
        """The id decides, unless the text shows that it belongs to another project or another row."""
        term = self.names.with_id(term_id)
        if term is None or text in self.names.absent:
            return self._only(self.names.terms(text), text, "its id")
        if not self.names.spells(text, term) and not _is_garbled(text):
            raise _BadRowError(f"{term_id} is {term!r}, not {text!r} (use {NEW_LABEL!r} to rename, or clear the id)")
        return term

    def _read_cell(self, term: str, column: str, text: str) -> list[Decision]:
        before = self.before.get((term, column), [])
        if text == cell_text(before, self.names):
            return before
        if text.casefold() == UNDO:
            return []
        if column == DECISION:
            if text.casefold() not in VERDICTS:
                raise _BadRowError(f"the decision is {text!r}, not accept, reject or {UNDO}")
            return [Decision(term, VERDICTS[text.casefold()])]
        if column == NEW_LABEL:
            return [Decision(term, "relabel", text)]
        if column == MERGE_INTO:
            return [Decision(term, "merge", self._other_term(text, "a term to merge into"))]
        if column == SPLIT_OFF:
            forms = {self._variant(term, form.strip(), before) for form in re.split("[|;]", text) if form.strip()}
            return [Decision(term, "split", form) for form in sorted(forms)]
        concept = self._only(self.names.concepts(text), text, "its IRI")
        return [Decision(term, "parent", concept or self._other_term(text, "a concept or a term to use as a parent"))]

    def _other_term(self, text: str, role: str) -> str:
        term = self._only(self.names.terms(text), text, "its id") or self.names.with_id(text)
        if term is None:
            raise _BadRowError(f"{text!r} is not {role}")
        return term

    def _variant(self, term: str, text: str, split_before: list[Decision]) -> str:
        entry = self.names.entry(term)
        forms = [decision.value for decision in split_before] + [v.form for v in (entry.variants if entry else [])]
        form = text if text in (term, *forms) else next((f for f in forms if f.casefold() == text.casefold()), None)
        if form is None:
            raise _BadRowError(f"{text!r} is not a variant of {term!r}")
        if form == term:
            raise _BadRowError(f"{term!r} cannot be split from itself (name the variants that should leave)")
        if (form, MERGE_INTO) in self.before:
            raise _BadRowError(f"{form!r} was merged in review (write {UNDO} under {MERGE_INTO!r} in its own row)")
        return form

    @staticmethod
    def _only(found: list[str], text: str, remedy: str) -> str | None:
        if len(found) > 1:
            raise _BadRowError(f"{text!r} may mean {' or '.join(map(repr, found))} (give {remedy})")
        return found[0] if found else None


def _is_garbled(text: str) -> bool:
    """Whether a spreadsheet may have made this from a term: a date, a number, an error value, or lost characters."""
    return as_text(text) != text or bool(re.search(r"^(#|Err:)|^[\W\d]*(E\+\d+|T[\d:]+)?$|[?\ufffd]", text))
