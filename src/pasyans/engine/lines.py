"""From the packed moves of a search to those of a player."""

import numpy as np

from pasyans.engine.board import DRAW, REDEAL
from pasyans.engine.codes import STOCK, WASTE
from pasyans.engine.compiling import Packed, outer
from pasyans.engine.game import MOST_MOVES, is_dealt_to, list_moves, make_move, pack, spell
from pasyans.engine.machine import signed

MOST_DRAWS = 256  # In a whole game, with the redeals.
LEGAL = np.dtype([("moves", "i4", MOST_MOVES), ("spelt", "i8", MOST_DRAWS)])


@outer
def spell_line(table: Packed, state: Packed, moves: Packed, line: Packed) -> int:
    """Plays the moves on `state`, writes them out, and returns the length of the line."""
    length = 0
    for move in moves:
        length += spell(table, state, signed(move), line[length:])
        make_move(table, state, signed(move))
    return length


@outer
def list_legal(table: Packed, state: Packed, board: Packed, legal: Packed) -> int:
    """Fills `legal.moves` with a player's moves, and returns their count. The table and the state are scratch."""
    pack(table, state, board, signed(0))
    count, moves = 0, legal.moves
    for index in range(list_moves(table, state, moves, True)):
        if spell(table, state, signed(moves[index]), legal.spelt[:]) == 1:
            moves[count], count = legal.spelt[0], count + 1
    # A search lists a deal, but a draw only as a part of playing the card.
    if not is_dealt_to(table, board, signed(0)) and (board.sizes[STOCK] or (board.sizes[WASTE] and board.redeals)):
        moves[count], count = DRAW if board.sizes[STOCK] else REDEAL, count + 1
    return count
