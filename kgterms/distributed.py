"""A corpus whose shards are worked on by a Dask cluster that shares the project folder."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from kgterms.corpus import RESULTS_HELD, Corpus, Result, Shard
from kgterms.errors import KgtermsError

CONNECT_SECONDS = 10
WORKER_WAIT_SECONDS = 60


@dataclass(frozen=True)
class ClusterCorpus(Corpus):
    """Runs the same per-shard functions as `Corpus`, and sums their results on the workers."""

    client: Any = field(kw_only=True)

    def reduce(self, per_shard: Callable[[Shard], Result], combine: Callable[[list[Result]], Result]) -> Result:
        from dask.delayed import delayed
        from distributed import KilledWorker

        # Part of the task graph, not scattered data, so that Dask can recompute whatever a lost worker held.
        work = delayed(per_shard, traverse=False, pure=False)
        parts = [work(delayed(shard, traverse=False, pure=False)) for shard in self.shards]
        while True:
            groups = (parts[start : start + RESULTS_HELD] for start in range(0, len(parts), RESULTS_HELD))
            parts = [delayed(combine, pure=False)(group) for group in groups]
            if len(parts) == 1:
                break
        try:
            total: Result = self.client.compute(parts[0]).result()
        except KilledWorker as error:
            raise KgtermsError("Dask's workers keep dying on one shard. Give each worker more memory.") from error
        return total


@contextmanager
def connect(address: str, project: Path) -> Iterator[Any]:
    """A client of the scheduler at `address`, whose workers are known to see the project folder."""
    try:
        from distributed import Client
    except ImportError as error:
        raise KgtermsError("--scheduler needs Dask. Install kgterms with its `dask` extra.") from error
    try:
        client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise KgtermsError(f"No Dask scheduler answers at {address}. Check the address, as tcp://HOST:8786.") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=WORKER_WAIT_SECONDS)
        except TimeoutError as error:
            raise KgtermsError(f"{address} has no workers. Start some with `dask worker {address}`.") from error
        _require_shared(project, [worker for worker, seen in client.run(project.is_dir).items() if not seen])
        yield client


def _require_shared(project: Path, blind_workers: Sequence[str]) -> None:
    if blind_workers:
        raise KgtermsError(
            f"The worker {blind_workers[0]} cannot see {project}. Mount it at that path on every worker."
        )
