"""The only way from a game to the coach: what comes out depends on seen cards alone."""

from dataclasses import replace
from itertools import islice

from pasyans.rules.position import Column, Position


def is_stock_seen(position: Position) -> bool:
    """A redeal brings back the cards already drawn, in their order."""
    return not position.stock or position.redeals_left < position.rules.options.get("redeals", 0)


def veiled(position: Position) -> Position:
    """The same table, with the unseen cards put in alphabetical order. Which cards they are, a player can count."""
    stock = () if is_stock_seen(position) else position.stock
    unseen = iter(sorted([*stock, *(card for column in position.columns for card in column.down)]))
    columns = tuple(Column(tuple(islice(unseen, len(down))), up) for down, up in position.columns)
    return replace(position, columns=columns, stock=tuple(unseen) if stock else position.stock)
