import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgterms.ontology.matching import match_terms
from kgterms.ontology.model import Ontology
from kgterms.tables import MATCHES
from tests.ontology.builders import ontology_of, terms_of


def match(concepts, labels, variants=(), **more):
    found = match_terms(ontology_of(dict.fromkeys(concepts, ()), **more), *terms_of(labels, variants), "en")
    assert found.schema == MATCHES
    return [(labels[term], *rest) for term, *rest in found.rows()]


@pytest.mark.parametrize(
    ("concept", "term"),
    [
        ("Quantum dots", "quantum dot"),
        ("spin-orbit coupling", "Spin orbit coupling"),
        ("epithelium", "epithelia"),
        ("Bell's inequality", "Bell inequalities"),
        ("Mercury (planet)", "Mercury"),
        ("Receptors, Nuclear", "nuclear receptor"),
        ("Quantum electrodynamics (QED)", "quantum electrodynamics"),
        ("Quantum electrodynamics (QEDX)", "QEDX"),
        ("Research & development", "research and development"),
        ("Exotic atoms & molecules", "exotic molecule"),
        ("Leptonic, semileptonic & radiative decays", "semileptonic decay"),
        ("Qubits & quantum gates", "qubit"),
        ("NUCLEAR MAGNETIC RESONANCE", "nuclear magnetic resonance"),
        ("DNA", "dna"),
        ("SQUID", "SQUIDs"),
        ("Cell_line", "cell line"),
        ("heart", "HEARTS"),
        ("Time-of-flight spectrometry", "time of flight spectrometry"),
        ("base of phalanx of finger", "base of the phalanx of the finger"),
    ],
)
def test_known(concept, term):
    assert [row[:3] for row in match([concept], [term])] == [(term, concept, "known")]


@pytest.mark.parametrize(
    ("concept", "term"),
    [
        ("AIDS", "aid"),
        ("AIDS", "aids"),
        ("arm", "ARM"),
        ("Cs", "CS"),
        ("CD4+ cell", "CD4- cell"),
        ("interleukin 2", "interleukin 12"),
        ("quantum dot", "double quantum dot"),
        ("house dog", "dog house"),
        ("Atomic & molecular collisions", "atomic"),
        ("Atoms, ions & molecules in cavities", "ion"),
        ("Particles & Fields Techniques", "particle"),
    ],
)
def test_new(concept, term):
    assert match([concept], [term]) == []


@pytest.mark.parametrize(
    ("concept", "term"),
    [
        ("lung cancer", "cancer of the lung"),
        ("tumor", "tumour"),
        ("nuclear receptor", "Receptors, Nuclear"),
        ("neck of uterus", "uterus neck"),
    ],
)
def test_a_variant_is_a_synonym(concept, term):
    assert match([concept], [term]) == [(term, concept, "synonym", [term])]


def test_acronyms():
    long = "polymerase chain reaction"
    defined = [(long, "PCR", "acronym"), (long, "PCRs", "acronym"), (long, "polymerase chain reactions", "plural")]
    assert match([long], [long], defined) == [(long, long, "known", ["PCR"])]
    assert match(["PCR"], [long], defined) == [(long, "PCR", "synonym", [long])]
    assert (f"{long} primer", "PCR primers", "synonym", [f"{long} primer"]) in match(
        ["PCR primers"], [long, f"{long} primer"], defined
    )
    assert match(["midgut"], ["midgut"], [("midgut", "mg", "acronym")]) == [("midgut", "midgut", "known", [])]


def test_a_shared_acronym_is_not_enough():
    sclerosis = {"concepts": ["multiple sclerosis"], "synonyms": [("multiple sclerosis", "MS", "exact")]}
    assert match(labels=["mass spectrometry"], variants=[("mass spectrometry", "MS", "acronym")], **sclerosis) == []
    assert match(labels=["MS"], **sclerosis) == [("MS", "multiple sclerosis", "ambiguous", [])]
    assert match(labels=["MS", "multiple sclerosis"], **sclerosis)[0] == ("MS", "multiple sclerosis", "known", [])


def test_the_strongest_claim_wins():
    synonyms = [("neck", "cervix", "related"), ("uterine cervix", "cervix", "exact"), ("neck", "collum", "broad")]
    assert match(["neck", "uterine cervix"], ["cervix", "collum"], synonyms=synonyms) == [
        ("cervix", "uterine cervix", "known", []),
        ("collum", "neck", "known", []),
    ]


def test_ambiguous():
    senses = ["Mercury (element)", "Mercury (planet)"]
    assert match(senses, ["mercury"]) == [("mercury", sense, "ambiguous", []) for sense in senses]
    qualified = [("lingual dermis", "tongue (dermis)", "exact")]
    assert match(["lingual dermis"], ["tongue"], synonyms=qualified) == [("tongue", "lingual dermis", "ambiguous", [])]


def test_obsolete_unless_a_live_concept_has_the_name():
    old = {"labels": ["ticker"], "obsolete": ["obsolete ticker"]}
    assert match(["obsolete ticker"], **old) == [("ticker", "obsolete ticker", "obsolete", [])]
    found = match(["obsolete ticker", "heart"], synonyms=[("heart", "ticker", "related")], **old)
    assert found == [("ticker", "heart", "known", [])]


def test_case_means_nothing_in_a_thesaurus_of_capitals():
    assert match(["IRON", "MAGNETISM", "ALUMINIUM"], ["iron"]) == [("iron", "IRON", "known", [])]
    assert match(["iron"], ["IRON", "MAGNETISM"]) == [("IRON", "iron", "known", [])]


def test_nothing_to_match():
    assert match_terms(Ontology(), *terms_of(["heart"]), "en").is_empty()
    assert match(["heart"], []) == []


@given(st.lists(st.from_regex(r"[A-Za-zé]\w{0,6}([ ,&()'-]{1,3}\w{1,6}){0,3}", fullmatch=True), min_size=1, max_size=6))
def test_an_ontologys_own_labels_are_never_new(labels):
    labels = ontology_of(dict.fromkeys(labels, ())).known_labels("en")
    assert {row[0] for row in match(labels, labels)} == set(labels)
