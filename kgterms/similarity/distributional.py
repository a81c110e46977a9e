"""`context`: the words around a term, weighted by how few terms have them, and reduced to a short vector."""

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from kgterms.similarity.marked import MarkedText
from kgterms.similarity.measure import Indices, Vectors, normalised
from kgterms.similarity.outline import Outline
from kgterms.similarity.vectors import principal_vectors, weighted
from kgterms.tables import CONTENT_TAGS
from kgterms.terms.normalise import ROMANCE

Hashes = NDArray[np.uint64]

WINDOW = 5
TERM_BITS = 22
MAX_FEATURES = 100_000
DIMENSIONS = 64
RARITY_EXPONENT = 1.5
TOPICS, TOPIC_SHARE = 8, 0.4
BOUNDARY = 1  # the hash of what lies beyond the sentence; 0 is no feature


def context_vectors(counts: sparse.csr_array) -> Vectors:
    """How each term is used, from the counts of `count_contexts`."""
    return _centred(principal_vectors(weighted(counts, RARITY_EXPONENT), DIMENSIONS))


def with_topics(contexts: Vectors, in_documents: sparse.csr_array) -> Vectors:
    """Add what each term's documents are about, which tells apart terms that are used alike in different fields."""
    topics = _centred(principal_vectors(weighted(in_documents), TOPICS))
    return np.hstack([(1 - TOPIC_SHARE) ** 0.5 * contexts, TOPIC_SHARE**0.5 * topics])


def find_documents(text: MarkedText, mentions: pl.DataFrame) -> pl.Series:
    """Each mention's document, as a feature like those of `find_contexts`."""
    documents = text.tokens["document"].gather(mentions["first"]).to_numpy()
    return pl.Series(documents << TERM_BITS | mentions["term"].to_numpy())


def find_contexts(
    text: MarkedText, mentions: pl.DataFrame, outline: Outline, constituents: pl.DataFrame, language: str
) -> pl.Series:
    """The features of each mention. Each is one number: a hash of some words and their place, and then the term."""
    first, last = mentions["first"].to_numpy().astype(np.intp), mentions["stop"].to_numpy().astype(np.intp) - 1
    phrase = np.searchsorted(outline.first, first, "right") - 1
    opening = outline.first[phrase]
    closing = np.maximum(outline.stop[phrase] - 1, last)
    head, is_head = (opening, opening == first) if language in ROMANCE else (closing, closing == last)
    line = text.tokens["line"].to_numpy()[first]

    lower = pl.when(pl.col("tag") == "NUM").then(pl.lit("0").hash()).otherwise(pl.col("lower").hash())
    word = _Column(text.tokens, lower, line)
    tag = _Column(text.tokens, pl.col("tag").to_physical().hash(), line)
    plural = _Column(text.tokens, pl.col("word").str.ends_with("s").hash(), line)
    content = _Column(text.tokens, lower * pl.col("tag").is_in(CONTENT_TAGS), line)
    chunk = _Column(constituents, pl.col("head").hash(), line)
    before, after = np.searchsorted(constituents["row"], opening) - 1, np.searchsorted(constituents["row"], closing + 1)

    by_place = [
        word[first - 1],
        word[last + 1],
        _both(word[last + 1], word[last + 2]),
        word[head] * ~is_head,  # IL-2 gene
        # The rest say what is done with the phrase, and so tell only of the term that heads it.
        _both(word[opening - 2], word[opening - 1]) * is_head,
        _both(tag[opening - 1], plural[head]) * is_head,
        chunk[before] * is_head,
        chunk[after] * is_head,
        _both(chunk[before - 1], chunk[before]) * is_head,
    ]
    nearby = [content[at] for step in range(1, WINDOW + 1) for at in (first - step, last + step)]
    features = [hashes * np.uint64(2 * place + 3) for place, hashes in enumerate(by_place)] + nearby
    hashes, terms = np.concatenate(features), np.tile(mentions["term"].to_numpy(), len(features))
    return pl.Series((hashes << TERM_BITS | terms)[hashes != 0])


def count_contexts(found: pl.Series) -> pl.DataFrame:
    """How often (`value`) each `term` has each `feature`, for the features that the most terms share."""
    distinct, counts = np.unique(found.to_numpy(), return_counts=True)
    holders = np.unique(distinct >> TERM_BITS, return_counts=True)[1]
    too_few = np.sort(holders)[:-MAX_FEATURES].max(initial=1)
    kept = np.repeat(holders > too_few, holders)
    features, terms = np.divmod(distinct[kept], 1 << TERM_BITS)
    return pl.DataFrame({"term": terms.astype(np.uint32), "feature": features, "value": counts[kept].astype(np.uint32)})


def _centred(vectors: Vectors) -> Vectors:
    """Unit vectors less what all have in common, which a handful of terms cannot show. Zeros stay zeros."""
    units = normalised(vectors)
    common = units.sum(axis=0) / (len(units) + DIMENSIONS)
    return normalised(units - units.any(axis=1, keepdims=True) * common)


class _Column:
    """Hashes that are looked up once for each mention, without leaving its sentence."""

    def __init__(self, table: pl.DataFrame, hashes: pl.Expr, own_lines: Indices) -> None:
        self.hashes = np.append(table.select(hashes).to_series().to_numpy(), np.uint64(BOUNDARY))
        self.first, self.stop = (np.searchsorted(table["line"], own_lines, side) for side in ("left", "right"))

    def __getitem__(self, rows: Indices) -> Hashes:
        return self.hashes[np.where((rows >= self.first) & (rows < self.stop), rows, -1)]


def _both(left: Hashes, right: Hashes) -> Hashes:
    return left * np.uint64(1_000_003) + right
