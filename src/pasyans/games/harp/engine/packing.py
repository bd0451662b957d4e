"""Harp on a board: its moves there, its packed position, and packed moves as a player's."""

import random

import numpy as np

from pasyans.engine.board import DRAW, REDEAL, move_cards, pack_move, start_of, unpack_move
from pasyans.engine.codes import STOCK, WASTE
from pasyans.engine.compiling import Packed, inner, outer
from pasyans.engine.machine import count_bits, signed
from pasyans.engine.memory import clear
from pasyans.engine.solver.cuts import SYMMETRY
from pasyans.games.harp.engine.moves import (
    COLUMNS,
    END,
    KING,
    MOST_DOWN,
    PASS_BY,
    REDEAL_SHIFT,
    TALON,
    suit_bit,
    waste_of,
)
from pasyans.games.harp.rules import Harp

_GROUPS, _REDEALS = map(list(Harp.CHOICES).index, ("groups", "redeals"))
_ANY_GROUP, _REDEAL_CHOICES = Harp.CHOICES["groups"].index("any"), Harp.CHOICES["redeals"]
_CHANCE = random.Random(0)
_HIDDEN_KEYS = np.array([[_CHANCE.getrandbits(64) for _ in range(MOST_DOWN + 1)] for _ in range(COLUMNS)], np.uint64)


@outer
def play_on_board(table: Packed, board: Packed, move: int) -> None:
    if move == REDEAL:
        board.sizes[STOCK], board.sizes[WASTE], board.redeals = board.sizes[WASTE], 0, board.redeals - 1
    else:
        move_cards(board, move)


@inner
def is_stock_seen(table: Packed, board: Packed) -> bool:
    return not board.sizes[STOCK] or board.redeals < _REDEAL_CHOICES[board.options[_REDEALS]]


@inner
def is_dealt_to(table: Packed, board: Packed, column: int) -> bool:
    return False


@outer
def pack(table: Packed, state: Packed, board: Packed, cuts: int) -> None:
    clear(table)
    clear(state)
    table.cuts, table.any_group = cuts, board.options[_GROUPS] == _ANY_GROUP
    for column in range(COLUMNS):
        start, down, size = start_of(board, column), signed(board.down[column]), signed(board.sizes[column])
        state.down[column], state.up[column] = down, size - down
        for height in range(MOST_DOWN + 1):
            table.hidden_keys[column, height] = _HIDDEN_KEYS[0 if cuts & SYMMETRY and not height else column, height]
        for height in range(size):
            card = _card(board, start + height)
            if height < down:
                table.hidden[column, height] = card
            else:
                state.top[column] = card
                state.suits[column] |= suit_bit(card)
    start, waste, stock = start_of(board, signed(WASTE)), signed(board.sizes[WASTE]), signed(board.sizes[STOCK])
    for index in range(waste + stock):
        table.talon[index] = card = _card(board, start + index)
        table.in_talon[card] |= 1 << index
    state.talon, state.cursor, state.redeals = (1 << waste + stock) - 1, waste if stock else END, board.redeals
    for foundation in range(8):
        state.home[foundation] = KING
    met = 0
    for place in range(start + waste + stock):
        card = _card(board, place)
        state.home[2 * (card & 3) + 1 - (met >> card & 1)] -= 1
        met |= 1 << card


@inner
def _card(board: Packed, place: int) -> int:
    """Hearts and spades change places, so that the lowest bit is the colour."""
    card = signed(board.cards[place])
    return card ^ card >> 1 & 1


@outer
def spell(table: Packed, state: Packed, move: int, line: Packed) -> int:
    source, target, size = unpack_move(move)
    count, drawn = 0, count_bits(waste_of(state))
    if source >= TALON:
        for _ in range(move >> REDEAL_SHIFT):
            count = _draw(line, count, count_bits(state.talon) - drawn)
            line[count], count, drawn = REDEAL, count + 1, 0
        count = _draw(line, count, count_bits(state.talon & (1 << source - TALON) - 1) + (target != PASS_BY) - drawn)
    if target == PASS_BY:
        return count
    line[count] = pack_move(min(source, WASTE), target, size)
    return count + 1


@inner
def _draw(line: Packed, count: int, draws: int) -> int:
    for place in range(count, count + draws):
        line[place] = DRAW
    return count + draws
