"""The listings that come from a build's tables, rather than from its graph."""

import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl

from kgterms.corpus import Corpus, Shard
from kgterms.errors import ProjectError
from kgterms.project import store
from kgterms.project.edits import read_background
from kgterms.project.ingestion import require_corpus
from kgterms.project.snapshot import CANDIDATES, Snapshot
from kgterms.project.sources import with_documents
from kgterms.readers.lists import read_terms
from kgterms.tables import write_table
from kgterms.terms.occurrences import Mentions

TERM_COLUMNS = ("term", "acronym", "score", "frequency", "documents", "id")


def candidates(snapshot: Snapshot, *, rare: bool, background: str | Path | None) -> pl.DataFrame:
    """Every candidate term. They are counted again for another background, or for rare ones that were not stored."""
    stored = snapshot.table(CANDIDATES)
    if background is None and not (rare and (stored["frequency"] > 1).all() and not snapshot.state.vocabulary):
        return stored
    from kgterms.project.stages import Stages

    stages = Stages(snapshot.state)
    counts = None if background is None else read_background(background, snapshot.settings.language)
    return stages.terminology(stages.corpus("Finding terms"), keep_rare=rare, background=counts).candidates


def term_rows(snapshot: Snapshot, ranked: pl.DataFrame, top: int | None, *more: str) -> list[dict[str, Any]]:
    ids = snapshot.table("terms").select("key", "id")
    listed = ranked[:top].with_columns(term="label").drop("id", strict=False)
    return listed.join(ids, on="key", how="left", maintain_order="left").select(*TERM_COLUMNS, *more).to_dicts()


def corpus_terms(snapshot: Snapshot, name: str) -> pl.DataFrame:
    """One corpus's terms, the most characteristic first, with their frequency `elsewhere` and whether they are `new`.

    They are extracted from that corpus alone, since a small one may have few terms in the graph of a large project.
    """
    from kgterms.project.stages import Stages

    sources = with_documents(store.read_sources(snapshot.state))
    require_corpus(sources, name)
    inside, outside = (
        sources.filter((pl.col("corpus") == name) == side)["document"].unique() for side in (True, False)
    )
    stages = Stages(snapshot.state)
    whole = stages.corpus("Finding terms")
    with tempfile.TemporaryDirectory() as folder:
        own = stages.terminology(Corpus(_restricted(whole, inside, Path(folder)), inside.len()))
    elsewhere = whole.reduce(partial(_frequencies, own.mentions, outside), _summed)
    sizes = sources.unique("document").select(
        pl.col("length").filter(pl.col("document").is_in(side.implode())).cast(pl.Int64).sum().alias(str(number))
        for number, side in enumerate((inside, outside))
    )
    here, there = sizes.row(0)
    # The share of a term's use that falls to this corpus, were the others as large.
    share = pl.col("frequency") / (pl.col("frequency") + pl.col("elsewhere") * here / max(there, 1))
    return (
        own.terms.filter(pl.col("frequency") > 0)
        .join(elsewhere, on="term", how="left")
        .with_columns(pl.col("elsewhere").fill_null(0))
        .with_columns(new=pl.col("elsewhere") == 0, score=(pl.col("score") * share**2).round(4))
        .sort(-pl.col("score"), "term")
    )


def _restricted(corpus: Corpus, documents: pl.Series, folder: Path) -> list[Shard]:
    parts = []
    for whole in corpus.shards:
        wanted = whole.documents().is_in(documents.implode())
        if wanted.all():
            parts.append(whole)
        elif wanted.any():
            write_table(whole.texts().filter(wanted), folder / whole.path.name)
            parts.append(Shard(folder / whole.path.name, folder / whole.cache.name, whole.model))
            parts[-1].inherit_tags(whole)
    return parts


def _frequencies(mentions: Mentions, documents: pl.Series, shard: Shard) -> pl.DataFrame:
    found = mentions(shard)
    wanted = shard.tokens()["document"].gather(found["first"]).is_in(documents.implode())
    return found.filter(wanted).group_by("term").len("elsewhere")


def _summed(parts: list[pl.DataFrame]) -> pl.DataFrame:
    return pl.concat(parts).group_by("term").sum()


def keyword_rows(snapshot: Snapshot, document: str | None, top: int | None) -> list[dict[str, Any]]:
    documents, terms = snapshot.table("documents"), snapshot.table("terms")
    if document is not None:
        named = (documents.filter(pl.col(column) == document) for column in ("id", "source", "title"))
        documents = next(filter(len, named), documents.clear())
        if documents.is_empty():
            raise ProjectError(f"No document has the id, source or title {document!r}. `kgterms keywords` lists ids.")
    ranked = (
        snapshot.table("occurrences")
        .join(documents.select("document").with_row_index("place"), on="document")
        .sort("place", -pl.col("score"), "term")
    )
    best = ranked if top is None else ranked.filter(pl.int_range(pl.len()).over("place") < top)
    names = {"document": documents["id"].gather(best["place"]), "term": terms["label"].gather(best["term"])}
    return pl.DataFrame(names | {"score": best["score"]}).to_dicts()


def acronym_rows(snapshot: Snapshot) -> pl.DataFrame:
    named = snapshot.table("acronyms").join(snapshot.table("documents"), on="document")
    return named.select(pl.col("id").alias("document"), "short", "long").sort(pl.all())


def cluster_rows(clusters: pl.DataFrame, terms: pl.DataFrame) -> list[dict[str, Any]]:
    members = clusters.sort("cluster", "term")
    return members.with_columns(term=terms["label"].gather(members["term"])).to_dicts()


def first_terms(table: pl.DataFrame, top: int | None) -> list[dict[str, Any]]:
    """All the rows of the first `top` terms."""
    return (table if top is None else table.filter(pl.col("term").rle_id() < top)).to_dicts()


def term_list(terms: Sequence[str] | Path) -> list[str]:
    """The terms in a file, or the terms given."""
    if isinstance(terms, Path | str):
        return read_terms(Path(terms))
    return [" ".join(term.split()) for term in terms if term.strip()]
