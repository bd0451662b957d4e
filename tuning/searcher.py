"""Runs the solver with other parameters and weights, and reads the nodes of a search out of its memory."""

import math
from typing import NamedTuple, Self

import numpy as np

from pasyans import Position, Rules, deal
from pasyans.engine.codes import SEARCHING, WINNABLE
from pasyans.engine.dispatch import load_hooks
from pasyans.engine.game_hooks import SearchParams
from pasyans.engine.jit import Packed
from pasyans.engine.solver.entries import memory_layout
from pasyans.engine.solver.pruning import pruning_mask
from pasyans.solver import begin_search
from pasyans.solver.budget import Budget

_MEGABYTES = 32
_DEAL_NUMBERS = (10**6, 10**9)  # Far from the deals that figures are reported for.


class Search(NamedTuple):
    is_won: bool
    states: int
    context: Packed
    nodes: Packed  # Their states.
    steps: Packed  # The shortened line of a win, without forced moves.


class Searcher(NamedTuple):
    params: SearchParams
    weights: Packed

    def deal(self, rules: Rules, random: np.random.Generator) -> Position:
        return deal(rules, int(random.integers(*_DEAL_NUMBERS)))

    def without_network(self, **params: int) -> Self:
        return self._replace(params=self.params._replace(**params), weights=np.zeros_like(self.weights))

    def search(self, position: Position, states: int, start: Packed | None = None) -> Search:
        """From the position, or from a packed state that can follow it."""
        hooks = load_hooks(position.rules.game, "solver")
        engine, layout = (
            begin_search(position, Budget(math.inf, states, _MEGABYTES), pruning_mask(())),
            memory_layout(hooks),
        )
        engine.weights, memory = self.weights, engine.memory[: layout.itemsize].view(layout)[0]
        # A line that takes stock cards early, with hindsight, would teach the network to be greedy.
        memory["params"]["values"], memory["keeps_stock_order"] = self.params, True
        if start is not None:
            memory["start"] = start
        while (answer := engine.call("continue_search"))[0] == SEARCHING:
            pass
        nodes = engine.memory[layout.itemsize :][: memory["run"]["nodes"] * hooks.state.itemsize].view(hooks.state)
        return Search(
            answer[0] == WINNABLE, answer[1], memory["context"], nodes, memory["steps"][: memory["counts"]["steps"]]
        )
