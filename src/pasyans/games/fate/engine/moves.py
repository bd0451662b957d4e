"""Finger of Fate's packed positions and moves. A column is a linked list: each card names the one that it lies on.

The ace is rank 0. With fewer than four suits, cards that look alike (twins) take different slots in place of a suit.
A run is cards in descending order and in one suit, and its head is its highest card.
"""

import numpy as np

from pasyans.engine.board import pack_move, unpack_move
from pasyans.engine.cards import ONE_RANK, SUITS, rank_of
from pasyans.engine.codes import HOME
from pasyans.engine.intrinsics import lowest_bit, mix_bits, signed, unsigned
from pasyans.engine.jit import Packed, inlined
from pasyans.engine.simd import WIDTH
from pasyans.engine.solver.pruning import SYMMETRY

COLUMNS, CARDS, WHOLE_SUIT, DEALS, LAST_ROW = 7, 52, 13, 5, 3
STAGES = DEALS + 1
FLOOR = CARDS  # What the deepest card of a column lies on.
FACE_DOWN = 64  # Added to the card beneath, if that is face down.
CARD_BITS = FACE_DOWN - 1
NO_FACE = 128
KING_RANK = WHOLE_SUIT - 1
DEAL = 7  # A move's source, beside the columns.

_COLLECTED = CARD_BITS  # What the king of a collected suit lies on.

# The fields overlap, so that the hash can read a state as eight words.
WORDS = 8
STATE = np.dtype(
    {
        "names": ["under", "top", "deals", "on_table", "words"],
        "formats": [("u1", CARDS), ("u1", COLUMNS), "u1", "i4", ("u8", WORDS)],
        "offsets": [0, CARDS, CARDS + COLUMNS, CARDS + COLUMNS + 1, 0],
    }
)
_LINK_ENTRY = np.dtype([("place", "u2"), ("need", "u2"), ("link", "u1")], align=True)
CONTEXT = np.dtype(
    [
        ("pruning", "i8"),
        ("hash_masks", "u8", (DEALS + 1, WORDS)),  # Masks out the tops of columns that may trade places.
        ("suits", "i8", SUITS),  # The set of each suit's cards.
        # What the solver's features need, by the deals left.
        ("stock_places", "i2", (DEALS + 1, WIDTH)),
        ("stock_links", "i2", (DEALS + 1, WIDTH)),
        ("row_ranks", "i8", DEALS + 1),
        ("dealt_before", "i8", DEALS + 1),
        ("link_table", _LINK_ENTRY, (CARDS, 2 * FACE_DOWN)),  # By a card and the one under it.
        # Scratch, for the features.
        *((name, "i2", WIDTH) for name in ("places", "links", "needs")),
        *((name, "i2", WIDTH) for name in ("offers", "lacking", "distances", "run_lengths")),  # Only the coach's.
        ("column_places", "i8", COLUMNS),
        ("column_needs", "i8", COLUMNS),
        ("column_cards", "i8", COLUMNS),
        ("suit_count", "u1"),
        ("empty_deal", "?"),
        ("collect_by_hand", "?"),
        ("face", "u1", 2 * FACE_DOWN),  # Equal for twins. A face-down card's matches no face-up one's.
        ("rows", "u1", (DEALS + 1, COLUMNS)),  # The row that comes when so many deals are left; FLOOR for no card.
        ("row_hosts", "u1", (DEALS + 1, COLUMNS)),  # Whether a dealt card has a host in its row: 1 off suit, 2 in suit.
    ]
)
_SALTS = np.array([pow(0x9E3779B97F4A7C15, word + 1, 2**64) for word in range(WORDS)], np.uint64)


@inlined
def continues_run(context: Packed, state: Packed, card: int) -> bool:
    return bool(context.face[state.under[card]] == context.face[card] + ONE_RANK)


@inlined
def run_length(context: Packed, state: Packed, column: int) -> int:
    card, length = state.top[column], 1
    while continues_run(context, state, card):
        card, length = state.under[card], length + 1
    return length


@inlined
def head_of(state: Packed, column: int, size: int) -> int:
    card: int = state.top[column]
    for _ in range(size - 1):
        card = state.under[card]
    return card


@inlined
def gaps_of(state: Packed) -> int:
    """A bit for each empty column."""
    gaps = 0
    for column in range(COLUMNS):
        gaps |= (state.top[column] == FLOOR) << column
    return gaps


@inlined
def list_moves(context: Packed, state: Packed, moves: Packed, _: bool) -> int:
    count, gaps = 0, gaps_of(state)
    for source in range(COLUMNS):
        if gaps >> source & 1:
            continue
        run, rank = run_length(context, state, source), rank_of(signed(state.top[source]))
        if run == WHOLE_SUIT and context.collect_by_hand:
            moves[count] = pack_move(source, HOME, run)
            count += 1
        for target in range(COLUMNS):  # Each is written and only a legal one is kept, which spares a branch.
            size = rank_of(signed(state.top[target])) - rank
            moves[count] = pack_move(source, target, size)
            count += (size >= 1) & (size <= run) & (state.top[target] != FLOOR)
        targets = gaps
        while targets:
            for size in range(1, run + 1):
                moves[count] = pack_move(source, lowest_bit(targets), size)
                count += 1
            targets &= targets - 1 if state.deals or not context.pruning & SYMMETRY else 0
    if state.deals and (context.empty_deal or not gaps or state.on_table < COLUMNS):
        moves[count] = DEAL
        count += 1
    return count


@inlined
def make_move(context: Packed, state: Packed, move: int) -> None:
    source, target, size = unpack_move(move)
    if source == DEAL:
        for column in range(COLUMNS):
            card = context.rows[state.deals, column]
            if card != FLOOR:
                state.under[card], state.top[column] = state.top[column], card
                state.on_table += 1
                _collect_if_whole(context, state, column)
        state.deals -= 1
    elif target == HOME:
        _collect(state, source)
    else:
        head, top = head_of(state, source, size), state.top[source]
        state.top[source] = state.under[head] & CARD_BITS
        state.under[head], state.top[target] = state.top[target], top
        _collect_if_whole(context, state, target)


@inlined
def _collect_if_whole(context: Packed, state: Packed, column: int) -> None:
    is_ace = state.top[column] < ONE_RANK
    if is_ace and not context.collect_by_hand and run_length(context, state, column) == WHOLE_SUIT:
        _collect(state, column)


@inlined
def _collect(state: Packed, column: int) -> None:
    king = head_of(state, column, WHOLE_SUIT)
    state.top[column], state.under[king] = state.under[king] & CARD_BITS, _COLLECTED
    state.on_table -= WHOLE_SUIT


@inlined
def is_won(context: Packed, state: Packed) -> bool:
    return not state.on_table and not state.deals


@inlined
def hash_state(context: Packed, state: Packed) -> tuple[Packed, int]:
    key = unsigned(0)
    for word in range(WORDS):
        key += mix_bits(state.words[word] & context.hash_masks[state.deals, word] ^ _SALTS[word])
    return key, 0


@inlined
def stage_of(context: Packed, state: Packed) -> int:
    return int(DEALS - state.deals)


@inlined
def move_signature(context: Packed, state: Packed, move: int) -> int:
    source, target, size = unpack_move(move)
    if source == DEAL:
        return 1
    host = FLOOR + 1 if target == HOME else state.top[target]
    return int(head_of(state, source, size) + 1 << 8 | host)
