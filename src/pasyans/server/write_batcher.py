"""Stores changes as they arrive. Those that come close together share one transaction."""

import asyncio
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

from pasyans.core.errors import PasyansError
from pasyans.store.batch import Postponed, Sender, Write, write_all
from pasyans.store.database import Database

MOST_WAITING = 2000
GAMES_OF_ONE_SENDER = 8
_GAMES_AT_ONCE = 200

ResultT = TypeVar("ResultT")


class _Waiting(NamedTuple):
    write: Write[Any, Any]
    result: asyncio.Future[Any]


class WriteBatcher:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[_Waiting] = []
        self._writer: asyncio.Task[None] | None = None
        # Its own, so that no move queues behind an export or an import.
        self._thread = ThreadPoolExecutor(1, "writer")

    async def write(self, write: Write[Any, ResultT]) -> ResultT | Postponed:
        """Returns once it is committed."""
        if len(self._waiting) >= MOST_WAITING:
            raise PasyansError("busy", "database_busy")
        self._waiting.append(waiting := _Waiting(write, asyncio.get_running_loop().create_future()))
        if not self._writer or self._writer.done():
            self._writer = asyncio.create_task(self._write_batches())
        result: ResultT | Postponed | Exception = await waiting.result
        if isinstance(result, Exception):
            raise result
        return result

    async def _write_batches(self) -> None:
        loop = asyncio.get_running_loop()
        while batch := self._next_batch():
            writes = [waiting.write for waiting in batch]
            try:
                results = await loop.run_in_executor(self._thread, write_all, self._database, writes)
            except Exception as error:
                # Those behind would only wait as long again for the same answer.
                batch, self._waiting = batch + self._waiting, []
                results = [error] * len(batch)
            for waiting, result in zip(batch, results, strict=True):
                if not waiting.result.cancelled():
                    waiting.result.set_result(result)

    def _next_batch(self) -> list[_Waiting]:
        """Only a few writes of each sender, so that nobody waits behind another's many."""
        batch, later, games, taken = [], [], 0, Counter[Sender]()
        for waiting in self._waiting:
            sender, size = waiting.write.sender, max(1, len(waiting.write.game_ids))
            if games >= _GAMES_AT_ONCE or taken[sender] >= GAMES_OF_ONE_SENDER:
                later.append(waiting)
            else:
                batch.append(waiting)
                games += size
                taken[sender] += size
        self._waiting = later
        return batch
