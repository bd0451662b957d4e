"""Whether a position can be won, seeing all cards. Numba is imported only when a search begins."""

import importlib
from collections.abc import Callable, Collection
from types import ModuleType

from pasyans.rules.errors import PasyansError
from pasyans.rules.position import Position, Rules
from pasyans.solver.budget import DEFAULT_MEMORY, Budget
from pasyans.solver.cuts import switches
from pasyans.solver.solution import Solution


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
    budget, cuts = Budget.checked(seconds, states, memory), switches(without)
    solution: Solution = _engine().settle(position, budget, cuts)
    return solution


def prepare(rules: Rules, on_compile: Callable[[], object] = lambda: None) -> None:
    """Makes this game's search ready, calling `on_compile` first if it is not in the cache."""
    _engine().prepare(rules, on_compile)


def _engine() -> ModuleType:
    return load_compiled("pasyans.solver.engine")


def load_compiled(module: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        if (error.name or "").partition(".")[0] not in ("numba", "llvmlite", "numpy"):
            raise
        raise PasyansError("no_solver", "solver_missing") from error
