"""The server's side of the workers: their queues, and their lives. Waiting for one takes no thread."""

import asyncio
import json
import os
import subprocess
import sys
from asyncio.subprocess import Process
from collections import deque
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from pasyans.rules.errors import PasyansError

IDLE_SECONDS = 600  # After this a worker gives back its memory.
_SECONDS_TO_STOP = 1
_LONGEST_LINE = 1 << 20

# Apart from the terminal, so that Ctrl+C reaches the server alone. `multiprocessing` could not start it so.
_APART: dict[str, Any] = {"start_new_session": True}
if sys.platform == "win32":
    _APART = {"creationflags": subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS}


class Advisers:
    """Hints have a lane of their own, so that no long search holds one up."""

    def __init__(self, solvers: int | None = None) -> None:
        self._hints, self._searches = _Lane(), _Lane()

    def ask(self, question: str, record: dict[str, Any]) -> AsyncIterator[bytes]:
        """The lines of the reply. To stop reading them is to cancel the work."""
        return (self._hints if question == "hint" else self._searches).ask({"question": question, "record": record})

    async def close(self) -> None:
        await asyncio.gather(self._hints.close(), self._searches.close())


@dataclass(eq=False, slots=True)
class _Job:
    request: dict[str, Any]
    lines: asyncio.Queue[dict[str, Any]] = field(default_factory=asyncio.Queue)


class _Lane:
    """One worker, started when it is first needed, which takes questions in turn."""

    def __init__(self) -> None:
        self._queued: deque[_Job] = deque()
        self._running: _Job | None = None
        self._has_work = asyncio.Event()
        self._waiting: str | None = None  # What holds up every question in the lane.
        self._worker: Process | None = None
        self._task: asyncio.Task[None] | None = None
        self._is_closed = False

    async def ask(self, request: dict[str, Any]) -> AsyncIterator[bytes]:
        job = _Job(request)
        self._enqueue(job)
        try:
            while True:
                yield _encoded(line := await job.lines.get())
                if _is_last(line):
                    return
        finally:
            if job in self._queued:
                self._queued.remove(job)
            elif job is self._running:
                self._running = None
                self._send({"cancel": True})

    async def close(self) -> None:
        self._is_closed = True
        self._tell_all(_failure())
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
        await self._stop_worker()

    def _enqueue(self, job: _Job) -> None:
        if self._is_closed:
            job.lines.put_nowait(_failure())
            return
        if self._waiting:
            job.lines.put_nowait({"waiting": self._waiting})
        self._queued.append(job)
        self._has_work.set()
        self._task = self._task or asyncio.create_task(self._serve())

    async def _serve(self) -> None:
        while True:
            if self._queued:
                await self._answer_next()
                continue
            self._has_work.clear()
            try:
                async with asyncio.timeout(IDLE_SECONDS):
                    await self._has_work.wait()
            except TimeoutError:
                await self._stop_worker()

    async def _answer_next(self) -> None:
        job = self._running = self._queued.popleft()
        try:
            if not self._worker or self._worker.returncode is not None:
                await self._start_worker()
            self._send(job.request)
            if self._running is None:  # It was cancelled while the worker was being started.
                self._send({"cancel": True})
            while not _is_last(line := await self._receive()):
                if "waiting" in line:
                    self._wait_for(line["waiting"])
                else:
                    job.lines.put_nowait(line)
        except (OSError, ValueError):  # At its end, a pipe gives no JSON.
            await self._stop_worker()
            line = _failure()
        self._running = self._waiting = None
        job.lines.put_nowait(line)

    async def _start_worker(self) -> None:
        await self._stop_worker()
        self._wait_for("starting")
        self._worker = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "pasyans.web.advice.worker"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},  # However the server found its modules.
            limit=_LONGEST_LINE,
            **_APART,
        )

    async def _stop_worker(self) -> None:
        worker, self._worker = self._worker, None
        if worker and worker.stdin:
            worker.stdin.close()
            try:
                await asyncio.wait_for(worker.wait(), _SECONDS_TO_STOP)
            except TimeoutError:
                with suppress(ProcessLookupError):
                    worker.kill()
                await worker.wait()

    def _send(self, message: dict[str, Any]) -> None:
        if self._worker and self._worker.stdin and not self._worker.stdin.is_closing():
            self._worker.stdin.write(_encoded(message))

    async def _receive(self) -> dict[str, Any]:
        return dict(json.loads(await self._worker.stdout.readline() if self._worker and self._worker.stdout else b""))

    def _wait_for(self, what: str | None) -> None:
        if what and what != self._waiting:
            self._tell_all({"waiting": what})
        self._waiting = what

    def _tell_all(self, line: dict[str, Any]) -> None:
        for job in filter(None, [self._running, *self._queued]):
            job.lines.put_nowait(line)


def _encoded(line: dict[str, Any]) -> bytes:
    return json.dumps(line).encode() + b"\n"


def _is_last(line: dict[str, Any]) -> bool:
    return "answer" in line or "error" in line


def _failure() -> dict[str, Any]:
    return {"error": PasyansError("unavailable", "adviser_stopped").to_json()}
