"""What general English reveals of the words that the treebanks lack.

Word frequencies say that "canter" is often a verb, since "cantered" is common. WordNet says which parts of speech a
word can be, and its Brown cluster says which words are used as it is. The last two come from spacy-lookups-data.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterable

import polars as pl
import wordfreq
from spacy.lookups import load_lookups

from kgterms.text.features import PROFILE

LEXICON_WORDS = 100_000
BRANCH_BITS = 6  # of a cluster's path from the root

Frequencies = dict[str, float]

_ENDING = re.compile(r"(?<=...)(?:ing|ed|ly|(?<![sui])s)$")
_WORDNET_ENDINGS = {"noun": ("s",), "verb": ("s", "ed", "ing"), "adj": ("er", "est"), "adv": ()}


def build_lexicon() -> pl.DataFrame:
    """A row for each common word: the word as `last`, and its PROFILE."""
    frequencies = wordfreq.get_frequency_dict("en", "large")
    lookups = load_lookups("en", ["lemma_index", "lemma_exc", "lexeme_cluster"])
    classes = _wordnet_classes(lookups.get_table("lemma_index"), lookups.get_table("lemma_exc"))
    rows = []
    for word in sorted(filter(re.compile("[a-z]{3,}").fullmatch, wordfreq.top_n_list("en", LEXICON_WORDS, "large"))):
        cluster = lookups.get_table("lexeme_cluster").get(word, 0)
        paths = (str(cluster), str(cluster % 2**BRANCH_BITS)) if cluster else ("", "")
        rows.append((word, *_relatives(word, frequencies), " ".join(sorted(classes[word])), *paths))
    return pl.DataFrame(rows, schema=["last", *PROFILE], orient="row")


def _wordnet_classes(lemmas: dict[str, list[str]], irregular: dict[str, list[str]]) -> dict[str, set[str]]:
    """What each form can be, such as {"noun+s", "verb+s"} for "halts"."""
    classes = defaultdict(set)
    for part, endings in _WORDNET_ENDINGS.items():
        for lemma in lemmas[part]:
            classes[lemma].add(part)
            for ending in endings:
                for form in _inflections(lemma, ending):
                    classes[form].add(f"{part}+{ending}")
        for form in irregular[part]:
            classes[form].add(f"{part}+irregular")
    return classes


def _relatives(word: str, frequencies: Frequencies) -> tuple[str, str, str]:
    """How common the word's verb forms, its other number and its adverb are beside it, each marked with its ending."""

    def commonest(forms: Iterable[str]) -> float:
        return max(frequencies.get(form, 0) for form in forms)

    def grade(frequency: float, beside: str) -> str:
        share = frequency / frequencies[beside]
        return ending + (str(min(2, max(-7, round(math.log(share, 2.5))))) if share else "none")

    ending = match[0] if (match := _ENDING.search(word)) else ""
    stem = _stem(word, ending, frequencies)
    past, gerund = commonest(_inflections(stem, "ed")), commonest(_inflections(stem, "ing"))
    verbal = {"ing": grade(past, word), "ed": grade(gerund, word)}.get(ending, grade(min(past, gerund), stem))
    plural = grade(commonest([stem] if ending == "s" else _inflections(word, "s")), word)
    return (
        verbal,
        plural,
        grade(commonest([*_inflections(word, "ly"), *_inflections(word, "est"), word + "ness"]), word),
    )


def _stem(word: str, ending: str, frequencies: Frequencies) -> str:
    """The commonest word that gives `word` with this ending, or `word` itself."""
    cut = word.removesuffix(ending)
    guesses = (cut, cut + "e", cut[:-1], cut[:-1] + "y", cut[:-2] + "y") if ending else ()
    stems = [stem for stem in guesses if stem in frequencies and word in _inflections(stem, ending)]
    return max(stems, key=frequencies.__getitem__, default=word)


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
