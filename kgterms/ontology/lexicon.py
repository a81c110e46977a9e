"""The words of an ontology's labels, and the concepts that a name resembles by its words."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from wordfreq import available_languages, get_frequency_dict

from kgterms.ontology import matrices as m
from kgterms.ontology.clues import Clues
from kgterms.ontology.matrices import Indices, Matrix, Numbers
from kgterms.ontology.taxonomy import Phrase, Taxonomy
from kgterms.terms.normalise import token_words

ALIKE_WORDS, WORD_LIKENESS = 15, 0.2
WEAKEST_NEIGHBOUR = 0.1
HEAD_BONUS = 0.5


class Wording(NamedTuple):
    """Names over the ontology's words. A word that it lacks has no column, but still takes its share of the weight."""

    heads: Matrix
    clues: dict[str, Matrix]
    weighted: Matrix  # by rarity, to unit length
    spread: Matrix  # `weighted`, spread over the words that are alike
    spread_heads: Matrix
    spread_modifiers: Matrix
    likeness: Matrix  # of each word to the name's closest
    lengths: Indices
    familiarity: Numbers


class Lexicon:
    def __init__(self, taxonomy: Taxonomy) -> None:
        self.taxonomy = taxonomy
        self.columns = m.numbered(phrase.words for phrase in taxonomy.labels)
        in_labels = m.incidence([phrase.words for phrase in taxonomy.labels], self.columns)
        self.concept_words = (taxonomy.owners.T @ in_labels).sign().tocsr()
        self.rarity = _rarity(self.concept_words)
        self.labels = m.unit_rows(m.scale_columns(in_labels, self.rarity))
        self.names = self.labels[: taxonomy.size]
        self.heads = m.incidence([[name.head] for name in taxonomy.names], self.columns)
        self.lengths, self.familiarity = _lengths(taxonomy.names), _familiarity(taxonomy.names, taxonomy.language)
        self.clues = Clues(taxonomy.names, self.columns)

        self._gram_columns = m.numbered(map(_grams, self.columns))
        grams = m.incidence(list(map(_grams, self.columns)), self._gram_columns)
        self._gram_rarity = _rarity(grams)
        self._by_gram = m.unit_rows(m.scale_columns(grams, self._gram_rarity)).T.tocsr()
        self._interchangeable = self._interchangeable_words()
        defining = m.incidence(
            [_defining_words(text, taxonomy.language) for text in taxonomy.definitions], self.columns
        )
        self._by_defining_word = m.unit_rows(m.scale_columns(defining, _rarity(defining))).T.tocsr()

    def wording(self, phrases: Sequence[Phrase]) -> Wording:
        own = m.numbered((*phrase.words, phrase.head) for phrase in phrases)
        same = m.incidence([[word] for word in own], self.columns)
        alike = self._spelled_alike(list(own)).maximum(same @ self._interchangeable)
        words = m.incidence([phrase.words for phrase in phrases], own)
        heads = m.incidence([[phrase.head] for phrase in phrases], own)
        weighted = m.unit_rows(m.scale_columns(words, self.rarity_of(list(own))))
        return Wording(
            heads @ same,
            self.clues.of(phrases),
            weighted @ same,
            weighted @ alike,
            heads @ alike,
            m.unit_rows(weighted - weighted.multiply(heads)) @ alike,
            (words @ alike).minimum(1),
            _lengths(phrases),
            _familiarity(phrases, self.taxonomy.language),
        )

    def rarity_of(self, words: Sequence[str]) -> Numbers:
        unseen = np.log(self.taxonomy.size + 1) + 0.5
        return np.array([self.rarity[self.columns[word]] if word in self.columns else unseen for word in words])

    def resemblances(self, wording: Wording) -> dict[str, Matrix]:
        """Queries by concepts, in several ways."""
        alike = self._by_labels(wording.spread)
        heads = (wording.spread_heads @ self.heads.T).power(2)
        return {
            "worded alike": alike,
            "same words": self._by_labels((wording.weighted + HEAD_BONUS * wording.heads) / (1 + HEAD_BONUS)),
            "same modifiers": self._by_labels(wording.spread_modifiers),
            "same head": (heads + heads.multiply(alike)) / 2,
            "defined by": m.at_least(wording.weighted @ self._by_defining_word, WEAKEST_NEIGHBOUR),
        }

    def _by_labels(self, words: Matrix) -> Matrix:
        return m.soft_max_product(m.at_least(words @ self.labels.T, WEAKEST_NEIGHBOUR), self.taxonomy.owners)

    def _spelled_alike(self, words: list[str]) -> Matrix:
        """The cosine of character n-grams, which joins `cerebellum` to `cerebellar`."""
        grams = list(map(_grams, words))
        known = m.scale_columns(m.incidence(grams, self._gram_columns), self._gram_rarity)
        unknown = np.array(list(map(len, grams))) - np.diff(known.indptr)
        lengths = np.sqrt(known.power(2).sum(axis=1) + unknown * np.log(len(self.columns) + 1) ** 2)
        return m.strongest(m.at_least(m.scale_rows(known, 1 / lengths) @ self._by_gram, WORD_LIKENESS), ALIKE_WORDS)

    def _interchangeable_words(self) -> Matrix:
        """Words such as `renal` and `kidney`, which replace each other in the synonyms of several concepts."""
        synonyms: dict[int, list[Phrase]] = defaultdict(list)
        for concept, phrase in zip(self.taxonomy.owners.indices.tolist(), self.taxonomy.labels, strict=True):
            synonyms[concept].append(phrase)
        slots = m.incidence([words for phrases in synonyms.values() for words in _alternatives(phrases)], self.columns)
        swaps = m.at_least((slots.T @ slots).tocsr(), 2)
        spread = 1 / np.sqrt(self.concept_words.sum(axis=0) + 1)
        cosine = m.scale_rows(m.scale_columns(swaps, spread), spread)
        return m.at_least(0.9 * cosine.minimum(1).sqrt(), WORD_LIKENESS)


def _alternatives(synonyms: Sequence[Phrase]) -> list[set[str]]:
    """The sets of words that fill one slot in synonyms that are otherwise the same."""
    fillers: dict[frozenset[str], set[str]] = defaultdict(set)
    for words, _ in synonyms:
        for word in words if len(words) > 1 else ():
            fillers[frozenset(words) - {word}].add(word)
    return [words for words in fillers.values() if len(words) > 1]


def _rarity(rows: Matrix) -> Numbers:
    """Inverse document frequency."""
    return np.asarray(np.log((rows.shape[0] + 1) / (rows.sum(axis=0) + 1)) + 0.5)


def _lengths(phrases: Sequence[Phrase]) -> Indices:
    return np.array([len(phrase.words) for phrase in phrases])


def _familiarity(phrases: Sequence[Phrase], language: str) -> Numbers:
    """How common each phrase's rarest word is in general language, from 0 to about 1."""
    frequencies = get_frequency_dict(language) if language in available_languages() else {}
    rarest = [min(frequencies.get(word, 1e-9) for word in phrase.words) for phrase in phrases]
    return np.asarray(1 + np.log10(rarest) / 9)


def _grams(word: str) -> list[str]:
    """Runs of three and four characters, and the word's beginnings once more, since endings vary most."""
    marked = f"<{word}>"
    runs = [marked[start : start + size] for size in (3, 4) for start in range(len(marked) - size + 1)]
    return list(dict.fromkeys([*runs, *(f"^{word[:size]}" for size in (3, 4, 5))]))


def _defining_words(definition: str, language: str) -> list[str]:
    return [word for token in re.findall(r"\w+", definition) for word in token_words(token, language)]
