"""Array code against the slow, obvious version of each step."""

import numpy as np
import polars as pl
from hypothesis import given
from hypothesis import strategies as st

from kgterms.terms.finder import leftmost_longest
from kgterms.terms.hashing import BASE, Pieces, hash_keys
from kgterms.terms.matching import Matcher
from kgterms.terms.normalise import term_key
from kgterms.terms.scoring import nestings

WORDS = st.lists(st.sampled_from(["b", "cell", "ce", "ll", "2", "12"]), min_size=1, max_size=4)


def plain_hash(text):
    return sum(byte * BASE ** (place + 1) for place, byte in enumerate(text.encode())) % 2**64


@given(st.lists(st.text(max_size=5), max_size=6), st.data())
def test_a_run_has_the_hash_of_its_concatenation(pieces, data):
    places = st.integers(0, len(pieces))
    (a, b), (c, d) = (sorted([data.draw(places), data.draw(places)]) for _ in range(2))
    found = Pieces(pl.Series(pieces, dtype=pl.String)).two_runs(*(np.array([place]) for place in (a, b, c, d)))
    assert found.tolist() == [plain_hash("".join(pieces[a:b] + pieces[c:d]))]


@given(st.dictionaries(st.integers(0, 20), st.integers(1, 5)))
def test_leftmost_longest(lengths):
    spans = sorted((start, start + length) for start, length in lengths.items())
    expected, reached = [], 0
    for start, stop in spans:
        expected.append(start >= reached)
        reached = stop if start >= reached else reached
    assert leftmost_longest(*np.array(spans, dtype=int).reshape(-1, 2).T).tolist() == expected


@given(st.lists(WORDS.map(" ".join), max_size=4), st.lists(WORDS, min_size=1, max_size=4))
def test_the_matcher_finds_every_run_that_spells_a_label(labels, sentences):
    tokens = [(line, word) for line, words in enumerate(sentences) for word in words]
    keys = {term_key(label) for label in labels}
    expected = {
        (first, stop)
        for first in range(len(tokens))
        for stop in range(first + 1, len(tokens) + 1)
        if tokens[first][0] == tokens[stop - 1][0]
        and term_key(" ".join(word for _, word in tokens[first:stop])) in keys
    }
    table = pl.DataFrame(
        [(line, term_key(word), False) for line, word in tokens], ["line", "key", "breaks"], orient="row"
    )
    assert sorted(Matcher.from_labels(labels, "en").spans(table).select("first", "stop").rows()) == sorted(expected)


@given(st.lists(WORDS, min_size=1, max_size=8, unique_by=lambda words: term_key(" ".join(words))))
def test_nestings(terms):
    keys = [term_key(" ".join(words)) for words in terms]
    expected = {
        (outer, keys.index(key))
        for outer, words in enumerate(terms)
        for first in range(len(words))
        for stop in range(first + 1, len(words) + 1)
        if (key := term_key(" ".join(words[first:stop]))) in keys and key != keys[outer]
    }
    table = pl.DataFrame({"words": [" ".join(words) for words in terms], "hash": hash_keys(keys)})
    assert sorted(nestings(table).select("outer", "inner").rows()) == sorted(expected)
