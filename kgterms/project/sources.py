"""Which records a project has from which files, and which of them are one document."""

from collections.abc import Collection
from typing import NamedTuple

import polars as pl

from kgterms.tables import DOCUMENTS, Count, Document, Text

# A row for each record of each file. `text` is the hash of its text, and `wording` that of its words alone.
SOURCES = pl.Schema(
    {"corpus": Text, "path": Text, "id": Text, "title": Text, "doi": Text, "pmid": Text}
    | {"text": Document, "wording": Document, "length": Count, "page_starts": pl.List(Count)}
)
RECORD = ("corpus", "path", "id")
ORDER = (*RECORD, "text", "doi", "pmid", "title")
# Exports get passed on, so of a path that leads away from the project they show only the file and its folder.
OUTSIDE = r"^(\.\./|/|\w:/)+([^/]+/)*?(?<file>([^/]+/)?[^/]+)$"
ROW_NUMBER = r"^\d{1,6}$"
_SHOWN_PATH = pl.col("path").str.replace(r"^<input>/\w+$", "<input>")


def merge_sources(old: pl.DataFrame, new: pl.DataFrame) -> pl.DataFrame:
    """Add new records, each in place of its old self.

    People save different exports under one name, so the same id in the same file is another record if its DOI or
    PMID differs, or if the id is a mere row number and the title is another.
    """
    pairs = old.with_row_index("row").join(new, on=RECORD, suffix="_new")
    conflict = pl.any_horizontal((pl.col(key) != pl.col(f"{key}_new")).fill_null(False) for key in ("doi", "pmid"))
    renumbered = pl.col("id").str.contains(ROW_NUMBER) & _unrelated(pl.col("title"), pl.col("title_new"))
    replaced = pairs.filter((pl.col("text") == pl.col("text_new")) | ~(conflict | renumbered))
    kept = old.with_row_index("row").join(replaced, on="row", how="anti").drop("row")
    return pl.concat([kept, new]).unique(ORDER).sort(ORDER)


def _unrelated(title: pl.Expr, other: pl.Expr) -> pl.Expr:
    words, other_words = (text.str.to_lowercase().str.extract_all(r"\w{4,}") for text in (title, other))
    shorter = pl.min_horizontal(words.list.len(), other_words.list.len())
    return (shorter >= 3) & (words.list.set_intersection(other_words).list.len() * 2 < shorter)


def at_or_below(paths: Collection[str]) -> pl.Expr:
    """Whether a record's file is one of these, or is inside one of these folders or archives."""
    path = pl.col("path")

    def holds(root: str) -> pl.Expr:
        if root.rpartition("/")[2] in (".", ".."):  # above the project: all relative paths that climb no higher
            higher = "../" * (root.count("..") + 1)
            return ~(path.str.starts_with(higher) | path.str.contains(r"^(/|<|\w:/)"))
        return path.str.starts_with(f"{root}/")

    return pl.any_horizontal(path.is_in(list(paths)), *map(holds, paths))


def with_documents(sources: pl.DataFrame) -> pl.DataFrame:
    """Add each record's `document`. Records with the same DOI, PMID or wording share the longest of their texts."""
    ranked = sources.sort("length", "text").with_columns(best=pl.int_range(pl.len()))
    best = pl.col("best")
    previous = None
    while previous is None or not previous.equals(ranked["best"]):
        previous = ranked["best"]
        for key in ("doi", "pmid"):
            ranked = ranked.with_columns(pl.when(pl.col(key).is_null()).then(best).otherwise(best.max().over(key)))
    # Wording joins no two DOIs' longer texts: many papers have had an export that says only "Editorial".
    anonymous = pl.col("doi").is_null() & pl.col("pmid").is_null()
    ranked = ranked.with_columns(best=pl.when(anonymous).then(best.max().over("wording")).otherwise(best))
    ranked = ranked.with_columns(best_wording=pl.col("wording").gather(best))
    return ranked.with_columns(document=pl.col("text").gather(best.max().over("best_wording"))).drop(
        "best", "best_wording"
    )


def documents_table(sources: pl.DataFrame) -> pl.DataFrame:
    """DOCUMENTS with their `page_starts`, each described by the first record that has its text."""
    source = pl.coalesce("PMID:" + pl.col("pmid").min(), "doi:" + pl.col("doi").min(), pl.col("file").first())
    return (
        with_documents(sources)
        .with_columns(file=_SHOWN_PATH.str.replace(OUTSIDE, "$file"))
        .sort(pl.col("text") != pl.col("document"), *ORDER)
        .group_by("document")
        .agg(pl.col("id", "title", "corpus", "page_starts").first(), source=source)
        .select(*DOCUMENTS, "page_starts")
        .sort("id", "document")
    )


class Changes(NamedTuple):
    """How many documents one command added, replaced and removed."""

    added: int
    replaced: int
    removed: int


def document_changes(old: pl.DataFrame, new: pl.DataFrame) -> Changes:
    before, after = with_documents(old), with_documents(new)
    gone, come = before.join(after, on="document", how="anti"), after.join(before, on="document", how="anti")
    added, removed = come["document"].n_unique(), gone["document"].n_unique()
    replaced = min(added, gone.join(come, on=RECORD, how="semi")["document"].n_unique())
    return Changes(added - replaced, replaced, removed - replaced)


def sources_summary(sources: pl.DataFrame) -> dict[str, list[dict[str, object]]]:
    """How many records and documents came with each corpus, and with each file."""
    records = with_documents(sources).with_columns(_SHOWN_PATH)
    counts = (pl.len().alias("records"), pl.col("document").n_unique().alias("documents"))
    files = pl.col("path").n_unique().alias("files")
    return {
        "corpora": records.group_by("corpus").agg(files, *counts).sort("corpus").to_dicts(),
        "sources": records.group_by("corpus", "path").agg(*counts).sort("corpus", "path").to_dicts(),
    }
