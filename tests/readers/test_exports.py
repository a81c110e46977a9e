"""JSON, tagged exports, BibTeX and PubMed XML."""

import json

import pytest

from kgterms.errors import InputError
from kgterms.readers.latex import latex_to_text
from tests.readers.samples import read, texts

A, B = {"id": "a", "text": "One."}, {"id": "b", "text": "Two."}


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
@pytest.mark.parametrize(
    "source",
    [
        f"{json.dumps(A)}\n\n\ufeff{json.dumps(B)}",
        json.dumps(A, indent=1) + json.dumps(B, indent=1),
        json.dumps([A, B]),
        json.dumps([A, B], indent=1),
        json.dumps({"title": "My export", "message": {"items": [A, B]}}),
        json.dumps({"a": {"text": "One."}, "b": {"text": "Two."}}),
        json.dumps([{"page_content": "One.", "metadata": {"id": "a"}}, {"Doc_ID": "b", "Full Text": ["Two."]}]),
    ],
)
def test_shapes_of_json(name, source):
    assert [(record.id, record.text) for record in read(name, source)] == [("a", "One."), ("b", "Two.")]


def test_json_ids_keep_their_digits_and_an_empty_record_is_counted():
    source = '{"id": 2503.11730, "title": "One", "abstract": null}\n{"id": 0, "text": ""}\n{"id": 7}'
    assert [(record.id, record.text) for record in read("a.jsonl", source)] == [
        ("2503.11730", "One"),
        ("0", ""),
        ("7", ""),
    ]


def test_a_cited_paper_or_journal_lends_a_json_record_nothing():
    source = {"id": "a", "title": "One", "journal": {"doi": "10.1000/j"}, "references": [{"title": "Two"}]}
    assert [(record.text, record.doi) for record in read("a.json", json.dumps(source))] == [("One", None)]


def test_an_openalex_abstract():
    index = {"cell": [1, 10], "The": [0], "very": [2, 3, 4, 5, 6, 7, 8, 9]}
    assert texts("a.json", json.dumps({"abstract_inverted_index": index})) == [f"The cell {'very ' * 8}cell"]


def test_named_json_fields():
    source = json.dumps({"no": 4, "q": "Why?", "reply": {"words": "Because."}, "text": "Unwanted."})
    (record,) = read("a.jsonl", source, text=("q", "reply.words"), id="no")
    assert (record.id, record.text) == ("4", "Why?\n\nBecause.")


@pytest.mark.parametrize(
    ("source", "columns", "message"),
    [
        ('{"text": "One."}\n\n{"text": "Two', {}, r"a.jsonl, line 3: not valid JSON \(Unterminated"),
        ('{"text": "One."}\n42', {}, "line 2"),
        ('{"q": "Why?", "r": "Because."}', {}, "--text-column one of: 'q', 'r'"),
        ('{"text": "One."}', {"id": "no"}, "no column 'no'. Give --id-column one of: 'text'"),
    ],
)
def test_json_faults(source, columns, message):
    with pytest.raises(InputError, match=message):
        read("a.jsonl", source, **columns)


def test_ris_records_need_no_end_and_are_not_named_by_position():
    source = "Provider: X\n\nTY  - JOUR\nID  - 1\nTI  - One\nTY  - JOUR\nTI  - Two\nAN  - 55\nDP  - NLM\nER  -\n"
    source += "\ufeffTY  - JOUR\nAN  - 66\nDB  - Embase"
    first, second, third = read("a.ris", source)
    assert (first.text, first.id.startswith("one-")) == ("One", True)
    assert (second.id, second.pmid, third.id, third.pmid, third.text) == ("55", "55", "66", None, "")


def test_medline_takes_no_id_from_a_comment():
    source = "PMID- 7\nTI  - One\nCIN - Cell. 2020. doi: 10.1000/x.\n      PMID- 8\n\nPMID- 9\nBTI - Two\n"
    assert [(r.pmid, r.doi, r.text) for r in read("a.nbib", source)] == [("7", None, "One"), ("9", None, "Two")]


def test_bibtex_entries():
    source = """% @article{old, title = {Gone}}
        @string{cell = "T cell"} @comment{jabref-meta: databaseType:bibtex;}
        @article{same, title = "The {"}naive{"} " # cell, year = 1999, % a remark
          Usage-Count-(Last-180-days) = {{1}}, abstract = {Ask a@b{c} for 5\\% \\} more.},}
        @book(same, title = {Two})"""
    assert [(record.id, record.text) for record in read("a.bib", source)] == [
        ("same", 'The "naive" T cell\n\nAsk a@bc for 5% } more.'),
        ("same", "Two"),
    ]


def test_an_unclosed_bibtex_field_is_named_by_line():
    with pytest.raises(InputError, match=r"a\.bib, line 2: .* never closed"):
        read("a.bib", "@article{a,\n title = {{{One},\n}\n")


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"Sj{\"o}gren, na\"{\i}ve, \c{c}a, Stra{\ss}e", "Sjo\u0308gren, nai\u0308ve, c\u0327a, Straße"),
        (r"\emph{E.~coli} and {DNA}\cite{x}", "E. coli and DNA"),
        (r"TNF-$\alpha$, NF-{\textkappa}B", "TNF-α, NF-κB"),
        (r"``time $O(n^{2})$'' \& 1--2", "“time $O(n^{2})$” & 1–2"),
    ],
)
def test_latex(latex, text):
    assert latex_to_text(latex) == text


def test_pubmed_xml_takes_no_id_from_a_reference():
    source = """<PubmedArticleSet>
        <PubmedArticle><MedlineCitation><PMID>7</PMID><Article><ArticleTitle>One</ArticleTitle>
        <Abstract><AbstractText Label="AIMS">Ca<sup>2+</sup> flows.</AbstractText><AbstractText>It stops.</AbstractText>
        </Abstract></Article></MedlineCitation><PubmedData><ReferenceList><Reference><ArticleIdList>
        <ArticleId IdType="doi">10.1000/x</ArticleId></ArticleIdList></Reference></ReferenceList></PubmedData>
        </PubmedArticle><PubmedBookArticle><BookDocument><PMID>8</PMID><Book><BookTitle>Two</BookTitle></Book>
        </BookDocument></PubmedBookArticle></PubmedArticleSet>"""
    assert [(record.id, record.doi, record.text) for record in read("a.xml", source)] == [
        ("7", None, "One\n\nCa2+ flows.\n\nIt stops."),
        ("8", None, "Two"),
    ]
