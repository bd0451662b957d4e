"""Which cards the planner has not seen in Harp.

`unseen` holds each column's count of face-down cards, and above those a bit for a stock that is not all seen.
"""

from pasyans.engine.intrinsics import mix_bits, signed
from pasyans.engine.jit import Packed, inlined
from pasyans.games.harp.engine.moves import COLUMNS, COUNT_BITS, EMPTY_STOCK

FIRST_PASS = 1 << COUNT_BITS * COLUMNS


@inlined
def find_unseen(context: Packed, state: Packed, unseen: int) -> int:
    return _face_down_counts(state) | (unseen & FIRST_PASS if state.cursor != EMPTY_STOCK else 0)


@inlined
def reveals_card(context: Packed, state: Packed, unseen: int) -> bool:
    return _face_down_counts(state) != unseen & ~FIRST_PASS


@inlined
def has_unseen_stock(context: Packed, state: Packed, unseen: int) -> bool:
    return unseen & FIRST_PASS != 0


@inlined
def plan_keys(context: Packed, state: Packed) -> tuple[int, int]:
    """Which card it turns up, and in which pass; and with that, which cards it takes from the talon."""
    goal = _face_down_counts(state) + FIRST_PASS * state.redeals
    return goal, signed(mix_bits(goal)) ^ state.talon


@inlined
def unseen_in(unseen: int, column: int) -> int:
    return unseen >> COUNT_BITS * column & (1 << COUNT_BITS) - 1


@inlined
def _face_down_counts(state: Packed) -> int:
    counts = 0
    for column in range(COLUMNS):
        counts |= signed(state.down[column]) << COUNT_BITS * column
    return counts
