"""Tells a dead game from a live one when pointless moves are still legal."""

from collections.abc import Hashable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pasyans.rules.position import Position

SEARCH_LIMIT = 2000


def is_stuck(start: "Position") -> bool:
    """True if no series of moves turns up a card or sends one home. Past the limit, the benefit of the doubt."""
    if start.stock or (start.waste and start.redeals_left) or start.status == "won":
        return False
    rules = start.rules
    seen = {_key(start)}
    waiting = [start]
    while waiting:
        position = waiting.pop()
        for move in rules.moves(position):
            reached = rules.after(position, move)
            if reached.foundations != start.foundations:
                return False
            if move.source >= 0 and reached.columns[move.source].down != position.columns[move.source].down:
                return False
            if (key := _key(reached)) not in seen:
                seen.add(key)
                waiting.append(reached)
        if len(seen) > SEARCH_LIMIT:
            return False
    return True


def _key(position: "Position") -> Hashable:
    """Seen cards only, with the columns in any order. The waste is whatever the columns have not taken."""
    return tuple(sorted([(len(down), up) for down, up in position.columns]))
