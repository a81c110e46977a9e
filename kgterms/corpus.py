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

from kgterms.tables import TEXTS, read_table

Result = TypeVar("Result")

SHARD_CHARACTERS = 1_500_000
RESULTS_HELD = 8  # per-shard results that wait in memory before they are summed


def text_hash(text: str) -> int:
    """A document's identity: the same for texts that differ only in white space."""
    return int.from_bytes(hashlib.blake2b(" ".join(text.split()).encode(), digest_size=8).digest()) >> 1


@dataclass(frozen=True)
class Shard:
    """An unchanging file of texts, and a folder for what is computed from it alone."""

    path: Path
    cache: Path
    model: str | None = None

    def texts(self) -> pl.DataFrame:
        return read_table(self.path)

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
        table.write_parquet(unfinished, compression="lz4")
        unfinished.replace(path)
        return table

    def _tag(self) -> pl.DataFrame:
        from kgterms.text import tag_texts

        return tag_texts(self.texts(), model=self.model)


@dataclass(frozen=True)
class Corpus:
    """Shards, and the means to work on them in parallel."""

    shards: Sequence[Shard]
    documents: int
    workers: int | None = None

    @classmethod
    def from_texts(cls, texts: Iterable[str], folder: Path, *, model: str | None = None) -> Self:
        """A corpus outside any project, kept in `folder`."""
        distinct = {text_hash(text): text for text in texts}
        table = pl.DataFrame([list(distinct), list(distinct.values())], schema=TEXTS, orient="col")
        shards = []
        for _, part in table.group_by(pl.col("text").str.len_chars().cum_sum() // SHARD_CHARACTERS):
            name = f"{text_hash(str(part['document'].to_list())):x}"
            folder.mkdir(parents=True, exist_ok=True)
            part.write_parquet(folder / f"{name}.parquet")
            shards.append(Shard(folder / f"{name}.parquet", folder / name, model))
        return cls(shards, len(distinct))

    def reduce(self, per_shard: Callable[[Shard], Result], combine: Callable[[list[Result]], Result]) -> Result:
        """Run `per_shard` on every shard and `combine` the results.

        Both may run on another machine, so they must pickle. `combine` is also given its own results, in any order
        and grouping.
        """
        results: list[Result] = []
        with ThreadPoolExecutor(self.workers or os.cpu_count()) as pool:
            for start in range(0, len(self.shards), RESULTS_HELD):
                results = [combine([*results, *pool.map(per_shard, self.shards[start : start + RESULTS_HELD])])]
        return results[0]
