"""What a survey asks of each deal, and the work that a worker does for it."""

import threading
import time
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from pasyans.core.errors import PasyansError, quote
from pasyans.core.position import Rules
from pasyans.core.record import deal
from pasyans.core.shuffle import parse_number
from pasyans.core.spelling import normalize
from pasyans.engine.binding import warm_up
from pasyans.solver import solve
from pasyans.solver.budget import Budget
from pasyans.solver.solution import Verdict

DEFAULT_SECONDS = 1.0
_SECONDS_FOR_A_BATCH = 0.25

# A cluster's worker may have threads. Searches that shared its core would each get less than their seconds.
_ONE_SEARCH_AT_A_TIME = threading.Lock()


@dataclass(frozen=True, slots=True)
class Plan:
    """Verdicts may be counted together only if they come from equal plans."""

    rules: Rules
    seconds: float | None
    states: int | None
    memory: int

    @classmethod
    def checked(cls, rules: Rules, seconds: float | None, states: int | None, memory: int) -> Self:
        Budget.checked(seconds, states, memory)
        return cls(rules, DEFAULT_SECONDS if seconds is None and states is None else seconds, states, memory)

    def to_json(self) -> dict[str, Any]:
        budget = {"seconds": self.seconds, "states": self.states, "memory": self.memory}
        return {"game": self.rules.game, "rules": self.rules.options, "budget": budget}


class Outcome(NamedTuple):
    number: int
    verdict: Verdict
    seconds: float
    states: int
    length: int | None  # Of the winning line.


class BatchResult(NamedTuple):
    outcomes: list[Outcome]
    untried: list[int]


def parse_deals(written: str) -> range:
    """`1-10000`, with both ends, or one number."""
    first, dash, last = normalize(written).partition("-")
    try:
        deals = range(parse_number(first), parse_number(last if dash else first) + 1)
    except PasyansError as error:
        if error.cause == "other_shuffle":
            raise
        deals = range(0)
    if not deals:
        raise PasyansError("bad_number", "bad_range", value=quote(written))
    return deals


def solve_batch(plan: Plan, numbers: list[int]) -> BatchResult:
    """Most deals are too quick to send singly, but a few take their whole budget.

    So a slow batch hands back the rest: no worker is left with a queue of hard deals, and a kill wastes little.
    """
    outcomes = []
    with _ONE_SEARCH_AT_A_TIME:
        warm_up(plan.rules.game, ["solver"])
        deadline = time.monotonic() + _SECONDS_FOR_A_BATCH
        for number in numbers:
            found = solve(deal(plan.rules, number), seconds=plan.seconds, states=plan.states, memory=plan.memory)
            length = len(found.moves) if found.verdict == "winnable" else None
            outcomes.append(Outcome(number, found.verdict, round(found.seconds, 4), found.states, length))
            if time.monotonic() > deadline:
                break
    return BatchResult(outcomes, numbers[len(outcomes) :])
