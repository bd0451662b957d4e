"""The cards that a player has not seen, laid out anew."""

import random
from dataclasses import replace
from itertools import islice

from pasyans import Column, History, Layout, Record


def knows_the_stock(position):
    return position.rules.game == "harp" and position.redeals_left < position.rules.redeals


def _shuffled(piles, seed):
    cards = [card for pile in piles for card in pile]
    random.Random(seed).shuffle(cards)
    rest = iter(cards)
    return [tuple(islice(rest, len(pile))) for pile in piles]


def _unseen(position):
    return [*(down for down, _ in position.columns), () if knows_the_stock(position) else position.stock]


def with_unseen_cards_shuffled(position, seed):
    *downs, stock = _shuffled(_unseen(position), seed)
    columns = tuple(Column(down, up) for down, (_, up) in zip(downs, position.columns, strict=True))
    return replace(position, columns=columns, stock=stock or position.stock)


def with_cards_never_seen_shuffled(record, seed):
    """A game that looked the same to its player from start to end."""
    *downs, stock = _shuffled(_unseen(History.replay(record).position), seed)
    dealt = record.layout
    columns = tuple(down + column[len(down) :] for down, column in zip(downs, dealt.columns, strict=True))
    return Record(
        record.rules, None, Layout(columns, dealt.stock[: len(dealt.stock) - len(stock)] + stock), record.moves
    )
