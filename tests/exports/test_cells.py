import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgterms.exports.cells import as_text, from_text


@pytest.mark.parametrize(
    "text",
    [
        "=A1",
        "+1",
        "-2 site",
        "@risk",
        " =A1",
        "SEPT2",
        "MARCH1",
        "Oct-4",
        "DEC 1",
        "2-Sep",
        "1-2",
        "3:1",
        "2310009E13",
        "007",
        "TRUE",
    ],
)
def test_what_a_spreadsheet_would_convert_is_marked(text):
    assert as_text(text) == f"'{text}"


@pytest.mark.parametrize(
    "text", ["", "T cell", "IL-2", "CD4+", "p53", "septin 2", "MAPK1", "march", "12345678", "5' end"]
)
def test_other_text_is_left_alone(text):
    assert as_text(text) == from_text(text) == text


@given(st.text("'=-1 a", max_size=5))
def test_the_mark_can_be_taken_off(text):
    assert from_text(as_text(text)) == text
