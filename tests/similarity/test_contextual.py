import math
from collections import Counter, defaultdict

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgterms.settings import Settings
from kgterms.similarity.constituents import MAX_LENGTH, PLACES
from kgterms.similarity.contextual import contextual_similarity, mine_patterns
from kgterms.similarity.verbs import verb_lemma
from tests.similarity.corpora import read

EVERYTHING = {"min_cp_value": 0, "general_pattern_share": 0}
TABLE_5 = "T3R belongs to the nuclear receptor superfamily of ligand-{} factors"
LABELS = ["ligand-inducible factor", "ligand-activated factor", "nuclear receptor"]


def patterns_of(sentence, **settings):
    texts = [sentence.format(kind) for kind in ("inducible", "activated")]
    return read(texts, LABELS, **EVERYTHING, **settings)[1].context_patterns.shared(0, 1)


def test_nested_left_patterns_of_table_5():
    assert set(patterns_of(TABLE_5, instantiate=())) == {
        "NP V PREP TERM NP PREP _",
        "V PREP TERM NP PREP _",
        "PREP TERM NP PREP _",
        "TERM NP PREP _",
        "NP PREP _",
    }


@pytest.mark.parametrize(
    ("instantiate", "pattern"),
    [
        (("terms", "verbs"), "V:belong PREP TERM:nuclear_receptor NP PREP _"),
        (("terms", "prepositions"), "V PREP:to TERM:nuclear_receptor NP PREP:of _"),
        (
            ("terms", "verbs", "prepositions", "nouns"),
            "V:belong PREP:to TERM:nuclear_receptor NP:superfamily PREP:of _",
        ),
    ],
)
def test_what_is_instantiated(instantiate, pattern):
    assert pattern in patterns_of(TABLE_5, instantiate=instantiate)


@pytest.mark.parametrize(
    ("sentence", "patterns"),
    [
        (
            "The ligand-{} factor, however, has recently been shown in large tumour cells",
            ["V:show PREP", "V:show PREP NP"],
        ),
        ("The ligand-{} factor results in growth of tumours", ["NP PREP", "NP PREP NP"]),
        ("The ligand-{} factor binds. Growth of tumours", []),
    ],
)
def test_right_patterns_drop_uninformative_words_and_stop_with_the_sentence(sentence, patterns):
    assert sorted(patterns_of(sentence)) == [f"_ {pattern}" for pattern in patterns]


def test_patterns_have_two_to_ten_constituents():
    lengths = {len(pattern.split()) - 1 for pattern in patterns_of("growth of " * 8 + "ligand-{} factor")}
    assert lengths == set(range(2, 11))


@pytest.mark.parametrize(
    "forms",
    [
        "induce induces induced inducing",
        "bind binds bound binding",
        "express expresses expressed expressing",
        "use uses used using",
        "study studies studied studying",
        "occur occurs occurred occurring",
        "need needs needed needing",
        "transactivate transactivates transactivated transactivating",
    ],
)
def test_verb_lemma(forms):
    assert {verb_lemma(form) for form in forms.split()} == {forms.split()[0]}


def significant_patterns(contexts, minimum, share):
    """Formula 3 and both thresholds, as the paper words them."""
    nested = [(term, side, names[:length]) for term, side, names in contexts for length in range(2, len(names) + 1)]
    frequency = Counter((side, names) for _, side, names in nested)
    values = {}
    for (side, names), count in frequency.items():
        longer = [
            f for (s, q), f in frequency.items() if s == side and len(q) > len(names) and q[: len(names)] == names
        ]
        values[side, names] = round(math.log2(len(names)) * (count - (sum(longer) / len(longer) if longer else 0)), 4)
    kept = {}
    for side in ("left", "right"):
        ranked = sorted((value for (s, _), value in values.items() if s == side and value >= minimum), reverse=True)
        top = ranked[int(len(ranked) * share)] if ranked else 0
        kept |= {key: value for key, value in values.items() if key[0] == side and minimum <= value <= top}
    of_term = defaultdict(set)
    for term, side, names in nested:
        of_term[term] |= {(side, names)} & kept.keys()
    return kept, of_term


names = st.lists(st.sampled_from(["NP", "PREP"]), max_size=MAX_LENGTH).map(tuple)
contexts = st.lists(st.tuples(st.integers(0, 2), st.sampled_from(["left", "right"]), names), max_size=30)


@given(contexts, st.sampled_from([0, 1, 2]), st.sampled_from([0, 0.05, 0.3]))
def test_equals_formulas_3_and_4(contexts, minimum, share):
    rows = [(term, side, *names, *[None] * (MAX_LENGTH - len(names))) for term, side, names in contexts]
    table = pl.DataFrame(rows, {"term": pl.UInt32} | dict.fromkeys(["side", *PLACES], pl.Categorical), orient="row")
    found = mine_patterns(table, Settings(min_cp_value=minimum, general_pattern_share=share))
    values, of_term = significant_patterns(contexts, minimum, share)

    assert {
        (side, tuple(text.split()[1:] if side == "right" else text.split()[-2::-1])): value
        for _, side, text, value in found.patterns.iter_rows()
    } == pytest.approx({key: value for key, value in values.items() if sum(key in s for s in of_term.values()) > 1})
    cs = contextual_similarity(found, 3).block(np.arange(3), np.arange(3))
    for one, other in [(0, 1), (0, 2), (2, 1)]:
        sizes = len(of_term[one]) + len(of_term[other])
        assert cs[one, other] == pytest.approx(2 * len(of_term[one] & of_term[other]) / sizes if sizes else 0)
