"""Tells whether going through the stock again can help. It is plain Python, so that the server can ask too."""

from collections.abc import Hashable
from dataclasses import replace
from functools import lru_cache

from pasyans.core.cards import Card
from pasyans.core.notation import HOME, WASTE, Move
from pasyans.core.position import Position
from pasyans.core.stuck import table_key

_SEARCH_LIMIT = 200  # Positions. Past it, progress is assumed.


@lru_cache(maxsize=64)  # A draw changes neither the columns nor, before the last pass, the cards within reach.
def can_progress(start: Position, cards: frozenset[Card]) -> bool:
    """Whether some series of moves turns up a card, sends one home, or makes a place for one of the stock's `cards`.

    Cards are drawn singly, so any of them can be brought to the top of the waste once it has a place.
    """
    rules = start.rules
    seen, queue = {table_key(start)}, [start]
    tops: set[Hashable] = set()
    for position in queue:
        for move in rules.moves(position):
            if move.target == HOME:
                return True
            down, up = position.columns[move.source]
            if down and move.size == len(up):
                return True
            reached = rules.after(position, move)
            if (key := table_key(reached)) not in seen:
                seen.add(key)
                queue.append(reached)
        # What a column takes depends on its last card alone, so each of those is asked about once.
        targets = [index for index, (_, up) in enumerate(position.columns) if up[-1:] not in tops]
        tops.update(up[-1:] for _, up in position.columns)
        if len(seen) > _SEARCH_LIMIT or _takes_any(position, [*targets, HOME] if position is start else targets, cards):
            return True
    return False


def _takes_any(position: Position, targets: list[int], cards: frozenset[Card]) -> bool:
    offers = (replace(position, waste=(card,)) for card in cards if targets)
    return any(not offer.rules.broken_rule(offer, Move(WASTE, target)) for offer in offers for target in targets)
