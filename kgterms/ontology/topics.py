"""The topics of words in the corpus, which tie a name to concepts that share no word with it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from kgterms.ontology import matrices as m
from kgterms.ontology.lexicon import Lexicon
from kgterms.ontology.matrices import Matrix, Numbers
from kgterms.ontology.taxonomy import Phrase
from kgterms.terms.normalise import token_words

TOPICS = 64
WEAKEST_LIKENESS = 0.3


class InCorpus(NamedTuple):
    """For each of some names. Passages are counted on a logarithmic scale."""

    topics: Numbers
    currency: Numbers  # the passages that hold a word of it, on average
    mentions: Numbers  # the passages that hold all its words


class Topics:
    """Latent semantic analysis of words by passages. A name's topics are the sum of its words', weighted by rarity."""

    def __init__(self, lexicon: Lexicon, passages: pl.DataFrame) -> None:
        self.columns, in_passages = _words_by_passages(passages, lexicon.taxonomy.language)
        counts = in_passages.sum(axis=1)
        self._in_passages = in_passages
        self._currency = np.log1p(counts)
        self._rarity = lexicon.rarity_of(list(self.columns)) * (counts > 1)
        self._words = _latent_topics(in_passages, self._currency * (counts > 1))
        # A name that the corpus knows only a part of counts for less.
        is_met = m.incidence([[word] for word in lexicon.columns], self.columns) @ (counts > 1)
        coverage = np.sqrt(lexicon.names.power(2) @ is_met, dtype=np.float32)
        concepts = self.of(lexicon.taxonomy.names)
        self.concepts = concepts._replace(topics=concepts.topics * coverage[:, None])

    def of(self, phrases: Sequence[Phrase]) -> InCorpus:
        words = m.incidence([phrase.words for phrase in phrases], self.columns)
        lengths = np.array([len(set(phrase.words)) for phrase in phrases])
        words_held = m.scale_rows(words, lengths == words.sum(axis=1)) @ self._in_passages
        mentions = m.at_least(words_held, lengths[m.rows_of(words_held)]).sign().sum(axis=1)
        topics = normalize(m.scale_columns(words, self._rarity) @ self._words)
        return InCorpus(topics, words @ self._currency / lengths, np.log1p(mentions))

    def resemblance(self, names: InCorpus) -> Matrix:
        """Names by concepts."""
        cosines = names.topics @ self.concepts.topics.T
        rows, concepts = np.nonzero(cosines >= np.maximum(WEAKEST_LIKENESS, 0.6 * cosines.max(axis=1, keepdims=True)))
        return m.matrix(rows, concepts, cosines.shape, cosines[rows, concepts])


def _words_by_passages(passages: pl.DataFrame, language: str) -> tuple[dict[str, int], Matrix]:
    tokens = passages.with_row_index("passage").explode("words").drop_nulls()
    normalised = [token_words(token, language) for token in tokens["words"].unique().sort()]
    columns = m.numbered(normalised)
    in_passages = m.matrix(tokens["words"].rank("dense") - 1, tokens["passage"], (len(normalised), passages.height))
    return columns, (m.incidence(normalised, columns).T @ in_passages).sign().tocsr()


def _latent_topics(in_passages: Matrix, word_weights: Numbers) -> Numbers:
    """Unit vectors for the words. They are all zero when there is too little text to have topics."""
    if min(in_passages.shape) <= TOPICS:
        return np.zeros((in_passages.shape[0], 1), np.float32)
    balanced = m.unit_rows(m.scale_columns(in_passages, 1 / np.sqrt(in_passages.sum(axis=0) + 1)))
    words, strengths, _ = randomized_svd(m.scale_rows(balanced, word_weights), TOPICS, n_iter=4, random_state=0)
    return np.asarray(normalize(words * np.sqrt(strengths)), np.float32)
