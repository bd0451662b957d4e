"""One search as Python holds it: its memory, and the line that it found."""

import numpy as np

from pasyans.solver.compiling import Packed
from pasyans.solver.game import MOST_MOVES, Game
from pasyans.solver.search import COSTS, CROWDED, FULL, LINK, OFFER, PROGRESS, Work, advance
from pasyans.solver.seen import copy_seen
from pasyans.solver.shorten import STEP, shorten, unfold

_FIRST_SLOTS = 1 << 14
_GROWTH = 4
_SLOT_BYTES = 9
_SHORTENING_EFFORT = 12_000  # Replayed moves. A count, not a time, so that the line is the same everywhere.
_CARDS = 104


class Run:
    def __init__(self, game: Game, table: Packed, start: Packed, memory: int, spent: int = 0) -> None:
        """`memory` is in bytes, and `spent` counts the states of earlier tries.

        Arrays get their full size at once; the system gives pages only as they are used.
        """
        self.table, self.weights = table, game.weights()
        queues = np.zeros((game.stages, COSTS), np.int32)
        self._most_slots = 1 << (memory // (3 * _SLOT_BYTES)).bit_length() - 1
        room = memory - queues.nbytes - PROGRESS.itemsize - self._most_slots * _SLOT_BYTES * 3 // 2
        nodes = room * 3 // 4 // (start.itemsize + LINK.itemsize)
        progress = np.zeros(1, PROGRESS)[0]
        progress["manner"], progress["states"], progress["seed"] = game.manner, spent, spent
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
        self.work.states[0], self.work.links[0] = start, (0, 0)
        self._start = self.work.states[:1].copy()  # The search makes the forced moves on its own first state.

    @property
    def states(self) -> int:
        return int(self.work.progress["states"])

    @property
    def nodes(self) -> Packed:
        return self.work.states[: self.work.progress["nodes"]]

    def advance(self, until: int) -> int:
        """Searches on for a moment, but not once `until` states have been made, and returns the status."""
        while (status := advance(self.table, self.weights, self.work, until)) == CROWDED:
            slots = min(_GROWTH * len(self.work.keys), self._most_slots)
            if slots <= len(self.work.keys):
                return FULL
            keys, times = np.zeros(slots, np.uint64), np.zeros(slots, np.uint8)
            copy_seen(self.work.keys, self.work.times, keys, times)
            self.work = self.work._replace(keys=keys, times=times)
        return status

    def steps(self, hurry: bool = True) -> Packed:
        """The shortened way to the win, without forced moves. To `hurry` is to play stock cards a pass earlier."""
        parents, nodes = self.work.links["parent"], [len(self.nodes) - 1]
        while nodes[-1]:
            nodes.append(int(parents[nodes[-1]]))
        steps = np.zeros(len(nodes) - 1, STEP)
        steps["node"] = nodes[-2::-1]
        steps["move"] = self.work.links["move"][steps["node"]]
        scratch, moves = self.work.states[[0, 0, 0]], np.empty((2, MOST_MOVES), np.int32)
        return steps[: shorten(self.table, scratch, steps, steps.copy(), moves, _SHORTENING_EFFORT, hurry)]

    def line(self) -> list[int]:
        steps = self.steps()
        line = np.empty(len(steps) + _CARDS, np.int32)
        moves: list[int] = line[: unfold(self.table, self._start.copy(), steps, line)].tolist()
        return moves

    def warm_up(self) -> None:
        """Has every compiled function that a search may need loaded, or compiled."""
        self.advance(0)
        copy_seen(self.work.keys, self.work.times, self.work.keys, self.work.times)
        unfold(self.table, self._start.copy(), self.steps(), np.empty(0, np.int32))
