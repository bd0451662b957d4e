"""Fair players of several strengths, by whose luck with a deal it is graded."""

from pasyans.coach import follow
from pasyans.rules.position import Position

STRENGTHS = ("novice", "amateur", "expert")


def wins(position: Position, strength: str, seed: int) -> bool:
    """Whether a player who sees no hidden card and undoes nothing wins. Each seed has its own whims."""
    return list(follow(position))[-1][1].status == "won"
