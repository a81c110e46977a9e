"""Which of the words before a bracket spell an acronym. Initials are free; inner letters and skipped words cost."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

NEXT_LETTER_COST = 0.2  # the "o" of "CoA"
INNER_LETTER_COST = 0.5  # the "G" of "electrocardiogram"
UNSPELLED_COST = 1.2  # a final digit or "X" that no word supplies, as in "estradiol (E2)"
FUNCTION_WORD_COST = 0.1  # skipping "of", a lone letter or an aside in brackets
JOINED_WORD_COST = 0.5  # skipping one half of a hyphenated word
SKIPPED_WORD_COST = 1.0
CLAUSE_WORD_COST = 3.0  # skipping "is"
SHUFFLED_COST = 0.65  # "FEI", for "International Equestrian Federation"
COST_ALLOWED_PER_LETTER = 0.65
ROTATED_COST_ALLOWED_PER_LETTER = 0.3  # "IFN-gamma", for "gamma-interferon"

_FUNCTION_WORD = re.compile(r"an?|the|of|and|or|for|[io]n|to|with|by|from|a[st]|via|d[eu]s?|l[ae]s?|e[nt]|van|voor|het")
_CLAUSE_WORD = re.compile(r"is|are|was|were|be|been|has|have|had|we|which|that|these|this|than|but")
_WORD = re.compile(r"(?<= )\((?:[^()]|\([^()]*\))*\)(?=,? )|[^\W\d_]+|\d+")
_PARTS = re.compile(r"[A-Z]+|[^\W\dA-Z_]+|\d+")
_LATIN_INITIALS = str.maketrans("αβγδεζκλμστ", "abgdezklmst")
# Characters that stand for a word without being its first letter, as in T2I and XAI.
_STANDS_FOR = {
    "1": re.compile(r"one|first|i"),
    "2": re.compile(r"to|two|second|ii"),
    "3": re.compile(r"three|third|iii"),
    "4": re.compile(r"for|four|fourth|iv"),
    "x": re.compile(r"ex.+|cross"),
}


class _Word(NamedTuple):
    start: int
    letters: str
    initials: str
    skip_cost: float
    may_start: bool


def long_form_start(short: str, clause: str) -> int | None:
    """Where the final words of `clause` that spell `short` start, if any do."""
    parts = [_fold(part) for part in _PARTS.findall(short)]
    letters = "".join(parts)
    reach = min(len(letters) + 7, 2 * len(letters) + 2) if len(letters) > 1 else 1
    words = [_word(match) for match in list(_WORD.finditer(clause))[-reach:]]
    shuffled = _shuffled_start(letters, words)
    allowed = COST_ALLOWED_PER_LETTER * len(letters) if shuffled is None else SHUFFLED_COST
    rotations = ["".join(parts[cut:] + parts[:cut]) for cut in (1, -1) if len(parts) > 1]

    def starts() -> Iterator[int | None]:
        yield _cheapest_start(letters, words, allowed)
        yield shuffled
        for rotated in rotations:
            yield _cheapest_start(rotated, words, ROTATED_COST_ALLOWED_PER_LETTER * len(letters))

    return next((start for start in starts() if start is not None), None)


def _shuffled_start(letters: str, words: list[_Word]) -> int | None:
    """Where the last words start, if the letters are their initials in any order."""
    last = [word for word in words if word.may_start or word.skip_cost == CLAUSE_WORD_COST][-len(letters) :]
    initials = sorted(word.initials[0] for word in last if word.may_start)
    return last[0].start if len(letters) > 2 and initials == sorted(letters) else None


def _fold(text: str) -> str:
    plain = text if text.isascii() else "".join(filter(str.isalnum, unicodedata.normalize("NFD", text))) or text
    return plain.lower().translate(_LATIN_INITIALS)


def _word(match: re.Match[str]) -> _Word:
    hyphenated = "-" in match.string[max(0, match.start() - 1) : match.end() + 1]
    return _Word(match.start(), *_describe(match[0], hyphenated))


@lru_cache(maxsize=1 << 15)
def _describe(word: str, hyphenated: bool) -> tuple[str, str, float, bool]:
    letters = _fold(word)
    initials = letters[0] + "".join(sign for sign, words in _STANDS_FOR.items() if words.fullmatch(letters))
    if word[0] == "(":
        return "", "", FUNCTION_WORD_COST, False
    if len(word) == 1 or _FUNCTION_WORD.fullmatch(letters):
        return (
            letters,
            initials,
            FUNCTION_WORD_COST,
            hyphenated or word.isupper() or not word.isascii() or word.isdigit(),
        )
    if _CLAUSE_WORD.fullmatch(word):
        return letters, initials, CLAUSE_WORD_COST, False
    return letters, initials, JOINED_WORD_COST if hyphenated else SKIPPED_WORD_COST, True


def _cheapest_start(letters: str, words: list[_Word], allowed: float) -> int | None:
    start = None
    for first, word in reversed(list(enumerate(words))):
        if word.may_start and letters[0] in word.initials:
            cost = _spelling_cost(letters, words[first:], allowed)
            if cost < allowed:
                start, allowed = word.start, cost
    return start


def _spelling_cost(letters: str, words: list[_Word], allowed: float) -> float:
    """The least cost of taking `letters` in order from `words`, starting in the first. At most `allowed`."""
    costs = {0: 0.0}  # by how many letters have been taken
    for word in words:
        after = {taken: cost + word.skip_cost for taken, cost in costs.items() if taken}
        for taken, cost in costs.items():
            for count, extra in _letters_from(word, letters[taken:]):
                after[taken + count] = min(cost + extra, after.get(taken + count, allowed))
        costs = {taken: cost for taken, cost in after.items() if cost < allowed}
    nearly = costs.get(len(letters) - 1, allowed) if letters[-1] in "x0123456789" else allowed
    return min(costs.get(len(letters), allowed), nearly + UNSPELLED_COST)


def _letters_from(word: _Word, letters: str) -> Iterator[tuple[int, float]]:
    """How many of the leading `letters` this word can supply, and at what cost."""
    cost, position = 0.0, 0
    for count, letter in enumerate(letters, 1):
        found = 0 if count == 1 and letter in word.initials else word.letters.find(letter, position)
        if found < 0:
            return
        is_plural_ending = count > 1 and letters[count - 1 :] == "s" == word.letters[-1]
        if found and not is_plural_ending:
            cost += NEXT_LETTER_COST if found == position else INNER_LETTER_COST * (1 if count > 1 else 2)
        position = found + 1
        yield count, cost
