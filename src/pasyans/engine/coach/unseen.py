"""Keeps the coach fair: a board passes through here first, so that a hint depends on seen cards alone."""

from pasyans.engine.board import pile_start
from pasyans.engine.codes import MAX_CARDS, MAX_COLUMNS, STOCK
from pasyans.engine.game_hooks import game
from pasyans.engine.intrinsics import mix_bits, signed, unsigned
from pasyans.engine.jit import Packed, compiled


@compiled
def sort_unseen_cards(context: Packed, board: Packed) -> None:
    """Forgets where each unseen card lies. Which cards are unseen is no secret, as a player can count them."""
    for place in range(MAX_CARDS):
        if _is_unseen(context, board, place):
            for later in range(place + 1, MAX_CARDS):
                if board.cards[later] < board.cards[place] and _is_unseen(context, board, later):
                    board.cards[place], board.cards[later] = board.cards[later], board.cards[place]


@compiled
def shuffle_unseen_cards(context: Packed, board: Packed, seed: Packed, places: Packed) -> int:
    """Lays them out anew, as they might lie for all that a player knows. Lists their places, and returns the count."""
    count = 0
    for place in range(MAX_CARDS):
        if _is_unseen(context, board, place):
            places[count], count, seed = place, count + 1, mix_bits(seed)
            other = places[signed(seed % unsigned(count))]
            board.cards[place], board.cards[other] = board.cards[other], board.cards[place]
    return count


@compiled
def hash_face_down_cards(board: Packed) -> Packed:
    """Once they are sorted, it tells nothing of where they lie, and stays the same until one of them turns up."""
    key = unsigned(0)
    for column in range(MAX_COLUMNS):
        for card in board.cards[pile_start(board, column) :][: board.down[column]]:
            key = mix_bits(key + unsigned(card))
    return key


@compiled
def _is_unseen(context: Packed, board: Packed, place: int) -> bool:
    height = place
    for column in range(MAX_COLUMNS):
        if height < board.sizes[column]:
            return bool(height < board.down[column])
        height -= board.sizes[column]
    return 0 <= place - pile_start(board, signed(STOCK)) < board.sizes[STOCK] and not game.is_stock_seen(context, board)
