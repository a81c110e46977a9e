"""Tables of documents, term lists, frequency lists and sheets of rows."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgterms.errors import InputError
from kgterms.readers.lists import read_frequencies, read_terms
from kgterms.readers.tables import read_rows
from tests.readers.samples import read, texts, xlsx

TERMS = ["1,25-dihydroxyvitamin D3", '"N-end rule" ligase', "T cell", "label"]
PROSE = "the cell grows in a dish and then it divides " * 4


def delimited(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


@pytest.fixture
def saved(tmp_path):
    def save(name, data):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return tmp_path / name

    return save


@given(
    cells=st.lists(st.text('ab ,;|\t"\n', max_size=12).map("x{}y".format), min_size=1, max_size=5),
    separator=st.sampled_from(",;\t|"),
    above=st.sampled_from([[], [[]], [["Terms"], ["Saved in May, 2020", ""], []]]),
)
def test_rows_come_back_whatever_the_separator_and_preamble(cells, separator, above, tmp_path_factory):
    path = tmp_path_factory.getbasetemp() / "rows.csv"
    path.write_bytes(delimited([*above, ["TERM ", "Note"], ["", ""], *([cell] for cell in cells)], separator).encode())
    expected = [(number, {"term": cell, "note": ""}) for number, cell in enumerate(cells, len(above) + 3)]
    assert read_rows(path, required=["term", "note"]) == expected


def test_rows_of_a_workbook_keep_their_numbers(saved):
    path = saved("a.xlsx", xlsx([["Read me"]], [[], ["", "Term", "Id"], [], ["", "T cell", 7]]))
    assert read_rows(path, required=["id"]) == [(4, {"term": "T cell", "id": "7"})]
    with pytest.raises(InputError, match="no column 'decision', only 'Term', 'Id'"):
        read_rows(path, required=["id", "decision"])


def test_documents_come_from_every_sheet_that_has_them():
    data = xlsx([["About"], ["Made in May"]], [["Abstracts"], ["PMID", "Title"], [7, "One"]], [["Text"], ["Two"]])
    assert [(record.pmid, record.text) for record in read("a.xlsx", data)] == [("7", "One"), (None, "Two")]


def test_named_columns():
    source = "No;Title;Problem;Answer\n4.0;Unwanted;Why?;Because.\nNo;Title;Problem;Answer\n5;Unwanted;How?;NA\n"
    records = read("a.csv", source, text=("problem", "Answer"), id="no")
    assert [(record.id, record.text) for record in records] == [("4", "Why?\n\nBecause."), ("5", "How?")]


def test_tab_separated_cells_need_not_be_quoted():
    assert texts("a.tsv", 'id\ttext\n1\t"Plus" clones\n2\t"Open\n3\tShut\n') == ['"Plus" clones', '"Open', "Shut"]


@pytest.mark.parametrize(
    ("source", "columns", "message"),
    [
        ("Survey\nNo,Problem,Answer\n1,Why?,Because.", {}, "--text-column one of: 'No', 'Problem', 'Answer'"),
        (f"Title,Remarks\nOne,{PROSE}", {}, "not clear which column"),
        ("id,text\n1,One", {"text": ("body",)}, "no column 'body'. Give --text-column one of: 'id', 'text'"),
        ('id,text\n1,One\n2,"Two\n3,Three', {}, "a.csv, row 3: a quoted cell does not end"),
        ("id,text\n1,One, two", {}, "row 2: it has 3 cells, and the header has 2"),
    ],
)
def test_table_faults(source, columns, message):
    with pytest.raises(InputError, match=message):
        read("a.csv", source, **columns)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", "\n".join(TERMS)),
        ("a.txt", ("# my list\r\n\r\n" + " \r\n".join(TERMS * 2)).encode("utf-16")),
        ("a.txt", delimited([term] for term in TERMS)),
        ("a.txt", "".join(f"{term}\tSpecific\n" for term in TERMS)),
        ("a.csv", "\n".join(TERMS)),
        ("a.csv", "\n".join(["My list", "", "Term", *TERMS])),
        ("a.csv", delimited([term, ""] for term in TERMS)),
        ("a.csv", delimited([["Id", "Term", "Label"], *([1, term, "x"] for term in TERMS)], ";")),
        ("a.csv", delimited([["Rank", "Candidate"], *enumerate(TERMS)])),
        ("a.xlsx", xlsx([[term] for term in TERMS])),
        ("a.xlsx", xlsx([["Note"]] * 9, [["My list"], ["Note", "Terms"], *(["x", term] for term in TERMS)])),
    ],
    ids=range(11),
)
def test_term_lists(saved, name, data):
    assert read_terms(saved(name, data)) == TERMS


@pytest.mark.parametrize(("data", "cause"), [("term\n\n", "lists no terms"), (b"%PDF-1.4", "neither text")])
def test_a_file_that_is_no_term_list(saved, data, cause):
    with pytest.raises(InputError, match=cause):
        read_terms(saved("a.txt", data))


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", "the 12000\ncell 30\nnull 4\n"),
        ("a.txt", "  12000 the\n     30 cell\n      4 null\n"),
        ("a.tsv", "1\tthe\t12000\n2\tcell\t30\n3\tnull\t4\n"),
        ("a.csv", 'Word list\nWord;Count\nthe;"12.000"\ncell;3.0E+01\nnull;4\nTotal;12034\n'),
        ("a.xlsx", xlsx([["word", "count"], ["the", 12000], ["cell", 30], ["null", 4]])),
    ],
    ids=range(5),
)
def test_frequency_lists(saved, name, data):
    assert read_frequencies(saved(name, data)) == {"the": 12000, "cell": 30, "null": 4}


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", "Chapter 1\nIt was 1999.\nThen it was 2000.\n"),
        ("a.csv", f"id,text\n1,{PROSE}\n"),
        ("a.jsonl", '{"text": "the 12"}'),
    ],
)
def test_a_corpus_is_not_a_frequency_list(saved, name, data):
    assert read_frequencies(saved(name, data)) is None
