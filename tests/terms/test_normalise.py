import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgterms.terms.normalise import term_head, term_key, term_words

SAME = [
    ("T cell", "T cells", "T-cell", "t-Cells", "T CELLS"),
    ("tumor", "tumour", "Tumours"),
    ("NF-κB", "NF-kappaB", "NF-kappa B", "NFkappaB", "NF‑κB"),
    ("TNF-α", "TNFalpha", "TNF alpha"),
    ("IL-2", "IL2", "IL 2", "il-2"),
    ("data set", "dataset", "datasets"),
    ("lung cancer", "cancer of the lung", "cancers of lung", "Cancer Of The Lung"),
    ("Alzheimer's disease", "Alzheimer’s disease", "Alzheimer disease", "ALZHEIMER'S DISEASE"),
    ("CD4+", "CD4(+)", "CD4⁺"),
    ("CD4-", "CD4(-)", "CD4−"),
    ("CTL", "CTLs"),
    ("GPU", "GPUs", "gpu"),
    ("mouse", "mice"),
    ("nucleus", "nuclei"),
    ("bacterium", "bacteria"),
    ("mitochondrion", "mitochondria"),
    ("matrix", "matrices"),
    ("vertex", "vertices"),
    ("analysis", "analyses"),
    ("hypothesis", "hypotheses"),
    ("virus", "viruses"),
    ("bias", "biases"),
    ("larva", "larvae"),
    ("hoof", "hooves"),
    ("cache", "caches"),
    ("approach", "approaches"),
    ("antibody", "antibodies"),
    ("kinase", "kinases"),
    ("house", "houses"),
    ("leukemia", "leukaemia"),
    ("estrogen", "oestrogen"),
    ("signaling", "signalling"),
    ("optimization", "optimisation"),
    ("fiber", "fibres"),
    ("naive", "naïve"),
    ("stem cell biology", "STEM CELL BIOLOGY"),
]
DIFFERENT = [
    ("IL-2", "IL-6"),
    ("CD4+", "CD4-"),
    ("CD4+ T cell", "CD4- T cell"),
    ("CD4", "CD4+"),
    ("p53-/- mice", "p53+/- mice"),
    ("p53+/+ mice", "p53+/- mice"),
    ("AIDS", "aids"),
    ("CAT", "cat"),
    ("C", "C++"),
    ("C", "C#"),
    ("vitamin A", "vitamin"),
    ("blind Venetian", "Venetian blind"),
    ("IL-1,2", "IL-12"),
    ("piece of work", "workpiece"),
    ("point of view", "viewpoint"),
    ("news", "new"),
    ("genetics", "genetic"),
    ("TNF-α", "TNF-β"),
    ("four", "for"),
]


@pytest.mark.parametrize("spellings", SAME, ids=lambda spellings: spellings[0])
def test_variants_share_a_key(spellings):
    assert len({term_key(spelling) for spelling in spellings}) == 1


@pytest.mark.parametrize(("one", "other"), DIFFERENT)
def test_different_things_stay_apart(one, other):
    assert term_key(one) != term_key(other)


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("fr", "cheval de selle", "chevaux de selle"),
        ("fr", "rêne intérieure", "rênes intérieures"),
        ("fr", "saut d'obstacles", "saut d’obstacle"),
        ("nl", "paard", "paarden"),
        ("nl", "achterbeen", "achterbenen"),
        ("nl", "hoef", "hoeven"),
        ("nl", "teugel", "teugels"),
        ("nl", "mogelijkheid", "mogelijkheden"),
        ("nl", "pony", "pony's"),
    ],
)
def test_plurals_of_other_languages(language, one, other):
    assert term_key(one, language) == term_key(other, language)


@pytest.mark.parametrize(
    ("text", "words", "head"),
    [
        ("cancers of the lung", "lung cancer", "cancer"),
        ("protein kinase C", "protein kinase c", "kinase"),
        ("IkappaBalpha", "i kappa b alpha", "i"),
        ("IL2 receptors", "il 2 receptor", "receptor"),
        ("point of view", "point of view", "point"),
        ("?", "", ""),
    ],
)
def test_words_and_head(text, words, head):
    assert term_words(text) == tuple(words.split())
    assert term_head(term_words(text)) == head


def test_a_french_head_comes_first():
    assert term_head(term_words("grands chevaux de selle", "fr"), "fr") == "cheval"


@given(st.text(), st.sampled_from(["en", "fr", "nl", "de"]))
def test_any_text_has_words_without_spaces(text, language):
    assert all(word.split() == [word] for word in term_words(text, language))
    assert term_key(f" {text}\n", language) == term_key(text, language)
