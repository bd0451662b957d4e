"""Harp: two decks, nine columns, eight foundations."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise, starmap
from typing import ClassVar, Literal

from pasyans.core.cards import ACE, KING, RANK, RANKS, SUITS, Card, Cards, follows_in_other_colour
from pasyans.core.notation import DRAW, HOME, REDEAL, WASTE, Move, cached_move
from pasyans.core.position import Column, Layout, Position, Rules, broken_column_rule, has_all_cards, opening_columns
from pasyans.core.shuffle import DECK_BY_SUIT, shuffled
from pasyans.core.stuck import search_for_dead_end
from pasyans.games.harp.futile import can_progress

_COLUMNS, _STOCK = 9, 59
# The cards that a column takes, by its top card; None is an empty one.
_TAKEN_ONTO = {
    top: {card for card in RANK if (follows_in_other_colour(top, card) if top else RANK[card] == KING)}
    for top in (*RANK, None)
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Harp(Rules):
    groups: Literal["king", "any"] = "king"
    redeals: int = 3

    game: ClassVar[str] = "harp"
    CHOICES: ClassVar[Mapping[str, tuple[object, ...]]] = {"groups": ("king", "any"), "redeals": (3, 2, 1, 0)}

    def layout(self, number: int) -> Layout:
        cards = iter(shuffled(DECK_BY_SUIT * 2, number))
        columns: list[list[Card]] = [[] for _ in range(_COLUMNS)]
        for first in [*range(1, _COLUMNS), 0]:  # The face-down rows shorten; the face-up row is whole.
            for column in columns[first:]:
                column.append(next(cards))
        return Layout(tuple(map(tuple, columns)), tuple(cards))

    def opening(self, layout: Layout) -> Position:
        return Position(self, opening_columns(layout), layout.stock, (), (None,) * 8, self.redeals)

    def moves(self, position: Position) -> Iterator[Move]:
        targets: dict[Card, list[int]] = {}
        for target, column in enumerate(position.columns):
            for card in _taken_by(column):
                targets.setdefault(card, []).append(target)
        for source, cards in self._movable(position):
            if len(cards) == 1 and _foundation_for(position, cards[0]) is not None:
                yield cached_move(source, HOME, 1)
            for target in targets.get(cards[0], ()):
                yield cached_move(source, target, len(cards))
        if position.stock:
            yield DRAW
        elif position.waste and position.redeals_left:
            yield REDEAL

    def broken_rule(self, position: Position, move: Move) -> str | None:
        if move == DRAW:
            return None if position.stock else "stock_empty"
        if move == REDEAL:
            return _broken_redeal_rule(position)
        if rule := broken_column_rule(position, move):
            return rule
        if move.source == WASTE and not position.waste:
            return "waste_empty"
        if move.size > 1 and (move.source == WASTE or move.target == HOME):
            return "one_card"
        cards = _pile(position, move.source)[-move.size :]
        if move.target == HOME:
            return "foundation_order" if _foundation_for(position, cards[0]) is None else None
        if not self._may_lift(cards):
            return "group_needs_king"
        column = position.columns[move.target]
        if cards[0] in _taken_by(column):
            return None
        return "alternate_colours" if column.up else "gap_needs_king"

    def after(self, position: Position, move: Move) -> Position:
        stock, waste, foundations = position.stock, position.waste, position.foundations
        if move == DRAW:
            return Position(self, position.columns, stock[1:], waste + stock[:1], foundations, position.redeals_left)
        if move == REDEAL:
            return replace(position, stock=waste, waste=(), redeals_left=position.redeals_left - 1)
        cards = _pile(position, move.source)[-move.size :]
        columns = list(position.columns)
        if move.source == WASTE:
            waste = waste[:-1]
        else:
            columns[move.source] = columns[move.source].minus(move.size)
        if move.target == HOME:
            chosen = _foundation_for(position, cards[0])
            foundations = tuple(cards[0] if index == chosen else top for index, top in enumerate(foundations))
        else:
            columns[move.target] = columns[move.target].plus(cards)
        return Position(self, tuple(columns), stock, waste, foundations, position.redeals_left)

    def cards_home(self, position: Position) -> int:
        return sum(RANK[top] for top in position.foundations if top)

    def is_possible(self, position: Position) -> bool:
        columns, tops, suits = position.columns, position.foundations, sorted(2 * SUITS)
        if len(columns) != _COLUMNS or len(tops) != len(suits) or position.redeals_left not in self.CHOICES["redeals"]:
            return False
        if any(top and (top not in RANK or top[1] != suit) for top, suit in zip(tops, suits, strict=True)):
            return False
        return (
            has_all_cards(position, [rank + top[1] for top in tops if top for rank in RANKS[: RANK[top]]])
            and len(position.waste + position.stock) <= _STOCK
            and all(
                len(down) < _COLUMNS and all(starmap(follows_in_other_colour, pairwise(up))) for down, up in columns
            )
        )

    def stuck_within(self, position: Position, limit: int) -> bool | None:
        return search_for_dead_end(position, limit)

    def is_futile(self, position: Position) -> bool:
        stock, waste, redeals_left = position.stock, position.waste, position.redeals_left
        is_stock_seen = not stock or redeals_left < self.redeals
        if not is_stock_seen or not (stock or (waste and redeals_left)):
            return False
        within_reach = frozenset(stock + (waste if redeals_left else waste[-1:]))
        return not can_progress(replace(position, stock=(), waste=(), redeals_left=0), within_reach)

    def extra_counts(self, position: Position) -> dict[str, int]:
        return {"redeals": position.redeals_left}

    def _may_lift(self, cards: Cards) -> bool:
        # Face-up cards are always in sequence here: nothing is ever dealt onto a column.
        return len(cards) == 1 or self.groups == "any" or RANK[cards[0]] == KING

    def _movable(self, position: Position) -> Iterator[tuple[int, Cards]]:
        for source, (_, up) in enumerate(position.columns):
            for start, card in enumerate(up):
                if self.groups == "any" or RANK[card] == KING or start == len(up) - 1:  # As in `_may_lift`.
                    yield source, up[start:]
        if position.waste:
            yield WASTE, position.waste[-1:]


def _pile(position: Position, source: int) -> Cards:
    return position.waste if source == WASTE else position.columns[source].up


def _taken_by(column: Column) -> set[Card]:
    return _TAKEN_ONTO[column.up[-1] if column.up else None]


def _foundation_for(position: Position, card: Card) -> int | None:
    first = 2 * SUITS.index(card[1])
    for index in (first, first + 1):
        top = position.foundations[index]
        if RANK[card] == (RANK[top] + 1 if top else ACE):
            return index
    return None


def _broken_redeal_rule(position: Position) -> str | None:
    if position.stock:
        return "stock_not_empty"
    if not position.waste:
        return "nothing_to_redeal"
    return None if position.redeals_left else "no_redeals_left"
