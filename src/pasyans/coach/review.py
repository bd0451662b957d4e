"""Finds the move that lost a game, seeing all cards.

Whatever leads to a winnable position is winnable, and whatever follows a lost one is lost. So a game is a winnable
stretch and then a lost one, and the review bisects for the border, with ever more effort.
"""

import time
from collections.abc import Callable, Hashable
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal, TypeAlias

from pasyans import coach, solver
from pasyans.coach.verdicts import Verdicts, positions_along, successors
from pasyans.rules.history import History
from pasyans.rules.notation import parse_move
from pasyans.rules.position import Position, Rules
from pasyans.rules.record import Record
from pasyans.solver.budget import DEFAULT_MEMORY, Budget
from pasyans.solver.solution import Verdict

DEFAULT_SECONDS = 5.0
_FIRST_EFFORT = 10_000  # States. Most wins take fewer.
_GROWTH = 4
_EDGE_EFFORT = 6  # Times the effort of a bisection, which takes about as many searches.
_SHARE_FOR_THE_BORDER = 0.85
_SHARE_FOR_THE_COACH = 0.12  # The rest is for a search that stops late.

Comparison: TypeAlias = Literal["same", "also_loses", "better", "unknown"]
_COMPARISONS: dict[Verdict, Comparison] = {"winnable": "better", "unwinnable": "also_loses", "unknown": "unknown"}


@dataclass(frozen=True, slots=True)
class Progress:
    progress: float  # The share of the time that is spent.
    winnable_through: int | None
    lost_from: int | None


@dataclass(frozen=True, slots=True)
class Review:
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
        return asdict(self) | {"better": list(self.better), "line": list(self.line)}


def prepare(rules: Rules, on_compile: Callable[[], object] = lambda: None) -> None:
    solver.prepare(rules, on_compile)
    coach.prepare(rules, on_compile)


def checked_seconds(seconds: float | None) -> float:
    return Budget.checked(DEFAULT_SECONDS if seconds is None else seconds, None, DEFAULT_MEMORY).seconds


def review(
    record: Record,
    *,
    seconds: float | None = None,
    on_progress: Callable[[Progress], object] = lambda _: None,
    verdicts: Verdicts | None = None,
) -> Review:
    """Takes at most `seconds`, 5 by default, apart from compiling. `verdicts` is what earlier questions have found."""
    seconds, verdicts = checked_seconds(seconds), verdicts or Verdicts()
    if History.replay(record).position.status != "won":
        prepare(record.rules)
    border = _Border(record, verdicts, seconds, on_progress)
    found = border.find(_SHARE_FOR_THE_BORDER)
    if found.losing_move is None:
        return found
    deadline = time.perf_counter() + _SHARE_FOR_THE_COACH * seconds
    before = border.positions[found.losing_move - 1]
    if (move := coach.hint(before).move) is None:
        return found
    if _look(before, move) == _look(before, record.moves[found.losing_move - 1]):
        return replace(found, coach="same", coach_move=move)
    after = before.play(move)
    verdict = verdicts.search(after, deadline - time.perf_counter())
    better = (move, *verdicts.line(after)) if verdict == "winnable" else found.better
    return replace(found, better=better, line=better, coach=_COMPARISONS[verdict], coach_move=move)


def last_winnable(
    record: Record, seconds: float, on_progress: Callable[[Progress], object], verdicts: Verdicts
) -> Review:
    """A review with no word from the coach."""
    return _Border(record, verdicts, seconds, on_progress).find(1)


def _look(position: Position, written: str) -> Hashable:
    """A move as the player sees it. To choose between columns that look alike, such as two gaps, is luck."""

    def pile(index: int) -> Hashable:
        if index < 0:
            return index
        down, up = position.columns[index]
        return len(down), up, position.rules.game == "fate" and index < len(position.stock)  # The last row is short.

    move = parse_move(written)
    return pile(move.source), pile(move.target), move.size


class _Border:
    """Positions go by the number of moves made. `_winnable` and `_lost` start just outside the game, and close in."""

    def __init__(
        self, record: Record, verdicts: Verdicts, seconds: float, on_progress: Callable[[Progress], object]
    ) -> None:
        self._started = self._deadline = time.perf_counter()
        self._verdicts, self._seconds, self._on_progress = verdicts, seconds, on_progress
        self.positions = positions_along(record.opening, record.moves)
        self._last = len(record.moves)
        self._winnable, self._lost = -1, self._last + 1
        self._tried: dict[Position, int] = {}
        verdicts.recall(self.positions[-1])
        self._close_in()

    def find(self, share: float) -> Review:
        self._deadline = self._started + share * self._seconds
        effort = _FIRST_EFFORT
        while self._is_open():
            self._ask(self._last, effort)
            self._bisect(effort, undecided_as="unwinnable")
            self._bisect(effort, undecided_as="winnable")
            self._ask(self._winnable + 1, _EDGE_EFFORT * effort)
            effort *= _GROWTH
        return self._review()

    def _is_open(self) -> bool:
        return self._winnable + 1 < self._lost and time.perf_counter() < self._deadline

    def _bisect(self, effort: int, undecided_as: Verdict) -> None:
        low, high = self._winnable, self._lost
        while low + 1 < high and self._is_open():
            middle = (low + high) // 2
            if self._ask(middle, effort) == "unknown":
                low, high = (middle, high) if undecided_as == "winnable" else (low, middle)
            low, high = max(low, self._winnable), min(high, self._lost)

    def _ask(self, moves: int, effort: int) -> Verdict:
        if self._winnable < moves < self._lost and self._tried.get(position := self.positions[moves], 0) < effort:
            self._tried[position] = effort
            if self._verdicts.search(position, self._deadline - time.perf_counter(), effort) != "unknown":
                self._close_in()
            spent = min((time.perf_counter() - self._started) / self._seconds, 1)
            self._on_progress(Progress(round(spent, 3), *self._bounds()))
        return "winnable" if moves <= self._winnable else "unwinnable" if moves >= self._lost else "unknown"

    def _close_in(self) -> None:
        """Takes what costs no search: the player followed a known line, or made a move that another can take back."""
        for moves in range(self._winnable + 1, self._lost):
            verdict = self._verdicts.known(self.positions[moves])
            if verdict == "winnable":
                self._winnable = moves
            elif verdict == "unwinnable":
                self._lost = moves
                break
        while (
            self._winnable + 1 < self._lost and self._verdicts.recall(self.positions[self._winnable + 1]) == "winnable"
        ):
            self._winnable += 1
        while 0 < self._lost <= self._last and any(
            then == self.positions[self._lost - 1] for _, then in successors(self.positions[self._lost])
        ):
            self._lost -= 1

    def _bounds(self) -> tuple[int | None, int | None]:
        return self._winnable if self._winnable >= 0 else None, self._lost if self._lost <= self._last else None

    def _review(self) -> Review:
        winnable, lost = self._bounds()
        if winnable is None:
            return Review("unwinnable" if lost == 0 else "unknown", None, lost == 0, (), None, lost, ())
        line = self._verdicts.line(self.positions[winnable])
        if lost is None:
            return Review("winnable", None, False, (), winnable, None, line)
        return Review("winnable", winnable + 1, lost == winnable + 1, line, winnable, lost, line)
