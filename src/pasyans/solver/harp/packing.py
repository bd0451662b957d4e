"""From a Harp position to the packed one, and from packed moves back to notation."""

import random
from itertools import pairwise, starmap

import numpy as np

from pasyans.rules import notation
from pasyans.rules.cards import RANK, RANKS, SUITS, follows_in_other_colour
from pasyans.rules.position import Position
from pasyans.solver.compiling import Packed
from pasyans.solver.cuts import SYMMETRY
from pasyans.solver.game import HOME, has_all_cards, read_move
from pasyans.solver.harp.moves import COLUMNS, END, MOST_DOWN, PASS_BY, REDEAL_SHIFT, REDEALS, STATE, TABLE, TALON

_FOUNDATIONS = sorted(2 * SUITS)
_SUIT_ORDER = "CDSH"
_NUMBER = {card: 4 * rank + _SUIT_ORDER.index(card[1]) for card, rank in RANK.items()}
_CHANCE = random.Random(0)
_HIDDEN_KEYS = np.array([[_CHANCE.getrandbits(64) for _ in range(MOST_DOWN + 1)] for _ in range(COLUMNS)], np.uint64)


def is_possible(position: Position) -> bool:
    columns, tops = position.columns, position.foundations
    if len(columns) != COLUMNS or len(tops) != len(_FOUNDATIONS) or position.redeals_left not in range(REDEALS + 1):
        return False
    if any(top and (top not in RANK or top[1] != suit) for top, suit in zip(tops, _FOUNDATIONS, strict=True)):
        return False
    home = [rank + top[1] for top in tops if top for rank in RANKS[: RANK[top]]]
    return (
        has_all_cards(position, home)
        and len(position.waste + position.stock) < END
        and all(len(down) <= MOST_DOWN and all(starmap(follows_in_other_colour, pairwise(up))) for down, up in columns)
    )


def pack(position: Position, cuts: int) -> tuple[Packed, Packed]:
    table, state = np.zeros(1, TABLE)[0], np.zeros(1, STATE)[0]
    table["cuts"], table["any_group"] = cuts, position.rules.options["groups"] == "any"
    table["hidden_keys"] = _HIDDEN_KEYS
    if cuts & SYMMETRY:
        table["hidden_keys"][:, 0] = _HIDDEN_KEYS[0, 0]
    for index, (down, up) in enumerate(position.columns):
        table["hidden"][index, : len(down)] = [_NUMBER[card] for card in down]
        state["down"][index], state["up"][index] = len(down), len(up)
        state["top"][index] = _NUMBER[up[-1]] if up else 0
        state["suits"][index] = sum((_NUMBER[card] >> 1 & 1) << RANK[card] for card in up)
    for index, card in enumerate(position.waste + position.stock):
        table["talon"][index] = _NUMBER[card]
        table["in_talon"][_NUMBER[card]] |= 1 << index
    state["talon"] = (1 << len(position.waste + position.stock)) - 1
    state["cursor"], state["redeals"] = len(position.waste) if position.stock else END, position.redeals_left
    ranks = [RANK[top] if top else 0 for top in position.foundations]
    pairs = (ranks[2 * SUITS.index(suit) :][:2] for suit in _SUIT_ORDER)
    state["home"] = [rank for pair in pairs for rank in sorted(pair, reverse=True)]
    return table, state


def spell(position: Position, moves: list[int]) -> list[str]:
    talon, drawn = list(range(len(position.waste + position.stock))), len(position.waste)
    line: list[notation.Move] = []
    for move in moves:
        source, target, size = read_move(move)
        if source >= TALON:
            for _ in range(move >> REDEAL_SHIFT):
                line += [notation.DRAW] * (len(talon) - drawn) + [notation.REDEAL]
                drawn = 0
            if target == PASS_BY:
                continue
            place = talon.index(source - TALON)
            line += [notation.DRAW] * (place + 1 - drawn)
            del talon[place]
            source, drawn = notation.WASTE, place
        line.append(notation.Move(source, notation.HOME if target == HOME else target, size))
    return list(map(str, line))
