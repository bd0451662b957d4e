"""What can be uncovered in Finger of Fate without an empty column, if a host could serve any number of cards.

A card's needs are a bit for each rank that the runs on it must move onto.
"""

from pasyans.engine.compiling import Packed, inner
from pasyans.engine.lanes import Lanes, choose, union
from pasyans.games.fate.engine.moves import COLUMNS, WHOLE_SUIT

EVERY_RANK = int("1" * WHOLE_SUIT, 16)


@inner
def free_ranks(needs: Lanes, offers: Lanes, free: int) -> int:
    """Adds the ranks that can come to be built on. A card offers its rank unless one next in rank lies on it."""
    while True:
        more = free | union(choose(needs & ~free, 0, offers))
        if more == free:
            return free
        free = more


@inner
def may_clear(table: Packed, free: int, reached: int) -> bool:
    """Whether a column could be emptied, or a suit completed from the cards that can be reached."""
    hope = False
    for column in range(COLUMNS):
        hope |= table.column_needs[column] & ~free == 0
    for suit in range(4):
        hope |= ranks_of(reached & table.suits[suit]) == EVERY_RANK
    return hope


@inner
def ranks_of(cards: int) -> int:
    """Of each rank's four bits, the lowest is set if it has a card."""
    cards |= cards >> 2
    return (cards | cards >> 1) & EVERY_RANK
