"""Stores steps as they arrive. Those that come while a transaction is under way share the next one."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from pasyans.rules.errors import PasyansError
from pasyans.store.database import Database
from pasyans.store.rows import StoredGame
from pasyans.store.steps import Errand, take_all

MOST_WAITING = 2000
_STEPS_AT_ONCE = 200


class _Waiting(NamedTuple):
    errand: Errand
    result: asyncio.Future[StoredGame | Exception]


class Scribe:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[_Waiting] = []
        self._writing: asyncio.Task[None] | None = None
        # Its own, so that no move queues behind statistics or an import.
        self._thread = ThreadPoolExecutor(1, "scribe")

    async def take(self, errand: Errand) -> StoredGame:
        """Returns once the steps are committed."""
        if len(self._waiting) >= MOST_WAITING:
            raise PasyansError("busy", "database_busy")
        waiting = _Waiting(errand, asyncio.get_running_loop().create_future())
        self._waiting.append(waiting)
        self._writing = self._writing or asyncio.create_task(self._write())
        if isinstance(result := await waiting.result, Exception):
            raise result
        return result

    async def _write(self) -> None:
        loop = asyncio.get_running_loop()
        while batch := self._next_batch():
            errands = [waiting.errand for waiting in batch]
            try:
                results: list[StoredGame | Exception] = [
                    *await loop.run_in_executor(self._thread, take_all, self._database, errands)
                ]
            except Exception as error:
                # Those behind would only wait as long again for the same answer.
                batch, self._waiting = batch + self._waiting, []
                results = [error] * len(batch)
            for waiting, result in zip(batch, results, strict=True):
                if not waiting.result.cancelled():
                    waiting.result.set_result(result)
        self._writing = None

    def _next_batch(self) -> list[_Waiting]:
        size = steps = 0
        while size < len(self._waiting) and steps < _STEPS_AT_ONCE:
            steps += len(self._waiting[size].errand.steps)
            size += 1
        batch, self._waiting = self._waiting[:size], self._waiting[size:]
        return batch
