"""A search from start to finish: the budget, the verdict, and the proof of a win on the plain rules."""

import importlib
import time
from collections.abc import Callable
from functools import cache

from pasyans.rules.errors import PasyansError
from pasyans.rules.games import deal
from pasyans.rules.position import Position, Rules
from pasyans.solver.budget import LEAST_MEMORY, Budget
from pasyans.solver.compiling import Packed, announced
from pasyans.solver.cuts import switches
from pasyans.solver.game import NEVER, Game
from pasyans.solver.run import Run
from pasyans.solver.search import EXHAUSTED, PAUSED, WON
from pasyans.solver.solution import Solution, Verdict

_MEGABYTE = 1 << 20

_ready: set[str] = set()


def settle(position: Position, budget: Budget, cuts: int) -> Solution:
    game = game_for(position)
    prepare(position.rules, lambda: None)
    started = time.perf_counter()
    try:
        status, run = search(game, *game.pack(position, cuts), budget)
    except MemoryError:
        raise PasyansError("bad_budget", "memory_refused", value=budget.memory) from None
    verdict: Verdict = "winnable" if status == WON else "unwinnable" if status == EXHAUSTED else "unknown"
    moves = tuple(game.spell(position, run.line())) if status == WON else ()
    if status == WON:
        _replay(position, moves)
    return Solution(verdict, moves, time.perf_counter() - started, run.states)


def search(game: Game, table: Packed, start: Packed, budget: Budget) -> tuple[int, Run]:
    """The last try, and how it ended."""
    deadline, most = time.perf_counter() + budget.seconds, int(min(budget.states, NEVER))
    allowance, spent = game.manner.first_try, 0
    while True:
        run, until = Run(game, table, start, budget.memory * _MEGABYTE, spent), min(spent + allowance, most)
        while (status := run.advance(until)) == PAUSED and run.states < until and time.perf_counter() < deadline:
            pass
        if status != PAUSED or run.states >= most or time.perf_counter() >= deadline:
            return status, run
        allowance, spent = allowance * 3 // 2, run.states
        del run  # Before the next takes its memory.


def _replay(position: Position, moves: tuple[str, ...]) -> None:
    for move in moves:
        position = position.play(move)
    if position.status != "won":
        raise RuntimeError(f"The solver's line does not win: {' '.join(moves)}")


@cache
def game_of(name: str) -> Game:
    """Each game's part is imported only when it is needed."""
    game: Game = importlib.import_module(f"pasyans.solver.{name}").GAME
    return game


def game_for(position: Position) -> Game:
    game = game_of(position.rules.game)
    if not game.is_possible(position):
        raise PasyansError("bad_position", "impossible_position")
    return game


def prepare(rules: Rules, on_compile: Callable[[], object]) -> None:
    if rules.game not in _ready:
        game = game_of(rules.game)
        with announced(on_compile):
            Run(game, *game.pack(deal(rules, 1), switches(())), LEAST_MEMORY * _MEGABYTE).warm_up()
        _ready.add(rules.game)
