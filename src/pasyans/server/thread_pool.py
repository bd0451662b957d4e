"""Work that is too long for the event loop or the write lock: a large body to read, or a long game to replay.

It runs in a few threads. Each client has one job under way at a time, and its devices take turns.
"""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from fastapi import Request

from pasyans.core.errors import PasyansError
from pasyans.formats.position_cache import UNLIMITED, Budget, OverBudgetError
from pasyans.server.auth import device_secret
from pasyans.server.rate_limits import client_of
from pasyans.store.batch import Postponed, Write

MAX_WAITING = 100  # For one client.
MOVES_ON_THE_LOOP = 400  # For one request: about 2 ms.
_THREADS = 4

ResultT = TypeVar("ResultT")


class _Queue(asyncio.Lock):
    waiting = 0


class FairThreadPool:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(_THREADS, "pool")
        self._queues: WeakValueDictionary[Hashable, _Queue] = WeakValueDictionary()

    async def run(self, client: str, device: str | None, work: Callable[[], ResultT]) -> ResultT:
        of_device, of_client = (self._queues.setdefault(key, _Queue()) for key in ((client, device), client))
        if of_client.waiting >= MAX_WAITING:
            raise PasyansError("busy", "database_busy")
        of_client.waiting += 1
        try:
            async with of_device, of_client:
                return await asyncio.get_running_loop().run_in_executor(self._threads, work)
        finally:
            of_client.waiting -= 1


async def run_in_thread(request: Request, work: Callable[[], ResultT]) -> ResultT:
    thread_pool: FairThreadPool = request.app.state.thread_pool
    return await thread_pool.run(client_of(request.scope), device_secret(request), work)


async def run_on_budget(request: Request, work: Callable[[Budget], ResultT]) -> ResultT:
    """On the event loop if the work proves short, and otherwise in a thread."""
    try:
        return work(Budget(MOVES_ON_THE_LOOP))
    except OverBudgetError:
        return await run_in_thread(request, lambda: work(UNLIMITED))


async def commit(request: Request, write: Write[Any, ResultT]) -> ResultT:
    """Stores the write, and counts its bytes against the client's rate."""
    state, client = request.app.state, client_of(request.scope)
    state.bytes_stored.check(client)
    while isinstance(result := await state.batcher.write(write), Postponed):
        await run_in_thread(request, lambda: write.prepare(state.database, result.player))
    state.bytes_stored.charge(client, write.growth)
    return result  # type: ignore[no-any-return]
