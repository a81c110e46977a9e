"""From a table of texts to a table of tagged tokens."""

import numpy as np
import polars as pl

from kgterms.tables import TAGS, TOKENS
from kgterms.text import model_language
from kgterms.text.pipelines import tag_with_pipeline
from kgterms.text.rules import ADDRESS
from kgterms.text.sentences import sentence_starts
from kgterms.text.tagger import tag_english
from kgterms.text.tokens import Integers, tokenize

MAX_TOKEN_CHARACTERS = 100  # a longer token is tagged X

# The first pattern that a word matches gives its tag, whatever a tagger says.
_TAGS_BY_FORM = (
    (rf"^.{{{MAX_TOKEN_CHARACTERS + 1}}}", "X"),
    (r"""^(?:[.,;:!?()\[\]{}"“”„‘«»…`–—-]+|''|\[[\d,–-]+\]|\([a-z]{1,3}\))$""", "PUNCT"),
    (rf"{ADDRESS}|://|^al\.$", "X"),
    (r"[\\{}^\s]|\$.*\$|\w\$", "X"),  # TeX
    (r"^[^\p{L}\p{N}'’&]+$", "SYM"),
    (r"^\d-?[DG]$", "NOUN"),  # 3D and 5G name things, and count nothing
)


def tokens_table(texts: pl.DataFrame, model: str | None) -> pl.DataFrame:
    """The TOKENS of TEXTS."""
    tokens = tokenize(texts["text"], model_language(model))
    if not len(tokens.word):
        return TOKENS.to_frame()
    starts = sentence_starts(tokens)
    if model is None:
        tags, lemmas = tag_english(tokens, starts), None
    else:
        tags, lemmas = tag_with_pipeline(model, tokens, starts)
    fixed = _tags_by_form(tokens.words)[tokens.word]
    sentence = np.cumsum(starts)
    opens_text = np.diff(tokens.text, prepend=-1) != 0
    columns = {
        "document": texts["document"].gather(tokens.text),
        "sentence": sentence - np.maximum.accumulate(sentence * opens_text),
        "start": tokens.start,
        "word": tokens.words.gather(tokens.word),
        "lemma": lemmas,
        "tag": pl.Series(TAGS, dtype=TOKENS["tag"]).gather(np.where(fixed < 0, tags, fixed)),
    }
    return pl.DataFrame(columns).cast(TOKENS)


def _tags_by_form(words: pl.Series) -> Integers:
    """The tag that a word has whatever a tagger says, or -1."""
    rules = (pl.when(pl.col("word").str.contains(form)).then(TAGS.index(tag)) for form, tag in _TAGS_BY_FORM)
    return words.to_frame("word").select(pl.coalesce(*rules, -1)).to_series().to_numpy()
