"""The conventions of ontologies' labels: qualifiers in brackets, inversion, and several names in one label."""

import re

import polars as pl

QUALIFIER = re.compile(r"\s+[(\[]([^()\[\]]*)[)\]](?=\s|$)")
CONJUNCTION = re.compile(r",? (?:&|and|or|and/or) ")
PREPOSITION = re.compile(r" (?:of|in|for|on|with|to) ")
OBSOLETE_MARK = re.compile(r"^(?:obsolete|deprecated)[ _:]+", re.I)
LONGEST_ACRONYM = 6

# How English words of one or two syllables begin. PCR and DNA fail this, so `pcr` can only be the acronym.
_WORD_OPENING = re.compile(r"([^aeiouy]?|[bcfgps]l|[bcdfgpt]r|[cpstw]h|s[ckmnptw]r?|[kg]n|[tsd]w|wr|thr)[aeiouy]")


def readings(label: str) -> list[str]:
    """What else a label says, as running text would write it.

    >>> readings("Receptors, Nuclear")
    ['Nuclear Receptors']
    >>> readings("Quantum electrodynamics (QED)")
    ['Quantum electrodynamics', 'QED']
    """
    plain = without_qualifiers(label)
    found = [plain]
    for qualifier in QUALIFIER.findall(label):
        found.append(qualifier if is_acronym(qualifier) else f"{qualifier} {plain}")
    if CONJUNCTION.search(plain):
        found += _conjuncts(plain)
    elif ", " in plain:
        found.append(" ".join(reversed(plain.split(", "))))
    return [reading for reading in found if reading != label]


def without_qualifiers(label: str) -> str:
    return QUALIFIER.sub("", label)


def is_acronym(text: str) -> bool:
    letters = [character for character in text.removesuffix("s") if character.isalpha()]
    return " " not in text and len(letters) <= LONGEST_ACRONYM and sum(map(str.isupper, letters)) > 1


def alike_by_accident(term: str, label: str) -> bool:
    """Whether two texts that differ only in case are still different words: ARM and arm, or Cs and CS."""
    if is_acronym(term) == is_acronym(label):
        return False
    word = (label if is_acronym(term) else term).lower()
    if is_acronym(term) and len(word) > 4:  # HEART, from a heading
        return False
    return len(word) <= 2 or (word.isalpha() and _WORD_OPENING.match(word) is not None)


def are_shouted(labels: pl.Series) -> bool:
    """Whether a vocabulary is written in capitals, as old thesauri are, so that case says nothing."""
    in_capitals = ~labels.str.contains(r"\p{Ll}") & labels.str.contains(r"\p{Lu}{7}")
    return 4 * in_capitals.sum() > len(labels)


def _conjuncts(label: str) -> list[str]:
    """The names in `Leptonic & radiative decays` or `Exotic atoms & molecules`; none where the scope is unclear."""
    parts = [part.split() for part in re.split(f"{CONJUNCTION.pattern}|, ", label) if part.strip()]
    if len(parts) < 2 or len(CONJUNCTION.findall(label)) > 1 or PREPOSITION.search(" ".join(parts[-1])):
        return []
    first, last = parts[0], parts[-1]
    if len(last) > 1 and (last[0].endswith("s") or (len(first) > 1 and min(map(len, parts)) == 1)):
        return []  # `Particles & Fields Techniques`
    if len(first) == 1 < len(last):  # they share the head, unless the first is a noun: `Qubits & quantum gates`
        names = [part if len(part) > 1 or part[0].endswith("s") else part + last[1:] for part in parts]
    else:
        names = [part if len(part) > 1 else first[:-1] + part for part in parts]
    return [" ".join(name) for name in names]
