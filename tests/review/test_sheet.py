import csv
import subprocess

import openpyxl
import pytest

from kgterms.errors import InputError
from kgterms.review.decisions import Decision
from kgterms.review.importing import read_decisions
from kgterms.review.sheet import write_sheet
from tests.exports.programs import installed
from tests.exports.samples import CELL, LABELS, sample, term_tables

DECISIONS = sorted(
    [
        Decision("SEPT2", "accept"),
        Decision("SEPT2", "parent", CELL),
        Decision("=A1", "relabel", "=B2"),
        Decision("cancer cell", "merge", "tumor cell"),
        Decision("nuclear receptor", "split", "NHR"),
        Decision("MARCH1", "reject"),
        Decision("protéine", "parent", "receptor"),
    ]
)


def csv_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["term"]: row for row in csv.DictReader(file)}


def test_a_row_holds_the_evidence(tmp_path):
    assert write_sheet(sample(), [], tmp_path / "review.csv", top=None) == len(LABELS)
    rows = csv_rows(tmp_path / "review.csv")
    assert {column: text for column, text in rows["orphan nuclear receptor"].items() if text} == {
        **{"id": "T3", "term": "orphan nuclear receptor", "variants": "ONR | orphan and nuclear receptors"},
        **{"in ontology": "new", "proposal 1": "receptor", "confidence": "0.7", "frequency": "48", "documents": "2"},
        **{"example": "An orphan nuclear receptor has no ligand.", "source": "PMID:123"},
        **{"broader": "nuclear receptor | receptor", "related": "receptor | nuclear receptor"},
    }
    assert rows["protéine"]["in ontology"] == "synonym: protein"
    assert rows["tumor cell"]["proposal 1"] == f"cell <{CELL}>"


def test_top_still_lists_every_term_with_a_decision(tmp_path):
    write_sheet(sample(), DECISIONS, tmp_path / "review.csv", top=1)
    rows = csv_rows(tmp_path / "review.csv")
    assert list(rows) == ["receptor", "nuclear receptor", "'SEPT2", "'=A1", "protéine", "'MARCH1", "cancer cell"]
    assert (rows["'MARCH1"]["decision"], rows["cancer cell"]["merge into"]) == ("reject", "tumor cell")


@pytest.mark.parametrize("name", ["review.csv", "review.xlsx"])
@pytest.mark.parametrize("tables", [sample(), term_tables({})], ids=["sample", "no terms"])
def test_an_untouched_sheet_changes_nothing(tmp_path, name, tables):
    write_sheet(tables, DECISIONS, tmp_path / name, top=None)
    assert read_decisions(tmp_path / name, tables, DECISIONS) == DECISIONS


def test_the_workbook_is_ready_to_fill_in(tmp_path):
    write_sheet(sample(), [], tmp_path / "review.xlsx", top=None)
    book = openpyxl.load_workbook(tmp_path / "review.xlsx")
    sheet = book["Terms"]
    assert (book.sheetnames, sheet.freeze_panes) == (["Terms", "Instructions"], "C2")
    assert [(cell.value, cell.data_type, cell.number_format) for cell in sheet["B"][1:]] == [
        (label, "s", "@") for label in LABELS
    ]
    lists = {str(rule.sqref): rule.formula1 for rule in sheet.data_validations.dataValidation}
    assert lists == {"C2:C12": '"accept,reject,undo"', "G2:G12": "$I2:$K2"}
    assert [cell.value for cell in sheet[1][8:11]] == ["proposal 1", "proposal 2", "proposal 3"]


def test_work_that_was_not_imported_is_not_overwritten(tmp_path):
    path = tmp_path / "review.xlsx"
    write_sheet(sample(), [], path, top=None)
    book = openpyxl.load_workbook(path)
    for typed, message in [("perhaps", "may hold work"), ("accept", "decisions that the project does not have")]:
        book["Terms"]["C2"] = typed
        book.save(path)
        with pytest.raises(InputError, match=message):
            write_sheet(sample(), [], path, top=None)
    assert write_sheet(sample(), read_decisions(path, sample(), []), path, top=2) == 2


def test_other_endings_are_refused(tmp_path):
    with pytest.raises(InputError, match=r"\.xlsx or \.csv"):
        write_sheet(sample(), [], tmp_path / "review.xls", top=None)


def test_text_and_decisions_survive_libreoffice(tmp_path):
    """Both sheets are opened, the CSV with formulas and dates detected, and saved as workbooks."""
    decisions = [
        decision for decision in DECISIONS if decision.action in ("accept", "relabel") or decision.value == CELL
    ]
    office = [installed("soffice", "libreoffice"), f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"]
    for name, options in [("a.xlsx", []), ("b.csv", ["--infilter=CSV:44,34,76,1,,1033,false,true"])]:
        write_sheet(sample(), decisions, tmp_path / name, top=None)
        convert = ["--headless", *options, "--convert-to", "xlsx", "--outdir", tmp_path / "saved", tmp_path / name]
        subprocess.run([*office, *convert], check=True, capture_output=True)
        saved = (tmp_path / "saved" / name).with_suffix(".xlsx")
        assert [cell.value.lstrip("'") for cell in openpyxl.load_workbook(saved).active["B"][1:]] == LABELS
        assert read_decisions(saved, sample(), []) == decisions
