"""A connection to a server that a test can cut."""

import select
import socket
import threading
from contextlib import contextmanager
from urllib.parse import urlsplit


@contextmanager
def relay(uri):
    """Yield a URI that passes one connection on to `uri`, and a function that ends it for good."""
    address, is_cut = urlsplit(uri), threading.Event()

    def pass_on():
        with (
            listener.accept()[0] as client,
            socket.create_connection((address.hostname, address.port or 7687)) as server,
        ):
            while True:
                for source in select.select([client, server], [], [])[0]:
                    if not (data := source.recv(1 << 16)) or is_cut.is_set():
                        return
                    (server if source is client else client).sendall(data)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=pass_on, daemon=True).start()
        yield f"bolt://127.0.0.1:{listener.getsockname()[1]}", is_cut.set
