import csv
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgterms.errors import InputError
from kgterms.review.decisions import Decision
from kgterms.review.importing import read_decisions
from kgterms.tables import REDIRECTS
from tests.exports.samples import CELL, OLD, PROTEIN, RECEPTOR, VARIANTS, frame, sample, term_tables

HEADER = "id,term,decision,new label,merge into,split off,parent"


@pytest.fixture
def read(tmp_path):
    def run(*lines, before=(), tables=None, header=HEADER):
        path = tmp_path / "review.csv"
        path.write_text("\n".join([header, *lines]), encoding="utf-8")
        return read_decisions(path, sample() if tables is None else tables, before)

    return run


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("T1,receptor,accept", [("receptor", "accept")]),
        ("t1,,  Rejected ", [("receptor", "reject")]),
        (",Nuclear-Receptors,yes", [("nuclear receptor", "accept")]),
        ("T8,MS,accept", [("multiple sclerosis", "accept")]),
        ("T40,cancer cell,accept", [("tumor cell", "accept")]),
        ("T6,'SEPT2,,'MARCH1", [("SEPT2", "relabel", "MARCH1")]),
        ("T6,2-Sep,reject", [("SEPT2", "reject")]),
        ("T6,2027-09-02 00:00:00,reject", [("SEPT2", "reject")]),
        ("T7,#NAME?,reject", [("=A1", "reject")]),
        ("T4,tumor cell,,tumour cell", [("tumor cell", "relabel", "tumour cell")]),
        ("T3,,,,NR", [("orphan nuclear receptor", "merge", "nuclear receptor")]),
        ("T3,,,orphan,T1", [("orphan nuclear receptor", "merge", "receptor")]),
        (
            "T4,,,,,Cancer cell | tumour cell",
            [("tumor cell", "split", f"{kind} cell") for kind in ("cancer", "tumour")],
        ),
        ("T6,,,,,,Protein", [("SEPT2", "parent", PROTEIN)]),
        ("T6,,,,,,EX:0000001", [("SEPT2", "parent", RECEPTOR)]),
        (f"T6,,,,,,cell <{CELL}>", [("SEPT2", "parent", CELL)]),
        ("T6,,accept,,,,NR", [("SEPT2", "accept"), ("SEPT2", "parent", "nuclear receptor")]),
        ("T99,no such term", []),
    ],
)
def test_a_row(read, line, expected):
    assert read(line) == [Decision(*decision) for decision in expected]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["T99,zebra,accept"], "row 2: 'zebra' is not a term"),
        (["T1,tumor cell,accept"], "T1 is 'receptor', not 'tumor cell'"),
        (["T1,zebra,accept"], "T1 is 'receptor', not 'zebra'"),
        ([",MS,accept"], "may mean 'multiple sclerosis' or 'mass spectrometry'"),
        (["T1,,maybe"], "'maybe', not accept, reject or undo"),
        (["T1,,,,zebra"], "'zebra' is not a term to merge into"),
        (["T1,,,,,NR"], "'NR' is not a variant of 'receptor'"),
        (["T1,,,,,receptor"], "cannot be split from itself"),
        (["T6,,,,,,zebra"], "not a concept or a term"),
        ([f"T6,,,,,,{OLD}"], "not a concept or a term"),
        (["T6,,,,,,cell"], "give its IRI"),
        (["T1,,accept", ",receptors,reject"], "row 3: row 2 has another 'decision'"),
        (["T1,,reject,,T2"], "both rejected and merged"),
        (["T1,,,,T2", "T2,,reject"], "which is rejected"),
        (["T6,,,,,,T2", "T2,,reject"], "parent 'nuclear receptor' is rejected"),
        (["T1,,,,T1"], "merges go round"),
        (["T1,,,,T2", "T2,,,,T3", "T3,,,,T1"], "row 4: the merges go round"),
        (["T6,,,,,,T7", "T7,,,,,,T6"], "parents go round"),
        (["T6,,,,,,T7", "T7,,,,T6"], "parents go round"),
        (["T1,,,Tumour cells"], "already spells the term 'tumor cell'"),
        (["T1,,,sensor", "T2,,,Sensor"], "new label of another term"),
    ],
)
def test_a_bad_row(read, lines, message):
    with pytest.raises(InputError, match=message):
        read(*lines)


def test_every_bad_row_is_named_on_one_line(read):
    with pytest.raises(InputError) as raised:
        read("T1,,maybe", "T2,,accept", "", "T3,,,,T3", ",zebra,accept")
    assert [part[:5] for part in raised.value.cause.split("; ")] == ["row 2", "row 5", "row 6"]


def test_a_sheet_without_decision_columns_is_refused(read):
    with pytest.raises(InputError, match="no column for decisions"):
        read("receptor,accept", header="term,verdict")


def test_columns_in_any_order_and_spelling(read):
    assert read("sensor,receptor", header="New_Label,TERM") == [Decision("receptor", "relabel", "sensor")]


def test_a_blank_keeps_a_decision_and_a_value_replaces_it(read):
    before = [Decision("receptors", "accept"), Decision("receptors", "parent", PROTEIN), Decision("zebra", "accept")]
    assert read("T1,receptor", before=before) == before
    assert read("T1,receptor,reject", before=before) == sorted([Decision("receptors", "reject"), *before[1:]])
    assert read("T1,receptor,,,,,UNDO", ",zebra,undo", before=before) == before[:1]


def test_a_relabelled_term_is_still_named_by_its_spelling_in_the_text(read):
    before = [Decision("receptor", "relabel", "sensor")]
    tables = term_tables({"sensor": {"receptor": "merged"}})
    assert read("T1,sensor,accept", before=before, tables=tables) == [Decision("receptor", "accept"), *before]


def test_importing_again_after_the_decisions_took_effect_changes_nothing(read):
    lines = ["T1,receptor,reject", "T3,orphan nuclear receptor,,,NR", "T4,tumor cell,,tumour,,cancer cell", ",x,undo"]
    first = read(*lines)
    applied = term_tables(
        {
            "cancer cell": {},
            "nuclear receptor": VARIANTS["nuclear receptor"] | {"orphan nuclear receptor": "merged"},
            "something new": {},
            "tumour": {"tumor cell": "merged"},
        }
    )
    terms = applied.terms.with_columns(applied.terms["id"].replace({"T1": "T20", "T3": "T21"}))
    applied = replace(applied, terms=terms, redirects=frame(REDIRECTS, [("T3", 1)]))
    assert len(first) == 4
    assert read(*lines, before=first, tables=applied) == first
    assert read(",receptor,undo", ",orphan nuclear receptor,,,undo", before=first, tables=applied) == first[2:]
    with pytest.raises(InputError, match="was merged in review"):
        read("T2,,,,,orphan nuclear receptor", before=first, tables=applied)


IDS = st.sampled_from(["T1", "T2", "T3", "T6"])
ROWS = st.tuples(
    IDS,
    st.just(""),
    st.sampled_from(["", "accept", "reject", "undo"]),
    st.sampled_from(["", "", "sensor", "undo"]),
    st.just("") | IDS,
    st.just(""),
    st.sampled_from(["", "protein", "T2", "undo"]),
)


@given(st.lists(ROWS, max_size=3, unique_by=lambda row: row[0]))
def test_neither_the_order_of_rows_nor_a_second_import_matters(tmp_path_factory, rows):
    path = tmp_path_factory.getbasetemp() / "any.csv"

    def outcome(rows, before):
        with path.open("w", newline="") as file:
            csv.writer(file).writerows([HEADER.split(","), *rows])
        try:
            return read_decisions(path, sample(), before)
        except InputError:
            return None

    decisions = outcome(rows, [])
    assert outcome(rows[::-1], []) == decisions
    assert outcome(rows, decisions or []) == decisions
