import polars as pl
from hypothesis import given
from hypothesis import strategies as st

from kgterms.project.ids import mint_ids
from tests.support import abstracts, write_records


def mint(ledger, *groups):
    """Each group is a term's key and then those of its variants."""
    terms = pl.DataFrame({"key": [group[0] for group in groups]}, schema={"key": pl.String}).with_columns(words="key")
    rows = [(term, key) for term, group in enumerate(groups) for key in group]
    return mint_ids(terms, pl.DataFrame(rows, schema={"term": pl.UInt32, "key": pl.String}, orient="row"), ledger)


def test_an_id_waits_for_a_term_that_left():
    first = mint([], "a", "b")
    second = mint(first.ledger, "c", "b")
    assert (first.ids, second.ids, mint(second.ledger, "a").ids) == (["T1", "T2"], ["T3", "T2"], ["T1"])


def test_a_merged_term_leaves_a_pointer_and_gets_its_id_back():
    merged = mint(mint([], "a", "b").ledger, "ba")
    assert (merged.ids, merged.redirects.rows()) == (["T2"], [("T1", 0)])
    assert mint(merged.ledger, "a", "b").ids == ["T1", "T2"]


def test_an_acronym_passes_its_id_to_a_long_form_that_arrives_later():
    joined = mint(mint([], "a").ledger, "la")
    assert (joined.ids, joined.redirects.rows()) == (["T1"], [])
    assert mint(joined.ledger, "l").ids == ["T1"]
    parted = mint(joined.ledger, "l", "a")
    assert parted.ids == ["T2", "T1"]
    assert mint(parted.ledger, "l").ids == ["T2"]


groupings = st.dictionaries(st.sampled_from("abcdef"), st.integers(0, 3)).map(
    lambda group_of: [[key for key in group_of if group_of[key] == group] for group in set(group_of.values())]
)


@given(st.lists(groupings, max_size=6))
def test_ids_are_distinct_stable_and_never_given_to_a_stranger(history):
    ledger = []
    for groups in history:
        minted = mint(ledger, *groups)
        assert len(set(minted.ids)) == len(groups)
        for term_id, group in zip(minted.ids, groups, strict=True):
            earlier = {key for old_id, key, _ in ledger if old_id == term_id}
            assert not earlier or earlier & set(group)
        again = mint(minted.ledger, *groups)
        assert (again.ids, again.ledger) == (minted.ids, minted.ledger)
        ledger = minted.ledger


def test_ids_outlive_more_text(example, tmp_path):
    before = {row["term"]: row["id"] for row in example.terms(top=30)}
    doubled = [record | {"abstract": record["abstract"][:400]} for record in abstracts()[-20:]]
    example.ingest(write_records(tmp_path / "more.jsonl", doubled))
    assert [row["term"] for row in example.terms(top=30)] != list(before)
    assert {term: example.show(term)["id"] for term in before} == before
