"""Finger of Fate on a board: its moves there, its packed position, and packed moves as a player's."""

from pasyans.engine.board import ACE, DRAW, move_cards, pack_move, shown_at, start_of, unpack_move
from pasyans.engine.codes import HOME, STOCK
from pasyans.engine.compiling import Packed, inner, outer
from pasyans.engine.machine import signed, unsigned
from pasyans.engine.memory import clear
from pasyans.engine.solver.cuts import SYMMETRY
from pasyans.games.fate.engine.estimate import look_ahead
from pasyans.games.fate.engine.moves import CARDS, COLUMNS, DEAL, DEALS, FACE_DOWN, FLOOR, NO_FACE, WHOLE_SUIT, WORDS
from pasyans.games.fate.rules import Fate

_SUITS, _EMPTY_DEAL, _COLLECT = map(list(Fate.CHOICES).index, ("suits", "empty_deal", "collect"))
_SUIT_CHOICES, _EMPTY_DEAL_CHOICES = Fate.CHOICES["suits"], Fate.CHOICES["empty_deal"]
_BY_HAND = Fate.CHOICES["collect"].index("manual")


@outer
def play_on_board(table: Packed, board: Packed, move: int) -> None:
    source, target, _ = unpack_move(move)
    if move == DRAW:
        for column in range(min(COLUMNS, signed(board.sizes[STOCK]))):
            move_cards(board, pack_move(source, column, signed(1)))
    elif target != HOME:
        move_cards(board, move)
    for column in range(COLUMNS):
        if board.options[_COLLECT] != _BY_HAND or (target == HOME and column == source):
            run, ace = 0, 4 * ACE + (shown_at(board, column, signed(0)) & 3)
            while shown_at(board, column, run) == ace + 4 * run:
                run += 1
            if run == WHOLE_SUIT:
                move_cards(board, pack_move(column, signed(HOME), run))


@inner
def is_stock_seen(table: Packed, board: Packed) -> bool:
    return not board.sizes[STOCK]


@inner
def is_dealt_to(table: Packed, board: Packed, column: int) -> bool:
    return column < board.sizes[STOCK]


@outer
def pack(table: Packed, state: Packed, board: Packed, cuts: int) -> None:
    clear(table)
    clear(state)
    table.cuts, table.suit_count = cuts, _SUIT_CHOICES[board.options[_SUITS]]
    table.empty_deal = _EMPTY_DEAL_CHOICES[board.options[_EMPTY_DEAL]]
    table.collect_by_hand = board.options[_COLLECT] == _BY_HAND
    for card in range(len(table.face)):
        table.face[card] = NO_FACE
    for column in range(COLUMNS):
        under = FLOOR
        for height in range(board.sizes[column]):
            card = _new_card(table, signed(board.cards[state.on_table]))
            state.under[card], under = under, card + FACE_DOWN * (height < board.down[column])
            state.on_table += 1
        state.top[column] = under
    _pack_stock(table, state, board)
    look_ahead(table)


@inner
def _pack_stock(table: Packed, state: Packed, board: Packed) -> None:
    start, stock = start_of(board, signed(STOCK)), signed(board.sizes[STOCK])
    state.deals = (stock + COLUMNS - 1) // COLUMNS
    for deals in range(DEALS, -1, -1):
        for word in range(WORDS):
            table.hashed[deals, word] = ~unsigned(0)
        for column in range(COLUMNS):
            index, top = (signed(state.deals) - deals) * COLUMNS + column, CARDS + column
            is_dealt = 0 <= index < stock
            table.rows[deals, column] = _new_card(table, signed(board.cards[start + index])) if is_dealt else FLOOR
            if not is_dealt and table.cuts & SYMMETRY:
                table.hashed[deals, top >> 3] &= ~unsigned(255 << 8 * (top & 7))


@inner
def _new_card(table: Packed, plain: int) -> int:
    """Takes the first free slot of those that a board's card shares with its twins."""
    suit = plain & signed(table.suit_count) - 1
    card = face = (plain & ~3) - 4 * ACE + suit
    while table.face[card] != NO_FACE:
        card += table.suit_count
    table.face[card], table.face[FACE_DOWN + card] = face, FACE_DOWN + face
    table.suits[suit] |= 1 << card
    return card


@outer
def spell(table: Packed, state: Packed, move: int, line: Packed) -> int:
    source, target, size = unpack_move(move)
    line[0] = DRAW if source == DEAL else pack_move(source, target, 1 if target == HOME else size)
    return 1
