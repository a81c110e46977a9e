"""What *such as*, *and other*, *including* and *is a* say about which term is a kind of which."""

import polars as pl

from kgterms.similarity.marked import MarkedText
from kgterms.terms.normalise import ROMANCE


def find_hyponyms(named: pl.DataFrame, text: MarkedText, language: str) -> pl.DataFrame:
    """Each `term` given as an example of a `parent`, with the `count` of such sentences and the shortest.

    A wrong parent is worse than none, so a pattern counts only where its phrases can hardly belong to something else.
    """
    heads = text.tokens.select("lower", "tag")[named["first"] if language in ROMANCE else named["stop"] - 1]
    nouns = named.hstack(heads).filter(pl.col("term").is_not_null(), pl.col("tag").is_in(["NOUN", "PROPN", "NUM"]))
    kind, plural = pl.col("kind"), pl.col("lower").str.contains("(?:[^su]s|en|ux|ria|ena|dia)$")
    is_parent = (
        pl.when(kind == "is a")
        .then(~pl.col("before_preposition"))  # not "is a member of"
        .when(kind == "including")
        .then(plural & ~pl.col("after_preposition"))  # not "effects on cells, including apoptosis"
        .otherwise(plural)
    )
    parents = nouns.filter("general", is_parent).select("match", parent="term")
    examples = nouns.filter(~pl.col("general"), "whole", ~pl.col("before_preposition"))
    found = (
        examples.join(parents, on="match").filter(pl.col("term") != pl.col("parent")).unique(["term", "parent", "line"])
    )
    return add_hyponyms([found.select("term", "parent", count=1, sentence=text.sentences(found["line"]))])


def add_hyponyms(tables: list[pl.DataFrame]) -> pl.DataFrame:
    return (
        pl.concat(tables)
        .sort(pl.col("sentence").str.len_bytes(), "sentence")
        .group_by("term", "parent")
        .agg(pl.col("count").sum(), pl.col("sentence").first())
    )
