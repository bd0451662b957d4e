"""A survey's workers on a Dask cluster. Dask is an extra, so it is imported only once an address is given."""

import logging
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from urllib.parse import urlsplit

from pasyans.core.errors import PasyansError, quote
from pasyans.survey.plan import Plan, Report, solve_batch

_SCHEMES = ("tcp", "tls", "ws", "wss")
_SECONDS_TO_CONNECT = 5
_SECONDS_BETWEEN_COUNTS = 2
_BATCHES_FOR_A_WORKER = 2  # The second hides the round trip.


class Cluster:
    """`jobs` limits the batches under way. Without it, workers are used as they join."""

    def __init__(self, address: str, jobs: int | None = None) -> None:
        self._address, self._jobs = address, jobs
        endpoint = _endpoint(address)
        dask = _import_dask()
        try:
            # Dask would go on knocking at a closed port until its time was up.
            socket.create_connection(endpoint, _SECONDS_TO_CONNECT).close()
            self._client = dask.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except Exception as error:
            raise PasyansError("unavailable", "no_scheduler", value=quote(address), detail=_first_line(error)) from None
        self._batches = dask.as_completed(loop=self._client.loop)
        self._capacity, self._next_count = 1, 0.0

    def size(self) -> int:
        with self._failures():
            return len(self._client.nthreads())

    def capacity(self) -> int:
        if self._jobs is None and time.monotonic() >= self._next_count:
            self._capacity = _BATCHES_FOR_A_WORKER * max(1, self.size())
            self._next_count = time.monotonic() + _SECONDS_BETWEEN_COUNTS
        return self._jobs or self._capacity

    def submit(self, plan: Plan, numbers: list[int]) -> None:
        with self._failures():
            self._batches.add(self._client.submit(solve_batch, plan, numbers, pure=False))

    def collect(self) -> Report:
        with self._failures():
            report: Report = next(self._batches).result()
        return report

    def close(self) -> None:
        with suppress(OSError):
            self._client.close(timeout=_SECONDS_TO_CONNECT)

    @contextmanager
    def _failures(self) -> Iterator[None]:
        """Dask raises whatever a worker, the scheduler or the network did, with no common class."""
        try:
            yield
        except PasyansError:
            raise
        except Exception as error:
            value = quote(self._address)
            raise PasyansError("unavailable", "cluster_failed", value=value, detail=_first_line(error)) from error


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


def _first_line(error: Exception) -> str:
    words = getattr(error, "strerror", None) or str(error).strip().partition("\n")[0]
    return (words or type(error).__name__).rstrip(".")
