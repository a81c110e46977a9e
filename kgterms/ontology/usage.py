"""What the corpus says of a term's place: the concepts that it is used like, listed with, or said to be a kind of."""

import polars as pl

from kgterms.ontology import matrices as m
from kgterms.ontology.matrices import Matrix
from kgterms.ontology.taxonomy import Taxonomy
from kgterms.tables import Tables


def usage_routes(taxonomy: Taxonomy, tables: Tables) -> dict[str, Matrix]:
    """Terms by concepts. The last row is empty, and so serves for NO_TERM."""
    terms = tables.terms.height + 1
    matched = taxonomy.concepts_of(tables.matches)
    concepts = m.matrix(matched["term"], matched["concept"], (terms, taxonomy.size))

    def to_concepts(pairs: pl.DataFrame, other: str, weight: pl.Expr) -> Matrix:
        weights = pairs.with_columns(weight=weight.clip(0))["weight"]
        return m.soft_max_product(m.matrix(pairs["term"], pairs[other], (terms, terms), weights), concepts)

    # The mixed score would not do: once tuned, it knows the concept that training hides.
    return {
        "used like": to_concepts(tables.links, "related", (pl.col("neighbourhood") + pl.col("context")) / 2),
        "listed with": to_concepts(tables.links, "related", pl.col("syntax")),
        "found with": to_concepts(tables.cooccurrences, "other", pl.col("npmi")),
        "said to be": to_concepts(tables.broader.filter(kind="pattern"), "parent", pl.lit(1.0)),
    }
