"""Finger of Fate: a Spider with one deck and seven columns."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, Literal

from pasyans.core.cards import RANK, RANKS, SUITS, Cards, follows_in_suit
from pasyans.core.notation import DRAW, HOME, REDEAL, WASTE, Move, cached_move
from pasyans.core.position import Column, Layout, Position, Rules, broken_column_rule, has_all_cards, opening_columns
from pasyans.core.shuffle import DECK_BY_RANK, DECK_BY_SUIT, FIRST_LONG_NUMBER, shuffled
from pasyans.core.stuck import search_for_dead_end

_COLUMNS = 7
_DEALT = 3 * _COLUMNS
_STOCK_SIZES = (*range(len(RANK) - _DEALT, 0, -_COLUMNS), 0)
_WHOLE_SUIT = 13
_SUIT_CHANGES = {4: str.maketrans("", ""), 2: str.maketrans("CD", "SH"), 1: str.maketrans("CDH", "SSS")}


@dataclass(frozen=True, slots=True, kw_only=True)
class Fate(Rules):
    suits: int = 4
    empty_deal: bool = True
    collect: Literal["auto", "manual"] = "auto"

    game: ClassVar[str] = "fate"
    CHOICES: ClassVar[Mapping[str, tuple[object, ...]]] = {
        "suits": (4, 2, 1),
        "empty_deal": (True, False),
        "collect": ("auto", "manual"),
    }

    def shuffled_deck(self, number: int) -> Cards:
        """In the order of dealing, with as many suits as these rules have."""
        deck = DECK_BY_RANK if number < FIRST_LONG_NUMBER else DECK_BY_SUIT
        return tuple(card.translate(_SUIT_CHANGES[self.suits]) for card in shuffled(deck, number))

    def layout(self, number: int) -> Layout:
        cards = self.shuffled_deck(number)
        return Layout(tuple(cards[first:_DEALT:_COLUMNS] for first in range(_COLUMNS)), cards[_DEALT:])

    def opening(self, layout: Layout) -> Position:
        return Position(self, opening_columns(layout), layout.stock)

    def moves(self, position: Position) -> Iterator[Move]:
        tops = [RANK[up[-1]] if up else 0 for _, up in position.columns]
        for source, (_, up) in enumerate(position.columns):
            if not up:
                continue
            run, top = _run_length(up), tops[source]
            if run == _WHOLE_SUIT:  # Only ever on the table when it is collected by hand.
                yield Move(source, HOME)
            for target, onto in enumerate(tops):
                if not onto:
                    for size in range(1, run + 1):
                        yield cached_move(source, target, size)
                elif 1 <= onto - top <= run:
                    yield cached_move(source, target, onto - top)
        if not self._broken_deal_rule(position):
            yield DRAW

    def broken_rule(self, position: Position, move: Move) -> str | None:
        if move == DRAW:
            return self._broken_deal_rule(position)
        if move.source == WASTE:
            return "no_redeal" if move == REDEAL else "no_waste"
        if rule := broken_column_rule(position, move):
            return rule
        up = position.columns[move.source].up
        if move.target == HOME:
            if self.collect == "auto":
                return "suits_leave_alone"
            if move.size > 1:
                return "collect_has_no_size"
            return None if _run_length(up) == _WHOLE_SUIT else "suit_incomplete"
        if move.size > _run_length(up):
            return "group_needs_one_suit"
        onto = position.columns[move.target].up
        return "descending_ranks" if onto and RANK[onto[-1]] != RANK[up[-move.size]] + 1 else None

    def after(self, position: Position, move: Move) -> Position:
        columns, stock, collected = list(position.columns), position.stock, position.foundations
        grown: range | tuple[int]
        if move == DRAW:
            row, stock = stock[:_COLUMNS], stock[_COLUMNS:]
            columns[: len(row)] = [column.plus((card,)) for column, card in zip(columns, row, strict=False)]
            grown = range(len(row))
        elif move.target == HOME:
            grown = (move.source,)
        else:
            columns[move.target] = columns[move.target].plus(columns[move.source].up[-move.size :])
            columns[move.source] = columns[move.source].minus(move.size)
            grown = (move.target,)
        if self.collect == "auto" or move.target == HOME:
            for index in grown:
                if _ends_in_whole_suit(columns[index]):
                    collected += (columns[index].up[-_WHOLE_SUIT],)
                    columns[index] = columns[index].minus(_WHOLE_SUIT)
        return Position(self, tuple(columns), stock, (), collected)

    def cards_home(self, position: Position) -> int:
        return _WHOLE_SUIT * len(position.foundations)

    def is_possible(self, position: Position) -> bool:
        if len(position.columns) != _COLUMNS or len(position.stock) not in _STOCK_SIZES or position.waste:
            return False
        suits = [tuple(rank + suit for rank in reversed(RANKS)) for suit in SUITS]
        home = [card for suit in suits for king in position.foundations if king == suit[0] for card in suit]
        runs = (up[first:][:_WHOLE_SUIT] for _, up in position.columns for first in range(len(up) - _WHOLE_SUIT + 1))
        return has_all_cards(position, home) and not (self.collect == "auto" and any(run in suits for run in runs))

    def stuck_within(self, position: Position, limit: int) -> bool | None:
        return search_for_dead_end(position, limit, cost=_runs_gained)

    def _broken_deal_rule(self, position: Position) -> str | None:
        if not position.stock:
            return "no_deals_left"
        if self.empty_deal or all(column.up for column in position.columns):
            return None
        gaps_can_be_filled = sum(len(down) + len(up) for down, up in position.columns) >= _COLUMNS
        return "deal_onto_gap" if gaps_can_be_filled else None


@lru_cache(maxsize=4096)  # A search meets the same few columns again and again, and a move changes only two.
def _run_length(up: Cards) -> int:
    """How many cards at the end of a column run down in one suit."""
    length = 1
    while length < len(up) and follows_in_suit(up[-length - 1], up[-length]):
        length += 1
    return length


def _runs_gained(up: Cards, size: int, onto: Cards) -> int:
    """A move may split one run, and may join another. The fewer the runs, the nearer a whole suit."""
    card = up[-size]
    return (size < len(up) and follows_in_suit(up[-size - 1], card)) - (bool(onto) and follows_in_suit(onto[-1], card))


def _ends_in_whole_suit(column: Column) -> bool:
    return len(column.up) >= _WHOLE_SUIT and _run_length(column.up) == _WHOLE_SUIT
