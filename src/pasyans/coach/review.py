"""A game's review: the coach's analysis, and the solver's account of where it was lost, which sees all cards.

The engine chooses the solver's searches. This runs and times them.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, cast

from pasyans import coach
from pasyans.coach.analysis import Analysis, analyse
from pasyans.core.history import positions_along
from pasyans.core.position import Position
from pasyans.core.record import Record
from pasyans.engine.binding import checked_board, code_of, move_of, new_engine, warm_up
from pasyans.engine.codes import COMPARISONS, NEEDS, NONE, PARTS, QUESTIONS, VERDICTS, WHOLE_TIME
from pasyans.solver import solve
from pasyans.solver.budget import DEFAULT_MEMORY, Budget
from pasyans.solver.solution import Verdict

if TYPE_CHECKING:
    from pasyans.engine.native import Engine

DEFAULT_SECONDS = 5.0
_MIN_SECONDS = 1e-9  # The solver refuses a budget of zero.

Comparison: TypeAlias = Literal["same", "also_loses", "better", "unknown"]


@dataclass(frozen=True, slots=True)
class Progress:
    progress: float  # The share of the time that is spent.
    winnable_through: int | None
    lost_from: int | None


@dataclass(frozen=True)
class SolverAccount:
    """A move is blamed only in a game that was winnable and is proved lost: the first after which no win is known.

    Unless `proved`, undecided positions follow it, and the fault may lie with any move up to `lost_from`.
    """

    start: Verdict
    losing_move: int | None  # From 1.
    proved: bool  # That this very move lost the game, or that the deal was lost from the start.
    better: tuple[str, ...]  # Wins from the position before the losing move.
    winnable_through: int | None  # The positions after this many moves, or fewer, can be won.
    lost_from: int | None  # Those after this many, or more, cannot.
    line: tuple[str, ...]  # Wins from the position after `winnable_through` moves.
    coach: Comparison | None = None  # How the move of the coach, who sees no hidden card, compares with the losing one.
    coach_move: str | None = None

    def to_json(self) -> dict[str, Any]:
        found = {field.name: getattr(self, field.name) for field in fields(SolverAccount)}
        return found | {"better": list(self.better), "line": list(self.line)}


@dataclass(frozen=True)
class Review(SolverAccount, Analysis):
    def to_json(self) -> dict[str, Any]:
        return SolverAccount.to_json(self) | Analysis.to_json(self)


def checked_seconds(seconds: float | None) -> float:
    return Budget.checked(DEFAULT_SECONDS if seconds is None else seconds, None, DEFAULT_MEMORY).seconds


def review(
    record: Record, *, seconds: float | None = None, on_progress: Callable[[Progress], object] = lambda _: None
) -> Review:
    """The solver takes at most `seconds`, 5 by default, apart from compiling."""
    account = solver_account(record, seconds=seconds, on_progress=on_progress)
    return Review(**vars(analyse(record)), **vars(account))


def solver_account(
    record: Record, *, seconds: float | None = None, on_progress: Callable[[Progress], object] = lambda _: None
) -> SolverAccount:
    seconds = checked_seconds(seconds)
    positions = positions_along(record.opening, record.moves)
    if positions[-1].status == "won":
        return SolverAccount("winnable", None, False, (), len(record.moves), None, ())
    warm_up(record.rules.game, PARTS)
    engine = new_engine(record.rules.game, "review")
    engine.call("begin_review", [QUESTIONS.index("review"), *map(code_of, record.moves)], checked_board(positions[0]))
    return run_searches(engine, positions, seconds, on_progress)


def run_searches(
    engine: "Engine", positions: list[Position], seconds: float, on_progress: Callable[[Progress], object]
) -> SolverAccount:
    """Gives an engine that has begun a review each search and hint that it asks for, until it has its answer."""
    started, found = time.perf_counter(), list[int]()
    while True:
        spent = (time.perf_counter() - started) / seconds
        need, winnable, lost, *rest = engine.call("continue_review", [int(min(spent, 1) * WHOLE_TIME), *found])
        on_progress(Progress(round(min(spent, 1), 3), _or_none(winnable), _or_none(lost)))
        if NEEDS[need] == "nothing":
            return _read_review(winnable, lost, *rest)
        made, move, states, until, *_ = rest
        position = positions[made] if move == NONE else positions[made].play(move_of(move))
        left = (until / WHOLE_TIME - spent) * seconds
        found = _hint(position) if NEEDS[need] == "hint" else _search(position, left, states)


def _hint(position: Position) -> list[int]:
    return [code_of(move)] if (move := coach.hint(position).move) else []


def _search(position: Position, seconds: float, states: int) -> list[int]:
    solution = solve(position, seconds=max(seconds, _MIN_SECONDS), states=states)
    return [VERDICTS.index(solution.verdict), *map(code_of, solution.moves)]


def _read_review(
    winnable: int, lost: int, start: int, losing: int, proved: int, comparison: int, advised: int, *moves: int
) -> SolverAccount:
    line = tuple(map(move_of, moves))
    return SolverAccount(
        start=cast(Verdict, VERDICTS[start]),
        losing_move=_or_none(losing),
        proved=bool(proved),
        better=() if losing == NONE else line,
        winnable_through=_or_none(winnable),
        lost_from=_or_none(lost),
        line=line,
        coach=None if comparison == NONE else cast(Comparison, COMPARISONS[comparison]),
        coach_move=None if advised == NONE else move_of(advised),
    )


def _or_none(number: int) -> int | None:
    return None if number == NONE else number
