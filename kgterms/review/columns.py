"""The columns of a review sheet that hold decisions, and decisions laid out as its cells."""

from collections import defaultdict
from collections.abc import Iterable

from kgterms.review.decisions import Action, Decision
from kgterms.review.names import Names

DECISION, NEW_LABEL, MERGE_INTO, SPLIT_OFF, PARENT = EDITABLE = (
    "decision",
    "new label",
    "merge into",
    "split off",
    "parent",
)
COLUMN_OF: dict[Action, str] = {
    "accept": DECISION,
    "reject": DECISION,
    "relabel": NEW_LABEL,
    "merge": MERGE_INTO,
    "split": SPLIT_OFF,
    "parent": PARENT,
}
PROPOSALS = ("proposal 1", "proposal 2", "proposal 3")  # what the drop-down under PARENT offers
UNDO = "undo"
SEPARATOR = " | "

Cell = tuple[str, str]  # a term's spelling, and a column


def by_cell(decisions: Iterable[Decision], names: Names) -> dict[Cell, list[Decision]]:
    cells = defaultdict(list)
    for decision in sorted(decisions):
        cells[names.term_of(decision.term), COLUMN_OF[decision.action]].append(decision)
    return dict(cells)


def cell_text(decisions: Iterable[Decision], names: Names) -> str:
    def text(decision: Decision) -> str:
        return names.concept_name(decision.value) if decision.action == "parent" else decision.value or decision.action

    return SEPARATOR.join(map(text, decisions))
