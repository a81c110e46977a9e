"""Acronym definitions: "long form (SHORT)" and "SHORT (long form)", in round or square brackets.

Candidates are found as in Schwartz and Hearst (2003). The long form is then the stretch of words that spells the
acronym at the least cost, where initials are free, and inner letters and skipped words are not.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

import polars as pl

from kgterms.tables import ACRONYMS

MAX_SHORT_CHARACTERS = 14
CONTEXT_CHARACTERS = 160

NEXT_LETTER_COST = 0.2  # the "o" of "CoA"
INNER_LETTER_COST = 0.5  # the "G" of "electrocardiogram"
FUNCTION_WORD_COST = 0.1  # skipping "of"
JOINED_WORD_COST = 0.5  # skipping one half of a hyphenated word
SKIPPED_WORD_COST = 1.0
MISSING_DIGIT_COST = 1.0
COST_ALLOWED_PER_LETTER = 0.65

_FUNCTION_WORDS = frozenset(
    "a an the of and or for in on to with by from at as via s de du des la le les l d et en van voor der het".split()
)
_CLAUSE_WORDS = frozenset("is are was were be been has have had we which that these this than but".split())
_BRACKETS = re.compile(r"\((?:[^()]|\([^()]{1,20}\)){2,200}\)|\[[^\[\]]{2,120}\]")
_CLAUSE_END = re.compile(r"[.!?;:=] |[.!?]$|\n\s*\n| \((?![^(]*\))| \[(?![^\[]*\])")
_WORD = re.compile(r"[^\W\d_]+|\d+")
_SHORT = re.compile(r"(?=.*[^\W\d])\w[\w&/+.,'()-]*(?: [\w+-]+)?")
_NOT_SHORT = re.compile(
    r"(?:Figs?|Figure|Tables?|Eqs?|Refs?|Section|Art|No|[Ss]ee|[Gg]roup|pH|[a-z]+)\.? \w+|.* (?:19|20)\d\d[a-z]?"
    r"|[ivx]+|I{2,3}|i\.e\.?|e\.g\.?|[\d.,-]+ ?[a-z]+|\d+ .*"
)
_MARKUP = re.compile(r"\\[a-zA-Z]+ ?|[{}*\"“”]|``|''")


def find_acronyms(texts: pl.DataFrame) -> pl.DataFrame:
    """The ACRONYMS that the TEXTS define."""
    rows = [(document, *pair) for document, text in texts.iter_rows() for pair in dict.fromkeys(definitions(text))]
    return pl.DataFrame(rows, schema=ACRONYMS, orient="row")


def definitions(text: str) -> Iterator[tuple[str, str]]:
    """Each (short form, long form) in the text."""
    position = 0
    while bracket := _BRACKETS.search(text, position):
        position = bracket.start() + 1
        inside = _plain(re.split(r"[;,]\s", bracket[0][1:-1], maxsplit=1)[0])
        before = text[max(0, bracket.start() - CONTEXT_CHARACTERS) : bracket.start()]
        if not before[-1:].isspace() and not (before[-3:].islower() and inside[:2].isupper()):
            continue  # poly(A), f(x)
        if _is_short_form(inside) and (long := _long_form(inside, _last_clause(before))):
            yield inside, long
        elif (words := before[-2 * MAX_SHORT_CHARACTERS :].split()) and len(inside) > len(short := _plain(words[-1])):
            has_capitals = _is_short_form(short) and not short[1:].islower() and not short.endswith((".", ","))
            if has_capitals and _long_form(short, inside) == inside:
                yield short, inside


def _plain(text: str) -> str:
    return " ".join(_MARKUP.sub("", text).split())


def _last_clause(text: str) -> str:
    return _plain(_CLAUSE_END.split(text.rstrip())[-1])


@lru_cache(maxsize=1 << 14)
def _is_short_form(text: str) -> bool:
    return 2 <= len(text) <= MAX_SHORT_CHARACTERS and bool(_SHORT.fullmatch(text)) and not _NOT_SHORT.fullmatch(text)


def _long_form(short: str, context: str) -> str | None:
    """The end of `context` that spells `short` most cheaply, if any spells it well enough."""
    letters = "".join(filter(str.isalnum, short)).lower()
    found = list(_WORD.finditer(context))[-(min(len(letters) + 5, 2 * len(letters)) + 2) :]
    words = [word[0].lower() for word in found]
    skip_costs = [_skip_cost(word, context) for word in found]
    best, allowed = None, COST_ALLOWED_PER_LETTER * len(letters)
    for first in reversed(range(len(words))):
        if words[first][0] == letters[0] and words[first] not in _FUNCTION_WORDS - {"a", "d", "l", "s"}:
            cost = _spelling_cost(letters, words[first:], skip_costs[first:], allowed)
            if cost < allowed:
                best, allowed = first, cost
    if best is None:
        return None
    long = context[context.rfind(" ", 0, found[best].start()) + 1 :].strip(" ,'‘’")
    return long if len(long) > len(short) + 1 and short not in long.split() else None


def _skip_cost(word: re.Match[str], context: str) -> float:
    if word[0].lower() in _FUNCTION_WORDS:
        return FUNCTION_WORD_COST
    if word[0] in _CLAUSE_WORDS:
        return 3 * SKIPPED_WORD_COST
    joined = context[word.start() - 1 : word.start()].strip() or context[word.end() : word.end() + 1] == "-"
    return JOINED_WORD_COST if joined else SKIPPED_WORD_COST


def _spelling_cost(letters: str, words: list[str], skip_costs: list[float], allowed: float) -> float:
    """The least cost of taking `letters` in order from `words`, starting with the first word's initial."""
    costs = {0: 0.0}  # by how many letters have been taken
    for index, (word, skip_cost) in enumerate(zip(words, skip_costs, strict=True)):
        after = {taken: cost + skip_cost for taken, cost in costs.items() if index and cost + skip_cost < allowed}
        for taken, cost in costs.items():
            for count, extra in _letters_from(word, letters[taken:]):
                if cost + extra < after.get(taken + count, allowed):
                    after[taken + count] = cost + extra
        costs = after
    return costs.get(len(letters), allowed)


def _letters_from(word: str, letters: str) -> Iterator[tuple[int, float]]:
    """How many of the leading `letters` this word can supply, and at what cost."""
    cost, position = 0.0, 0
    for count, letter in enumerate(letters, 1):
        found = word.find(letter, position)
        if found < 0:
            return
        if count == len(letters) and letter == "s" and word.endswith("s") and count > 1:
            pass
        elif found > position:
            cost += INNER_LETTER_COST if count > 1 else INNER_LETTER_COST + SKIPPED_WORD_COST / 2
        elif found:
            cost += NEXT_LETTER_COST
        position = found + 1
        yield count, cost
