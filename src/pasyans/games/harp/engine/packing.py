"""Harp between a board and a packed position: moves on a board, packing, and packed moves as a player's."""

import random

import numpy as np

from pasyans.engine.board import DRAW, REDEAL, move_cards, pack_move, pile_start, unpack_move
from pasyans.engine.cards import KING, suit_of
from pasyans.engine.codes import STOCK, WASTE
from pasyans.engine.intrinsics import count_bits, signed
from pasyans.engine.jit import Packed, compiled, inlined
from pasyans.engine.memory import clear
from pasyans.engine.solver.pruning import SYMMETRY
from pasyans.games.harp.engine import moves
from pasyans.games.harp.engine.moves import COLUMNS, EMPTY_STOCK, FOUNDATIONS, MAX_DOWN, REDEAL_SHIFT, SKIP, TALON
from pasyans.games.harp.rules import Harp

_GROUPS, _REDEALS = map(list(Harp.CHOICES).index, ("groups", "redeals"))
_ANY_GROUP, _REDEAL_CHOICES = Harp.CHOICES["groups"].index("any"), Harp.CHOICES["redeals"]
_RANDOM = random.Random(0)
_HIDDEN_KEYS = np.array([[_RANDOM.getrandbits(64) for _ in range(MAX_DOWN + 1)] for _ in range(COLUMNS)], np.uint64)


@compiled
def play_on_board(context: Packed, board: Packed, move: int) -> None:
    if move == REDEAL:
        board.sizes[STOCK], board.sizes[WASTE], board.redeals_left = board.sizes[WASTE], 0, board.redeals_left - 1
    else:
        move_cards(board, move)


@inlined
def redeals_allowed(board: Packed) -> int:
    return int(_REDEAL_CHOICES[board.options[_REDEALS]])


@inlined
def is_stock_seen(context: Packed, board: Packed) -> bool:
    return not board.sizes[STOCK] or board.redeals_left < redeals_allowed(board)


@compiled
def pack(context: Packed, state: Packed, board: Packed, pruning: int) -> None:
    clear(context)
    clear(state)
    context.pruning, context.any_group = pruning, board.options[_GROUPS] == _ANY_GROUP
    for column in range(COLUMNS):
        start, down, size = pile_start(board, column), signed(board.down[column]), signed(board.sizes[column])
        state.down[column], state.up[column] = down, size - down
        for height in range(MAX_DOWN + 1):
            is_interchangeable = pruning & SYMMETRY and not height
            context.hidden_keys[column, height] = _HIDDEN_KEYS[0 if is_interchangeable else column, height]
        for height in range(size):
            card = _packed_card(board, start + height)
            if height < down:
                context.hidden[column, height] = card
            else:
                state.top[column] = card
                state.suits[column] |= moves.suit_bit(card)
    start, waste, stock = pile_start(board, signed(WASTE)), signed(board.sizes[WASTE]), signed(board.sizes[STOCK])
    for index in range(waste + stock):
        context.talon[index] = card = _packed_card(board, start + index)
        context.in_talon[card] |= 1 << index
    state.talon, state.cursor = (1 << waste + stock) - 1, waste if stock else EMPTY_STOCK
    state.redeals = board.redeals_left
    for foundation in range(FOUNDATIONS):
        state.home[foundation] = KING
    met = 0
    for place in range(start + waste + stock):
        card = _packed_card(board, place)
        state.home[2 * suit_of(card) + 1 - (met >> card & 1)] -= 1
        met |= 1 << card


@inlined
def _packed_card(board: Packed, place: int) -> int:
    """Hearts and spades change places, so that the lowest bit is the colour."""
    card = signed(board.cards[place])
    return card ^ card >> 1 & 1


@compiled
def expand_move(context: Packed, state: Packed, move: int, line: Packed) -> int:
    source, target, size = unpack_move(move)
    count, drawn = 0, count_bits(moves.waste_of(state))
    if source >= TALON:
        for _ in range(move >> REDEAL_SHIFT):
            count = _add_draws(line, count, count_bits(state.talon) - drawn)
            line[count], count, drawn = REDEAL, count + 1, 0
        count = _add_draws(line, count, count_bits(state.talon & (1 << source - TALON) - 1) + (target != SKIP) - drawn)
    if target == SKIP:
        return count
    line[count] = pack_move(min(source, WASTE), target, size)
    return count + 1


@inlined
def _add_draws(line: Packed, count: int, draws: int) -> int:
    for place in range(count, count + draws):
        line[place] = DRAW
    return count + draws
