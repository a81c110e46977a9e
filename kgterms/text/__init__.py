"""Tokens, sentences and part-of-speech tags. Importing this package loads neither spaCy nor Polars."""

import hashlib
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import polars as pl

__all__ = ["cache_key", "model_language", "tag_texts"]


def tag_texts(texts: "pl.DataFrame", *, model: str | None = None) -> "pl.DataFrame":
    """The TOKENS table of a TEXTS table, tagged by the built-in tagger or by the spaCy pipeline named `model`."""
    from kgterms.text.table import tokens_table

    return tokens_table(texts, model)


def model_language(model: str | None) -> str:
    """The ISO 639 code of the language that `model` tags."""
    if model is None:
        return "en"
    from kgterms.text.pipelines import pipeline_meta

    return str(pipeline_meta(model)["lang"])


@cache
def cache_key(model: str | None) -> str:
    """A name for stored tokens, which changes with this package's code and weights and with the pipeline."""
    folder = Path(__file__).parent
    digest = hashlib.blake2b(digest_size=8)
    for path in sorted([*folder.glob("*.py"), *folder.glob("data/*.npz")]):
        digest.update(path.read_bytes())
    if model is not None:
        from kgterms.text.pipelines import pipeline_meta

        digest.update(repr(pipeline_meta(model)).encode())
    return digest.hexdigest()
