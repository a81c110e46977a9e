"""The tokens whose first tag is in doubt, and what the tags around them say."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from kgterms.tables import TAGS
from kgterms.text.features import REACH, Strip
from kgterms.text.tokens import Integers

PREDICTED = TAGS.index("X")  # how many tags the tagger gives: X follows from a word's form alone
SURE = 6  # a lead over the second-best tag of this many steps leaves no doubt
STEP = 24  # in units of the first pass's scores

# What a tag leaves unsaid of a word, such as its number: the word itself, its ending, or else its first character.
_CUE_WORDS = (
    "the a an this these that which who it we they you he i to of in by with for as and or not is are was be been "
    "has have had do can will its their each both such more how when if , . ( ) : ; -s -ed -ing -ly X 0"
)
_CUES = {cue: number for number, cue in enumerate(_CUE_WORDS.split())}
_TAG_BITS = PREDICTED.bit_length()

Feature = tuple[Integers, int]  # a value for each doubtful token, and how many values there can be


@dataclass(frozen=True)
class Doubts:
    best: Integers  # every token's first tag
    doubtful: Integers  # some tokens
    rows: Integers  # [feature, doubtful token]: each feature's values have their own rows of the weights
    row_count: int

    @classmethod
    def about(cls, scores: NDArray[np.int16], strip: Strip) -> Self:
        """From the first pass's [token, tag] scores."""
        best, rival, lead = _best_two(scores)
        doubtful = np.flatnonzero(lead < SURE)
        places = strip.place[doubtful]

        def around(values: Integers, count: int, reach: int) -> list[Feature]:
            laid_out = strip.lay_out(values, count)
            return [(laid_out[places + offset], count + 1) for offset in range(-reach, reach + 1)]

        features = [
            *around(best, PREDICTED, REACH),
            (best[doubtful] * SURE + lead[doubtful], PREDICTED * SURE),
            *around(np.where(lead < SURE, rival * SURE + lead, PREDICTED * SURE), PREDICTED * SURE + 1, 1),
            *around(_cues(strip.words)[strip.word], len(_CUES) + 1, 2),
            *_beyond_noun_phrase(strip.lay_out(best, PREDICTED), places),
            *_other_verbs(best, strip.sentence, doubtful),
        ]
        values, counts = zip(*features, strict=True)
        return cls(best, doubtful, np.stack(values) + (np.cumsum(counts) - counts)[:, None], sum(counts))


def _best_two(scores: NDArray[np.int16]) -> tuple[Integers, Integers, Integers]:
    """The best tag, the second best, and the steps between them."""
    # With its tag in the low bits of each score, a running maximum finds both, several times faster than argmax.
    best = rival = np.full(len(scores), np.iinfo(np.int32).min, dtype=np.int32)
    for tag, column in enumerate(np.ascontiguousarray(scores.T)):
        marked = (column.astype(np.int32) << _TAG_BITS) + tag
        best, rival = np.maximum(best, marked), np.maximum(rival, np.minimum(best, marked))
    lead = ((best >> _TAG_BITS) - (rival >> _TAG_BITS)) // STEP
    best_tag, rival_tag = (np.stack([best, rival]) & (2**_TAG_BITS - 1)).astype(np.int64)
    return best_tag, rival_tag, lead.astype(np.int64)


def _cues(words: pl.Series) -> Integers:
    word = pl.col("word")
    choices = (
        word.str.to_lowercase(),
        "-" + word.str.extract(r"(ed|ing|ly)$"),
        pl.when(word.str.contains("[^sui]s$")).then(pl.lit("-s")),
        pl.when(word.str.contains(r"^\p{Lu}")).then(pl.lit("X")).when(word.str.contains(r"^\d")).then(pl.lit("0")),
    )
    numbered = (choice.replace_strict(_CUES, default=None) for choice in choices)
    return words.to_frame("word").select(pl.coalesce(*numbered, len(_CUES))).to_series().to_numpy()


def _beyond_noun_phrase(tags: Integers, places: Integers) -> list[Feature]:
    """The nearest tag on each side that is neither a noun nor an adjective."""
    outside = tags > TAGS.index("ADJ")
    passed, outside_tags = np.cumsum(outside), tags[outside]
    return [(outside_tags[passed[places - 1] - 1], PREDICTED + 1), (outside_tags[passed[places]], PREDICTED + 1)]


def _other_verbs(tags: Integers, sentence: Integers, doubtful: Integers) -> list[Feature]:
    """Whether the sentence has a verb before the token, and whether it has one after."""
    verbs = np.flatnonzero((tags == TAGS.index("VERB")) | (tags == TAGS.index("AUX")))
    verb_sentences = np.pad(sentence[verbs], 1)
    nearest = np.searchsorted(verbs, doubtful), np.searchsorted(verbs, doubtful, side="right") + 1
    return [((verb_sentences[verb] == sentence[doubtful]).astype(np.int64), 2) for verb in nearest]
