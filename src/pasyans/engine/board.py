"""A position as a binding gives it, with every card in plain view, and moves as a player makes them.

A card is 4 * rank + suit, with the ace 1 and the suits in the order CDHS; 0 is no card. The piles follow each other,
each with its top card last, but the stock with its next card first. Cards that are in none are at home.
"""

import numpy as np

from pasyans.engine.codes import HOME, MOST_CARDS, MOST_COLUMNS, MOST_OPTIONS, PILES, STOCK, WASTE
from pasyans.engine.compiling import Packed, inner, outer
from pasyans.engine.machine import scramble, signed, unsigned
from pasyans.engine.memory import array_at

BOARD = np.dtype(
    [
        ("options", "u1", MOST_OPTIONS),  # Each one's place among its choices.
        ("redeals", "u1"),
        ("down", "u1", MOST_COLUMNS),
        ("sizes", "u1", PILES),
        ("cards", "u1", MOST_CARDS),
    ]
)
ACE, KING = 1, 13
NO_MOVE = -1


@inner
def pack_move(source: int, target: int, size: int) -> int:
    return source | target << 8 | size << 12


@inner
def unpack_move(move: int) -> tuple[int, int, int]:
    return move & 255, move >> 8 & 15, move >> 12 & 255


DRAW: int = pack_move.py_func(STOCK, WASTE, 1)  # type: ignore[attr-defined]
REDEAL: int = pack_move.py_func(WASTE, STOCK, 1)  # type: ignore[attr-defined]


@inner
def board_at(address: Packed) -> Packed:
    return array_at(address, 1, BOARD)[0]


@outer
def start_of(board: Packed, pile: int) -> int:
    start = 0
    for earlier in range(pile):
        start += board.sizes[earlier]
    return start


@outer
def shown_at(board: Packed, pile: int, depth: int) -> int:
    """The card with so many on it, if it has been seen."""
    if pile > WASTE or depth >= signed(board.sizes[pile]) - (signed(board.down[pile]) if pile < WASTE else 0):
        return 0
    return signed(board.cards[start_of(board, pile + 1) - 1 - depth])


@inner
def is_cleared(board: Packed) -> bool:
    return not board.cards[0]


@outer
def move_cards(board: Packed, move: int) -> None:
    """With no regard for the rules. From the stock, it takes the next card."""
    source, target, size = unpack_move(move)
    first = 0 if source == STOCK else signed(board.sizes[source]) - size
    for _ in range(size):
        place = start_of(board, source) + first
        card = board.cards[place]
        board.sizes[source] -= 1
        new_place = MOST_CARDS - 1 if target == HOME else start_of(board, target + 1)
        step = 1 if new_place > place else -1
        while place != new_place:
            board.cards[place], place = board.cards[place + step], place + step
        board.cards[place] = 0 if target == HOME else card
        if target != HOME:
            board.sizes[target] += 1
    if source < WASTE and 0 < board.down[source] == first:
        board.down[source] -= 1


@outer
def hash_of(board: Packed) -> Packed:
    key = unsigned(board.redeals)
    for part in (board.options[:], board.down[:], board.sizes[:], board.cards[:]):
        for value in part:
            key = scramble(key + unsigned(value) + unsigned(1))
    return key | unsigned(1) << unsigned(63)  # Never 0, which is an empty slot.
