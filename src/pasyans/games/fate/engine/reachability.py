"""What can be uncovered in Finger of Fate without an empty column, if a host could take any number of cards.

A card's needs are a bit for each rank that the runs on it must move onto. Its offer is the bit of its own rank, unless
a card that is next in rank already lies on it.
"""

from pasyans.engine.cards import SUITS
from pasyans.engine.jit import Packed, inlined
from pasyans.engine.simd import Vector, reduce_or, select
from pasyans.games.fate.engine.moves import COLUMNS, WHOLE_SUIT

EVERY_RANK = int("1" * WHOLE_SUIT, 16)


@inlined
def reachable_ranks(needs: Vector, offers: Vector, free: int) -> int:
    """Adds to `free` each rank that a card offers once its needs are met, until no more can be added."""
    while True:
        more = free | reduce_or(select(needs & ~free, 0, offers))
        if more == free:
            return free
        free = more


@inlined
def may_clear(context: Packed, free: int, reached: int) -> bool:
    """Whether a column could be emptied, or a suit completed from the cards that can be reached."""
    possible = False
    for column in range(COLUMNS):
        possible |= context.column_needs[column] & ~free == 0
    for suit in range(SUITS):
        possible |= ranks_of(reached & context.suits[suit]) == EVERY_RANK
    return possible


@inlined
def ranks_of(cards: int) -> int:
    """Sets the lowest of each rank's four bits if the set has a card of that rank."""
    cards |= cards >> 2
    return (cards | cards >> 1) & EVERY_RANK
