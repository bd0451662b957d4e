"""A teacher: hints from seen cards alone, and a review that sees all. Numba is imported only when it thinks."""

from collections.abc import Callable, Iterator
from types import ModuleType

from pasyans.coach.advice import Clause, Hint
from pasyans.coach.explain import explain
from pasyans.coach.futile import is_futile
from pasyans.coach.veil import veiled
from pasyans.rules.position import Position, Rules
from pasyans.solver import load_compiled


def hint(position: Position) -> Hint:
    """The move that the coach would make. The same seen cards give the same hint."""
    seen = veiled(position)
    if seen.status != "playing":
        return _no_move("won" if seen.status == "won" else "no_moves")
    if is_futile(seen):
        return _no_move("no_pass_helps")
    plan: list[str] | None = None if seen.stuck else _planner().best_plan(seen)
    return _no_move("nothing_helps") if plan is None else explain(seen, plan)


def follow(position: Position) -> Iterator[tuple[Hint, Position]]:
    """Each hint with the position after it. The last has no move."""
    while (advice := hint(position)).move:
        position = position.play(advice.move)
        yield advice, position
    yield advice, position


def prepare(rules: Rules, on_compile: Callable[[], object] = lambda: None) -> None:
    """Makes this game's coach ready, calling `on_compile` first if it is not in the cache."""
    _planner().prepare(rules, on_compile)


def _no_move(reason: str) -> Hint:
    return Hint(None, reason, (Clause(reason),))


def _planner() -> ModuleType:
    return load_compiled("pasyans.coach.planner.player")
