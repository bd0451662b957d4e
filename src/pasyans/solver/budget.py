"""How much a search may spend."""

import math
from dataclasses import dataclass
from typing import Self

from pasyans.core.errors import PasyansError, quote

DEFAULT_SECONDS = 10.0
DEFAULT_MEMORY = 512
MIN_MEMORY, MAX_MEMORY = 16, 16_384


@dataclass(frozen=True, slots=True)
class Budget:
    """The search stops at the first limit that it meets. `memory` is in megabytes."""

    seconds: float
    states: float
    memory: int

    @classmethod
    def checked(cls, seconds: float | None, states: int | None, memory: int) -> Self:
        if seconds is not None and (type(seconds) not in (int, float) or not 0 < seconds < math.inf):
            raise PasyansError("bad_budget", "seconds_value", value=quote(seconds))
        if states is not None and (type(states) is not int or states < 1):
            raise PasyansError("bad_budget", "states_value", value=quote(states))
        if type(memory) is not int or not MIN_MEMORY <= memory <= MAX_MEMORY:
            raise PasyansError("bad_budget", "memory_value", value=quote(memory), least=MIN_MEMORY, most=MAX_MEMORY)
        if seconds is None and states is None:
            seconds = DEFAULT_SECONDS
        return cls(seconds or math.inf, states or math.inf, memory)
