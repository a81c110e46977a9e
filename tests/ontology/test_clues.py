from kgterms.ontology.clues import Clues, roots_of
from kgterms.ontology.taxonomy import Phrase


def shared_clues(name, labels, kind):
    phrases = [Phrase.of(label, "en") for label in labels]
    clues = Clues(phrases, {word for phrase in phrases for word in phrase.words})
    shared = clues.of([Phrase.of(name, "en")])[kind] @ clues.of_concepts[kind].T
    return {labels[concept] for concept in shared.indices}


def test_roots_are_known_words_at_either_end():
    assert roots_of("magnetoresistance", {"magnet", "resistance", "resist", "mag"}) == ["magnet", "resistance"]


def test_a_new_word_is_tied_to_the_labels_that_hold_its_roots():
    labels = ["Electrical resistance", "Magnets", "Lasers"]
    assert shared_clues("magnetoresistance", labels, "root") == {"Electrical resistance", "Magnets"}


def test_only_the_last_root_says_what_kind_of_thing_a_name_is():
    labels = ["Electrical resistance", "Magnets", "Lasers"]
    assert shared_clues("magnetoresistance", labels, "head's root") == {"Electrical resistance"}
