"""Whether a position can be won, seeing all cards."""

import time
from collections.abc import Collection
from typing import TYPE_CHECKING, cast

from pasyans.core.errors import PasyansError
from pasyans.core.history import positions_along
from pasyans.core.position import Position
from pasyans.core.registry import require_engine
from pasyans.engine.binding import checked_board, move_of, new_engine
from pasyans.engine.codes import SEARCHING, UNLIMITED, VERDICTS
from pasyans.engine.solver.pruning import pruning_mask
from pasyans.solver.budget import DEFAULT_MEMORY, Budget
from pasyans.solver.solution import Solution, Verdict

if TYPE_CHECKING:
    from pasyans.engine.native import Engine

_MEGABYTE = 1 << 20
_RESERVED = _MEGABYTE // 2  # For the answer, out of the memory budget.


def solve(
    position: Position,
    *,
    seconds: float | None = None,
    states: int | None = None,
    memory: int = DEFAULT_MEMORY,
    without: Collection[str] = (),
) -> Solution:
    """Searches until the position is decided or a budget is spent: 10 seconds, if neither is given.

    `memory` is in megabytes, and `without` names cuts to switch off.
    """
    require_engine(position.rules.game)
    budget = Budget.checked(seconds, states, memory)
    engine = begin_search(position, budget, pruning_mask(without))
    started = time.perf_counter()
    while (answer := engine.call("continue_search"))[0] == SEARCHING and time.perf_counter() - started < budget.seconds:
        pass
    status, made, *line = answer
    verdict, moves = cast(Verdict, "unknown" if status == SEARCHING else VERDICTS[status]), tuple(map(move_of, line))
    if verdict == "winnable" and positions_along(position, moves)[-1].status != "won":
        raise RuntimeError(f"The solver's line does not win: {' '.join(moves)}")
    return Solution(verdict, moves, time.perf_counter() - started, made)


def begin_search(position: Position, budget: Budget, cuts: int) -> "Engine":
    board, size = checked_board(position), budget.memory * _MEGABYTE - _RESERVED
    try:
        engine = new_engine(position.rules.game, "solver", size)
    except MemoryError:
        raise PasyansError("bad_budget", "memory_refused", value=budget.memory) from None
    engine.call("begin_search", [size, cuts, int(min(budget.states, UNLIMITED))], board)
    return engine
