"""Terms, the concepts they map to, and the links between them, as GraphML with scalar attributes."""

from pathlib import Path

import polars as pl

from kgterms.exports.entries import one_line
from kgterms.exports.vocabulary import Vocabulary
from kgterms.measures import LINK_COLUMNS

ENDS = ("id", "source", "target")  # XML attributes; every other column is a <data> element
ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}


def files(vocabulary: Vocabulary, output: Path) -> dict[Path, bytes]:
    nodes, edges = _nodes(vocabulary), _edges(vocabulary)
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
        *_keys("node", nodes),
        *_keys("edge", edges),
        '<graph edgedefault="directed">',
        *_elements("node", nodes),
        *_elements("edge", edges),
        "</graph>",
        "</graphml>\n",
    ]
    return {output: "\n".join(lines).encode()}


def _nodes(vocabulary: Vocabulary) -> pl.DataFrame:
    tables = vocabulary.tables
    variants = [" | ".join(name.form for name in entry.names) or None for entry in vocabulary.entries.values()]
    terms = (
        vocabulary.chosen(tables.terms)
        .with_columns(kind=pl.lit("Term"), variants=pl.Series(variants, dtype=pl.String))
        .join(tables.clusters.select("term", cluster="label"), on="term", how="left", maintain_order="left")
        .select("id", "kind", "label", "acronym", "variants", "status", "score", "frequency", "documents", "cluster")
    )
    mapped = pl.Series([mapping.iri for mapping in vocabulary.mappings], dtype=pl.String)
    concepts = tables.concepts.filter(pl.col("iri").is_in(mapped.implode())).unique("iri", keep="first").sort("iri")
    return pl.concat([terms, concepts.select("label", id="iri", kind=pl.lit("Concept"))], how="diagonal")


def _edges(vocabulary: Vocabulary) -> pl.DataFrame:
    """`weight` is what layout programs look for."""
    ids = vocabulary.tables.terms["id"]

    def between(table: pl.DataFrame, target: str, kind: str, *columns: str | pl.Expr) -> pl.DataFrame:
        return table.with_columns(source=ids[table["term"]], target=ids[table[target]], kind=pl.lit(kind)).select(
            "source", "target", "kind", *columns
        )

    similar = between(vocabulary.links, "related", "SIMILAR_TO", pl.col("score").alias("weight"), *LINK_COLUMNS)
    broader = between(vocabulary.broader, "parent", "BROADER")
    mappings = pl.DataFrame(
        [
            (vocabulary.entries[term].id, iri, "PROPOSED_UNDER" if relation == "broadMatch" else "MATCHES", confidence)
            for term, relation, iri, confidence, _ in vocabulary.mappings
        ],
        schema={"source": pl.String, "target": pl.String, "kind": pl.String, "confidence": pl.Float64},
        orient="row",
    )
    return pl.concat([similar, broader, mappings], how="diagonal")


def _keys(tag: str, table: pl.DataFrame) -> list[str]:
    def type_name(dtype: pl.DataType) -> str:
        return "double" if dtype.is_float() else "long" if dtype.is_integer() else "string"

    return [
        f'<key id="{tag}_{name}" for="{tag}" attr.name="{name}" attr.type="{type_name(dtype)}"/>'
        for name, dtype in table.schema.items()
        if name not in ENDS
    ]


def _elements(tag: str, table: pl.DataFrame) -> list[str]:
    """A line for each row, built a column at a time because there are many. A null leaves its element out."""

    def text(name: str) -> pl.Expr:
        column = pl.col(name)
        if table.schema[name] != pl.String:
            return column.round(4) if table.schema[name].is_float() else column
        return pl.when(column.is_not_null()).then(one_line(column).str.replace_many(ESCAPES))

    ends = [pl.format(f' {name}="{{}}"', text(name)) for name in table.columns if name in ENDS]
    data = [
        pl.format(f'<data key="{tag}_{name}">{{}}</data>', text(name)) for name in table.columns if name not in ENDS
    ]
    line = pl.concat_str(pl.lit(f"<{tag}"), *ends, pl.lit(">"), *data, pl.lit(f"</{tag}>"), ignore_nulls=True)
    return table.select(line).to_series().to_list()
