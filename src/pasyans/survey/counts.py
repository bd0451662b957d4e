"""Counts of verdicts, and what they say about all deals."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from statistics import NormalDist
from typing import Any

from pasyans.solver.solution import Verdict

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class VerdictCounts:
    winnable: int = 0
    unwinnable: int = 0
    unknown: int = 0

    def plus(self, verdicts: Iterable[Verdict]) -> "VerdictCounts":
        more = Counter(verdicts)
        return VerdictCounts(
            self.winnable + more["winnable"], self.unwinnable + more["unwinnable"], self.unknown + more["unknown"]
        )

    @property
    def deals(self) -> int:
        return self.winnable + self.unwinnable + self.unknown

    @property
    def interval(self) -> tuple[float, float]:
        """The share that can be won, at 95%. Undecided deals count as lost for the low end, and as won for the high."""
        return _wilson_low(self.winnable, self.deals), 1 - _wilson_low(self.unwinnable, self.deals)

    def to_json(self) -> dict[str, Any]:
        return {"deals": self.deals, **asdict(self), "interval": [round(end, 6) for end in self.interval]}


def _wilson_low(count: int, trials: int) -> float:
    """The low end of Wilson's score interval, which stays honest near 0 and 1, where these games' odds lie."""
    if not count:
        return 0.0
    spread = _Z * math.sqrt(count * (trials - count) / trials + _Z**2 / 4)
    return (count + _Z**2 / 2 - spread) / (trials + _Z**2)
