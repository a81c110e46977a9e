"""`neighbourhood`: contexts pooled with those of the terms that a term resembles or is listed with.

A rare term has too few contexts of its own to tell what kind of thing it is, but all the *-ases* together have enough.
"""

import polars as pl
from scipy import sparse

from kgterms.similarity.measure import Vectors, normalised
from kgterms.similarity.spelling import head_endings, last_word_affixes, shapes

OWN_WEIGHT, LISTED_WEIGHT = 0.7, 0.5
VIEW_WEIGHTS = {head_endings: 0.7, last_word_affixes: 0.6, shapes: 0.3}


def neighbourhood_vectors(terms: pl.DataFrame, contexts: Vectors, listed: sparse.csr_array) -> Vectors:
    pooled = OWN_WEIGHT * contexts + LISTED_WEIGHT * normalised(listed @ contexts)
    for view, weight in VIEW_WEIGHTS.items():
        features = view(terms)
        pooled += weight * normalised(features @ normalised(features.T @ contexts))
    return normalised(pooled)
