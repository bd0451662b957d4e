"""Fair players of several strengths, by whose luck with a deal it is graded."""

from pasyans.rules.position import Position
from pasyans.solver import load_compiled

# The positions that each looks at for a plan, and how far it may misjudge one, in the units of `planner.Habits`.
_STRENGTHS = {"novice": (1, 400), "amateur": (30, 200), "expert": (300, 60)}
STRENGTHS = tuple(_STRENGTHS)


def wins(position: Position, strength: str, seed: int) -> bool:
    """Whether a player who sees no hidden card and undoes nothing wins. Each seed has its own whims."""
    budget, noise = _STRENGTHS[strength]
    won: bool = load_compiled("pasyans.coach.planner.player").wins(position, budget=budget, noise=noise, seed=seed)
    return won
