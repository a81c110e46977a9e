"""How common words are outside the corpus."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import chain
from typing import Literal

import numpy as np
import polars as pl

from kgterms.terms.normalise import token_words

Background = pl.DataFrame | Literal["wordfreq", "none"]

WORD_COUNTS = pl.Schema({"word": pl.String(), "count": pl.Float64()})
WORDFREQ_SIZE = 1e9  # wordfreq gives shares alone; they are read as counts in a corpus of this many words
UNSEEN_SHARE_OF_RAREST = 0.5


def count_words(texts: Iterable[str], language: str = "en") -> pl.DataFrame:
    """The normalised words of a background corpus, with their counts."""
    tokens: Counter[str] = Counter()
    for text in texts:
        tokens.update(re.findall(r"[^\W_]+", text))
    words: Counter[str] = Counter()
    for token, count in tokens.items():
        for word in token_words(token, language):
            words[word.lower()] += count
    return pl.DataFrame(sorted(words.items()), schema={"word": pl.String, "count": pl.Int64}, orient="row")


def word_frequencies(tokens: pl.DataFrame, background: Background, language: str) -> pl.DataFrame:
    """The corpus's normalised words, with their `count` and `size` here and their `general` and `general_size`.

    `tokens` is `Counts.words`. In the background a word has the counts of the spellings
    that the corpus uses for it, and of its normal form. One that the background lacks has half of the smallest count
    there. With no background, all words are equally common in it.
    """
    split = tokens.select("count", spelling=pl.col("word").str.to_lowercase(), word=pl.col("parts").str.split(" "))
    whole = split.filter(pl.col("word").list.len() == 1).select(pl.col("word").list.first(), "spelling")
    here = split.drop("spelling").explode("word").group_by("word").sum()
    spellings = pl.concat([whole, here.select("word", spelling=pl.col("word").str.to_lowercase())]).unique()

    listed = _listed_counts(background, language)
    if listed.is_empty():
        listed = here.select(pl.col("word").str.to_lowercase(), count=here["count"].mean()).unique()
        spellings = here.select("word", spelling=pl.col("word").str.to_lowercase())
    found = spellings.join(listed, left_on="spelling", right_on="word").sort("word", "spelling")
    return here.join(found.group_by("word").agg(general=pl.col("count").sum()), on="word", how="left").with_columns(
        pl.col("general").fill_null(pl.lit(listed["count"]).min() * UNSEEN_SHARE_OF_RAREST),
        size=pl.col("count").cast(pl.Float64).sum(),
        general_size=listed["count"].sum(),
    )


def _listed_counts(background: Background, language: str) -> pl.DataFrame:
    if isinstance(background, pl.DataFrame):
        counts = background.cast(WORD_COUNTS).filter(pl.col("count") > 0)
        return counts.group_by(pl.col("word").str.to_lowercase()).sum().sort("word")
    return WORD_COUNTS.to_frame() if background == "none" else _wordfreq_counts(language)


@cache
def _wordfreq_counts(language: str) -> pl.DataFrame:
    import wordfreq

    if language not in wordfreq.available_languages():
        return WORD_COUNTS.to_frame()
    # Band n holds the words with a share of 10 ** (-n / 100). Unlike get_frequency_list, this keeps no copy.
    bands = wordfreq.read_cBpack(wordfreq.available_languages()[language])
    counts = np.repeat(WORDFREQ_SIZE * 10 ** (-np.arange(len(bands)) / 100), [len(band) for band in bands])
    return pl.DataFrame({"word": list(chain.from_iterable(bands)), "count": counts})
