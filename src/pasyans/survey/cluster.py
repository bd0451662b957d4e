"""A survey's workers on a Dask cluster. Dask is an extra, so it is imported only once an address is given."""

import logging
import socket
import time
from concurrent.futures import Executor
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from pasyans.core.errors import PasyansError, quote

_SCHEMES = ("tcp", "tls", "ws", "wss")
_SECONDS_TO_CONNECT = 5
_SECONDS_BETWEEN_COUNTS = 2
_BATCHES_FOR_A_WORKER = 2  # The second hides the round trip.


class Cluster:
    """`jobs` limits the batches under way. Without it, workers are used as they join."""

    def __init__(self, address: str, jobs: int | None) -> None:
        self._address, self._jobs = address, jobs
        endpoint, dask = _endpoint(address), _import_dask()
        try:
            # Dask would go on trying a closed port until its time was up.
            socket.create_connection(endpoint, _SECONDS_TO_CONNECT).close()
            self._client = dask.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
            self.size, self._counted_at = len(self._client.nthreads()), time.monotonic()
        except Exception as error:
            raise self.explain(error, "no_scheduler") from None
        self.executor: Executor = self._client.get_executor(pure=False)

    def capacity(self) -> int:
        if not self._jobs and time.monotonic() >= self._counted_at + _SECONDS_BETWEEN_COUNTS:
            self.size, self._counted_at = len(self._client.nthreads()), time.monotonic()
        return self._jobs or _BATCHES_FOR_A_WORKER * max(1, self.size)

    def explain(self, error: Exception, cause: str = "cluster_failed") -> PasyansError:
        words = getattr(error, "strerror", None) or str(error).strip().partition("\n")[0] or type(error).__name__
        return PasyansError("unavailable", cause, value=quote(self._address), detail=words.rstrip("."))

    def close(self) -> None:
        with suppress(OSError):
            self._client.close(timeout=_SECONDS_TO_CONNECT)


def _endpoint(address: str) -> tuple[str, int]:
    with suppress(ValueError):
        parts = urlsplit(address if "://" in address else f"tcp://{address}")
        if parts.scheme in _SCHEMES and parts.hostname and parts.port and not parts.path and " " not in address:
            return parts.hostname, parts.port
    raise PasyansError("bad_survey", "bad_scheduler", value=quote(address))


def _import_dask() -> Any:  # noqa: ANN401
    try:
        import distributed
    except ImportError:
        raise PasyansError("unavailable", "cluster_missing") from None
    # It logs a traceback beside each failure that it raises.
    for logger in ("distributed", "distributed.client"):
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    return distributed
