"""Mends words that are broken across lines: `infor-/mation` loses its hyphen, and `large-/scale` keeps it."""

import re
from collections import Counter

_BREAK = re.compile(r"-(?<=\w-)[ \t]{0,3}\n[ \t]{0,40}(\f?)(\w[\w-]{0,60})")
_LAST_WORD = re.compile(r"[\w-]*")
_AFTER_SUSPENDED_HYPHEN = {"and", "or", "nor", "to", "but", "versus", "vs", "as"}  # "IL-2- and IL-4-dependent"
_COMMON_ZIPF = 3.0  # once in a million words
_EVERYDAY_ZIPF = 4.0
_ATTESTED_ZIPF = 1.0
_WORD_ZIPF = 2.8  # below this are fragments such as "tion"
_LONGER_THAN_PREFIXES = 8
_SOLID_ZIPF = 2.2  # below this, two words run together are more often a slip than a spelling


def mend_broken_words(text: str) -> str:
    if not _BREAK.search(text):
        return text
    spellings = Counter(word[0].lower() for word in re.finditer(r"\w[\w-]*", text))

    def mend(match: re.Match[str]) -> str:
        page_break, right = match.groups()
        before = text[max(0, match.start() - 60) : match.start()]
        left = _LAST_WORD.findall(before[::-1])[0][::-1]
        if right in _AFTER_SUSPENDED_HYPHEN and not _is_known(left + right, _COMMON_ZIPF):
            return match[0]
        return f"{'-' * _keeps_hyphen(left, right, spellings)}{page_break}{right}"

    return _BREAK.sub(mend, text)


def unwrapped(text: str) -> str:
    """One paragraph on one line."""
    return " ".join(mend_broken_words(text).split())


def _keeps_hyphen(left: str, right: str, spellings: Counter[str]) -> bool:
    """The shapes of the halves decide; failing that, the document's own spelling, and then common usage."""
    first, second = left.rpartition("-")[2], right.partition("-")[0]
    if not (first + second).isalpha() or min(len(first), len(second)) < 2:
        return True
    hyphenated, solid = spellings[f"{left}-{right}".lower()], spellings[(first + second).lower()]
    if hyphenated or solid:
        return hyphenated > solid
    if first[-1].isupper() != second[0].isupper():
        return True
    if _is_known(first + second, _SOLID_ZIPF):
        return False
    is_acronym, is_phrase = second.isupper(), (first, second) != (left, right)
    if _is_known(first + second, _ATTESTED_ZIPF) and not all(
        _is_known(half, _EVERYDAY_ZIPF) for half in (first, second)
    ):
        return False
    first_is_word = len(first) >= _LONGER_THAN_PREFIXES or _is_known(first, _WORD_ZIPF)
    return is_acronym or (first_is_word and _is_known(second, _WORD_ZIPF) and (len(second) > 2 or is_phrase))


def _is_known(word: str, zipf: float) -> bool:
    from wordfreq import zipf_frequency

    return bool(zipf_frequency(word, "en") >= zipf)
