"""A board: a position as a binding passes it, with every card in plain view. Moves here are a player's moves.

The ace is rank 1, the suits are in the order CDHS, and 0 is no card. The piles follow each other, each with its top
card last, but the stock with its next card first. Cards that are in no pile are on the foundations.
"""

import numpy as np

from pasyans.engine.codes import HOME, MAX_CARDS, MAX_COLUMNS, MAX_OPTIONS, PILES, STOCK, WASTE
from pasyans.engine.intrinsics import mix_bits, signed, unsigned
from pasyans.engine.jit import Packed, compiled, inlined
from pasyans.engine.memory import array_at

BOARD = np.dtype(
    [
        ("options", "u1", MAX_OPTIONS),  # The index of each option's value among its choices.
        ("redeals_left", "u1"),
        ("down", "u1", MAX_COLUMNS),  # How many cards are face down.
        ("sizes", "u1", PILES),
        ("cards", "u1", MAX_CARDS),
    ]
)
NO_MOVE = -1


@inlined
def pack_move(source: int, target: int, size: int) -> int:
    return source | target << 8 | size << 12


@inlined
def unpack_move(move: int) -> tuple[int, int, int]:
    return move & 255, move >> 8 & 15, move >> 12 & 255


DRAW: int = pack_move.py_func(STOCK, WASTE, 1)  # type: ignore[attr-defined]
REDEAL: int = pack_move.py_func(WASTE, STOCK, 1)  # type: ignore[attr-defined]


@inlined
def board_at(address: Packed) -> Packed:
    return array_at(address, 1, BOARD)[0]


@compiled
def pile_start(board: Packed, pile: int) -> int:
    start = 0
    for earlier in range(pile):
        start += board.sizes[earlier]
    return start


@compiled
def face_up_card(board: Packed, pile: int, depth: int) -> int:
    """The card that has `depth` cards on it, or 0 if it is face down or there is none."""
    if pile > WASTE or depth >= signed(board.sizes[pile]) - (signed(board.down[pile]) if pile < WASTE else 0):
        return 0
    return signed(board.cards[pile_start(board, pile + 1) - 1 - depth])


@inlined
def is_cleared(board: Packed) -> bool:
    return not board.cards[0]


@compiled
def move_cards(board: Packed, move: int) -> None:
    """Checks no rule. From the stock, it takes the next card."""
    source, target, size = unpack_move(move)
    first = 0 if source == STOCK else signed(board.sizes[source]) - size
    for _ in range(size):
        place = pile_start(board, source) + first
        card = board.cards[place]
        board.sizes[source] -= 1
        new_place = MAX_CARDS - 1 if target == HOME else pile_start(board, target + 1)
        step = 1 if new_place > place else -1
        while place != new_place:
            board.cards[place], place = board.cards[place + step], place + step
        board.cards[place] = 0 if target == HOME else card
        if target != HOME:
            board.sizes[target] += 1
    if source < WASTE and 0 < board.down[source] == first:
        board.down[source] -= 1


@compiled
def hash_board(board: Packed) -> Packed:
    key = unsigned(board.redeals_left)
    for part in (board.options[:], board.down[:], board.sizes[:], board.cards[:]):
        for value in part:
            key = mix_bits(key + unsigned(value) + unsigned(1))
    return key | unsigned(1) << unsigned(63)  # Never 0, which marks an empty slot.
