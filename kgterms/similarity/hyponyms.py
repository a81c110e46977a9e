"""What *such as*, *and other*, *including* and *is a* say about which term is a kind of which."""

import polars as pl

from kgterms.similarity.marked import MarkedText


def find_hyponyms(named: pl.DataFrame, text: MarkedText) -> pl.DataFrame:
    """Each `term` given as an example of a `parent`, with the `count` of such sentences and the shortest."""
    items = named.drop_nulls("term")
    general = items.filter("general").select("match", parent="term")
    found = (
        items.filter(~pl.col("general"), "whole").join(general, on="match").filter(pl.col("term") != pl.col("parent"))
    )
    found = found.unique(["term", "parent", "line"])
    return add_hyponyms([found.select("term", "parent", count=1, sentence=text.sentences(found["line"]))])


def add_hyponyms(tables: list[pl.DataFrame]) -> pl.DataFrame:
    return (
        pl.concat(tables)
        .sort(pl.col("sentence").str.len_bytes(), "sentence")
        .group_by("term", "parent")
        .agg(pl.col("count").sum(), pl.col("sentence").first())
    )
