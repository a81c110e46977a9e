"""Tags and lemmas from an installed spaCy pipeline, over our own tokens and sentences."""

import threading
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
import spacy
from spacy.language import Language
from spacy.tokens import Doc, Token

from kgterms.errors import KgtermsError
from kgterms.tables import TAGS
from kgterms.text.features import without_heading_case
from kgterms.text.tokens import Flags, Integers, Tokens

SENTENCES_PER_BATCH = 128
_UNSPACED_LANGUAGES = {"zh", "ja", "th"}
_TAGGERS = {"tagger", "morphologizer"}
_UNNEEDED = ["parser", "senter", "ner", "entity_ruler", "entity_linker", "textcat", "textcat_multilabel", "spancat"]

_pipeline_lock = threading.Lock()


@cache
def pipeline_meta(model: str) -> dict[str, Any]:
    """The meta.json of a pipeline that is installed, or saved in a folder, and can tag."""
    folder = spacy.util.get_package_path(model) if model in spacy.util.get_installed_models() else Path(model)
    if not (folder / "meta.json").is_file():
        installed = ", ".join(sorted(spacy.util.get_installed_models())) or "none"
        raise KgtermsError(
            f"The spaCy pipeline {model!r} is not installed (installed: {installed}). "
            f"Install it with `python -m spacy download {model}`."
        )
    meta = spacy.util.get_model_meta(folder)
    if not _TAGGERS & set(meta.get("pipeline", ())):
        raise KgtermsError(
            f"The spaCy pipeline {model!r} has no part-of-speech tagger. Choose one with a tagger or a morphologizer."
        )
    if meta["lang"] in _UNSPACED_LANGUAGES:
        raise KgtermsError(
            f"The spaCy pipeline {model!r} is for a language without spaces between its words, "
            "which kgterms cannot split. Choose a pipeline for another language."
        )
    return meta


def tag_with_pipeline(model: str, tokens: Tokens, starts: Flags) -> tuple[Integers, pl.Series]:
    """Each token's tag, as an index into TAGS, and its lemma."""
    words, word = without_heading_case(tokens, starts)
    # Pipelines are trained on straight apostrophes.
    spelled = words.str.replace_all("’", "'", literal=True).gather(word).to_list()
    bounds = np.flatnonzero(np.append(starts, True))
    tags, lemmas = [], []
    with _pipeline_lock:
        pipeline = _load(model)
        sentences = (
            Doc(pipeline.vocab, spelled[first:stop], tokens.spaced[first:stop].tolist())
            for first, stop in pairwise(bounds)
        )
        for sentence in pipeline.pipe(sentences, batch_size=SENTENCES_PER_BATCH):
            tags += [TAGS.index(_tag_of(token)) for token in sentence]
            lemmas += [token.lemma_ or None for token in sentence]
    return np.array(tags), pl.Series(lemmas, dtype=pl.String)


@cache
def _load(model: str) -> Language:
    return spacy.load(model, exclude=_UNNEEDED)


def _tag_of(token: Token) -> str:
    if token.tag_ == "POS":
        return "POSS"
    if token.pos_ == "VERB" and "VerbForm=Part" in token.morph:
        return "GERUND" if "Tense=Pres" in token.morph or token.tag_.startswith("WW|od") else "PAST"
    return token.pos_ if token.pos_ in TAGS else "X"
