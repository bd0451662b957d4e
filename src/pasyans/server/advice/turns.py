"""Who may ask, and whose turn it is. One player cannot fill the queue, nor take a second turn before the others."""

import math
from collections import deque
from dataclasses import dataclass
from typing import Generic, TypeVar

from pasyans.rules.errors import PasyansError

Question = TypeVar("Question")

RETRY_SECONDS = 5
# Two devices, each with a live verdict, a question, and one just dropped whose end has yet to be noticed.
MOST_PER_PLAYER = 6
ALLOWANCE_SECONDS = 300
STRETCH_SECONDS = 900
LONGEST_GAP_SECONDS = 0.15
_LONGEST_PAUSE_SECONDS = 60


def busy(cause: str = "coach_busy", seconds: float = RETRY_SECONDS) -> PasyansError:
    return PasyansError("busy", cause, seconds=math.ceil(seconds))


@dataclass(frozen=True, slots=True)
class Room:
    workers: int
    places: int  # For questions, whether they run or wait.


@dataclass(slots=True)
class Pace:
    """Spaces out a worker's questions as the server gets busy: each costs it several moves, and moves come first."""

    _asked: float = 0
    _used: float = 0
    _start: float = 0

    def next_start(self, now: float, used: float) -> float:
        """`used` is the server's processor time so far."""
        load = min(1, (used - self._used) / max(now - self._asked, 1e-9))
        self._asked, self._used, self._start = now, used, max(now, self._start + load * LONGEST_GAP_SECONDS)
        return self._start


class Turns(Generic[Question]):
    """A question is admitted, joins the queue once it has been checked, takes its turn, and leaves."""

    def __init__(self, room: Room | None) -> None:
        """With no `room`, nothing is refused."""
        self._room = room
        self._admitted: dict[str, set[Question]] = {}
        self._queues: dict[str, deque[Question]] = {}  # In the order of their turns.
        self._served: set[str] = set()
        self._clear_at: dict[str, float] = {}  # When each has their whole allowance back. The last charged is last.

    @property
    def queued(self) -> list[Question]:
        return [question for queue in self._queues.values() for question in queue]

    def admit(self, player: str, question: Question, now: float) -> None:
        if self._room:
            own, taken = len(self._admitted.get(player, ())), sum(map(len, self._admitted.values()))
            if own >= MOST_PER_PLAYER:
                raise busy("too_many_questions")
            # Half of the places are kept for players who have none.
            if taken >= (self._room.places // 2 if own else self._room.places):
                raise busy()
            # A live verdict can search without a pause, which harms nobody while there is a worker to spare.
            others = len(self._admitted) - bool(own)
            pause = self._clear_at.get(player, now) - now - STRETCH_SECONDS
            if pause > 0 and others >= self._room.workers:
                raise busy("share_used", pause)
        self._admitted.setdefault(player, set()).add(question)

    def join(self, player: str, question: Question) -> None:
        self._queues.setdefault(player, deque()).append(question)

    def begin(self) -> Question | None:
        """The next question of a player who has none running."""
        player = next((player for player in self._queues if player not in self._served), None)
        if player is None:
            return None
        self._served.add(player)
        question = self._queues[player][0]
        self._unqueue(player, question)
        return question

    def finish(self, player: str, seconds: float, now: float) -> None:
        """A worker is free again, after `seconds` spent on this player."""
        self._served.remove(player)
        if player in self._queues:
            self._queues[player] = self._queues.pop(player)
        clear_at = max(self._clear_at.pop(player, now), now) + seconds * STRETCH_SECONDS / ALLOWANCE_SECONDS
        while self._clear_at and self._clear_at[oldest := next(iter(self._clear_at))] <= now:
            del self._clear_at[oldest]
        self._clear_at[player] = min(clear_at, now + STRETCH_SECONDS + _LONGEST_PAUSE_SECONDS)

    def leave(self, player: str, question: Question) -> None:
        """At any stage, and any number of times."""
        if question in self._queues.get(player, ()):
            self._unqueue(player, question)
        if question in self._admitted.get(player, ()):
            self._admitted[player].remove(question)
            if not self._admitted[player]:
                del self._admitted[player]

    def _unqueue(self, player: str, question: Question) -> None:
        self._queues[player].remove(question)
        if not self._queues[player]:
            del self._queues[player]
