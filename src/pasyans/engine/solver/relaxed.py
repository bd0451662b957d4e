"""The relaxed game: cards that have left their place may be arranged at will, so only the order of lifting them counts.

A position is then no more than some piles. If they cannot be lifted away, the real game is lost too.
"""

import numpy as np

from pasyans.engine.compiling import Packed, inner
from pasyans.engine.game import HARMLESS, STUCK, lift, pile_up
from pasyans.engine.machine import scramble, unsigned

_MOST_PILES, _MOST_ITEMS, _MOST_LIFTS, _SLOTS = 10, 64, 105, 1 << 15
_SPARED, _LOST = 0, 1  # The lowest bit of a key in `known`. An empty slot must never read as a loss.

PILES = np.dtype(
    [
        # The game fills these in, and what they mean is its own affair.
        ("heights", "i8", _MOST_PILES),
        ("items", "i8", (_MOST_PILES, _MOST_ITEMS)),  # From the bottom.
        ("rest", "u8"),  # A hash of all else that the outcome depends on.
        ("tallies", "i8", (_MOST_LIFTS, 8)),  # What it keeps count of, after each lift.
        # The search's own.
        ("item_keys", "u8", (_MOST_PILES, _MOST_ITEMS)),
        ("keys", "u8", _MOST_LIFTS),
        ("lifted", "i8", _MOST_LIFTS),
        ("untried", "i8", _MOST_LIFTS),
        ("known", "u8", _SLOTS),  # Kept from call to call. To forget some only costs time.
        ("taken_back", "i8"),
    ]
)


@inner
def is_lost(table: Packed, state: Packed, piles: Packed, effort: int) -> bool:
    """Depth first. Gives up, and says no, once it has taken back `effort` lifts."""
    count = pile_up(table, state, piles)
    if not count:
        return False
    left = _hash_items(piles, count)
    if _is_known(piles, piles.keys[0], _LOST):
        return True
    depth, pile, untried = 0, 0, count
    while depth < left and effort and not _is_known(piles, piles.keys[depth], _SPARED):
        if untried:
            outcome = lift(table, piles, pile, depth) if piles.heights[pile] else STUCK
            if outcome != STUCK:
                piles.keys[depth + 1] = piles.keys[depth] - piles.item_keys[pile, piles.heights[pile] - 1]
                if not _is_known(piles, piles.keys[depth + 1], _LOST):
                    piles.lifted[depth], piles.untried[depth] = pile, 1 if outcome == HARMLESS else untried
                    piles.heights[pile] -= 1
                    depth, untried = depth + 1, count
                    continue
        else:
            _record(piles, piles.keys[depth], _LOST)
            if not depth:
                return True
            depth, effort = depth - 1, effort - 1
            pile, untried = piles.lifted[depth], piles.untried[depth]
            piles.heights[pile] += 1
            piles.taken_back += 1
        pile, untried = (pile + 1 if pile + 1 < count else 0), untried - 1
    for step in range(depth + 1 if effort else 1):
        _record(piles, piles.keys[step], _SPARED)
    return False


@inner
def _hash_items(piles: Packed, count: int) -> int:
    """Gives each item a key, and the position their sum. Returns the number of items."""
    key, total = scramble(piles.rest), 0
    for pile in range(count):
        for height in range(piles.heights[pile]):
            place = scramble(_MOST_ITEMS * pile + height + 1)
            piles.item_keys[pile, height] = item_key = scramble(place ^ unsigned(piles.items[pile, height]))
            key += item_key
        total += piles.heights[pile]
    piles.keys[0] = key
    return total


@inner
def _is_known(piles: Packed, key: Packed, verdict: int) -> bool:
    slot, mark = _entry(key, verdict)
    return bool(piles.known[slot] == mark)


@inner
def _record(piles: Packed, key: Packed, verdict: int) -> None:
    slot, mark = _entry(key, verdict)
    piles.known[slot] = mark


@inner
def _entry(key: Packed, verdict: int) -> tuple[Packed, Packed]:
    return key >> unsigned(1) & unsigned(_SLOTS - 1), key & ~unsigned(1) | unsigned(verdict)
