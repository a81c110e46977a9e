"""Which new terms belong in this ontology, as opposed to being common in the corpus."""

import numpy as np
import polars as pl

from kgterms.ontology.lexicon import Lexicon
from kgterms.ontology.matrices import Numbers
from kgterms.ontology.taxonomy import NONE, Queries
from kgterms.tables import Tables


def worth_adding(queries: Queries, placed: pl.DataFrame, lexicon: Lexicon, tables: Tables) -> Numbers:
    """From 0 to 1: how much of a term is in the ontology's words, how surely it is placed, and how good a term it is."""
    familiar = lexicon.wording(queries.phrases).weighted.power(2).sum(axis=1)
    placeable = np.bincount(placed["row"], placed["confidence"], len(queries)).clip(max=1)
    standing = np.where(queries.terms == NONE, 0.5, 1 - queries.terms / (tables.terms.height + 1))
    return np.asarray(np.cbrt(familiar * placeable * standing).round(4))
