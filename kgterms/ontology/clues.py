"""The pieces of a name that hint at its family, even when its words are new to the ontology."""

from collections.abc import Container, Sequence

from kgterms.ontology import matrices as m
from kgterms.ontology.matrices import Matrix
from kgterms.ontology.taxonomy import Phrase

SHORTEST_ROOT, STEM = 4, 5  # in letters


class Clues:
    """For each kind of clue, `of_concepts[kind][concept, clue]` is 1 if the concept's name has the clue."""

    def __init__(self, names: Sequence[Phrase], vocabulary: Container[str]) -> None:
        self._vocabulary = vocabulary
        found = self._find(names)
        self._columns = {kind: m.numbered(clues) for kind, clues in found.items()}
        self.of_concepts = self._as_matrices(found)

    def of(self, phrases: Sequence[Phrase]) -> dict[str, Matrix]:
        return self._as_matrices(self._find(phrases))

    def _as_matrices(self, found: dict[str, list[list[str]]]) -> dict[str, Matrix]:
        return {kind: m.incidence(clues, self._columns[kind]) for kind, clues in found.items()}

    def _find(self, phrases: Sequence[Phrase]) -> dict[str, list[list[str]]]:
        words = {word for phrase in phrases for word in (*phrase.words, phrase.head)}
        roots = {word: roots_of(word, self._vocabulary) for word in words}
        return {
            # What tells an -ology from an -ometer.
            "ending": [[head[-size:] for size in (2, 3, 4, 5)] for _, head in phrases],
            "opening": [[words[0][:SHORTEST_ROOT]] for words, _ in phrases],
            "root": [[root for word in words for root in (word[:STEM], *roots[word])] for words, _ in phrases],
            "head's root": [[root for root in roots[head] if head.endswith(root)] for _, head in phrases],
        }


def roots_of(word: str, vocabulary: Container[str]) -> list[str]:
    """The known words that begin or end a word, itself among them.

    >>> roots_of("magnetoresistance", {"magnet", "resistance", "net"})
    ['magnet', 'resistance']
    """
    beginnings = [word[:size] for size in range(SHORTEST_ROOT, len(word))]
    ends = [word[-size:] for size in range(SHORTEST_ROOT, len(word))]
    return [part for part in (*beginnings, *ends, word) if part in vocabulary]
