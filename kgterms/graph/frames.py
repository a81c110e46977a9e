"""A project's tables as the nodes and edges of the graph, which every backend and export loads."""

from typing import TypeVar

import polars as pl

from kgterms.graph import schema
from kgterms.graph.reasons import PATTERNS_SHOWN
from kgterms.graph.schema import Edge
from kgterms.tables import Count, Tables

Frame = TypeVar("Frame", pl.DataFrame, pl.LazyFrame)


def node_frames(tables: Tables, project: str) -> dict[str, pl.DataFrame]:
    """A frame for each label: its key comes first, and every column is a property."""
    frames = {
        "Term": _terms(tables),
        "Variant": _variants(tables).drop("term"),
        "ContextPattern": _patterns(tables).drop("pattern"),
        "Document": tables.documents.rename({"document": "hash"}),
        "Cluster": _clusters(tables).drop("term").unique("key", maintain_order=True),
        "Concept": _concepts(tables),
    }
    return {label: _signed(frame).with_columns(project=pl.lit(project)) for label, frame in frames.items()}


def edge_frames(tables: Tables) -> dict[Edge, pl.LazyFrame]:
    """A frame for each kind of edge: the keys of its `source` and `target`, then its properties."""
    ids = tables.terms["id"]

    def term_id(column: str) -> pl.Expr:
        return pl.col(column).map_batches(ids.gather, return_dtype=pl.String, is_elementwise=True)

    def from_terms(table: pl.DataFrame | pl.LazyFrame, target: pl.Expr) -> pl.LazyFrame:
        ends = term_id("term").alias("source"), target.alias("target")
        return table.lazy().select(*ends, pl.exclude("term", *target.meta.root_names()))

    contexts = tables.contexts.join(_patterns(tables).select("pattern", "key"), on="pattern", maintain_order="left")
    concept_parents = tables.concept_parents.unique(maintain_order=True).select(
        source="iri", target="parent", kind=pl.lit("ontology"), sentence=pl.lit(None, pl.String)
    )
    # A CSV file cannot tell an empty list from none.
    matches = tables.matches.with_columns(pl.when(pl.col("new_labels").list.len() > 0).then("new_labels"))
    frames = {
        schema.HAS_VARIANT: from_terms(_variants(tables).select("term", "key"), pl.col("key")),
        schema.SIMILAR_TO: from_terms(_links(tables), term_id("related")),
        schema.HAS_CONTEXT: from_terms(contexts.drop("pattern"), pl.col("key")),
        schema.OCCURS_IN: from_terms(tables.occurrences, pl.col("document")),
        schema.CO_OCCURS_WITH: from_terms(tables.cooccurrences, term_id("other")),
        schema.IN_CLUSTER: from_terms(_clusters(tables).select("term", "key"), pl.col("key")),
        schema.MATCHES: from_terms(matches, pl.col("iri")),
        schema.PROPOSED_UNDER: from_terms(tables.proposals, pl.col("parent")),
        schema.BROADER_TERM: from_terms(tables.broader, term_id("parent")),
        schema.BROADER_CONCEPT: concept_parents.lazy(),
    }
    return {edge: _signed(frame) for edge, frame in frames.items()}


def _signed(frame: Frame) -> Frame:
    """Neo4j has one integer type. Document hashes have 63 bits, so they fit."""
    return frame.cast({pl.UInt32: pl.Int64, pl.UInt64: pl.Int64})


def _terms(tables: Tables) -> pl.DataFrame:
    former_ids = tables.redirects.group_by("term").agg(former_ids=pl.col("id").sort())
    return tables.terms.join(former_ids, on="term", how="left", maintain_order="left").select(
        "id", (pl.col("term") + 1).alias("rank"), pl.exclude("id", "term")
    )


def _variants(tables: Tables) -> pl.DataFrame:
    """Two terms may share a spelling, as with an ambiguous acronym, so each has its own node for it."""
    labels = tables.terms.select("term", "key", form="label", kind=pl.lit("label"), count=pl.lit(0, Count))
    variants = pl.concat([tables.variants, labels], how="diagonal")
    return variants.select(
        pl.concat_str(tables.terms["id"].gather(variants["term"]), "form", separator=" ").alias("key"),
        "term",
        "form",
        "kind",
        "count",
        lower=pl.col("form").str.to_lowercase(),
        normalised="key",
    ).unique("key", keep="first", maintain_order=True)


def _links(tables: Tables) -> pl.LazyFrame:
    """Each link carries the best patterns that its terms share, so that one query can say why they are related."""
    shared = (
        tables.links.lazy()
        .filter(pl.col("cs") > 0)
        .select("term", "related")
        .join(tables.contexts.lazy().select("term", "pattern"), on="term")
        .join(tables.contexts.lazy().select("pattern", related="term"), on=["related", "pattern"])
        .join(tables.patterns.lazy(), on="pattern")
        .sort("cp_value", "text", descending=[True, False])
        .group_by("term", "related")
        .agg(patterns=pl.col("text").head(PATTERNS_SHOWN))
    )
    return tables.links.lazy().join(shared, on=["term", "related"], how="left", maintain_order="left")


def _patterns(tables: Tables) -> pl.DataFrame:
    return tables.patterns.select(pl.concat_str("side", "text", separator=" ").alias("key"), pl.all())


def _clusters(tables: Tables) -> pl.DataFrame:
    """Cluster numbers change between builds, so a cluster is keyed by the id of its best term."""
    best_term = tables.clusters.select(pl.col("term").min().over("cluster")).to_series()
    return tables.clusters.select(tables.terms["id"].gather(best_term).alias("key"), "term", "label", number="cluster")


def _concepts(tables: Tables) -> pl.DataFrame:
    """The ontologies' concepts, and a bare node for any IRI that is only referred to."""
    referred_to = pl.concat([tables.concept_parents["parent"], tables.proposals["parent"], tables.matches["iri"]])
    concepts = pl.concat([tables.concepts, referred_to.to_frame("iri")], how="diagonal")
    return concepts.unique("iri", keep="first", maintain_order=True)
