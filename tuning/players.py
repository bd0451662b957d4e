"""Fair players of several strengths, by whose luck with a deal it is graded."""

from pasyans.rules.position import Position
from pasyans.solver import load_compiled

# The positions that each looks at for a plan, and how far it may misjudge one, in the units of `planner.Habits`.
_STRENGTHS = {"novice": (30, 100), "amateur": (150, 50), "expert": (600, 20)}
STRENGTHS = tuple(_STRENGTHS)


def wins(position: Position, strength: str, seed: int) -> bool:
    """Whether a player who sees no hidden card and undoes nothing wins. Each seed has its own whims."""
    budget, noise = _STRENGTHS[strength]
    won: bool = load_compiled("pasyans.coach.planner.player").wins(position, budget=budget, noise=noise, seed=seed)
    return won
