"""The relaxed game: cards that have left their place may be arranged at will, so only the order of lifting them counts.

A position is then no more than the heights of some piles. If they cannot be lifted away, the real game is lost too.
"""

import numpy as np

from pasyans.solver.compiling import Packed, inner
from pasyans.solver.game import lift, pile_up
from pasyans.solver.machine import scramble

_MOST_PILES, _HEIGHT_BITS, _MOST_LIFTS, _SLOTS = 10, 6, 105, 1 << 10

PILES = np.dtype(
    [
        ("heights", "i8", _MOST_PILES),
        ("items", "i8", (_MOST_PILES, 1 << _HEIGHT_BITS)),  # From the bottom. What they mean is up to the game,
        ("tallies", "i8", (_MOST_LIFTS, 8)),  # and so is what it keeps count of after each lift.
        ("lifted", "i8", _MOST_LIFTS),
        ("untried", "i8", _MOST_LIFTS),
        ("met", "i8", (_SLOTS, 2)),  # Heights, and the call that met them. To forget some only costs time.
        ("calls", "i8"),
        ("spared", "u8", _SLOTS),  # A position much like one that was not lost is not worth a look.
    ]
)


@inner
def is_lost(table: Packed, state: Packed, piles: Packed, effort: int) -> bool:
    """Depth first. Gives up, and says no, once it has taken back `effort` lifts."""
    count = pile_up(table, state, piles)
    piles.calls += 1
    heights = depth = pile = 0
    for each in range(count):
        heights |= piles.heights[each] << _HEIGHT_BITS * each
    likeness = np.uint64(heights)
    for tally in piles.tallies[0]:
        likeness = scramble(likeness + np.uint64(tally))
    slot = likeness & np.uint64(_SLOTS - 1)
    if piles.spared[slot] == likeness:
        return False
    untried = count
    while heights and effort:
        if untried:
            lower = heights - (1 << _HEIGHT_BITS * pile)
            met = piles.met[scramble(lower) & np.uint64(_SLOTS - 1)]
            known = met[0] == lower and met[1] == piles.calls
            if piles.heights[pile] and not known and lift(table, piles, pile, depth):
                met[0], met[1] = lower, piles.calls
                piles.lifted[depth], piles.untried[depth] = pile, untried
                piles.heights[pile] -= 1
                heights, depth, untried = lower, depth + 1, count
                continue
        elif depth:
            depth, effort = depth - 1, effort - 1
            pile, untried = piles.lifted[depth], piles.untried[depth]
            piles.heights[pile] += 1
            heights += 1 << _HEIGHT_BITS * pile
        else:
            return True
        pile, untried = (pile + 1 if pile + 1 < count else 0), untried - 1
    piles.spared[slot] = likeness
    return False
