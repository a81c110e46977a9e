"""What word frequencies reveal of words that the treebanks lack: "canter" is a verb, since "cantered" is common."""

import math
import re
from collections.abc import Iterable

import polars as pl
import wordfreq

from kgterms.text.features import PROFILE

LEXICON_WORDS = 80_000


def build_lexicon() -> pl.DataFrame:
    frequencies = wordfreq.get_frequency_dict("en", "large")
    words = sorted(
        word for word in wordfreq.top_n_list("en", LEXICON_WORDS, "large") if re.fullmatch("[a-z]{3,}", word)
    )
    rows = [(word, *_profile(word, frequencies)) for word in words]
    return pl.DataFrame(rows, schema=["last", *PROFILE], orient="row")


def _profile(word: str, frequencies: dict[str, float]) -> tuple[str, str, str]:
    """The word's ending, with how common its verb forms, its other number and its adverb are beside it."""

    def commonest(forms: Iterable[str]) -> str:
        return max(forms, key=lambda form: frequencies.get(form, 0))

    def ratio(forms: Iterable[str], against: str) -> str:
        share = frequencies.get(commonest(forms), 0) / frequencies[against]
        return ending + (str(min(2, max(-7, round(math.log2(share) / 1.3)))) if share else "none")

    ending = match[0] if (match := re.search(r"(?<=...)(?:ing|ed|ly|(?<![sui])s)$", word)) else ""
    cut = word.removesuffix(ending)
    stems = [stem for stem in (cut, cut + "e", cut[:-1], cut[:-1] + "y", cut[:-2] + "y") if stem in frequencies]
    stems = [stem for stem in stems if word in _inflections(stem, ending)] if ending else []
    stem = commonest(stems) if stems else word
    if ending in ("ing", "ed"):
        verbal = ratio(_inflections(stem, "ed" if ending == "ing" else "ing"), word)
    else:
        verbal = ratio(
            [
                min(
                    (commonest(_inflections(stem, form)) for form in ("ed", "ing")),
                    key=lambda form: frequencies.get(form, 0),
                )
            ],
            stem,
        )
    plural = ratio([stem] if ending == "s" else _inflections(word, "s"), word)
    return verbal, plural, ratio([*_inflections(word, "ly"), *_inflections(word, "est"), word + "ness"], word)


def _inflections(stem: str, ending: str) -> list[str]:
    """The ways in which English spelling might add `ending` to `stem`."""
    if re.search("[^aeiou]y$", stem) and ending != "ing":
        return [stem[:-1] + ("ies" if ending == "s" else "i" + ending)]
    if ending == "s":
        return [stem + ("es" if re.search("(?:[sxz]|[cs]h)$", stem) else "s")]
    if ending == "ly":
        return [stem[:-1] + "y" if stem.endswith("le") else stem + ("ally" if stem.endswith("ic") else "ly")]
    if stem.endswith("e"):
        return [stem[:-1] + ending]
    return [stem + ending, stem + stem[-1] + ending]
