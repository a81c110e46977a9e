import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgterms.tables import ACRONYMS, TEXTS
from kgterms.terms.acronyms import definitions, find_acronyms


@pytest.mark.parametrize(
    ("text", "short", "long"),
    [
        ("We track the state of charge (SOC) of a cell.", "SOC", "state of charge"),
        ("We track the SOC (state of charge) of a cell.", "SOC", "state of charge"),
        ("We track the state of charge [SOC] of a cell.", "SOC", "state of charge"),
        ("It suits phase change materials (PCMs) well.", "PCMs", "phase change materials"),
        ("A solid electrolyte\n  interphase\n(SEI) forms.", "SEI", "solid electrolyte interphase"),
        ("An electrocardiogram (ECG) was taken.", "ECG", "electrocardiogram"),
        ("Cells made interleukin 2 (IL-2; n = 4).", "IL-2", "interleukin 2"),
        ("Levels of catalase (EC 1.11.1.6; CAT) fell.", "CAT", "catalase"),
        ("A lipopolysaccharide (LPS)-induced rise.", "LPS", "lipopolysaccharide"),
        ("It binds nuclear factor kappa B (NF-κB).", "NF-κB", "nuclear factor kappa B"),
        ("They gave gamma-interferon (IFN-gamma).", "IFN-gamma", "gamma-interferon"),
        ("They gave N-acetylcysteine (NAC).", "NAC", "N-acetylcysteine"),
        ("A serum of anti-hepatitis B virus (HBV) kind.", "HBV", "hepatitis B virus"),
        ("We use multi-modal language models (MLMs).", "MLMs", "multi-modal language models"),
        ("We study text-to-image (T2I) models.", "T2I", "text-to-image"),
        ("We study explainable artificial intelligence (XAI).", "XAI", "explainable artificial intelligence"),
        ("It holds for in-distribution (ID) data.", "ID", "in-distribution"),
        ("The International Equestrian Federation (FEI) agreed.", "FEI", "International Equestrian Federation"),
        ("La Fédération Équestre Internationale (FEI) juge.", "FEI", "Fédération Équestre Internationale"),
        ('The European Central Bank (hereinafter the "ECB") acts.', "ECB", "European Central Bank"),
        (r"A \emph{graph neural network} (\textbf{GNN}) learns.", "GNN", "graph neural network"),
        ("A convolutional neural network(CNN) learns.", "CNN", "convolutional neural network"),
        ("It rose (as did the heart rate (HR) at rest).", "HR", "heart rate"),
        ("They gave progesterone (P) daily, and P rose.", "P", "progesterone"),
        ("They gave estradiol (E2) daily.", "E2", "estradiol"),
    ],
)
def test_definitions(text, short, long):
    assert list(definitions(text)) == [(short, long)]


@pytest.mark.parametrize(
    "text",
    [
        "Some mice in the herd died (Smith 1999).",
        "Some mice in the herd died (Smith et al., 1999).",
        "It was shown in many trials here [Smith99].",
        "The pressure rose (P < 0.05).",
        "The number grew (n = 12).",
        "The counts increased (CI 1.2-3.4).",
        "It falls in growing areas (Fig. 1A).",
        "We give (i) an idea, (ii) its inverse (iii) and more.",
        "Staining of the brain (B) and the colon (C).",
        "A tail of poly(A) or a function f(x).",
        "The sample was small. Data (SD) follow.",
        "Sample\n\nDesign (SD) matters.",
        "It was measured by a doctor (XYZ).",
        "()",
    ],
)
def test_other_brackets_define_nothing(text):
    assert list(definitions(text)) == []


def test_a_long_form_never_reaches_into_the_previous_item():
    text = "Both ventilation (V(E)) and tidal volume (V(T)) fell."
    assert dict(definitions(text))["V(T)"] == "tidal volume"


def test_table_has_each_definition_once_for_each_document():
    text = "heart rate (HR), and again heart rate (HR)"
    found = find_acronyms(pl.DataFrame({"document": [7, 8, 9], "text": [text, "", text]}, schema=TEXTS))
    assert found.schema == ACRONYMS
    assert found.rows() == [(7, "HR", "heart rate"), (9, "HR", "heart rate")]
    assert find_acronyms(TEXTS.to_frame()).schema == ACRONYMS


@given(st.lists(st.text("bcgjkmpqz", min_size=3, max_size=8), min_size=2, max_size=6), st.booleans())
def test_initials_are_found_in_either_order(words, short_first):
    long, short = " ".join(words), "".join(word[0] for word in words).upper()
    text = f"We use {short} ({long})." if short_first else f"We use {long} ({short})."
    assert list(definitions(text)) == [(short, long)]


@given(st.lists(st.sampled_from([*"()[] \n-,;.'2éİß½_", "ab", "AB", "a b", " (AB)", "(x)"])).map("".join))
def test_any_long_form_is_longer_than_its_short_form(text):
    assert all(len(long) > len(short) > 0 for short, long in definitions(text))
