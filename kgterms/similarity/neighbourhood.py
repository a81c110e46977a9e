"""`neighbourhood`: contexts pooled with those of the terms that a term resembles or is listed with.

A rare term has too few contexts of its own to tell what kind of thing it is, but all the *-ases* together have enough.
"""

from scipy import sparse

from kgterms.similarity.measure import Vectors, normalised
from kgterms.similarity.spelling import Spellings


def neighbourhood_vectors(contexts: Vectors, spellings: Spellings, listed: sparse.csr_array) -> Vectors:
    lenders = ((spellings.head_trigrams, 0.7), (spellings.head_endings, 0.7), (spellings.shapes, 0.3))
    borrowed = sum(weight * normalised(view @ normalised(view.T @ contexts)) for view, weight in lenders)
    return normalised(contexts + borrowed + 0.3 * normalised(listed @ contexts))
