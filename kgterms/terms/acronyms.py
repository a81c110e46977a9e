"""Acronym definitions: "long form (SHORT)" and "SHORT (long form)", in round or square brackets.

Candidates are found as in Schwartz and Hearst (2003). `initials` then finds the words that spell the acronym.
"""

import re
from collections.abc import Iterator

import polars as pl

from kgterms.tables import ACRONYMS
from kgterms.terms.initials import long_form_start

MAX_SHORT_CHARACTERS = 14
CONTEXT_CHARACTERS = 160  # before a bracket
USE_CHARACTERS = 1000  # after one

_BRACKETS = re.compile(r"\(((?:[^()]|\([^()]{1,20}\)){1,200})\)|\[([^\[\]]{1,120})\]")
_CLAUSE_END = re.compile(r"[.!?;:=]\s|\n\s*\n|\)(?:,|\sand|\sor)\s|\s\((?![^(]*\))|\s\[(?![^\[]*\])")
_ITEM_END = re.compile(r"[;,]\s|\s(?:and|or)\s(?=\S*[A-Z]{2})")
_INTRODUCTION = re.compile(
    r"^(?:hereafter|hereinafter|henceforth|abbreviated|termed|or)(?: referred to)?(?: as)?(?: the)? "
)
_MARKUP = re.compile(r"\\[a-zA-Z]+ ?|\\(?=&)|[{}*~\"“”]|``|''|(?<!\S)['‘]|['’]$")
_SHORT = re.compile(r"[B-HJ-Z]|(?=.*[^\W\d])\w[\w&/+.,'()-]+(?<![a-z]{3}-)(?: [\w+-]+)?")
_NOT_SHORT = re.compile(
    r"""(?:Figs?|Figure|Tables?|Eqs?|Refs?|Section|Art|Article|No|See|Group|pH|[a-z]{3,})\.?\ .+  # a pointer or phrase
    | .*\ (?:19|20)\d\d[a-z]? | [A-Z][a-z]+\d{2,4}[a-z]? | [A-Z][a-z]{5,}  # a citation or a name
    | [\d.,-]+\ ?[a-z]+ | \d+\ .* | .*\ [\d.]{3,}  # a quantity
    | [ivx]+ | I{2,3} | IV | i\.e\.? | e\.g\.? | [a-z]{6,} | [a-z]{2,}\.""",
    re.VERBOSE,
)
# What is joined to the front of a long form but is no part of it: "anti-", unlike "17-" or "N-".
_SEPARATE_LEAD = re.compile(r"^[^\W\d]{3,}-$|\)-$|[/—'’]$|--$")


def find_acronyms(texts: pl.DataFrame) -> pl.DataFrame:
    """The ACRONYMS that the TEXTS define."""
    rows = [(document, *pair) for document, text in texts.iter_rows() for pair in dict.fromkeys(definitions(text))]
    return pl.DataFrame(rows, schema=ACRONYMS, orient="row")


def definitions(text: str) -> Iterator[tuple[str, str]]:
    """Each (short form, long form) in the text."""
    for start, inside in _bracketed(text):
        before = text[max(0, start - CONTEXT_CHARACTERS) : start]
        if not before[-1:].isspace() and not (before[-3:].islower() and inside[:2].isupper()):
            continue  # poly(A), f(x)
        items = [_plain(item) for item in _ITEM_END.split(inside, maxsplit=2)[:2]]
        definition = _short_form_inside(before, items) or _long_form_inside(before, inside)
        if definition and (len(definition[0]) > 1 or _is_used(definition[0], text, start)):
            yield definition


def _bracketed(text: str) -> Iterator[tuple[int, str]]:
    position = 0
    while bracket := _BRACKETS.search(text, position):
        yield bracket.start(), bracket[1] or bracket[2]
        position = bracket.start() + 1


def _short_form_inside(before: str, items: list[str]) -> tuple[str, str] | None:
    for index, item in enumerate(items):
        short = _INTRODUCTION.sub("", item)
        if _is_short_form(short) and (index == 0 or _has_capitals(short)):
            clause = _plain(_CLAUSE_END.split(before.rstrip())[-1])
            if long := _long_form(short, clause):
                return short, long
    return None


def _long_form_inside(before: str, inside: str) -> tuple[str, str] | None:
    short = _plain("".join(before.rsplit(maxsplit=1)[-1:]))
    if not (_has_capitals(short) and short[-1].isalnum() and _is_short_form(short)):
        return None
    long = _plain(re.split(r"[;,]\s", inside)[0])
    return (short, long) if _long_form(short, long) == long else None


def _plain(text: str) -> str:
    return " ".join(_MARKUP.sub("", text).split())


def _is_short_form(text: str) -> bool:
    return len(text) <= MAX_SHORT_CHARACTERS and bool(_SHORT.fullmatch(text)) and not _NOT_SHORT.fullmatch(text)


def _is_used(letter: str, text: str, start: int) -> bool:
    """Whether a letter in brackets goes on to be used as a word, which a list's or a figure's label is not."""
    return bool(re.search(rf"[\s/]{letter}[\s,.;:/-]", text[start : start + USE_CHARACTERS]))


def _has_capitals(text: str) -> bool:
    return text[1:] != text[1:].lower()


def _long_form(short: str, clause: str) -> str | None:
    """The end of `clause` that `short` abbreviates."""
    start = long_form_start(short, clause)
    if start is None:
        return None
    lead = clause[clause.rfind(" ", 0, start) + 1 : start]
    separate = _SEPARATE_LEAD.search(lead) and lead[0].lower() != short[0].lower()
    long = (("" if separate else lead) + clause[start:]).strip(" ,")
    is_phrase = long.count("(") == long.count(")") and "$" not in long
    return long if is_phrase and len(long) > len(short) + 2 and short not in long.split() else None
