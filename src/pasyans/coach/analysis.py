"""A game judged from seen cards alone: its odds move by move, its luck, mistakes, costliest habit and accuracy."""

from dataclasses import dataclass, field
from typing import Any

from pasyans import coach
from pasyans.coach.advice import Assessment, Clause, in_words
from pasyans.core.history import positions_along
from pasyans.core.record import Record
from pasyans.engine.binding import checked_board, code_of
from pasyans.engine.codes import CERTAIN, HABITS, NONE


@dataclass(frozen=True, slots=True)
class Mistake:
    move: int  # From 1.
    cost: float
    better: tuple[str, ...]  # From the position before it.
    reason: str
    assessment: Assessment = field(repr=False)

    def text(self, language: str = "en") -> str:
        return self.assessment.text(language)

    def to_json(self) -> dict[str, Any]:
        found = {"move": self.move, "cost": self.cost, "better": list(self.better), "reason": self.reason}
        return found | {"text": self.text()}


@dataclass(frozen=True, slots=True)
class Habit:
    """The kind of move that cost most in all. `move` is the number of its worst example."""

    kind: str
    cost: float
    count: int
    move: int

    def text(self, language: str = "en") -> str:
        return in_words(language, (Clause(f"habit.{self.kind}"),))

    def to_json(self) -> dict[str, Any]:
        return {"kind": self.kind, "cost": self.cost, "count": self.count, "move": self.move, "text": self.text()}


@dataclass(frozen=True)
class Analysis:
    odds: tuple[float, ...]  # Of the opening, and after each move.
    luck: tuple[float, ...]  # For each move, the change that its new card brought.
    costs: tuple[float, ...]  # For each move, the odds that it gave away.
    mistakes: tuple[Mistake, ...]  # The worst first.
    habit: Habit | None
    accuracy: int
    decisions: int  # How many choices the accuracy rests on.
    is_reliable: bool

    def to_json(self) -> dict[str, Any]:
        by_move = {"odds": list(self.odds), "luck": list(self.luck), "costs": list(self.costs)}
        mistakes, habit = [mistake.to_json() for mistake in self.mistakes], self.habit and self.habit.to_json()
        return by_move | {"mistakes": mistakes, "habit": habit, "accuracy": self.accuracy}


def analyse(record: Record) -> Analysis:
    """Where the unseen cards lie never changes the answer."""
    positions = positions_along(record.opening, record.moves)
    with coach.engine_of(record.rules.game) as engine:
        opening, is_reliable = engine.call("begin_analysis", data=checked_board(positions[0]))
        steps = [engine.call("analyse_move", [code_of(move)]) for move in record.moves]
        accuracy, decisions, kind, cost, count, worst, *marked = engine.call("end_analysis")
    odds, luck, costs = (tuple(step[place] / CERTAIN for step in steps) for place in range(3))
    assessed = {number: coach.assess(positions[number - 1], record.moves[number - 1]) for number in marked}
    mistakes = tuple(
        Mistake(number, found.cost, found.hint.plan, found.reason, found)
        for number, found in assessed.items()
        if found.reason
    )
    habit = None if kind == NONE else Habit(HABITS[kind], cost / CERTAIN, count, worst)
    return Analysis((opening / CERTAIN, *odds), luck, costs, mistakes, habit, accuracy, decisions, bool(is_reliable))
