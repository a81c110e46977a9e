import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgterms.readers.prose import Block, export_record, file_record, join_blocks


def cleaned(text):
    return export_record(abstract=text).text


@pytest.mark.parametrize(
    "text",
    [
        "Both IL-2- and IL-4-dependent cells grew (p<0.05, n > 3).",
        "Both IL-2-\nand IL-4-dependent cells grew, pre-\nand post-treatment.",
        "It costs $O(n^{2})$ if $a<b$ and $c>d$, by \\emph{sorting}.",
        "The <unk> token, <i> loops and R&D; at AT&T.",
        "We enrolled (a) nurses and (b) doctors. (c) 2000 patients took part.",
        "Copyright 1976 changed how courts treat software. Copyright law followed.",
        "It was published by Elsevier in 1999.",
        "We report three results: one, two and three. BERT: a model.",
        "Types\n\nReferences\n\nA reference is another name for an object, and cannot be null.",
        "A wrapped\nline stays wrapped.\n\nCa²⁺ and 5 µm keep their characters.",
    ],
)
def test_clean_text_is_left_alone(text):
    assert cleaned(text) == text


@pytest.mark.parametrize(
    ("raw", "text"),
    [
        ("the eﬃcient ﬁlter", "the efficient filter"),
        ("trans\xadcription\u200b fac\xad\ntor", "transcription factor"),
        ("NF\u2011kappa\xa0B\0 \x1b[1mbinds\x1b[0m\ud800", "NF-kappa B binds"),
        ("a  \r\n \r\n\r\nb", "a\n\nb"),
        ("infor-\nmation re-\n  trieval", "information retrieval"),
        ("a large-\nscale, state-\nof-the-art IL-\n2 VQ-\nVAE", "a large-scale, state-of-the-art IL-2 VQ-VAE"),
        ("a thous-\nand cells", "a thousand cells"),
        ("data-\nbase of the data-base", "data-base of the data-base"),
        ("spin-\nglass is a spinglass", "spinglass is a spinglass"),
        ("<jats:p>CO<sub>2</sub> in <i>E. coli</i> &amp; yeast</jats:p><p>Next</p>", "CO2 in E. coli & yeast\n\nNext"),
        ("BACKGROUND AND AIMS: It is rare. Results: It grew.", "It is rare.\n\nIt grew."),
        ("Background It is rare. CONCLUSIONS It grew.", "It is rare.\n\nIt grew."),
        ("[No abstract available]", ""),
        ("N/A", ""),
    ],
)
def test_mending(raw, text):
    assert cleaned(raw) == text


@pytest.mark.parametrize(
    "notice",
    [
        "© The Author(s) 2024.",
        "© 2023 The Authors. Some Journal published by Some Press on behalf of the Society for Anatomy.",
        "(C) 2003 Elsevier Science B.V. All rights\nreserved.",
        "Copyright © 2020 S. Publisher AG, Basel.",
        "Copyright 2023 Doe et al.",
        "This article is protected by copyright. All rights reserved.",
        "(ABSTRACT TRUNCATED AT 250 WORDS)",
    ],
)
def test_a_notice_goes_and_the_prose_around_it_stays(notice):
    assert cleaned(f"Cells grew. {notice}") == "Cells grew."
    assert cleaned(f"{notice}\nCells grew in the dish.") == "Cells grew in the dish."


def test_a_reference_list_goes_and_the_appendix_stays():
    references = "Doe, J. (1999). Growing cells. Cell Letters, 3.\n\nRoe, K. (2001). More cells.\nCell Letters."
    appendix = "Appendix A\n\nDishes were washed in 2020, twice."
    assert cleaned(f"Cells grew.\n\n7. References\n\n{references}\n\n{appendix}") == f"Cells grew.\n\n{appendix}"


def test_back_matter_ends_at_the_next_heading_of_its_level():
    chapter = "A reference is another name for an object. " * 5
    blocks = [
        *(Block("Further reading", 2), Block("Books", 3), Block("All about cells")),
        *(Block("Acknowledgements", 2), Block("We thank our funders.")),
        *(Block("References", 2), Block(chapter)),
    ]
    assert join_blocks(blocks) == f"References\n\n{chapter.strip()}"


@pytest.mark.parametrize(
    ("given_ids", "expected"),
    [
        ({"id": " a1 ", "pmid": "12", "doi": "DOI: 10.1000/X"}, ("a1", "12", "10.1000/x")),
        ({"id": "NA", "pmid": "12.0", "doi": "NA"}, ("12", "12", None)),
        ({"pmid": "0", "doi": "http://dx.doi.org/10.1000%2Fx", "key": "k"}, ("10.1000/x", None, "10.1000/x")),
        ({"pmid": "PMC12", "doi": "see 10.1000/x and 10.1000/y", "key": "k"}, ("k", None, None)),
    ],
)
def test_ids(given_ids, expected):
    record = export_record(title="Cells", **given_ids)
    assert (record.id, record.pmid, record.doi) == expected


def test_a_made_up_id_survives_an_edit_only_under_a_distinctive_title():
    def ids(title):
        return {export_record(title=title, abstract=abstract).id for abstract in ("One.", "Two.")}

    assert len(ids("How cells grow in a dish")) == 1
    assert len(ids("Editorial")) == len(ids("")) == 2


def test_a_title_is_not_repeated():
    assert export_record(title="Cells", abstract="They grow.", body="Cells\n\nThey grow. Fast.").text == (
        "Cells\n\nThey grow. Fast."
    )


@given(
    st.lists(st.sampled_from(["word ", "\n", "infor-\n", "© 2020 Press. ", "\nReferences\n", "(1999). ", "\f", "ﬁ"]))
)
def test_every_page_keeps_its_start_through_cleaning(pieces):
    raw = "".join(pieces)
    record = file_record("a", raw, paged=True)
    assert len(record.page_starts) == raw.count("\f") + 1
    assert sorted(record.page_starts) == list(record.page_starts)
    assert record.page_starts[0] == 0 and record.page_starts[-1] <= len(record.text)


@given(st.text(st.characters(codec=None, max_codepoint=0xFFFF)))
def test_any_text_comes_out_normalised_and_printable(raw):
    text = cleaned(raw)
    assert unicodedata.is_normalized("NFC", text)
    assert not {unicodedata.category(character) for character in set(text) - set("\n\t")} & {"Cc", "Cs"}
