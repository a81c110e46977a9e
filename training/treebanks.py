"""CoNLL-U treebanks, cut into kgterms' tokens and labelled with its tags."""

import gzip
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from kgterms.tables import TAGS
from kgterms.text.tokens import Flags, Integers, Tokens, tokenize

_BY_PENN_TAG = {"VBN": "PAST", "VBG": "GERUND", "POS": "POSS", "MD": "AUX", "PRP$": "PRON", "WP$": "PRON", "LS": "NUM"}
_CONTENT_TAGS = {"NOUN", "PROPN", "ADJ", "PAST", "GERUND", "VERB", "ADV", "NUM"}
_LATIN = {"in": "ADP", "et": "CCONJ"} | dict.fromkeys(("e.g.", "i.e.", "etc.", "etc", "e.g", "i.e"), "ADV")


class Word(NamedTuple):
    number: str
    form: str
    lemma: str
    universal: str
    penn: str
    morphology: str
    head: str
    relation: str


@dataclass(frozen=True)
class Treebank:
    """Tokens whose texts are single sentences, with each one's tag, document and file."""

    tokens: Tokens
    tags: Integers
    document: Integers
    file: Integers

    @property
    def starts(self) -> Flags:
        starts: Flags = np.diff(self.tokens.text, prepend=-1) != 0
        return starts


def read_treebanks(paths: list[Path]) -> Treebank:
    rows = [(file, *sentence) for file, path in enumerate(paths) for sentence in _sentences(path)]
    files, documents, texts, sentences = zip(*rows, strict=True)
    tokens = tokenize(pl.Series(texts))
    spans = [_spans(text, words) for text, words in zip(texts, sentences, strict=True)]
    tags = []
    for text, start, form in zip(tokens.text, tokens.start.tolist(), tokens.words.gather(tokens.word), strict=True):
        stop = start + len(form)
        tags.append(TAGS.index(_merged_tag(form, [word for a, b, word in spans[text] if a < stop and b > start])))
    return Treebank(tokens, np.array(tags), np.array(documents)[tokens.text], np.array(files)[tokens.text])


def _sentences(path: Path) -> Iterator[tuple[int, str, list[Word]]]:
    document = 0
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for block in file.read().strip().split("\n\n"):
            document += "# newdoc" in block
            words = [Word(*line.split("\t")[:8]) for line in block.splitlines() if re.match(r"\d+\t", line)]
            if text := re.search(r"^# text = (.+)", block, re.MULTILINE):
                yield document, text[1], words


def _spans(text: str, words: list[Word]) -> list[tuple[int, int, Word]]:
    spans, stop = [], 0
    for word in words:
        if (start := text.find(word.form, stop)) >= 0:
            stop = start + len(word.form)
            spans.append((start, stop, word))
    return spans


def _merged_tag(form: str, parts: list[Word]) -> str:
    """The tag of one of our tokens, which may span several of the treebank's: that of their syntactic head."""
    if len(parts) < 2:
        return _tag(parts[0]) if parts else "X"
    inside = {word.number for word in parts}
    content = [word for word in parts if _tag(word) in _CONTENT_TAGS]
    if not content:
        return _tag(parts[0])
    tag = _tag(([word for word in content if word.head not in inside] or content)[-1])
    return "NOUN" if tag == "NUM" and re.match(r"[^\W\d].*\d", form) else tag


def _tag(word: Word) -> str:
    """One convention for both treebanks: CRAFT's universal tags lack AUX and SCONJ, and call Latin X."""
    if word.lemma == "be" or (word.universal in ("VERB", "AUX") and word.relation.startswith("aux")):
        return "AUX"
    if word.penn == "FW":
        return _LATIN.get(word.form.lower(), "NOUN")
    if word.penn == "IN":
        return "SCONJ" if word.relation == "mark" and word.lemma not in ("of", "for", "by", "in", "on") else "ADP"
    if word.penn in ("WDT", "DT") and word.relation not in ("det", "preconj", "cc:preconj"):
        return "PRON"
    if word.lemma == "not":
        return "PART"
    return _BY_PENN_TAG.get(word.penn) or {"INTJ": "ADV"}.get(word.universal, word.universal)
