"""The solver's answer."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

Verdict: TypeAlias = Literal["winnable", "unwinnable", "unknown"]


@dataclass(frozen=True, slots=True)
class Solution:
    """`moves` wins from the position that was asked about, and is empty under any other verdict."""

    verdict: Verdict
    moves: tuple[str, ...]
    seconds: float
    states: int

    def to_json(self) -> dict[str, Any]:
        moves, seconds = list(self.moves), round(self.seconds, 4)
        return {"verdict": self.verdict, "moves": moves, "seconds": seconds, "states": self.states}
