"""One search as Python holds it: its memory, and the line that it found."""

from typing import NamedTuple

import numpy as np

from pasyans.solver.compiling import Packed
from pasyans.solver.game import MOST_MOVES, Game
from pasyans.solver.search import COSTS, CROWDED, FULL, LINK, OFFER, PROGRESS, Work, advance
from pasyans.solver.seen import copy_seen
from pasyans.solver.shorten import STEP, shorten, unfold

_FIRST_SLOTS = 1 << 14
_GROWTH = 4
_SLOT_BYTES = 9
_SHORTENING_EFFORT = 300_000  # Replayed moves. A count, not a time, so that the line is the same everywhere.
_CARDS = 104


class Manner(NamedTuple):
    """How a search orders its queues. None of it can change a verdict."""

    step_cost: int = 0  # For every four moves made.
    noise: int = 0
    seed: int = 0
    dive: int = 0
    crowding: int = 0
    curve: int = 0


class Run:
    def __init__(self, game: Game, table: Packed, start: Packed, memory: int, manner: Manner) -> None:
        """`memory` is in bytes. Arrays get their full size at once; the system gives pages only as they are used."""
        self.table, self._start, self.weights = table, start, game.weights()
        queues = np.zeros((game.stages, COSTS), np.int32)
        self._most_slots = 1 << (memory // (3 * _SLOT_BYTES)).bit_length() - 1
        room = memory - queues.nbytes - self._most_slots * _SLOT_BYTES * 3 // 2
        nodes = room * 3 // 4 // (start.itemsize + LINK.itemsize)
        progress = np.zeros(1, PROGRESS)[0]
        progress["nodes"] = 1
        for name, value in manner._asdict().items():
            progress[name] = value
        self.work = Work(
            progress,
            np.empty(nodes, start.dtype),
            np.empty(nodes, LINK),
            np.empty(MOST_MOVES, start.dtype),
            np.empty(room // 4 // OFFER.itemsize, OFFER),
            queues,
            np.full(game.stages, COSTS),
            np.zeros(_FIRST_SLOTS, np.uint64),
            np.zeros(_FIRST_SLOTS, np.uint8),
        )
        self.work.states[0], self.work.links[0] = start, (0, 0, 0)

    @property
    def states(self) -> int:
        return int(self.work.progress["states"])

    def advance(self, states: int) -> int:
        """Makes about this many more states, and returns the search's status."""
        until = self.states + states
        while (status := advance(self.table, self.weights, self.work, until)) == CROWDED:
            slots = min(_GROWTH * len(self.work.keys), self._most_slots)
            if slots <= len(self.work.keys):
                return FULL
            keys, times = np.zeros(slots, np.uint64), np.zeros(slots, np.uint8)
            copy_seen(self.work.keys, self.work.times, keys, times)
            self.work = self.work._replace(keys=keys, times=times)
        return status

    def steps(self) -> Packed:
        """The shortened way to the win, without forced moves."""
        parents, nodes = self.work.links["parent"], [int(self.work.progress["nodes"]) - 1]
        while nodes[-1]:
            nodes.append(int(parents[nodes[-1]]))
        steps = np.zeros(len(nodes) - 1, STEP)
        steps["node"] = nodes[-2::-1]
        steps["move"] = self.work.links["move"][steps["node"]]
        scratch, moves = self.work.states[[0, 0, 0]], np.empty(MOST_MOVES, np.int32)
        return steps[: shorten(self.table, scratch, steps, steps.copy(), moves, _SHORTENING_EFFORT)]

    def line(self) -> list[int]:
        steps = self.steps()
        line = np.empty(len(steps) + _CARDS, np.int32)
        moves: list[int] = line[: unfold(self.table, self._start.copy(), steps, line)].tolist()
        return moves
