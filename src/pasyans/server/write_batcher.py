"""Stores changes as they arrive. Those that come close together share one transaction."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from pasyans.core.errors import PasyansError
from pasyans.store.batch import Postponed, Sender, Write, write_all
from pasyans.store.database import Database

MAX_WAITING = 2000
GAMES_OF_ONE_SENDER = 8
_GAMES_AT_ONCE = 200
# A transaction costs several times what a move does, so under a crowd they begin no closer together than this.
_SECONDS_APART = 0.015

ResultT = TypeVar("ResultT")


class _Waiting(NamedTuple):
    write: Write[Any, Any]
    result: asyncio.Future[Any]


class WriteBatcher:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[_Waiting] = []
        self._timer: asyncio.TimerHandle | None = None
        self._is_writing = False
        self._began = 0.0
        self._served: set[Sender] = set()
        self._is_urgent = False
        # Its own, so that no move queues behind an export or an import.
        self._thread = ThreadPoolExecutor(1, "writer")

    async def write(self, write: Write[Any, ResultT]) -> ResultT | Postponed:
        """Returns once it is committed."""
        if len(self._waiting) >= MAX_WAITING:
            raise PasyansError("busy", "database_busy")
        waiting = _Waiting(write, asyncio.get_running_loop().create_future())
        self._waiting.append(waiting)
        # Someone who is back already is waiting for nothing but us.
        self._is_urgent |= write.sender in self._served
        self._schedule()
        result: ResultT | Postponed | Exception = await waiting.result
        if isinstance(result, Exception):
            raise result
        return result

    def _schedule(self) -> None:
        if self._is_writing or not self._waiting:
            return
        loop, wait = asyncio.get_running_loop(), self._began + _SECONDS_APART - monotonic()
        if self._is_urgent or wait <= 0:
            if self._timer:
                self._timer.cancel()
            # After the other requests that have been read with this one.
            self._timer, self._is_writing = None, True
            loop.call_soon(self._begin)
        elif not self._timer:
            self._timer = loop.call_later(wait, self._begin)

    def _begin(self) -> None:
        self._timer, self._is_writing, self._began = None, True, monotonic()
        batch = self._next_batch()
        writes = [waiting.write for waiting in batch]
        done = asyncio.get_running_loop().run_in_executor(self._thread, write_all, self._database, writes)
        done.add_done_callback(lambda _: self._finish(batch, done))

    def _finish(self, batch: list[_Waiting], done: asyncio.Future[list[object]]) -> None:
        if error := done.exception():
            # Those behind would only wait as long again for the same answer.
            batch, self._waiting = batch + self._waiting, []
        for waiting, result in zip(batch, [error] * len(batch) if error else done.result(), strict=True):
            if not waiting.result.cancelled():
                waiting.result.set_result(result)
        self._is_writing = False
        self._schedule()

    def _next_batch(self) -> list[_Waiting]:
        """Only a few writes of each sender, so that nobody waits behind another's many."""
        batch, later, games = [], [], 0
        taken: dict[Sender, int] = {}
        for waiting in self._waiting:
            sender, size = waiting.write.sender, max(1, len(waiting.write.game_ids))
            if games >= _GAMES_AT_ONCE or taken.get(sender, 0) >= GAMES_OF_ONE_SENDER:
                later.append(waiting)
            else:
                batch.append(waiting)
                games, taken[sender] = games + size, taken.get(sender, 0) + size
        self._waiting, self._served, self._is_urgent = later, set(taken), bool(later)
        return batch
