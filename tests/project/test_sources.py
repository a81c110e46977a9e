import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgterms.project.sources import SOURCES, at_or_below, documents_table, merge_sources, with_documents


def sources(*records):
    blank = {"corpus": "c", "path": "p", "id": "a", "title": "", "doi": None, "pmid": None, "page_starts": []}
    rows = [blank | {"wording": record["text"], "length": record["text"]} | record for record in records]
    return pl.DataFrame(rows, schema=SOURCES)


@pytest.mark.parametrize(
    ("old", "new", "replaced"),
    [
        ({}, {}, True),
        ({}, {"id": "b"}, False),
        ({}, {"path": "q"}, False),
        ({}, {"corpus": "d"}, False),
        ({"doi": "10.1/a"}, {}, True),
        ({"doi": "10.1/a"}, {"doi": "10.1/b"}, False),
        ({"id": "1", "title": "Ageing of lithium cells"}, {"id": "1", "title": "Aging in lithium cells"}, True),
        ({"id": "1", "title": "Ageing of lithium cells"}, {"id": "1", "title": "Baking with wild yeast"}, False),
        ({"title": "Ageing of lithium cells"}, {"title": "Baking with wild yeast"}, True),
    ],
)
def test_which_record_is_an_edit_of_an_old_one(old, new, replaced):
    merged = merge_sources(sources(old | {"text": 1}), sources(new | {"text": 2}))
    assert sorted(merged["text"]) == ([2] if replaced else [1, 2])


@pytest.mark.parametrize(
    ("records", "documents"),
    [
        ([{"text": 1, "doi": "a"}, {"text": 2, "doi": "a", "pmid": "1"}, {"text": 3, "pmid": "1"}], {3}),
        ([{"text": 1, "wording": 9}, {"text": 2, "wording": 9}], {2}),
        ([{"text": 1}, {"text": 1, "doi": "a"}, {"text": 2, "doi": "a"}], {2}),
        ([{"text": 1, "doi": "a"}, {"text": 1, "doi": "b"}], {1}),
        ([{"text": 1, "doi": "a"}, {"text": 1, "doi": "b"}, {"text": 2, "doi": "a"}, {"text": 3, "doi": "b"}], {2, 3}),
    ],
)
def test_which_records_are_one_document(records, documents):
    assert set(with_documents(sources(*records))["document"]) == documents


record = st.fixed_dictionaries(
    {"text": st.integers(1, 6), "doi": st.sampled_from([None, "a", "b"]), "pmid": st.sampled_from([None, "1", "2"])}
)


@given(st.lists(record, max_size=8), st.randoms())
def test_documents_do_not_depend_on_the_order_of_records(records, random):
    records = [record | {"id": str(number)} for number, record in enumerate(records)]
    expected = documents_table(sources(*records))
    random.shuffle(records)
    assert documents_table(sources(*records)).equals(expected)


@pytest.mark.parametrize(
    ("root", "inside"),
    [
        ("in", ["in/a.txt"]),
        ("in/a.txt", ["in/a.txt"]),
        ("in (1).zip", ["in (1).zip/a.txt"]),
        (".", ["in/a.txt", "input.txt", "in (1).zip/a.txt"]),
        ("..", ["in/a.txt", "input.txt", "in (1).zip/a.txt", "../a.txt"]),
        ("../in", []),
    ],
)
def test_what_lies_in_a_path(root, inside):
    paths = ["in/a.txt", "input.txt", "in (1).zip/a.txt", "../a.txt", "../../a.txt", "<input>/1f"]
    assert pl.DataFrame({"path": paths}).filter(at_or_below([root]))["path"].to_list() == inside
