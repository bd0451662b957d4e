"""Runs the application until a signal stops it: for one player, or for many in any number of processes."""

import asyncio
import gc
import multiprocessing
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from typing import Any

import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors import Multiprocess

from pasyans.core.errors import PasyansError
from pasyans.server import logs
from pasyans.server.app import create_app
from pasyans.server.hosting import Hosting
from pasyans.store.database import Database
from pasyans.store.opening import open_database

_COMMON: dict[str, Any] = {"lifespan": "on", "ws": "none", "access_log": False, "server_header": False}
_SECONDS_TO_FINISH = 8  # Longer than any wait for the database, and shorter than a container is given to stop.
_SWITCH_SECONDS = 0.001

Listen = Callable[[str, int], socket.socket]


class RelisteningServer(uvicorn.Server):
    """On Windows, asyncio closes the listener if a connection is reset while being accepted (CPython issue 93821).

    The process would hold its data folder and answer nobody. Several workers use another loop, without this fault.
    """

    def __init__(self, config: uvicorn.Config, listener: socket.socket, listen: Listen) -> None:
        super().__init__(config)
        self._listener, self._listen, self._address = listener, listen, listener.getsockname()[:2]
        self._failure: PasyansError | None = None

    def run_until_stopped(self) -> None:
        self.run([self._listener])
        if self._failure:
            raise self._failure

    async def on_tick(self, counter: int) -> bool:
        if self._listener.fileno() == -1:
            self.servers = []
            try:
                self._listener = self._listen(*self._address)
            except PasyansError as error:
                self._failure = error
                return True
            protocol = partial(
                self.config.http_protocol_class,
                config=self.config,
                server_state=self.server_state,
                app_state=self.lifespan.state,
            )  # type: ignore[call-arg]
            loop = asyncio.get_running_loop()
            self.servers = [await loop.create_server(protocol, sock=self._listener, backlog=self.config.backlog)]
            logs.log("listening_again")
        return await super().on_tick(counter)


class Supervisor(Multiprocess):
    """Uvicorn keeps the worker's end of the health check's pipe open in this process too.

    So a worker that died while it was being asked would look slow, and nothing would be replaced or stopped until the
    check's time was up.
    """

    def keep_subprocess_alive(self) -> None:
        for worker in (before := list(self.processes)):
            worker.child_conn.close()
        super().keep_subprocess_alive()
        for worker in before:
            if worker not in self.processes:  # This may be the one sign that memory has run out.
                logs.logger.warning("worker_died", extra={"worker": worker.pid})


def serve_one(database: Database, listener: socket.socket, listen: Listen) -> None:
    app = create_app(database)
    config = uvicorn.Config(
        app, http="h11", loop="asyncio", log_level="error", proxy_headers=False, timeout_graceful_shutdown=2, **_COMMON
    )
    RelisteningServer(config, listener, listen).run_until_stopped()


def serve_many(hosting: Hosting, listener: socket.socket, listen: Listen, workers: int) -> None:
    config = uvicorn.Config(
        partial(_hosted_app, hosting),
        factory=True,
        workers=workers,
        http="pasyans.server.protocol:GuardedHttpTools" if find_spec("httptools") else "h11",
        log_config=logs.CONFIG,
        proxy_headers=bool(hosting.trusted_proxies),
        forwarded_allow_ips=list(hosting.trusted_proxies),
        timeout_keep_alive=30,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        timeout_worker_healthcheck=30,
        **_COMMON,
    )
    if workers == 1:
        RelisteningServer(config, listener, listen).run_until_stopped()
        return
    # A closed terminal must act as it does on one process. Uvicorn would restart the workers, and run on.
    on_hangup = {signal.SIGHUP: signal.getsignal(signal.SIGHUP)} if hasattr(signal, "SIGHUP") else {}
    supervisor = Supervisor(config, [listener])
    for number, handler in on_hangup.items():
        signal.signal(number, handler)
    supervisor.run()


def _hosted_app(hosting: Hosting) -> FastAPI:
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_stop_after, args=(parent,), daemon=True).start()
    app = create_app(open_database(hosting.database, is_ready=True), hosting)
    # A move passes between threads a dozen times, and waits this long each time while another thread computes.
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.set_threshold(10_000)  # Or each burst of requests would be collected while it is still in use.
    gc.freeze()  # What has loaded lives for good. Collecting it would only hold up replies.
    return app


def _stop_after(parent: multiprocessing.process.BaseProcess) -> None:
    """Or a worker whose parent was killed would keep the port from the next start."""
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)
