from itertools import combinations

import pytest

from kgterms.settings import Settings
from kgterms.similarity.syntactic import MAX_ENUMERATION
from tests.similarity.corpora import read, similarity_of

LABELS = [
    *("steroid receptor", "estrogen receptor", "glucocorticoid receptor", "progesterone receptor", "cytokine"),
    *("IL-2", "IL-4", "TNF", "T cell", "B cell", "NK cell", "adrenal gland", "gonad", "adrenal gonad", "DNA"),
]


def listed(sentence, *elsewhere, labels=LABELS, **options):
    pairs = read([sentence, *elsewhere], labels, **options)[1].pairs.filter("parallel")
    return {frozenset((labels[term], labels[other])) for term, other in pairs.select("term", "other").iter_rows()}


def every_pair(*labels):
    return set(map(frozenset, combinations(labels, 2)))


@pytest.mark.parametrize(
    ("sentence", "together"),
    [
        (
            "steroid receptors such as estrogen receptor, glucocorticoid receptor, and progesterone receptor",
            LABELS[:4],
        ),
        (
            "Transactivation by either estrogen receptor or progesterone receptor involves a conserved AF-2 domain.",
            ["estrogen receptor", "progesterone receptor"],
        ),
        ("cytokines (such as IL-2)", ["cytokine", "IL-2"]),
        ("cytokines like IL-2 or IL-4", ["cytokine", "IL-2", "IL-4"]),
        ("cytokines (e.g., IL-2, IL-4)", ["cytokine", "IL-2", "IL-4"]),
        ("IL-2, IL-4, and other cytokines", ["cytokine", "IL-2", "IL-4"]),
        ("cytokines, including IL-2 as well as IL-4", ["cytokine", "IL-2", "IL-4"]),
        ("cytokines especially IL-2 and/or the TNF", ["cytokine", "IL-2", "TNF"]),
        ("both IL-2 and IL-4", ["IL-2", "IL-4"]),
        ("neither IL-2 nor IL-4", ["IL-2", "IL-4"]),
        ("IL-2/IL-4", ["IL-2", "IL-4"]),
        ("the estrogen receptor (ER), a steroid receptor and TNF", ["estrogen receptor", "steroid receptor", "TNF"]),
        ("IL-2, some unknown thing and TNF", ["IL-2", "TNF"]),
        ("In T cells, IL-2 and IL-4 act", ["IL-2", "IL-4"]),
        ("IL-2 binds DNA, and TNF activates it", []),
        ("binding of IL-2 and DNA of mice", []),
        ("IL-2 binds DNA", []),
        ("IL-2, IL-4", []),
        ("We studied IL-2. And IL-4.", []),
        ("TNF (IL-2)", []),
        ("TNF is a cytokine", []),
    ],
)
def test_enumerations(sentence, together):
    assert listed(sentence) == every_pair(*together)


@pytest.mark.parametrize(
    ("sentence", "together"),
    [
        ("T, B, and NK cells", ["T cell", "B cell", "NK cell"]),
        ("human T or B cells", ["T cell", "B cell"]),
        ("T/B cells", ["T cell", "B cell"]),
        ("adrenal glands and gonads", ["adrenal gland", "adrenal gonad"]),
        ("adrenal glands/gonads", ["adrenal gland", "adrenal gonad"]),
    ],
)
def test_a_coordination_is_multiplied_out_when_the_products_occur_elsewhere(sentence, together):
    assert listed(sentence, "A T cell. A B cell. The adrenal gonad.") == every_pair(*together)


def test_table_4_is_a_conjunction_when_the_product_occurs_nowhere_else():
    assert listed("adrenal glands and gonads") == every_pair("adrenal gland", "gonad")


def test_a_product_outside_the_graph_still_makes_a_coordination():
    assert listed("adrenal glands and gonads", labels=["adrenal gland", "gonad"], also_seen=["adrenal gonad"]) == set()


@pytest.mark.parametrize(
    ("language", "sentence", "labels"),
    [
        ("fr", "les allures telles que le trot moyen et le galop", ["allure", "trot", "galop"]),
        ("fr", "le trot, le galop et d'autres allures", ["allure", "trot", "galop"]),
        ("nl", "oefeningen zoals de piaffe of de passage", ["oefeningen", "piaffe", "passage"]),
    ],
)
def test_other_languages(language, sentence, labels):
    assert listed(sentence, labels=labels, language=language) == every_pair(*labels)


def test_syntax_grows_with_count_and_kind_while_ss_is_binary():
    texts = ["ash and oak", "elm and fir", "We studied elm and fir", "trees such as yew and box", "gum (pine)"]
    labels = ["ash", "oak", "elm", "fir", "yew", "box", "gum", "pine"]
    similarity = similarity_of(texts, labels)
    once, twice, example, apposition = (similarity.compare(term, term + 1, Settings()) for term in (0, 2, 4, 6))
    assert [pair["ss"] for pair in (once, twice, example, apposition)] == [1, 1, 1, 0]
    assert 0 < once["syntax"] < twice["syntax"] == example["syntax"] == apposition["syntax"] < 1
    assert twice["sentence"] == "elm and fir"


def test_a_list_past_the_limit_is_left_out_with_a_warning(caplog):
    def series(length):
        return ", ".join(["IL-2"] * (length - 1)) + " and TNF"

    assert listed(series(MAX_ENUMERATION)) == every_pair("IL-2", "TNF")
    assert not caplog.messages
    assert listed(series(MAX_ENUMERATION + 1), "IL-4 and DNA") == every_pair("IL-4", "DNA")
    assert f"1 list(s) of more than {MAX_ENUMERATION} items" in caplog.text
