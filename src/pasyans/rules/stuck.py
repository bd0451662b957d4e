"""Tells a dead game from a live one when pointless moves are still legal."""

from collections.abc import Hashable
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise
from typing import TYPE_CHECKING

from pasyans.rules.cards import Cards, follows_in_suit

if TYPE_CHECKING:
    from pasyans.rules.position import Position

SEARCH_LIMIT = 2000


@lru_cache(maxsize=64)  # Opening a game asks about one position several times.
def is_stuck(start: "Position") -> bool:
    """True if no series of moves turns up a card or sends one home. Past the limit, the benefit of the doubt."""
    if start.stock or (start.waste and start.redeals_left) or start.status == "won":
        return False
    rules = start.rules
    seen = {table_key(start)}
    # The order cannot change the answer, but the tidiest position first finds a whole suit much sooner.
    waiting = [(0, 0, start)]
    while waiting:
        *_, position = heappop(waiting)
        for move in rules.moves(position):
            reached = rules.after(position, move)
            if reached.foundations != start.foundations:
                return False
            if move.source >= 0 and reached.columns[move.source].down != position.columns[move.source].down:
                return False
            if (key := table_key(reached)) not in seen:
                seen.add(key)
                heappush(waiting, (sum(_runs(up) for _, up in reached.columns), -len(seen), reached))
        if len(seen) > SEARCH_LIMIT:
            return False
    return True


@lru_cache(maxsize=4096)
def _runs(up: Cards) -> int:
    return bool(up) + sum(not follows_in_suit(card, lower) for card, lower in pairwise(up))


def table_key(position: "Position") -> Hashable:
    """Seen cards only, with the columns in any order. The waste is whatever the columns have not taken."""
    return tuple(sorted([(len(down), up) for down, up in position.columns]))
