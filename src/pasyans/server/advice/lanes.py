"""The pool of workers: it hands them questions in turn, passes on their replies, and bounds every wait."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from typing import Any

from pasyans.rules.errors import PasyansError
from pasyans.server.advice.process import Line, WorkerProcess
from pasyans.server.advice.turns import Pace, Room, Turns, busy

IDLE_SECONDS = 600  # After this a worker gives back its memory.
WAIT_SECONDS = 20  # For a turn, at a host.
# A worker that takes longer over one of these stages is taken to be stuck, and is killed.
LOAD_SECONDS = 120
COMPILE_SECONDS = 1800
ANSWER_SECONDS = 30
# For each worker. A hint takes hundredths of a second, and a search up to five seconds.
HINT_PLACES = 48
SEARCH_PLACES = 12

_log = logging.getLogger(__name__)


class Advisers:
    """Hints have a lane of their own, so that no long search holds one up."""

    def __init__(self, solvers: int | None) -> None:
        """`solvers` is how many workers a host allows each lane. None is for `play`, which refuses nothing."""
        self._hints, self._searches = (
            _Lane(None if solvers is None else Room(solvers, solvers * places))
            for places in (HINT_PLACES, SEARCH_PLACES)
        )

    def admit(self, player: str, question: str) -> AbstractContextManager["Place"]:
        """Holds a place, or raises `busy` at once. To leave it is to cancel the work."""
        return (self._hints if question == "hint" else self._searches).admit(player, question)

    async def close(self) -> None:
        await asyncio.gather(self._hints.close(), self._searches.close())


@dataclass(eq=False, slots=True)
class Place:
    lane: "_Lane"
    player: str
    question: str
    record: dict[str, Any] = field(default_factory=dict)
    lines: asyncio.Queue[Line] = field(default_factory=asyncio.Queue)
    patience: asyncio.TimerHandle | None = None
    is_left: bool = False

    async def ask(self, record: dict[str, Any]) -> AsyncIterator[Line]:
        """The lines of the reply, of which the last is an answer or an error."""
        self.record = record
        self.lane.enqueue(self)
        while not _is_last(line := await self.lines.get()):
            yield line
        yield line

    def stop_waiting(self) -> None:
        if self.patience:
            self.patience.cancel()


@dataclass(eq=False, slots=True)
class _Worker:
    process: WorkerProcess
    place: Place | None = None  # What it is answering.
    task: asyncio.Task[None] | None = None  # It answers, or rests.
    waiting: str | None = None  # "starting" or "compiling".
    player: str | None = None  # Whose games it remembers best.
    since: float = 0  # When it began its latest answer.
    pace: Pace = field(default_factory=Pace)


class _Lane:
    """Workers that are each started when no other is free."""

    def __init__(self, room: Room | None) -> None:
        self._is_hosted = room is not None
        self._turns: Turns[Place] = Turns(room)
        self._workers = [_Worker(WorkerProcess(self._is_hosted)) for _ in range(room.workers if room else 1)]
        self._is_closed = False

    @contextmanager
    def admit(self, player: str, question: str) -> Iterator[Place]:
        place = Place(self, player, question)
        self._turns.admit(player, place, time.monotonic())
        try:
            yield place
        finally:
            self._leave(place)
            for worker in self._workers:
                if worker.place is place:
                    worker.process.send({"cancel": True})

    def enqueue(self, place: Place) -> None:
        if self._is_closed or place.is_left:
            self._end(place, _failure())
            return
        self._turns.join(place.player, place)
        self._begin_waiting(place)
        self._dispatch()
        if (delay := self._delay) and place in self._turns.queued:
            place.lines.put_nowait({"waiting": delay})

    async def close(self) -> None:
        self._is_closed = True
        for place in filter(None, [*(worker.place for worker in self._workers), *self._turns.queued]):
            self._end(place, _failure())
        tasks = [worker.task for worker in self._workers if worker.task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await asyncio.gather(*(worker.process.stop() for worker in self._workers))

    @property
    def _delay(self) -> str | None:
        """What holds up the queue, apart from other questions."""
        return min((worker.waiting for worker in self._workers if worker.waiting), default=None)

    def _dispatch(self) -> None:
        # They start one after another, or on a new install each would compile the same code.
        while (
            free := [each for each in self._workers if not each.place and (each.process.is_alive or not self._delay)]
        ) and (place := self._turns.begin()):
            # The one used last is preferred, so that any to spare fall idle.
            worker = max(free, key=lambda each: (each.process.is_alive, each.player == place.player, each.since))
            place.stop_waiting()
            worker.place, worker.player, worker.since = place, place.player, time.monotonic()
            if self._is_hosted:
                worker.since = worker.pace.next_start(worker.since, time.process_time())
            if not worker.process.is_alive:
                self._wait_for(worker, "starting")
            if worker.task:
                worker.task.cancel()
            worker.task = asyncio.create_task(self._answer(worker, place))

    async def _answer(self, worker: _Worker, place: Place) -> None:
        try:
            line = await self._last_line(worker, place)
        except (OSError, ValueError) as error:
            _log.warning("solver_stuck" if isinstance(error, TimeoutError) else "solver_died")
            await worker.process.stop()
            line = _failure()
        now = time.monotonic()
        self._turns.finish(place.player, 0 if worker.waiting else now - worker.since, now)
        self._end(place, line)
        worker.place, worker.task = None, asyncio.create_task(self._rest(worker))
        self._wait_for(worker, None)
        self._dispatch()

    async def _last_line(self, worker: _Worker, place: Place) -> Line:
        if (early := worker.since - time.monotonic()) > 0:
            await asyncio.sleep(early)
        async with asyncio.timeout(LOAD_SECONDS) as limit:
            if worker.waiting:
                await worker.process.start()
            worker.process.send({"player": place.player, "question": place.question, "record": place.record})
            if place.is_left:  # Before the worker could be told.
                worker.process.send({"cancel": True})
            while not _is_last(line := await worker.process.receive()):
                if "waiting" not in line:
                    place.lines.put_nowait(line)
                    continue
                seconds = COMPILE_SECONDS if line["waiting"] else ANSWER_SECONDS
                limit.reschedule(asyncio.get_running_loop().time() + seconds)
                if worker.waiting:  # Getting ready is not counted against the player.
                    worker.since = time.monotonic()
                self._wait_for(worker, line["waiting"])
                self._dispatch()
            return line

    async def _rest(self, worker: _Worker) -> None:
        await asyncio.sleep(IDLE_SECONDS)
        await worker.process.stop()

    def _wait_for(self, worker: _Worker, what: str | None) -> None:
        before, worker.waiting = worker.waiting, what
        if what and what != before:
            for place in filter(None, [worker.place, *self._turns.queued]):
                place.lines.put_nowait({"waiting": what})
        if "compiling" in (before, what):
            for place in self._turns.queued:
                self._begin_waiting(place)

    def _begin_waiting(self, place: Place) -> None:
        """The one compile of a new install is waited out, as asking again would be no quicker."""
        place.stop_waiting()
        if self._is_hosted and self._delay != "compiling":
            refusal = {"error": busy().to_json()}
            place.patience = asyncio.get_running_loop().call_later(WAIT_SECONDS, self._end, place, refusal)

    def _end(self, place: Place, line: Line) -> None:
        place.lines.put_nowait(line)
        self._leave(place)

    def _leave(self, place: Place) -> None:
        place.is_left = True
        place.stop_waiting()
        self._turns.leave(place.player, place)


def _is_last(line: Line) -> bool:
    return "answer" in line or "error" in line


def _failure() -> Line:
    return {"error": PasyansError("unavailable", "adviser_stopped").to_json()}
