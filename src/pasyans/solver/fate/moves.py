"""Finger of Fate, packed. A card is 4 * rank + a slot for its suit, with the ace 0; twins take different slots."""

import numpy as np

from pasyans.solver.compiling import Packed, inner
from pasyans.solver.cuts import SYMMETRY
from pasyans.solver.game import HOME, NO_MOVE, pack_move, unpack_move
from pasyans.solver.machine import scramble

COLUMNS, CARDS, WHOLE_SUIT, DEALS = 7, 52, 13, 5
FLOOR = CARDS  # What the deepest card of a column lies on.
FACE_DOWN = 64  # Added to the card beneath, if it is.
CARD_BITS = FACE_DOWN - 1
DEAL = 7  # A move's source, beside the columns.

STATE = np.dtype([("under", "u1", CARDS), ("top", "u1", COLUMNS), ("deals", "u1"), ("on_table", "i4")])
TABLE = np.dtype(
    [
        ("cuts", "i8"),
        ("empty_deal", "?"),
        ("collect_by_hand", "?"),
        ("face", "u1", 2 * FACE_DOWN),  # Equal for twins, and 4 more for the next in suit if that is face up.
        ("rows", "u1", (DEALS + 1, COLUMNS)),  # The row that comes when so many deals are left; FLOOR for no card.
        ("stock_places", "u1", (DEALS + 1, CARDS + 4)),
        ("places", "u1", CARDS + 4),
        ("escapes", "u1", (DEALS + 1, COLUMNS)),  # Whether a dealt card has a host in its row: 1 off suit, 2 in suit.
        ("column_ends", "u1", COLUMNS),
        ("heads", "u1", CARDS),
        ("head_places", "u1", CARDS),
    ]
)


@inner
def continues_run(table: Packed, state: Packed, card: int) -> bool:
    return bool(table.face[state.under[card]] == table.face[card] + 4)


@inner
def _run_length(table: Packed, state: Packed, column: int) -> int:
    card, length = state.top[column], 1
    while continues_run(table, state, card):
        card, length = state.under[card], length + 1
    return length


@inner
def _head(state: Packed, column: int, size: int) -> int:
    card: int = state.top[column]
    for _ in range(size - 1):
        card = state.under[card]
    return card


@inner
def list_moves(table: Packed, state: Packed, moves: Packed, _: bool) -> int:
    count, first_gap = 0, COLUMNS
    alike = table.cuts & SYMMETRY and not state.deals
    for column in range(COLUMNS - 1, -1, -1):
        if state.top[column] == FLOOR:
            first_gap = column
    for source in range(COLUMNS):
        if state.top[source] == FLOOR:
            continue
        run = _run_length(table, state, source)
        if run == WHOLE_SUIT and table.collect_by_hand:
            moves[count] = pack_move(source, HOME, run)
            count += 1
        for target in range(COLUMNS):
            if state.top[target] != FLOOR:
                size = (state.top[target] >> 2) - (state.top[source] >> 2)
                if 1 <= size <= run:
                    moves[count] = pack_move(source, target, size)
                    count += 1
            elif target == first_gap or not alike:
                for size in range(1, run + 1):
                    moves[count] = pack_move(source, target, size)
                    count += 1
    if state.deals and (table.empty_deal or first_gap == COLUMNS or state.on_table < COLUMNS):
        moves[count] = DEAL
        count += 1
    return count


@inner
def forced_move(table: Packed, state: Packed) -> int:
    return NO_MOVE


@inner
def make_move(table: Packed, state: Packed, move: int) -> None:
    source, target, size = unpack_move(move)
    if source == DEAL:
        for column in range(COLUMNS):
            card = table.rows[state.deals, column]
            if card != FLOOR:
                state.under[card], state.top[column] = state.top[column], card
                state.on_table += 1
                _collect_if_whole(table, state, column)
        state.deals -= 1
    elif target == HOME:
        _collect(state, source)
    else:
        head, top = _head(state, source, size), state.top[source]
        state.top[source] = state.under[head] & CARD_BITS
        state.under[head], state.top[target] = state.top[target], top
        _collect_if_whole(table, state, target)


@inner
def _collect_if_whole(table: Packed, state: Packed, column: int) -> None:
    if state.top[column] < 4 and not table.collect_by_hand and _run_length(table, state, column) == WHOLE_SUIT:
        _collect(state, column)


@inner
def _collect(state: Packed, column: int) -> None:
    state.top[column] = state.under[_head(state, column, WHOLE_SUIT)] & CARD_BITS
    state.on_table -= WHOLE_SUIT


@inner
def is_won(table: Packed, state: Packed) -> bool:
    return not state.on_table and not state.deals


@inner
def identify(table: Packed, state: Packed) -> tuple[Packed, int]:
    alike = table.cuts & SYMMETRY and not state.deals
    key = scramble(state.deals + 1)
    for column in range(COLUMNS):
        cards, card = np.uint64(1 if alike else column + 1), state.top[column]
        while card != FLOOR:
            cards = cards * np.uint64(0x9E3779B97F4A7C15) + np.uint64(table.face[card])
            card = state.under[card & CARD_BITS]
        key += scramble(cards)
    return key, 0


@inner
def stage_of(table: Packed, state: Packed) -> int:
    return int(DEALS - state.deals)


@inner
def intent_of(table: Packed, state: Packed, move: int) -> int:
    source, target, size = unpack_move(move)
    if source == DEAL:
        return 1
    host = FLOOR + 1 if target == HOME else state.top[target]
    return int(_head(state, source, size) + 1 << 8 | host)
