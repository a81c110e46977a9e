import pickle

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from polars.testing import assert_frame_equal

from kgterms.tables import MENTIONS, TERMS, VARIANTS
from kgterms.terms import candidates
from kgterms.terms.extraction import usual_size
from kgterms.terms.names import RANKERS
from kgterms.terms.normalise import term_key
from tests.terms.helpers import Extracted

TEXTS = [
    "We see the T cell receptor (TCR) in T cells. The TCR binds the tumour. We see the activation of T cells.",
    "We see B and T cells. The B cell grows. We see T cell activation in the tumor. The T-cell grows.",
    "Tumor growth is often novel. We see a T cell. We see activated T cells in the tumor.",
]


@pytest.fixture(scope="module")
def cells(tmp_path_factory):
    return Extracted(TEXTS, tmp_path_factory.mktemp("cells"))


def test_variants_join_under_the_commonest_singular(cells):
    assert cells.variants("T cell") == {"T cell": "label", "T cells": "plural", "T-cell": "hyphen"}
    assert cells.variants("tumor") == {"tumor": "label", "tumour": "spelling", "Tumor": "case"}
    assert cells.variants("T cell activation")["activation of T cells"] == "prepositional"
    assert cells.variants("B cell")["B and T cells"] == "coordination"
    assert cells.variants("T cell receptor")["TCR"] == "acronym"


def test_counts_include_nested_occurrences(cells):
    assert (cells.row("T cell")["frequency"], cells.row("T cell")["documents"]) == (8, 3)
    assert (cells.row("T cell receptor")["frequency"], cells.row("T cell receptor")["acronym"]) == (3, "TCR")
    assert "activated T cells" in cells.labels
    assert "TCR" not in cells.labels


def test_tables_keep_their_contracts(cells):
    found = cells.found
    assert found.candidates.schema == pl.Schema({**TERMS, **dict.fromkeys(RANKERS, pl.Float64)})
    assert found.variants.schema == VARIANTS
    assert pickle.loads(pickle.dumps(found.mentions))(cells.corpus.shards[0]).schema == MENTIONS
    assert found.terms["score"].is_sorted(descending=True)
    assert found.terms["key"].to_list() == [term_key(label) for label in cells.labels]


def test_a_turned_or_coordinated_mention_hides_no_other(cells):
    mentions = cells.mentions()
    assert ("activation of T cells", "T cell activation", False) in mentions
    assert ("B and T cells", "B cell", False) in mentions
    assert ("T cell receptor", "T cell receptor", True) in mentions
    assert ("cell receptor", "cell receptor", False) in mentions


def test_an_acronym_is_resolved_in_each_document(tmp_path):
    texts = [
        "We see multiple sclerosis (MS). The MS grows. The MS grows.",
        "We see mitral stenosis (MS). The MS grows.",
        "We see the MS.",
    ]
    found = Extracted(texts, tmp_path)
    assert [found.frequency[label] for label in ("multiple sclerosis", "mitral stenosis", "MS")] == [4, 3, 1]


def test_an_acronym_with_one_sense_keeps_it_but_leaves_the_ordinary_word_alone(tmp_path):
    texts = ["We see the sodium heat exchange lamp field (SHELF).", "The SHELF is on the shelf."]
    found = Extracted(texts, tmp_path)
    assert (found.frequency["sodium heat exchange lamp field"], found.frequency["shelf"]) == (3, 1)


def test_one_definition_does_not_claim_a_short_string_everywhere(tmp_path):
    texts = ["We see the medulla oblongata (mo).", *(f"We see mo in {place}." for place in "pqrs")]
    found = Extracted(texts, tmp_path)
    assert (found.frequency["medulla oblongata"], found.frequency["mo"]) == (2, 4)


def test_a_clipped_phrase_ranks_below_the_whole(tmp_path):
    found = Extracted(["We see activated carbon black. It uses activated carbon black."], tmp_path)
    assert found.labels[0] == "activated carbon black"


def test_different_things_stay_apart(tmp_path):
    names = [
        "IL-2",
        "IL-6",
        "CD4+",
        "CD4-",
        "AIDS",
        "aids",
        "C",
        "C++",
        "vitamin A",
        "blind Venetian",
        "Venetian blind",
    ]
    found = Extracted([f"We see {name}." for name in names], tmp_path, vocabulary=names)
    assert found.frequency == dict.fromkeys(names, 1)


def test_a_letter_after_a_noun_is_part_of_the_term(tmp_path):
    assert {"vitamin A", "vitamin"} <= set(Extracted(["We see vitamin A in it."], tmp_path).labels)


def test_headings_give_no_capitals_and_no_terms_of_their_own(tmp_path):
    found = Extracted(["STEM CELL THERAPIES. Bone Marrow Grafts. We see the stem cell in Paris."], tmp_path)
    assert found.frequency["stem cell"] == 2
    assert {"bone marrow grafts", "Paris"} <= set(found.labels)


def test_a_shouted_word_is_lowered_unless_it_is_a_term_of_its_own(tmp_path):
    found = Extracted(["We see CANCER care in cancer and cancer. We see TRAIL on the trail of the trail."], tmp_path)
    assert {"cancer care", "TRAIL", "trail"} <= set(found.labels)


def test_a_possessive_is_a_variant(tmp_path):
    found = Extracted(["We see Crohn disease and Crohn disease in Crohn's disease."], tmp_path)
    assert found.variants("Crohn disease")["Crohn's disease"] == "possessive"


def test_filler_authors_and_markup_stay_out_of_the_best_terms(tmp_path):
    text = (
        "The present study uses a novel approach. Zurbrigg et al. show $x^2$ in http://example.org for the ribosome. "
        "Quellhorst (1998) shows the ribosome in Figure 2. We see the spliceosome and the lipid bilayer. "
    )
    found = Extracted([text * n for n in (1, 2, 3)], tmp_path)
    assert set(found.labels[:3]) == {"ribosome", "spliceosome", "lipid bilayer"}
    assert not [label for label in found.labels if "$" in label or "http" in label or "novel" in label]


def test_a_name_may_hold_prepositions(tmp_path):
    assert (
        "Committee on Legal Affairs"
        in Extracted(["We often see the Committee on Legal Affairs grow, and it shows it often."], tmp_path).labels
    )


def test_french_terms_put_the_head_first(tmp_path):
    texts = ["Le changement de pied est la rêne intérieure. Les changements de pied."]
    found = Extracted(texts, tmp_path, language="fr")
    assert (found.frequency["changement de pied"], found.row("rêne intérieure")["head"]) == (2, "rêne")


@pytest.mark.parametrize("text", [".", "We see it.", "ribosome"])
@pytest.mark.parametrize("background", ["wordfreq", "none"])
def test_a_corpus_may_have_no_term_or_one(tmp_path, text, background):
    found = Extracted([text], tmp_path, max_terms=None, background=background)
    assert found.labels == [label for _, label, _ in found.mentions()] == (["ribosome"] if text == "ribosome" else [])


def test_the_graph_grows_with_the_corpus_up_to_a_limit():
    assert [usual_size(words) for words in (500, 50_000, 15_000_000)] == [64, 1220, 20_000]


def test_keeping_rare_candidates_changes_no_other_score(tmp_path, monkeypatch):
    monkeypatch.setattr(candidates, "MOST_CANDIDATES", 8)
    few, every = (Extracted(TEXTS, tmp_path, keep_rare=keep).found.candidates for keep in (False, True))
    columns = ["key", "termhood", "tfidf", "cvalue"]
    assert "tumorgrowth" in set(every["key"]) - set(few["key"])
    assert_frame_equal(few[columns], every.join(few, on="key", how="semi", maintain_order="left")[columns])


WORDS = "the of and T cell cells B nuclear factor (NF) NF NF-AT activated tumour tumor 's / 2 . , see Paris CAT cat"
DOCUMENTS = st.lists(
    st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=30).map(" ".join), min_size=1, max_size=4, unique=True
)


@settings(max_examples=15)
@given(DOCUMENTS)
def test_results_ignore_shards_and_agree_with_the_mentions(tmp_path_factory, texts):
    one = Extracted(texts, tmp_path_factory.mktemp("one"), background="none")
    many = Extracted(texts[::-1], tmp_path_factory.mktemp("many"), shards=3, background="none")
    assert_frame_equal(one.found.candidates, many.found.candidates, check_exact=True)
    assert_frame_equal(one.found.variants, many.found.variants)
    mentioned = [label for _, label, _ in many.mentions()]
    assert {label: mentioned.count(label) for label in one.labels} == one.frequency
