"""Tells a dead game from a live one when pointless moves are still legal."""

from collections.abc import Hashable
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count
from typing import TYPE_CHECKING

from pasyans.core.cards import Cards, follows_in_suit
from pasyans.core.notation import HOME, Move

if TYPE_CHECKING:
    from pasyans.core.position import Position

SEARCH_LIMIT = 2000


@lru_cache(maxsize=64)  # Opening a game asks about one position several times.
def is_stuck(start: "Position") -> bool:
    """True if no series of moves turns up a card or sends one home. Past the limit, the benefit of the doubt."""
    return bool(stuck_within(start, SEARCH_LIMIT))


def stuck_within(start: "Position", limit: int) -> bool | None:
    """None if a search of so many positions cannot tell."""
    if start.stock or (start.waste and start.redeals_left) or start.status == "won":
        return False
    rules, position, runs = start.rules, start, 0
    seen: set[Hashable] = set()
    # The order cannot change the answer, but the tidiest position first finds a whole suit much sooner.
    # A move is made only when its turn comes, and for most it never does.
    waiting: list[tuple[int, int, Position, Move]] = []
    newest_first = count(0, -1)
    while position.foundations == start.foundations:
        if (key := table_key(position)) not in seen:
            seen.add(key)
            if len(seen) > limit:
                return None
            columns, moves = position.columns, []
            gap = next((index for index, (_, up) in enumerate(columns) if not up), None)
            for move in rules.moves(position):
                source, target, size = move
                down, up = columns[source] if source >= 0 else ((), position.waste[-1:])
                if target == HOME or (down and size == len(up)):
                    return False
                # One gap is as good as another, and a whole column gains nothing by moving to one.
                if (onto := columns[target].up) or (target == gap and (source < 0 or size < len(up))):
                    moves.append((move, up, onto))
            for move, up, onto in moves:
                heappush(waiting, (runs + _runs_gained(up, move.size, onto), next(newest_first), position, move))
        if not waiting:
            return True
        runs, _, position, move = heappop(waiting)
        position = rules.after(position, move)
    return False


def _runs_gained(up: Cards, size: int, onto: Cards) -> int:
    """A move may split one run in suit, and may join another."""
    card = up[-size]
    return (size < len(up) and follows_in_suit(up[-size - 1], card)) - (bool(onto) and follows_in_suit(onto[-1], card))


def table_key(position: "Position") -> Hashable:
    """Seen cards only, with the columns in any order. The waste is whatever the columns have not taken."""
    return tuple(sorted([(len(down), up) for down, up in position.columns]))
