"""Which terms an ontology already has. Only spellings and acronyms match: similar is not synonymous."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import polars as pl

from kgterms.ontology.labels import OBSOLETE_MARK, alike_by_accident, are_shouted, is_acronym, readings
from kgterms.ontology.model import Ontology
from kgterms.tables import MATCHES
from kgterms.terms.morphology import singular
from kgterms.terms.normalise import term_key, term_words

KIND_RANKS = {"preferred": 0, "exact": 1, "hidden": 1, "related": 2, "narrow": 2, "broad": 2}
LONGEST_DOUBTFUL_ACRONYM = 3


class Name(NamedTuple):
    """A way to write a concept. The first three fields say how weak a claim it gives the concept to a term."""

    implied: bool  # read out of a label, where the others are stated
    obsolete: bool
    kind_rank: int
    iri: str
    text: str


Match = tuple[str, str, list[str]]  # a row of MATCHES, less its term


class Spelling(NamedTuple):
    form: str
    kind: str


def match_terms(ontology: Ontology, terms: pl.DataFrame, variants: pl.DataFrame, language: str) -> pl.DataFrame:
    """MATCHES. A term is a `synonym` when its own label is new to the concept; a `known` one may bring others."""
    if ontology.concepts.is_empty():
        return MATCHES.to_frame()
    labels = terms["label"].str.to_lowercase() if are_shouted(terms["label"]) else terms["label"]
    spellings = {term: [Spelling(label, "label")] for term, label in zip(terms["term"], labels, strict=True)}
    common_first = variants.filter(pl.col("kind") != "label").sort("count", "form", descending=[True, False])
    for term, form, kind in common_first.select("term", "form", "kind").iter_rows():
        spellings[term].append(Spelling(form, kind))

    index = NameIndex(ontology, _long_forms(spellings), language)
    found = {term: names for term, forms in sorted(spellings.items()) if (names := index.best(forms))}
    in_full = {
        names[0].iri for term, names in found.items() if len(names) == 1 and not _is_short(spellings[term][0].form)
    }
    rows = [
        (term, *match) for term, names in found.items() for match in _matches(spellings[term], names, in_full, index)
    ]
    return pl.DataFrame(rows, MATCHES, orient="row")


class NameIndex:
    """The ontology's names by key. `long_forms` spells out the corpus's acronyms, inside terms and labels alike."""

    def __init__(self, ontology: Ontology, long_forms: dict[str, str], language: str) -> None:
        self.long_forms, self.language = long_forms, language
        self.by_key: dict[str, list[Name]] = defaultdict(list)
        self.by_concept: dict[str, list[str]] = defaultdict(list)
        for name in _names(ontology, language):
            self.by_concept[name.iri].append(name.text)
            for key in self._keys(name.text):
                self.by_key[key].append(name)

    def best(self, spellings: Sequence[Spelling]) -> list[Name]:
        """The names with the strongest claim to a term, whose first spelling is its label."""
        label = spellings[0].form
        claims = [
            ((kind in ("acronym", "merged"), *name[:3], self._surface(name.text) != self._surface(form)), name)
            for form, kind in spellings
            for name in self._named(form, is_label=kind == "label")
            if kind != "acronym" or self._may_stand_for(name, label)
        ]
        strongest = min((strength for strength, _ in claims), default=None)
        return sorted(name for strength, name in claims if strength == strongest)

    def lacking(self, iri: str, spellings: Sequence[Spelling]) -> list[str]:
        """The spellings that differ from the concept's, and from each other, by more than case, hyphens and number."""
        had = set(map(self._surface, self.by_concept[iri]))
        lacking: dict[str, str] = {}
        for form, kind in spellings:
            if _would_serve(form, kind, spellings[0].form) and (surface := self._surface(form)) not in had:
                lacking.setdefault(surface, form)
        return list(lacking.values())

    def _named(self, form: str, *, is_label: bool) -> list[Name]:
        # A label from a user's list may itself follow an ontology's conventions.
        for text in (form, *(readings(form) if is_label and re.search(r" \(|^[^,&]+, [^,&]+$", form) else ())):
            names = [name for key in self._keys(text) for name in self.by_key.get(key, ())]
            if names := [name for name in names if not alike_by_accident(text, name.text)]:
                return names
        return []

    def _may_stand_for(self, name: Name, long_form: str) -> bool:
        """A shared acronym joins a term to a concept that has no longer name, or one with most of the term's words."""
        spelled_out = [text for text in self.by_concept[name.iri] if not is_acronym(text)]
        if not spelled_out:
            return len(name.text) > 2
        words = set(term_words(long_form, self.language))
        others = (set(term_words(text, self.language)) for text in spelled_out)
        return any(2 * len(words & other) > max(len(words), len(other)) for other in others)

    def _keys(self, text: str) -> set[str]:
        text = re.sub(r"(?<= )the ", "", text.replace(" & ", " and ").replace("_", " "))
        forms = {text, text.lower()} if text[1:] != text[1:].lower() else {text}
        if len(forms) > 1 and " " in text:
            forms.add(" ".join(self.long_forms.get(word, word) for word in text.split()))
        if len(parts := re.split(r"[ -]of[ -]", text)) > 1:  # however many there are, and however they are joined
            forms.add(" ".join(reversed(parts)))
        return {term_key(form, self.language) for form in forms} - {""}

    def _surface(self, text: str) -> str:
        words = re.findall(r"[^\W_]+", re.sub(r"['’]s\b|\b(the|and) |(?<=[A-Z])s$", "", text).casefold())
        return "".join(word if is_acronym(text) and len(word) <= 4 else singular(word, self.language) for word in words)


def _matches(spellings: list[Spelling], names: list[Name], in_full: set[str], index: NameIndex) -> list[Match]:
    """`names` have an equal claim to the term. `in_full` are the concepts that the corpus also writes out."""
    label, claim, iris = spellings[0].form, names[0], sorted({name.iri for name in names})
    if claim.obsolete:
        return [(iri, "obsolete", []) for iri in iris]
    # One word out of a synonym may or may not name the concept: `stress (physiology)`, but `tongue (dermis)`.
    if claim.implied and claim.kind_rank > 0 and " " not in claim.text and not is_acronym(claim.text):
        return [(iri, "ambiguous", []) for iri in iris]
    # A short acronym that the corpus never defines has many meanings besides the ontology's.
    if _is_short(label) and (claim.kind_rank > 0 or claim.implied):
        if len(confirmed := in_full.intersection(iris)) != 1:
            return [(iri, "ambiguous", []) for iri in iris]
        iris = list(confirmed)
    if len(iris) > 1:
        return [(iri, "ambiguous", []) for iri in iris]
    # A term that is only a part of a concept, or only related to it, must not lend it its other spellings.
    is_partial = claim.kind_rank == KIND_RANKS["related"] or claim.implied
    new_labels = index.lacking(iris[0], spellings[:1] if is_partial else spellings)
    return [(iris[0], "synonym" if label in new_labels else "known", new_labels)]


def _names(ontology: Ontology, language: str) -> Iterator[Name]:
    labels = ontology.labels_in(language).join(ontology.concepts.select("iri", "obsolete"), on="iri")
    is_shouted = are_shouted(labels["label"])
    for iri, label, kind, obsolete in labels.select("iri", "label", "kind", "obsolete").iter_rows():
        text = OBSOLETE_MARK.sub("", label) if obsolete else label
        for written in (text, text.lower()) if is_shouted else (text,):
            yield Name(False, obsolete, KIND_RANKS[kind], iri, written)
            for reading in readings(written):
                yield Name(True, obsolete, KIND_RANKS[kind], iri, reading)


def _long_forms(spellings: dict[int, list[Spelling]]) -> dict[str, str]:
    """Each acronym with the label of its best-ranked term."""
    worst_first = (spellings[term] for term in sorted(spellings, reverse=True))
    return {form: forms[0].form for forms in worst_first for form, kind in forms if kind == "acronym"}


def _is_short(label: str) -> bool:
    return len(label) <= 2 or (is_acronym(label) and len(label.removesuffix("s")) <= LONGEST_DOUBTFUL_ACRONYM)


def _would_serve(form: str, kind: str, label: str) -> bool:
    """Whether a spelling could be a label. Half of a coordination could not, nor a figure legend's `TR` for trachea."""
    if kind != "acronym":
        return kind != "coordination"
    fewest_capitals = 2 if " " in label and form.isalpha() else 3
    return sum(map(str.isupper, form)) >= fewest_capitals or (len(form) > 3 and not form.islower())
