"""Finger of Fate, packed. A card is 4 * rank + a slot for its suit, with the ace 0; twins take different slots."""

import numpy as np

from pasyans.engine.board import NO_MOVE, pack_move, unpack_move
from pasyans.engine.codes import HOME
from pasyans.engine.compiling import Packed, inner
from pasyans.engine.lanes import WIDTH
from pasyans.engine.machine import lowest_bit, scramble, signed, unsigned
from pasyans.engine.solver.cuts import SYMMETRY

COLUMNS, CARDS, WHOLE_SUIT, DEALS, LAST_ROW = 7, 52, 13, 5, 3
STAGES = DEALS + 1
FLOOR = CARDS  # What the deepest card of a column lies on.
FACE_DOWN = 64  # Added to the card beneath, if it is.
CARD_BITS = FACE_DOWN - 1
NO_FACE = 128
DEAL = 7  # A move's source, beside the columns.

_COLLECTED = CARD_BITS  # What the king of a collected suit lies on.
WORDS = 8

# The fields overlap, so that the hash can read a state as eight words.
STATE = np.dtype(
    {
        "names": ["under", "top", "deals", "on_table", "words"],
        "formats": [("u1", CARDS), ("u1", COLUMNS), "u1", "i4", ("u8", WORDS)],
        "offsets": [0, CARDS, CARDS + COLUMNS, CARDS + COLUMNS + 1, 0],
    }
)
DESCENT = np.dtype([("place", "u2"), ("need", "u2"), ("link", "u1")], align=True)
TABLE = np.dtype(
    [
        ("cuts", "i8"),
        ("hashed", "u8", (DEALS + 1, WORDS)),  # Masks out the tops of columns that may trade places.
        ("suits", "i8", 4),
        # For the estimate, by the deals left,
        ("stock_places", "i2", (DEALS + 1, WIDTH)),
        ("stock_links", "i2", (DEALS + 1, WIDTH)),
        ("row_ranks", "i8", DEALS + 1),
        ("dealt_before", "i8", DEALS + 1),
        # by a card and the one under it,
        ("descents", DESCENT, (CARDS, 2 * FACE_DOWN)),
        # and its scratch.
        ("places", "i2", WIDTH),
        ("links", "i2", WIDTH),
        ("needs", "i2", WIDTH),
        ("column_places", "i8", COLUMNS),
        ("column_needs", "i8", COLUMNS),
        ("suit_count", "u1"),
        ("empty_deal", "?"),
        ("collect_by_hand", "?"),
        ("face", "u1", 2 * FACE_DOWN),  # Equal for twins, and 4 more for the next in suit if that is face up.
        ("rows", "u1", (DEALS + 1, COLUMNS)),  # The row that comes when so many deals are left; FLOOR for no card.
        ("escapes", "u1", (DEALS + 1, COLUMNS)),  # Whether a dealt card has a host in its row: 1 off suit, 2 in suit.
    ]
)
_SALTS = np.array([pow(0x9E3779B97F4A7C15, word + 1, 2**64) for word in range(WORDS)], np.uint64)


@inner
def continues_run(table: Packed, state: Packed, card: int) -> bool:
    return bool(table.face[state.under[card]] == table.face[card] + 4)


@inner
def run_length(table: Packed, state: Packed, column: int) -> int:
    card, length = state.top[column], 1
    while continues_run(table, state, card):
        card, length = state.under[card], length + 1
    return length


@inner
def head_of(state: Packed, column: int, size: int) -> int:
    card: int = state.top[column]
    for _ in range(size - 1):
        card = state.under[card]
    return card


@inner
def list_moves(table: Packed, state: Packed, moves: Packed, _: bool) -> int:
    count = gaps = 0
    for column in range(COLUMNS):
        gaps |= (state.top[column] == FLOOR) << column
    for source in range(COLUMNS):
        if gaps >> source & 1:
            continue
        run, rank = run_length(table, state, source), signed(state.top[source]) >> 2
        if run == WHOLE_SUIT and table.collect_by_hand:
            moves[count] = pack_move(source, HOME, run)
            count += 1
        for target in range(COLUMNS):  # Each is written and only a legal one is kept, which spares a branch.
            size = (signed(state.top[target]) >> 2) - rank
            moves[count] = pack_move(source, target, size)
            count += (size >= 1) & (size <= run) & (state.top[target] != FLOOR)
        targets = gaps
        while targets:
            for size in range(1, run + 1):
                moves[count] = pack_move(source, lowest_bit(targets), size)
                count += 1
            targets &= targets - 1 if state.deals or not table.cuts & SYMMETRY else 0
    if state.deals and (table.empty_deal or not gaps or state.on_table < COLUMNS):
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
        head, top = head_of(state, source, size), state.top[source]
        state.top[source] = state.under[head] & CARD_BITS
        state.under[head], state.top[target] = state.top[target], top
        _collect_if_whole(table, state, target)


@inner
def _collect_if_whole(table: Packed, state: Packed, column: int) -> None:
    if state.top[column] < 4 and not table.collect_by_hand and run_length(table, state, column) == WHOLE_SUIT:
        _collect(state, column)


@inner
def _collect(state: Packed, column: int) -> None:
    king = head_of(state, column, WHOLE_SUIT)
    state.top[column], state.under[king] = state.under[king] & CARD_BITS, _COLLECTED
    state.on_table -= WHOLE_SUIT


@inner
def is_won(table: Packed, state: Packed) -> bool:
    return not state.on_table and not state.deals


@inner
def identify(table: Packed, state: Packed) -> tuple[Packed, int]:
    key = unsigned(0)
    for word in range(WORDS):
        key += scramble(state.words[word] & table.hashed[state.deals, word] ^ _SALTS[word])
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
    return int(head_of(state, source, size) + 1 << 8 | host)


@inner
def length_of(table: Packed, state: Packed, move: int) -> int:
    return 1
