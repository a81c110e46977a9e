import os
import signal
import socket

import pytest
from distributed import Client, LocalCluster, SchedulerPlugin

import kgterms.distributed
import kgterms.project.store
from kgterms import KgtermsError, Project
from tests.support import EXAMPLES, results


class KillOneWorker(SchedulerPlugin):
    """Kills the worker that finishes the third shard, with the results that it holds."""

    def __init__(self, pids):
        self.pids, self.finished, self.killed = pids, 0, None

    def transition(self, key, start, finish, *args, worker=None, **kwargs):
        if finish == "memory" and worker in self.pids:
            self.finished += 1
            if self.finished == 3:
                self.killed = worker
                os.kill(self.pids[worker], getattr(signal, "SIGKILL", signal.SIGTERM))


def test_a_cluster_that_loses_a_worker_gives_the_local_result(tmp_path, monkeypatch):
    path = EXAMPLES / "abstracts.jsonl"
    with Project(tmp_path / "local") as local:
        local.ingest(path)
        expected = results(local)
    monkeypatch.setattr(kgterms.project.store, "SHARD_CHARACTERS", 7000)
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": str(tmp_path)}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        Client(cluster, set_as_default=False) as client,
        Project(tmp_path / "cluster") as project,
    ):
        killer = KillOneWorker(client.run(os.getpid))
        cluster.scheduler.add_plugin(killer)
        project.ingest(path, scheduler=cluster.scheduler_address)
        assert killer.killed
        assert killer.killed not in cluster.scheduler.workers
        assert results(project) == expected


def test_no_scheduler(tmp_path, monkeypatch):
    monkeypatch.setattr(kgterms.distributed, "CONNECT_SECONDS", 0.2)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(KgtermsError, match="No Dask scheduler answers"):
            Project(tmp_path / "p").ingest(
                EXAMPLES / "handbook", scheduler=f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
            )
    assert not (tmp_path / "p").exists()
