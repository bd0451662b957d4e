"""The solver's engine with its memory laid open, so that tuning can steer a search and learn from its nodes."""

import math
from typing import NamedTuple

from pasyans import Position
from pasyans.engine.codes import SEARCHING, WINNABLE
from pasyans.engine.compiling import Packed
from pasyans.engine.game import Manner, game_of
from pasyans.engine.solver.cuts import switches
from pasyans.engine.solver.entries import memory_for
from pasyans.solver import begin_search
from pasyans.solver.budget import Budget

_MEMORY = 32


class Searcher(NamedTuple):
    manner: Manner
    weights: Packed


class Search:
    def __init__(self, searcher: Searcher, position: Position, states: int, start: Packed | None = None) -> None:
        """From the position, or from a packed state that can follow it."""
        game = game_of(position.rules.game)
        engine, layout = begin_search(position, Budget(math.inf, states, _MEMORY), switches(())), memory_for(game)
        engine.weights, memory = searcher.weights, engine.memory[: layout.itemsize].view(layout)[0]
        # A line hurried with hindsight would teach greed.
        memory["manner"]["every"], memory["is_patient"] = searcher.manner, True
        if start is not None:
            memory["start"] = start
        while (answer := engine.call("search_on"))[0] == SEARCHING:
            pass
        self.is_won, self.states, self.table = answer[0] == WINNABLE, answer[1], memory["table"]
        self.steps = memory["steps"][: memory["counts"]["steps"]]  # The shortened way to a win, without forced moves.
        nodes = engine.memory[layout.itemsize :][: memory["progress"]["nodes"] * game.state.itemsize]
        self.nodes = nodes.view(game.state)
