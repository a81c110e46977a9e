import itertools

import pytest

from kgterms.review.decisions import Decision
from tests.terms.helpers import Extracted

MODIFIERS = ["cobalt", "basalt", "argon", "quartz", "gypsum", "pumice", "sulfide", "zircon", "granite"]
HEADS = ["valve", "gasket", "piston"]
EVERYDAY = [
    "time",
    "day",
    "man",
    "home",
    "world",
    "life",
    "school",
    "family",
    "house",
    "water",
    "game",
    "night",
    "money",
]
PHRASES = [" ".join(pair) for pair in itertools.product(MODIFIERS, HEADS)]
TEXTS = [
    " ".join(f"We see the {phrase}." for phrase in PHRASES * 3 + PHRASES[::3]),
    " ".join(f"We see {word}." for word in EVERYDAY),
]
VALVES, GASKETS = ([f"{modifier} {head}" for modifier in MODIFIERS[:-1]] for head in HEADS[:2])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("parts")


def gains(folder, **guidance):
    """How much each of the terms that no example names has risen."""
    before, after = Extracted(TEXTS, folder), Extracted(TEXTS, folder, **guidance)
    return {head: after.row(f"granite {head}")["score"] - before.row(f"granite {head}")["score"] for head in HEADS}


def test_terms_like_an_ontologys_labels_rise(folder):
    gain = gains(folder, known_labels=VALVES)
    assert gain["valve"] > max(gain["gasket"], gain["piston"], 0) + 0.1


def test_terms_like_the_accepted_rise_and_those_like_the_rejected_fall(folder):
    decisions = [Decision(term, "accept") for term in VALVES] + [Decision(term, "reject") for term in GASKETS]
    gain = gains(folder, decisions=decisions)
    assert gain["valve"] > gain["piston"] > gain["gasket"]


def test_rejections_alone_teach_too(folder):
    gain = gains(folder, decisions=[Decision(term, "reject") for term in GASKETS])
    assert gain["gasket"] < min(gain["valve"], gain["piston"]) - 0.1


@pytest.mark.parametrize("labels", [EVERYDAY, VALVES[:3]], ids=["off topic", "too small"])
def test_a_useless_ontology_changes_nothing(folder, labels):
    assert gains(folder, known_labels=labels) == dict.fromkeys(HEADS, 0)
