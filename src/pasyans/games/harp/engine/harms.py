"""The harm that a move can do in Harp, for the coach to name. It reads a board whose unseen cards are sorted."""

from pasyans.engine.board import face_up_card, pile_start
from pasyans.engine.cards import ACE, KING, ONE_RANK, rank_of, suit_of
from pasyans.engine.coach.clauses import NO_CLAUSE, Clause, keys
from pasyans.engine.coach.steps import leaves_like_place
from pasyans.engine.codes import HOME, STOCK, WASTE
from pasyans.engine.intrinsics import signed
from pasyans.engine.jit import Packed, compiled
from pasyans.games.harp.engine.moves import COLUMNS
from pasyans.games.harp.engine.packing import is_stock_seen

_REMOVES_HOST, _MAY_BE_NEEDED, _TAKES_GAP, _USES_GAP = keys("removes_host may_be_needed takes_gap uses_gap")
_COVERS_HOME, _TAKES_PLACE, _BURIES, _CLUTTERS = keys("covers_home takes_place buries clutters")


@compiled
def find_harm(context: Packed, step: Packed, left_out: int) -> Clause:
    board = step.after  # It may show a made-up card in place of an unseen one, so cards are named from the one before.
    if step.target == HOME:
        return _harm_of_going_home(context, step.before, step.card)
    if step.host and _can_go_home(board, step.host) and left_out != _COVERS_HOME:
        return _COVERS_HOME, 0, 0, 0
    if step.host and board.down[step.target] and left_out != _BURIES:
        return _BURIES, 0, 0, step.target
    for column in range(0 if leaves_like_place(context, step) else COLUMNS):
        rival = _head(step.before, column)
        if column != step.source and board.down[column] and _wants_same_place(rival, step.card):
            return _TAKES_PLACE if step.host else _TAKES_GAP, rival, 0, 0
    if not step.host:
        return (_USES_GAP, 0, 0, 0) if step.source == WASTE or board.sizes[step.source] else NO_CLAUSE
    could_be_emptied = not board.down[step.target] and rank_of(_head(board, step.target)) != KING
    return (_CLUTTERS, 0, 0, step.target) if could_be_emptied else NO_CLAUSE


@compiled
def _harm_of_going_home(context: Packed, board: Packed, card: int) -> Clause:
    for column in range(COLUMNS):
        head = _head(board, column)
        if _fits_on(head, card):
            return _REMOVES_HOST, head, 0, 0
    seen_end = pile_start(board, STOCK + is_stock_seen(context, board))
    for other in board.cards[pile_start(board, signed(WASTE)) : seen_end]:
        if _fits_on(signed(other), card):
            return _REMOVES_HOST, signed(other), 0, 0
    for other in board.cards:
        if _fits_on(signed(other), card):
            return _MAY_BE_NEEDED, 0, 0, 0
    return NO_CLAUSE


@compiled
def _head(board: Packed, column: int) -> int:
    """A column's deepest face-up card, or 0."""
    up = signed(board.sizes[column]) - signed(board.down[column])
    return face_up_card(board, column, up - 1) if up else 0


@compiled
def _is_same_colour(card: int, other: int) -> bool:
    """On a board, the two suits of a colour are those whose numbers add up to three."""
    return suit_of(card) in (suit_of(other), 3 - suit_of(other))


@compiled
def _fits_on(card: int, host: int) -> bool:
    """An ace needs no host."""
    return ACE < rank_of(card) == rank_of(host) - 1 and not _is_same_colour(card, host)


@compiled
def _wants_same_place(card: int, other: int) -> bool:
    return rank_of(card) == rank_of(other) and (rank_of(card) == KING or _is_same_colour(card, other))


@compiled
def _can_go_home(board: Packed, card: int) -> bool:
    """A foundation waits for it if more copies of it are on the table than of the card below it."""
    surplus = 0
    for other in board.cards:
        surplus += signed(other == card) - signed(other == card - ONE_RANK)
    return surplus > 0
