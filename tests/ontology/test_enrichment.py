import dataclasses
import itertools
import random

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgterms.ontology.enrichment import enrichment_table, place_terms, propose_parents
from kgterms.ontology.matching import match_terms
from kgterms.ontology.model import Ontology
from kgterms.tables import BROADER, PROPOSALS, Tables
from tests.ontology.builders import ontology_of, terms_of

ANATOMY = {
    "organ": ["body part"],
    "heart": ["organ"],
    "liver": ["organ"],
    "artery": ["body part"],
    "renal artery": ["artery"],
    "intestine": ["organ"],
    "jejunum": ["intestine"],
    "mucosa of intestine": ["body part"],
    "mucosa of jejunum": ["mucosa of intestine"],
    "mucosa of ileum": ["mucosa of intestine"],
    "wall of intestine": ["body part"],
}


def tables_of(ontology, labels=(), variants=()):
    terms, variants = terms_of(list(labels), variants)
    matches = match_terms(ontology, terms, variants, "en")
    return Tables(terms, variants, concepts=ontology.concepts, concept_parents=ontology.parents, matches=matches)


def best_parents(labels, ontology, tables=None):
    placed = place_terms(labels, ontology, tables or tables_of(ontology), "en").unique("term", keep="first")
    return {term: (parent, confidence) for term, parent, confidence in placed["term", "parent", "confidence"].rows()}


def made_up_words(count):
    syllables = ["".join(pair) for pair in itertools.product("bdfgklmnprtvz", "aeiou")]
    chance = random.Random(0)
    return ["".join(chance.sample(syllables, 4)) + "t" for _ in range(count)]


@pytest.mark.parametrize(
    ("term", "parent"),
    [("left renal artery", "renal artery"), ("ileum", "intestine"), ("wall of the jejunum", "wall of intestine")],
)
def test_a_small_ontology_is_placed_by_heads_and_analogies(term, parent):
    assert best_parents([term], ontology_of(ANATOMY))[term][0] == parent


def test_one_shared_modifier_gives_little_confidence():
    assert best_parents(["renal failure"], ontology_of(ANATOMY))["renal failure"][1] < 0.2


def test_a_narrower_concept_is_no_parent():
    ontology = ontology_of(
        {"stellar black hole": ["compact object"], "small stellar black hole": ["stellar black hole"]}
    )
    assert best_parents(["black hole"], ontology)["black hole"][0] == "compact object"


def test_such_as_places_a_word_that_resembles_nothing():
    ontology = ontology_of(ANATOMY)
    said = pl.DataFrame([(0, 1, "pattern", "Organs such as the spleen.")], BROADER, orient="row")
    tables = dataclasses.replace(tables_of(ontology, ["spleen", "organ"]), broader=said)
    assert best_parents(["spleen"], ontology, tables)["spleen"][0] == "organ"


@pytest.mark.parametrize("filed_by", [0, 1], ids=["modifier", "head"])
def test_an_ontologys_own_convention_is_learnt(filed_by):
    words = made_up_words(40)
    pairs = list(itertools.product(words[:20], words[20:]))
    random.Random(0).shuffle(pairs)
    ontology = ontology_of({" ".join(pair): [pair[filed_by]] for pair in pairs[20:]} | dict.fromkeys(words, ("root",)))
    found = best_parents([" ".join(pair) for pair in pairs[:20]], ontology)
    assert {term: parent for term, (parent, _) in found.items()} == {" ".join(p): p[filed_by] for p in pairs[:20]}
    assert min(confidence for _, confidence in found.values()) > 0.7


def test_confidence_is_low_where_there_is_nothing_to_learn():
    words = made_up_words(450)
    ontology = ontology_of({word: [words[number % 10]] for number, word in enumerate(words[10:400])})
    confidences = [confidence for _, confidence in best_parents(words[400:], ontology).values()]
    assert sum(confidences) / len(confidences) == pytest.approx(0.1, abs=0.07)


NAMES = st.sampled_from(["heart", "heart valve", "valve", "left heart", "of", "α", "1", "?", "A & B"])


@settings(max_examples=15)
@given(st.dictionaries(NAMES, st.lists(NAMES, max_size=2)), st.sets(NAMES, max_size=2))
def test_flat_tiny_and_cyclic_ontologies(parents, obsolete):
    ontology = ontology_of(parents, obsolete=obsolete)
    live = set(ontology.concepts.filter(~pl.col("obsolete"))["iri"])
    proposals = propose_parents(ontology, tables_of(ontology, ["mitral valve", "%"]), "en")
    assert proposals.schema == PROPOSALS
    assert proposals.height == 2 * min(5, len(live))
    assert set(proposals["parent"]) <= live
    assert proposals.select(pl.col("confidence", "worth").is_between(0, 1).all()).row(0) == (True, True)


def test_no_terms_and_no_ontology():
    ontology = ontology_of(ANATOMY)
    assert propose_parents(ontology, tables_of(ontology), "en").is_empty()
    assert place_terms([], ontology, tables_of(ontology), "en").is_empty()
    assert enrichment_table(Tables()).is_empty()
    assert place_terms(["heart"], Ontology(), Tables(), "en")["term", "status", "parent"].rows() == [
        ("heart", "new", None)
    ]


def test_the_table_lists_new_terms_first_and_every_new_synonym():
    ontology = ontology_of(ANATOMY | {"cor": [], "iris (eye)": [], "iris (plant)": []}, obsolete=["cor"])
    labels = ["mouse", "renal artery", "cor", "iris", "jejunum mucosa", "hepatic artery"]
    tables = tables_of(ontology, labels, [("renal artery", "RA", "acronym")])
    table = enrichment_table(dataclasses.replace(tables, proposals=propose_parents(ontology, tables, "en")))
    assert table["term", "status", "concept"].rows() == [
        *[("hepatic artery", "new", None)] * 5,
        *[("mouse", "new", None)] * 5,
        ("RA", "synonym", "renal artery"),
        ("jejunum mucosa", "synonym", "mucosa of jejunum"),
        ("iris", "ambiguous", "iris (eye)"),
        ("iris", "ambiguous", "iris (plant)"),
        ("cor", "obsolete", "cor"),
        ("renal artery", "known", "renal artery"),
    ]
    assert table["parent_label"][0] == "artery"
    assert table["confidence"][:5].is_sorted(descending=True)


def test_given_terms_keep_their_spelling_and_order():
    ontology = ontology_of(ANATOMY)
    tables = tables_of(ontology, ["renal artery"], [("renal artery", "RNLA", "acronym")])
    placed = place_terms(["Hepatic Arteries", "HEARTS", "RNLA", "HEARTS"], ontology, tables, "en")
    assert placed["term", "status"].rows() == [
        *[("Hepatic Arteries", "new")] * 5,
        ("HEARTS", "known"),
        ("RNLA", "synonym"),
    ]


def test_the_example_project(example):
    rows = example.enrich(top=10)
    first = next(row for row in rows if row["term"] == "silicon anode")
    assert (first["status"], first["parent_label"]) == ("new", "anode")
    assert "silicon anode" in first["sentence"].lower()
    assert first["source"] and first["cluster"] and first["known_neighbours"]
    others = [row for row in example.enrich(["oxide cathode", "silicon anode"]) if row["term"] == "silicon anode"]
    assert others == [row for row in rows if row["term"] == "silicon anode"]


def test_half_of_a_compound_is_known_and_placed_if_asked_for():
    ontology = ontology_of({"weak values & weak measurements": ["foundations"]})
    assert propose_parents(ontology, tables_of(ontology, ["weak measurement"]), "en").is_empty()
    placed = place_terms(["weak measurement"], ontology, tables_of(ontology), "en")
    assert placed["status", "parent"].row(0) == ("known", "weak values & weak measurements")


def test_words_of_the_same_passages_share_a_family():
    words, chance = made_up_words(400), random.Random(0)
    fields = [words[start::8] for start in range(8)]
    ontology = ontology_of({word: [field[0]] for field in fields for word in field[1:40]})
    passages = pl.DataFrame({"words": [chance.sample(field, 20) for field in fields * 25]})
    tables = dataclasses.replace(tables_of(ontology), passages=passages)
    found = best_parents([field[-1] for field in fields], ontology, tables)
    assert {term: parent for term, (parent, _) in found.items()} == {field[-1]: field[0] for field in fields}
