"""A corpus as shards, which stages map over and sum, so that no stage holds all of the text."""

import hashlib
import os
import uuid
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Self, TypeVar

import polars as pl

from kgterms.memory import release_freed_memory
from kgterms.tables import TEXTS, read_table, write_table

Result = TypeVar("Result")

SHARD_CHARACTERS = 1_500_000
RESULTS_HELD = 6  # results of one size that wait in memory before they are summed


def text_hash(text: str) -> int:
    """A text's identity, in 63 bits so that it fits the integers of any database."""
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest()) >> 1


def texts_table(texts: dict[int, str]) -> pl.DataFrame:
    return pl.DataFrame([list(texts), list(texts.values())], schema=TEXTS, orient="col")


def in_shards(texts: pl.DataFrame) -> list[pl.DataFrame]:
    """Cut a table of texts into parts of about one shard each."""
    part = pl.col("text").str.len_chars().cast(pl.UInt64).cum_sum() // SHARD_CHARACTERS
    return [rows for _, rows in texts.group_by(part.alias("part"), maintain_order=True)]


@dataclass(frozen=True)
class Shard:
    """An unchanging file of texts, and a folder for what is computed from it alone."""

    path: Path
    cache: Path
    model: str | None = None

    def texts(self) -> pl.DataFrame:
        return read_table(self.path)

    def documents(self) -> pl.Series:
        return pl.read_parquet(self.path, columns=["document"], glob=False).to_series()

    def tokens(self) -> pl.DataFrame:
        return self.cached("tokens", self._tag)

    def cached(self, name: str, compute: Callable[[], pl.DataFrame]) -> pl.DataFrame:
        """The table stored under `name`, computed on first use. It must depend on this shard's text alone."""
        path = self.cache / f"{name}.parquet"
        if path.exists():
            return read_table(path)
        table = compute()
        self.cache.mkdir(parents=True, exist_ok=True)
        unfinished = self.cache / f"{uuid.uuid4().hex}.tmp"
        write_table(table, unfinished)
        unfinished.replace(path)
        return table

    def inherit_tags(self, whole: "Shard") -> None:
        """Take this shard's tags from one that holds all of its texts, so that they are not tagged again."""
        if (whole.cache / "tokens.parquet").exists():
            self.cached("tokens", lambda: whole.tokens().filter(pl.col("document").is_in(self.documents().implode())))

    def _tag(self) -> pl.DataFrame:
        from kgterms.text import tag_texts

        return tag_texts(self.texts(), model=self.model)


@dataclass(frozen=True)
class Corpus:
    """Shards, and the means to work on them in parallel. `on_shard` hears of each shard that is done."""

    shards: Sequence[Shard]
    documents: int
    workers: int | None = None
    on_shard: Callable[[int, int], None] = lambda done, total: None

    @classmethod
    def from_texts(cls, texts: Iterable[str], folder: Path, *, model: str | None = None) -> Self:
        """A corpus outside any project, kept in `folder`."""
        table = texts_table({text_hash(text): text for text in texts})
        folder.mkdir(parents=True, exist_ok=True)
        shards = []
        for part in in_shards(table):
            name = f"{text_hash(str(part['document'].to_list())):x}"
            write_table(part, folder / f"{name}.parquet")
            shards.append(Shard(folder / f"{name}.parquet", folder / name, model))
        return cls(shards, table.height)

    def reduce(self, per_shard: Callable[[Shard], Result], combine: Callable[[list[Result]], Result]) -> Result:
        """Run `per_shard` on every shard and `combine` the results.

        Both may run on another machine, so they must pickle. `combine` is also given its own results, in any order
        and grouping.
        """
        levels: list[list[Result]] = [[]]  # a tree of sums, since adding to one running total would be quadratic
        pool = ThreadPoolExecutor(self.workers or os.cpu_count())
        try:
            for done, result in enumerate(pool.map(per_shard, self.shards), 1):
                _carry(levels, result, combine)
                self.on_shard(done, len(self.shards))
        finally:
            pool.shutdown(cancel_futures=True)  # after Ctrl-C, start no further shard
        release_freed_memory()
        return combine([result for level in levels for result in level])


def _carry(levels: list[list[Result]], result: Result, combine: Callable[[list[Result]], Result]) -> None:
    for level in levels:
        level.append(result)
        if len(level) < RESULTS_HELD:
            return
        result = combine(level)
        level.clear()
    levels.append([result])
