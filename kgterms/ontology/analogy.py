"""Names that hold other names: what `mucosa of ileum` says of `ileum`, and what `ileum` says of it."""

from collections.abc import Sequence

import polars as pl

from kgterms.ontology import matrices as m
from kgterms.ontology.matrices import Matrix
from kgterms.ontology.taxonomy import Hierarchy, Phrase, Taxonomy

LONGEST_LABEL, LONGEST_PART = 8, 4  # in words
LARGEST_FAMILY = 50  # beyond this, being siblings says too little to pay for comparing them


class Analogies:
    """A label is a `frame` (mucosa of _) with a `part` in it (ileum). A concept that the part names is a `filler`."""

    def __init__(self, taxonomy: Taxonomy) -> None:
        self.size = taxonomy.size
        owners = pl.Series("concept", taxonomy.owners.indices, pl.UInt32)
        self.named = _wholes(taxonomy.labels).select("part", filler=owners).unique()
        halves = _wholes([half for _, half in taxonomy.halves])
        self.halves = halves.select(
            "part", filler=pl.Series([concept for concept, _ in taxonomy.halves], dtype=pl.UInt32)
        )
        self.parts = _parts(taxonomy.labels).select("part", "frame", concept=pl.lit(owners).gather("row")).unique()
        self.filled = self.parts.join(self.named, on="part").drop("part").unique()

    def resemblances(self, phrases: Sequence[Phrase], hierarchy: Hierarchy) -> dict[str, Matrix]:
        """Phrases by concepts. Each comment gives a phrase, then a concept that it finds."""
        links = pl.DataFrame({"concept": m.rows_of(hierarchy.parents), "parent": hierarchy.parents.indices})
        links = links.cast(pl.UInt32)
        filler_links = links.rename({"concept": "filler"})
        holders = _wholes(phrases).join(self.parts, on="part")
        holder_links = holders.join(links, on="concept")
        parts = _parts(phrases)
        held = parts.join(self.named, on="part")
        ends = pl.concat([parts.filter("has_head"), _wholes(phrases).with_columns(share=1.0)], how="diagonal")
        heads = pl.concat([held.filter("has_head"), ends.join(self.halves, on="part")])
        held_links = held.join(filler_links, on="filler")
        filled = self.filled.filter(pl.col("frame").is_in(pl.concat([holders["frame"], held["frame"]]).implode()))
        siblings = holder_links.join(
            _small_families(filled.join(links, on="concept")), on=["parent", "frame"], suffix=" beside"
        )
        exchanged = held_links.join(_small_families(filled.join(filler_links, on="filler")), on=["frame", "parent"])
        generalised = held_links.join(filled, left_on=["frame", "parent"], right_on=["frame", "filler"])
        found = {
            # left ileal artery: ileal artery, or ileal arteries & veins
            "head part": _largest(heads, "filler", pl.col("share")),
            # left ileal artery: ileum
            "other part": _largest(held.filter(~pl.col("has_head")), "filler", pl.col("share")),
            # ileum: mucosa of ileum
            "part of": _largest(holders, "concept", pl.lit(1.0)),
            # ileum: intestine, as mucosa of ileum is a mucosa of intestine
            "above in a frame": _counted(
                holder_links.join(filled, left_on=["parent", "frame"], right_on=["concept", "frame"]), pl.lit(1.0)
            ),
            # ileum: jejunum, as mucosa of ileum is a sibling of mucosa of jejunum
            "beside in a frame": _counted(
                siblings.filter(pl.col("concept") != pl.col("concept beside")), 1 / pl.col("family").sqrt()
            ),
            # mucosa of ileum: mucosa of intestine, as the ileum is an intestine
            "part generalised": _largest(generalised, "concept", pl.lit(1.0)),
            # mucosa of ileum: mucosa of jejunum, as the ileum is a sibling of the jejunum
            "part exchanged": _largest(exchanged, "concept", pl.lit(1.0)),
        }
        shape = len(phrases), self.size
        return {name: m.matrix(rows["row"], rows["to"], shape, rows["weight"]) for name, rows in found.items()}


def _wholes(phrases: Sequence[Phrase]) -> pl.DataFrame:
    texts = pl.Series("part", [" ".join(phrase.words) for phrase in phrases], pl.String)
    return texts.to_frame().with_row_index("row")


def _parts(phrases: Sequence[Phrase]) -> pl.DataFrame:
    """Every run of words that is less than its whole phrase."""
    words, length = pl.col("words"), pl.col("words").list.len()
    start, size = pl.col("start"), pl.col("size")
    places = [(first, count) for first in range(LONGEST_LABEL) for count in range(1, LONGEST_PART + 1)]
    return (
        _wholes(phrases)
        .select("row", words=pl.col("part").str.split(" "), head=pl.Series([p.head for p in phrases], dtype=pl.String))
        .join(pl.DataFrame(places, ["start", "size"], orient="row"), how="cross")
        .filter(length <= LONGEST_LABEL, size < length, start + size <= length)
        .select(
            "row",
            part=words.list.slice(start, size).list.join(" "),
            frame=words.list.head(start).list.join(" ") + "_" + words.list.slice(start + size).list.join(" "),
            has_head=words.list.slice(start, size).list.contains(pl.col("head")),
            share=size / length,
        )
    )


def _small_families(filled: pl.DataFrame) -> pl.DataFrame:
    family = pl.col("concept").n_unique().over("parent", "frame")
    return filled.with_columns(family=family).filter(pl.col("family") <= LARGEST_FAMILY)


def _largest(rows: pl.DataFrame, target: str, weight: pl.Expr) -> pl.DataFrame:
    return rows.with_columns(weight=weight).group_by("row", to=target).agg(pl.col("weight").max())


def _counted(rows: pl.DataFrame, weight: pl.Expr) -> pl.DataFrame:
    """Weights from 0 to 1 for fillers, growing with the number of concepts whose labels point to them."""
    each = rows.with_columns(weight=weight).group_by("row", "filler", "concept").agg(pl.col("weight").max())
    total = pl.col("weight").sort().sum()
    return each.group_by("row", to="filler").agg(weight=total / (total + 1))
