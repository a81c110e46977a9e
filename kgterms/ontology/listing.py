"""The table that `enrich` prints."""

import polars as pl

from kgterms.tables import Tables

STATUSES = ("new", "synonym", "ambiguous", "obsolete", "known")
KNOWN_NEIGHBOURS = 3
COLUMNS = (
    *("term", "status", "concept", "concept_label", "parent", "parent_label", "confidence", "worth"),
    *("replaced_by", "sentence", "source", "cluster", "known_neighbours"),
)


def enrichment_table(tables: Tables) -> pl.DataFrame:
    """A row for each proposed parent or matched concept: first the new terms, the most worth adding at the top."""
    terms = tables.terms.select("term", "label", found="term")
    rows = describe(terms, tables.matches, tables.proposals, tables)
    more_names = (
        tables.matches.explode("new_labels")
        .join(terms, on="term")
        .filter(pl.col("new_labels") != pl.col("label"))
        .select("new_labels", order="term")
        .join(rows, on="order")
        .with_columns(term="new_labels", status=pl.lit("synonym"), rank=pl.lit(1, pl.UInt32))
        .select(rows.columns)
    )
    status = pl.col("status").cast(pl.Enum(STATUSES))
    ordered = pl.concat([rows, more_names]).sort(
        status, -pl.col("worth").fill_null(0), "order", "rank", "term", "concept"
    )
    return ordered.select(COLUMNS)


def describe(terms: pl.DataFrame, matches: pl.DataFrame, proposals: pl.DataFrame, tables: Tables) -> pl.DataFrame:
    """COLUMNS, with each term's number as `order` and its parents' `rank`. `found` is a term's number in `tables`."""
    concepts = tables.concepts.select("replaced_by", concept="iri", concept_label="label")
    return (
        terms.join(matches.select("term", "status", concept="iri"), on="term", how="left")
        .join(proposals, on="term", how="left")
        .join(concepts, on="concept", how="left")
        .join(tables.concepts.select(parent="iri", parent_label="label"), on="parent", how="left")
        .join(_evidence(tables), left_on="found", right_on="term", how="left")
        .with_columns(pl.col("status").fill_null("new"), order="term", term="label")
        .select(*COLUMNS, "order", "rank")
    )


def _evidence(tables: Tables) -> pl.DataFrame:
    page = pl.format(", page {}", "page").fill_null("")
    quotes = (
        tables.occurrences.drop_nulls("sentence")
        .sort("term", -pl.col("score"), "document")
        .unique("term", keep="first")
        .join(tables.documents.unique("document", keep="first"), on="document", how="left")
        .select("term", "sentence", source=pl.col("source") + page)
    )
    known = tables.matches.filter(pl.col("status").is_in(["known", "synonym"])).join(tables.concepts, on="iri")
    neighbours = (
        tables.links.join(known.select("label", related="term"), on="related", maintain_order="left")
        .group_by("term")
        .agg(known_neighbours=pl.col("label").unique(maintain_order=True).head(KNOWN_NEIGHBOURS).str.join("; "))
    )
    return (
        tables.terms.select("term")
        .join(quotes, on="term", how="left")
        .join(tables.clusters.select("term", cluster="label"), on="term", how="left")
        .join(neighbours, on="term", how="left")
    )
