import polars as pl

from kgterms.tables import TEXTS
from kgterms.text import tag_texts


def tokens_of(*texts, model=None):
    return tag_texts(pl.DataFrame({"document": range(len(texts)), "text": texts}, schema=TEXTS), model=model)


def tags_of(text, model=None):
    return dict(tokens_of(text, model=model).select("word", "tag").rows())


def sentences_of(text):
    """Each sentence as it stands in the text, with its white space collapsed."""
    stop = pl.col("start") + pl.col("word").str.len_chars()
    spans = tokens_of(text).group_by("sentence", maintain_order=True).agg(pl.col("start").min(), stop=stop.max())
    return [" ".join(text[start:stop].split()) for _, start, stop in spans.rows()]
