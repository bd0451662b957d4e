"""Pruning by relaxation: an easier game, in which a card that has been lifted from its place may go anywhere.

Only the order of lifting then counts, and a position is just some piles of items. If no order lifts them all, the real
game is lost too.
"""

import numpy as np

from pasyans.engine.game_hooks import BLOCKED, DOMINANT, game
from pasyans.engine.intrinsics import mix_bits, unsigned
from pasyans.engine.jit import Packed, inlined

_MAX_PILES, _MAX_ITEMS, _MAX_LIFTS, _SLOTS = 10, 64, 105, 1 << 15
_NOT_PROVED, _LOST = 0, 1  # The lowest bit of a key in `cache`. An empty slot must never read as a loss.

RELAXED_PILES = np.dtype(
    [
        # The game fills these in, and only it knows what they mean.
        ("heights", "i8", _MAX_PILES),
        ("items", "i8", (_MAX_PILES, _MAX_ITEMS)),  # From the bottom.
        ("other_key", "u8"),  # A hash of all else that the outcome depends on.
        ("summary", "i8", (_MAX_LIFTS, 8)),  # Whatever the game must know of the lifted cards, after each lift.
        # The search's own.
        ("item_keys", "u8", (_MAX_PILES, _MAX_ITEMS)),
        ("keys", "u8", _MAX_LIFTS),
        ("lifted", "i8", _MAX_LIFTS),
        ("untried", "i8", _MAX_LIFTS),
        ("cache", "u8", _SLOTS),  # Verdicts, kept between calls. A collision overwrites one, which only costs time.
        ("backtracks", "i8"),
    ]
)


@inlined
def is_relaxed_game_lost(context: Packed, state: Packed, piles: Packed, backtracks: int) -> bool:
    """A depth-first search. It gives up, and says no, once it has backtracked so many times."""
    count = game.relax(context, state, piles)
    if not count:
        return False
    items = _hash_items(piles, count)
    if _is_cached(piles, piles.keys[0], _LOST):
        return True
    depth, pile, untried = 0, 0, count
    while depth < items and backtracks and not _is_cached(piles, piles.keys[depth], _NOT_PROVED):
        if untried:
            outcome = game.try_lift(context, piles, pile, depth) if piles.heights[pile] else BLOCKED
            if outcome != BLOCKED:
                piles.keys[depth + 1] = piles.keys[depth] - piles.item_keys[pile, piles.heights[pile] - 1]
                if not _is_cached(piles, piles.keys[depth + 1], _LOST):
                    piles.lifted[depth], piles.untried[depth] = pile, 1 if outcome == DOMINANT else untried
                    piles.heights[pile] -= 1
                    depth, untried = depth + 1, count
                    continue
        else:
            _store(piles, piles.keys[depth], _LOST)
            if not depth:
                return True
            depth, backtracks = depth - 1, backtracks - 1
            pile, untried = piles.lifted[depth], piles.untried[depth]
            piles.heights[pile] += 1
            piles.backtracks += 1
        pile, untried = (pile + 1 if pile + 1 < count else 0), untried - 1
    for step in range(depth + 1 if backtracks else 1):
        _store(piles, piles.keys[step], _NOT_PROVED)
    return False


@inlined
def _hash_items(piles: Packed, count: int) -> int:
    """Gives each item a key, and the position their sum. Returns the number of items."""
    key, total = mix_bits(piles.other_key), 0
    for pile in range(count):
        for height in range(piles.heights[pile]):
            place = mix_bits(_MAX_ITEMS * pile + height + 1)
            piles.item_keys[pile, height] = item_key = mix_bits(place ^ unsigned(piles.items[pile, height]))
            key += item_key
        total += piles.heights[pile]
    piles.keys[0] = key
    return total


@inlined
def _is_cached(piles: Packed, key: Packed, verdict: int) -> bool:
    slot, mark = _cache_entry(key, verdict)
    return bool(piles.cache[slot] == mark)


@inlined
def _store(piles: Packed, key: Packed, verdict: int) -> None:
    slot, mark = _cache_entry(key, verdict)
    piles.cache[slot] = mark


@inlined
def _cache_entry(key: Packed, verdict: int) -> tuple[Packed, Packed]:
    return key >> unsigned(1) & unsigned(_SLOTS - 1), key & ~unsigned(1) | unsigned(verdict)
