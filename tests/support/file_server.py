"""A plain file server on loopback, as a static site's host is."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace


class _Server(ThreadingHTTPServer):
    request_queue_size = 64  # A browser asks for many modules at once.


class _Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def file_server(root, subfolder=""):
    """It has a `url`, so a `Player` can visit it."""
    with _Server(("127.0.0.1", 0), partial(_Handler, directory=root)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}{subfolder}")
        server.shutdown()
