import subprocess
import sys

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from kgterms.text.doubts import PREDICTED, STEP, SURE, Doubts
from kgterms.text.features import Strip
from kgterms.text.sentences import sentence_starts
from kgterms.text.tagger import WEIGHTS, WINDOW, Tagger, built_in_tagger, window_scores
from kgterms.text.tokens import tokenize
from tests.text.support import tags_of, tokens_of

# Model-labelled, from fields that the treebanks do not cover.
TAGGED = {
    "The rider's outside leg controls the haunches.": "DET NOUN POSS ADJ NOUN VERB DET NOUN PUNCT",
    "These controls prevent bribery of foreign officials.": "DET NOUN VERB NOUN ADP ADJ NOUN PUNCT",
    "We train a quantized transformer on two benchmarks.": "PRON VERB DET PAST NOUN ADP NUM NOUN PUNCT",
    "Shape the dough and bake it.": "VERB DET NOUN CCONJ VERB PRON PUNCT",
    "Anodes are degrading because dendrites grow.": "NOUN AUX GERUND SCONJ NOUN VERB PUNCT",
    "A florbic snarfulation was glimped.": "DET ADJ NOUN AUX PAST PUNCT",
}


@pytest.mark.parametrize("sentence", TAGGED)
def test_tags(sentence):
    assert tokens_of(sentence)["tag"].to_list() == TAGGED[sentence].split()


@pytest.mark.parametrize("case", [str.title, str.upper])
def test_headings_are_tagged_like_prose(case):
    heading = "dietary fibre reduces chronic inflammation in older horses"
    assert tokens_of(case(heading))["tag"].to_list() == ["ADJ", "NOUN", "VERB", "ADJ", "NOUN", "ADP", "ADJ", "NOUN"]


@pytest.mark.parametrize(
    ("text", "word", "tag"),
    [
        ("Vitamin A Deficiency in Older Horses", "A", "NOUN"),
        ("It activates protein kinase A and more.", "A", "NOUN"),
        ("Older Horses: A Short Review", "A", "DET"),
        ("Older horses\n\nA short review", "A", "DET"),
        ("Then I kappa B falls.", "kappa", "NOUN"),
    ],
)
def test_letters_in_names(text, word, tag):
    assert tags_of(text)[word] == tag


def test_form_settles_some_tags():
    tags = tags_of("Smith et al. saw 3D gene(s) [4] ± 5 %")
    assert [tags[word] for word in ("al.", "3D", "(s)", "±", "%")] == ["X", "NOUN", "PUNCT", "SYM", "SYM"]


words = st.sampled_from(["the", "Run", "runs", "that", "control", "to", "BANK", "set", "of", "increases", ",", "is"])
sentences = st.lists(words, min_size=1, max_size=8).map(" ".join)


@settings(max_examples=15)
@given(st.lists(sentences, min_size=2, max_size=4))
def test_a_sentence_does_not_depend_on_its_neighbours(parts):
    alone = [tag for part in parts for tag in tokens_of(part)["tag"]]
    assert tokens_of("\n\n".join(parts))["tag"].to_list() == alone


@given(sentences)
def test_window_scores_are_the_sum_of_every_feature_weight(sentence):
    tagger, tokens = built_in_tagger(), tokenize(pl.Series([sentence]))
    strip = Strip.of(tokens, sentence_starts(tokens))
    rows = tagger.vocabulary.rows(strip.words)

    def word_at(token):
        return strip.word[token] if 0 <= token < len(strip.word) else -1

    expected = [
        sum(
            tagger.linear[row, index].astype(int)
            for index, offset in enumerate(WINDOW)
            for row in rows[:, word_at(token + offset)]
        )
        for token in range(len(strip.word))
    ]
    assert np.array_equal(window_scores(tagger.linear, rows, strip), expected)


@given(arrays(np.int16, (5, PREDICTED), elements=st.integers(-3000, 3000), unique=True))
def test_doubts_are_the_close_calls(scores):
    tokens = tokenize(pl.Series(["a b c d e"]))
    doubts = Doubts.about(scores, Strip.of(tokens, sentence_starts(tokens)))
    ordered = np.sort(scores)
    assert doubts.best.tolist() == scores.argmax(axis=1).tolist()
    assert doubts.doubtful.tolist() == np.flatnonzero(ordered[:, -1] - ordered[:, -2] < SURE * STEP).tolist()
    assert (doubts.rows < doubts.row_count).all()


def test_saving_keeps_the_model(tmp_path):
    built_in_tagger().save(tmp_path / "copy.npz")
    copy = Tagger.load(tmp_path / "copy.npz")
    assert np.array_equal(copy.linear, built_in_tagger().linear)
    assert copy.vocabulary.lexicon.equals(built_in_tagger().vocabulary.lexicon)
    assert WEIGHTS.stat().st_size < 10_000_000


def test_the_package_its_cache_key_and_the_language_check_import_nothing_heavy():
    code = (
        "import sys, kgterms.text as text, kgterms.text.language; text.cache_key(None); text.model_language(None); "
        "print(*{'spacy', 'polars', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.strip() == b""
