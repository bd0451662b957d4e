"""Tells when going through Harp's stock again cannot help. It is plain Python, so that every reply can ask."""

from collections.abc import Hashable
from dataclasses import replace
from functools import lru_cache

from pasyans.core.cards import Card
from pasyans.core.notation import HOME, WASTE, Move
from pasyans.core.position import Position
from pasyans.core.stuck import table_key

SEARCH_LIMIT = 200


def is_futile(position: Position) -> bool:
    """True if the stock has all been seen and can be gone through further, but to no purpose.

    That is, no series of moves, draws and redeals turns up a card, sends one home or takes one from the waste. Past the
    limit, the benefit of the doubt.
    """
    stock, waste, redeals_left = position.stock, position.waste, position.redeals_left
    is_stock_seen = not stock or redeals_left < position.rules.options.get("redeals", 0)
    if not is_stock_seen or not (stock or (waste and redeals_left)):
        return False
    within_reach = frozenset(stock + (waste if redeals_left else waste[-1:]))
    return _has_no_use_for(replace(position, stock=(), waste=(), redeals_left=0), within_reach)


@lru_cache(maxsize=64)  # A draw changes neither the columns nor, before the last pass, the cards within reach.
def _has_no_use_for(start: Position, cards: frozenset[Card]) -> bool:
    """Cards are drawn singly, so any of these can be brought up once the columns are arranged for it."""
    rules = start.rules
    seen, waiting = {table_key(start)}, [start]
    tops: set[Hashable] = set()
    for position in waiting:
        for move in rules.moves(position):
            if move.target == HOME:
                return False
            down, up = position.columns[move.source]
            if down and move.size == len(up):
                return False
            reached = rules.after(position, move)
            if (key := table_key(reached)) not in seen:
                seen.add(key)
                waiting.append(reached)
        # What a column takes depends on its last card alone, so each of those is asked about once.
        targets = [index for index, (_, up) in enumerate(position.columns) if up[-1:] not in tops]
        tops.update(up[-1:] for _, up in position.columns)
        if len(seen) > SEARCH_LIMIT or _takes_any(position, [*targets, HOME] if position is start else targets, cards):
            return False
    return True


def _takes_any(position: Position, targets: list[int], cards: frozenset[Card]) -> bool:
    offers = (replace(position, waste=(card,)) for card in cards if targets)
    return any(not offer.rules.broken_rule(offer, Move(WASTE, target)) for offer in offers for target in targets)
