"""Finger of Fate between a board and a packed position: moves on a board, packing, and packed moves as a player's."""

from pasyans.engine.board import DRAW, face_up_card, move_cards, pack_move, pile_start, unpack_move
from pasyans.engine.cards import ACE, ONE_RANK, SUITS, first_of_rank, suit_of
from pasyans.engine.codes import HOME, STOCK
from pasyans.engine.intrinsics import signed, unsigned
from pasyans.engine.jit import Packed, compiled, inlined
from pasyans.engine.memory import clear
from pasyans.engine.solver.pruning import SYMMETRY
from pasyans.games.fate.engine.moves import CARDS, COLUMNS, DEAL, DEALS, FACE_DOWN, FLOOR, NO_FACE, WHOLE_SUIT, WORDS
from pasyans.games.fate.engine.solver_features import precompute
from pasyans.games.fate.rules import Fate

_SUIT_OPTION, _EMPTY_DEAL_OPTION, _COLLECT_OPTION = map(list(Fate.CHOICES).index, ("suits", "empty_deal", "collect"))
_SUIT_CHOICES, _EMPTY_DEAL_CHOICES = Fate.CHOICES["suits"], Fate.CHOICES["empty_deal"]
_BY_HAND = Fate.CHOICES["collect"].index("manual")


@compiled
def play_on_board(context: Packed, board: Packed, move: int) -> None:
    source, target, _ = unpack_move(move)
    if move == DRAW:
        for column in range(min(COLUMNS, signed(board.sizes[STOCK]))):
            move_cards(board, pack_move(source, column, signed(1)))
    elif target != HOME:
        move_cards(board, move)
    for column in range(COLUMNS):
        if board.options[_COLLECT_OPTION] != _BY_HAND or (target == HOME and column == source):
            run, ace = 0, SUITS * ACE + suit_of(face_up_card(board, column, signed(0)))
            while face_up_card(board, column, run) == ace + ONE_RANK * run:
                run += 1
            if run == WHOLE_SUIT:
                move_cards(board, pack_move(column, signed(HOME), run))


@inlined
def is_stock_seen(context: Packed, board: Packed) -> bool:
    return not board.sizes[STOCK]


@inlined
def is_dealt_to(context: Packed, board: Packed, column: int) -> bool:
    return column < board.sizes[STOCK]


@compiled
def pack(context: Packed, state: Packed, board: Packed, pruning: int) -> None:
    clear(context)
    clear(state)
    context.pruning, context.suit_count = pruning, _SUIT_CHOICES[board.options[_SUIT_OPTION]]
    context.empty_deal = _EMPTY_DEAL_CHOICES[board.options[_EMPTY_DEAL_OPTION]]
    context.collect_by_hand = board.options[_COLLECT_OPTION] == _BY_HAND
    for card in range(len(context.face)):
        context.face[card] = NO_FACE
    for column in range(COLUMNS):
        under = FLOOR
        for height in range(board.sizes[column]):
            card = _new_card(context, signed(board.cards[state.on_table]))
            state.under[card], under = under, card + FACE_DOWN * (height < board.down[column])
            state.on_table += 1
        state.top[column] = under
    _pack_stock(context, state, board)
    precompute(context)


@inlined
def _pack_stock(context: Packed, state: Packed, board: Packed) -> None:
    start, stock = pile_start(board, signed(STOCK)), signed(board.sizes[STOCK])
    state.deals = (stock + COLUMNS - 1) // COLUMNS
    for deals in range(DEALS, -1, -1):
        for word in range(WORDS):
            context.hash_masks[deals, word] = ~unsigned(0)
        for column in range(COLUMNS):
            index, top = (signed(state.deals) - deals) * COLUMNS + column, CARDS + column
            is_dealt = 0 <= index < stock
            context.rows[deals, column] = _new_card(context, signed(board.cards[start + index])) if is_dealt else FLOOR
            if not is_dealt and context.pruning & SYMMETRY:
                context.hash_masks[deals, top >> 3] &= ~unsigned(255 << 8 * (top & 7))


@inlined
def _new_card(context: Packed, board_card: int) -> int:
    """Takes the first free slot of those that a board's card shares with its twins."""
    suit = board_card & signed(context.suit_count) - 1
    card = face = first_of_rank(board_card) - SUITS * ACE + suit
    while context.face[card] != NO_FACE:
        card += context.suit_count
    context.face[card], context.face[FACE_DOWN + card] = face, FACE_DOWN + face
    context.suits[suit] |= 1 << card
    return card


@compiled
def expand_move(context: Packed, state: Packed, move: int, line: Packed) -> int:
    source, target, size = unpack_move(move)
    line[0] = DRAW if source == DEAL else pack_move(source, target, 1 if target == HOME else size)
    return 1
