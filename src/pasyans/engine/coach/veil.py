"""The only way from a game to a hint: what comes out depends on seen cards alone."""

from pasyans.engine.board import start_of
from pasyans.engine.codes import MOST_CARDS, MOST_COLUMNS, STOCK
from pasyans.engine.compiling import Packed, outer
from pasyans.engine.game import is_stock_seen
from pasyans.engine.machine import signed


@outer
def veil(table: Packed, board: Packed) -> None:
    """Sorts the unseen cards. Which cards they are, a player can count."""
    for place in range(MOST_CARDS):
        if _is_unseen(table, board, place):
            for later in range(place + 1, MOST_CARDS):
                if board.cards[later] < board.cards[place] and _is_unseen(table, board, later):
                    board.cards[place], board.cards[later] = board.cards[later], board.cards[place]


@outer
def _is_unseen(table: Packed, board: Packed, place: int) -> bool:
    height = place
    for column in range(MOST_COLUMNS):
        if height < board.sizes[column]:
            return bool(height < board.down[column])
        height -= board.sizes[column]
    return 0 <= place - start_of(board, signed(STOCK)) < board.sizes[STOCK] and not is_stock_seen(table, board)
