"""A survey's workers on this machine: a process for each core."""

import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import Executor, ProcessPoolExecutor

from pasyans.core.errors import PasyansError

_MAX_WORKERS = 61 if sys.platform == "win32" else 10_000  # Python's pool has a limit.


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class LocalPool:
    def __init__(self, jobs: int | None) -> None:
        self._jobs = min(jobs or usable_cores(), _MAX_WORKERS)
        self.executor: Executor = ProcessPoolExecutor(self._jobs, _Context())

    def capacity(self) -> int:
        return self._jobs

    def explain(self, error: Exception) -> PasyansError:
        return PasyansError("unavailable", "worker_died")

    def close(self) -> None:
        for worker in multiprocessing.active_children():  # The pool would wait for their searches to end.
            worker.kill()
        self.executor.shutdown()


class _Worker(multiprocessing.context.SpawnProcess):
    """It leaves Ctrl+C to its parent, and does not outlive a parent that is killed."""

    def start(self) -> None:
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)  # Inherited, so that it holds while the worker loads.
        try:
            super().start()
        finally:
            signal.signal(signal.SIGINT, handler)

    def run(self) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Windows it is not inherited.
        threading.Thread(target=_exit_with_parent, daemon=True).start()
        super().run()


class _Context(multiprocessing.context.SpawnContext):
    """A fork would copy the progress bar's locks without its thread, and keep the results file locked."""

    Process = _Worker


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
