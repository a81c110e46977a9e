"""The listing commands' answers, which are the same on both backends."""

import json

import pytest

from kgterms.errors import GraphError, UnknownTermError
from kgterms.graph import answers
from kgterms.measures import LINK_COLUMNS
from tests.graph.sample import FRAGMENT, LABELS, PROTEIN, QUOTES, SENTENCE, sample_tables


@pytest.fixture(autouse=True)
def several_pages(monkeypatch):
    monkeypatch.setattr(answers, "PAGE_NODES", 2)


def find(graph, text):
    return answers.find_term(graph, text, "en")


def column(rows, name):
    return [row[name] for row in rows]


@pytest.mark.parametrize(
    ("text", "label"),
    [
        *((label, label) for label in LABELS),
        ("gr", "glucocorticoid receptor"),
        ("  GLUCOCORTICOID\n Receptors ", "glucocorticoid receptor"),
        ("Aids", "aids"),
        ("nf-ΚB", "NF-κB"),
        ("T99", "glucocorticoid receptor"),
        ("T8", "estrogen receptor"),
        ("receptors of estrogen", "estrogen receptor"),
    ],
)
def test_a_term_is_found_by_any_spelling_or_id(graph, text, label):
    assert find(graph, text)["label"] == label


@pytest.mark.parametrize(
    ("text", "best"),
    [("estrogne receptor", ["estrogen receptor"]), ("nuclear", ["nuclear receptor"]), ("zzz", []), ("", [])],
)
def test_an_unknown_term_gets_near_spellings(graph, text, best):
    with pytest.raises(UnknownTermError) as raised:
        find(graph, text)
    assert raised.value.suggestions[:1] == best


@pytest.mark.parametrize("top", [0, 2, 1000, None])
def test_terms_come_in_rank_order(graph, top):
    assert column(answers.top_terms(graph, top), "term") == LABELS[:top]


def test_a_description_has_every_part(graph):
    page = answers.describe_term(graph, find(graph, "GR"))
    assert (page["id"], page["rank"], page["acronym"], page["cvalue"]) == ("T99", 2, "GR", 9.75)
    assert column(page["variants"], "kind") == ["label", "acronym", "plural", "case"]
    assert page["sentences"] == [
        {"sentence": SENTENCE, "document": "d1", "title": 'Receptors, "nuclear"', "source": "PMID:1", "page": 4}
    ]
    assert column(page["patterns"], "text") == ["V:bind PREP _", "_ V:bind NP", QUOTES]
    assert page["cluster"] == [{"cluster": 1, "label": "nuclear receptor"}]
    assert page["broader"] == [{"term": "nuclear receptor", "kind": "pattern", "sentence": SENTENCE}]
    assert page["proposals"] == [{"iri": PROTEIN, "label": "Protein", "confidence": 1.0}]
    assert column(page["cooccurring"], "term") == ["NF-κB", "estrogen receptor"]
    parent = answers.describe_term(graph, find(graph, "receptor"))
    assert column(parent["narrower"], "term") == ["nuclear receptor", "estrogen receptor"]
    assert parent["concepts"] == [{"iri": PROTEIN, "label": "Protein", "status": "synonym"}]


@pytest.mark.parametrize("label", LABELS)
def test_descriptions_are_alike_and_fit_json(embedded, published, label):
    pages = [answers.describe_term(graph, find(graph, label)) for graph in (embedded, published)]
    assert json.dumps(pages[0], sort_keys=True) == json.dumps(pages[1], sort_keys=True)


def test_related_says_why(graph):
    rows = answers.related(graph, find(graph, "GR"), top=None)
    assert [(row["related"], row["why"]) for row in rows] == [
        ("estrogen receptor", f'share "receptor"; listed together in "{SENTENCE}"; both occur in "_ V:bind NP"'),
        ("nuclear receptor", 'share "receptor"'),
        ("NF-κB", 'both occur in "V:bind PREP _", "_ V:bind NP"'),
        (FRAGMENT, "spelling 0.20: approximate string match"),
    ]


@pytest.mark.parametrize("by", LINK_COLUMNS)
@pytest.mark.parametrize("top", [1, None])
def test_links_and_related_rank_by_any_measure(graph, by, top):
    expected = []
    for term, label in enumerate(LABELS):
        links = [link for link in sample_tables().links.filter(term=term).to_dicts() if link[by] > 0]
        links.sort(key=lambda link: (-link[by], LABELS[link["related"]]))
        expected += [
            {"term": label, "related": LABELS[link["related"]]} | {name: link[name] for name in LINK_COLUMNS}
            for link in links[:top]
        ]
    assert answers.links(graph, by=by, top=top) == expected
    for label in ("glucocorticoid receptor", QUOTES):
        rows = answers.related(graph, find(graph, label), top=top, by=by)
        assert rows == [
            row | {"why": found["why"]}
            for row, found in zip([row for row in expected if row["term"] == label], rows, strict=True)
        ]


@pytest.mark.parametrize(
    ("weights", "expected"),
    [
        ({"cs": 1}, [("NF-κB", 0.8), ("estrogen receptor", 0.5)]),
        ({"cs": 1, "ls": 1, "ss": 1}, [("estrogen receptor", 0.7033), ("NF-κB", 0.2667), ("nuclear receptor", 0.2033)]),
    ],
)
def test_weights_recompute_cls(graph, weights, expected):
    rows = answers.related(graph, find(graph, "GR"), top=10, weights=weights)
    assert [(row["related"], row["cls"]) for row in rows] == expected


@pytest.mark.parametrize(
    "options",
    [
        {"by": "ls DELETE t"},
        {"top": -1},
        *({"weights": {name: value}} for name, value in [("cs", 0), ("cs", -1), ("x", 1)]),
    ],
)
def test_bad_options_are_refused(embedded, options):
    with pytest.raises(GraphError, match=r"Choose from|0 or more"):
        answers.related(embedded, find(embedded, "GR"), **{"top": 1} | options)
