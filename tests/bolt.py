"""A real Bolt server for tests: ArcadeDB on loopback, or the Neo4j that KGTERMS_TEST_NEO4J names.

Run as a script, this file is the ArcadeDB server. It stops when its standard input closes.
"""

import os
import secrets
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

READY = "ready for Bolt"


@contextmanager
def bolt_server() -> Iterator[str]:
    """Yield the server's URI. Meanwhile NEO4J_USERNAME and NEO4J_PASSWORD hold its credentials."""
    if uri := os.environ.get("KGTERMS_TEST_NEO4J"):
        yield uri
        return
    bolt_port, http_port = free_ports(2)
    command = [sys.executable, __file__, str(bolt_port), str(http_port)]
    with (
        patch.dict(os.environ, NEO4J_USERNAME="root", NEO4J_PASSWORD=secrets.token_hex(12)),
        TemporaryDirectory() as folder,
        (Path(folder) / "errors.txt").open("w+") as errors,
        subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors) as server,
    ):
        assert server.stdout
        if not any(READY.encode() in line for line in server.stdout):
            errors.seek(0)
            raise RuntimeError(f"The Bolt server did not start:\n{errors.read()}")
        yield f"bolt://127.0.0.1:{bolt_port}"


def free_ports(count: int) -> list[int]:
    listeners = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [listener.getsockname()[1] for listener in listeners]
    for listener in listeners:
        listener.close()
    return ports


def serve(bolt_port: int, http_port: int) -> None:
    from arcadedb_embedded import ArcadeDBServer  # type: ignore[import-untyped]

    config = {
        "host": "127.0.0.1",
        "http_port": http_port,
        "bolt_host": "127.0.0.1",
        "bolt_port": bolt_port,
        "server_plugins": "Bolt:com.arcadedb.bolt.BoltProtocolPlugin",
        "server_defaultDatabases": "neo4j[]",
        "bolt_defaultDatabase": "neo4j",
    }
    server = ArcadeDBServer(str(Path.cwd()), root_password=os.environ["NEO4J_PASSWORD"], config=config)
    server.start()
    print(READY, flush=True)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # nobody reads the pipe from here on
    sys.stdin.read()
    os._exit(0)  # the data is thrown away, so there is nothing to flush


if __name__ == "__main__":
    serve(*map(int, sys.argv[1:]))
