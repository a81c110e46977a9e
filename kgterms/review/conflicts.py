"""Decisions that are each well formed, but cannot hold together."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from kgterms.review.columns import DECISION, MERGE_INTO, NEW_LABEL, PARENT, UNDO, Cell
from kgterms.review.decisions import Decision
from kgterms.review.names import Names


def conflicts(
    cells: Mapping[Cell, list[Decision]], changed: Iterable[Cell], names: Names
) -> Iterator[tuple[Cell, str]]:
    """Each changed cell that is at odds with the other decisions, and why."""
    outcome = _Outcome([(term, decision) for (term, _), cell in cells.items() for decision in cell], names)
    checks = {
        DECISION: outcome.verdict_problem,
        NEW_LABEL: outcome.label_problem,
        MERGE_INTO: outcome.merge_problem,
        PARENT: outcome.parent_problem,
    }
    for term, column in changed:
        if cells[term, column] and column in checks and (why := checks[column](term)):
            yield (term, column), why


class _Outcome:
    """What the decisions would come to."""

    def __init__(self, decisions: list[tuple[str, Decision]], names: Names) -> None:
        self.names = names
        self.rejected = {term for term, d in decisions if d.action == "reject"}
        self.merges = {term: names.term_of(d.value) for term, d in decisions if d.action == "merge"}
        self.labels = {term: d.value for term, d in decisions if d.action == "relabel"}
        self.parents = {term: names.term_of(d.value) for term, d in decisions if d.action == "parent"}
        self.label_uses = Counter(label.casefold() for term, label in self.labels.items() if self._remains(term))
        # A merged term's parent goes with it, unless the term it joins has its own.
        merged_first = sorted(self.parents, key=lambda term: term not in self.merges)
        self.hierarchy = {self._survivor(term): self._survivor(self.parents[term]) for term in merged_first}

    def _remains(self, term: str) -> bool:
        return term not in self.rejected and term not in self.merges

    def _survivor(self, term: str) -> str:
        return _chain(term, self.merges)[-1]

    def verdict_problem(self, term: str) -> str | None:
        if term in self.rejected and term in self.merges:
            return f"{term!r} cannot be both rejected and merged (clear or {UNDO} one)"
        return None

    def label_problem(self, term: str) -> str | None:
        if not self._remains(term):
            return None
        label = self.labels[term]
        owners = [other for other in self.names.terms(label) if self._remains(other)]
        if owners and term not in owners and not self.names.spells(label, term):
            return f"{label!r} already spells the term {owners[0]!r} (use {MERGE_INTO!r} to join them)"
        if self.label_uses[label.casefold()] > 1:
            return f"{label!r} is the new label of another term too"
        return None

    def merge_problem(self, term: str) -> str | None:
        if self._survivor(term) in self.rejected:
            return f"{term!r} is merged into {self._survivor(term)!r}, which is rejected"
        return (
            self.verdict_problem(term)
            or _circle(term, self.merges, "merges")
            or _circle(self._survivor(term), self.hierarchy, "parents")
        )

    def parent_problem(self, term: str) -> str | None:
        if self._survivor(self.parents[term]) in self.rejected:
            return f"the parent {self.parents[term]!r} is rejected"
        return _circle(self._survivor(term), self.hierarchy, "parents")


def _chain(start: str, steps: Mapping[str, str]) -> list[str]:
    """Follow the steps until they end or would repeat."""
    chain = [start]
    while chain[-1] in steps and steps[chain[-1]] not in chain:
        chain.append(steps[chain[-1]])
    return chain


def _circle(start: str, steps: Mapping[str, str], what: str) -> str | None:
    chain = _chain(start, steps)
    if steps.get(chain[-1]) == start:
        return f"the {what} go round in a circle ({' > '.join(map(repr, [*chain, start]))})"
    return None
