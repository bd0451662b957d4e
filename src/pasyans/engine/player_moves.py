"""Turns a search's packed moves into a player's. One packed move may stand for several draws and a move."""

import numpy as np

from pasyans.engine.board import DRAW, REDEAL
from pasyans.engine.codes import STOCK, WASTE
from pasyans.engine.game_hooks import MAX_MOVES, deals_a_row, game
from pasyans.engine.intrinsics import signed
from pasyans.engine.jit import Packed, compiled

MAX_DRAWS = 256  # In a whole game, with the redeals.
LEGAL_MOVES = np.dtype([("moves", "i4", MAX_MOVES), ("expanded", "i8", MAX_DRAWS)])


@compiled
def expand_line(context: Packed, state: Packed, moves: Packed, line: Packed) -> int:
    """Plays the moves on `state`, writes them into `line` as a player's, and returns its length."""
    length = 0
    for move in moves:
        length += game.expand_move(context, state, signed(move), line[length:])
        game.make_move(context, state, signed(move))
    return length


@compiled
def list_legal_moves(context: Packed, state: Packed, board: Packed, legal: Packed) -> int:
    """Fills `legal.moves` with a player's moves, and returns their count. The context and the state are scratch."""
    game.pack(context, state, board, signed(0))
    count, moves = 0, legal.moves
    for index in range(game.list_moves(context, state, moves, True)):
        if game.expand_move(context, state, signed(moves[index]), legal.expanded[:]) == 1:
            moves[count], count = legal.expanded[0], count + 1
    # The deal of a row is a packed move, but a draw to the waste is only a part of one.
    if not deals_a_row(context, board) and (board.sizes[STOCK] or (board.sizes[WASTE] and board.redeals_left)):
        moves[count], count = DRAW if board.sizes[STOCK] else REDEAL, count + 1
    return count
