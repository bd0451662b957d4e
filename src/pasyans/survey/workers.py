"""A survey's workers on this machine: a process for each core.

Python's own pools would outlive a killed parent, and cannot be stopped in the middle of a search.
"""

import multiprocessing
import os
import signal
import threading
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from pasyans.core.errors import PasyansError
from pasyans.survey.plan import Plan, Report, solve_batch

# A fork would copy the progress bar's locks without its thread, and keep the results locked.
_SPAWN = multiprocessing.get_context("spawn")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Cores:
    """Starts a worker only when there is a batch for it."""

    def __init__(self, jobs: int | None = None) -> None:
        self._jobs = jobs or usable_cores()
        self._workers: dict[Connection, BaseProcess] = {}
        self._idle: list[Connection] = []

    def capacity(self) -> int:
        return self._jobs

    def submit(self, plan: Plan, numbers: list[int]) -> None:
        pipe = self._idle.pop() if self._idle else self._start_worker()
        with suppress(ConnectionError):  # `collect` will find that the worker is dead.
            pipe.send((plan, numbers))

    def collect(self) -> Report:
        ready = wait(list(self._workers))
        pipe = next(pipe for pipe in self._workers if pipe in ready)
        try:
            answer: Report | PasyansError = pipe.recv()
        except (EOFError, OSError):
            raise PasyansError("unavailable", "worker_died") from None
        if isinstance(answer, PasyansError):
            raise answer
        self._idle.append(pipe)
        return answer

    def close(self) -> None:
        for worker in self._workers.values():
            worker.kill()
        for pipe, worker in self._workers.items():
            worker.join()
            pipe.close()

    def _start_worker(self) -> Connection:
        ours, theirs = _SPAWN.Pipe()
        worker = _SPAWN.Process(target=_work, args=(theirs,), daemon=True)
        # Ctrl+C reaches the workers too. They inherit this, so one that is still starting prints no traceback.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            with theirs:
                worker.start()
            self._workers[ours] = worker
        finally:
            signal.signal(signal.SIGINT, handler)
        return ours


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Windows it is not inherited.
    threading.Thread(target=_die_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            try:
                pipe.send(solve_batch(*pipe.recv()))
            except PasyansError as error:
                pipe.send(error)


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
