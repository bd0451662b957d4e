"""Harp's packed positions and moves. The ace is rank 1, a card's lowest bit is its colour, and 0 is no card.

Face-up cards are always in sequence, so a column is its top card, its two lengths, and a bit for each rank's suit.
The talon, which is the waste and the stock, never changes its order: it is a bit for each card left, and a cursor.
"""

import numpy as np

from pasyans.engine.board import NO_MOVE, pack_move, unpack_move
from pasyans.engine.cards import KING, ONE_RANK, SUITS, WHOLE_RANK, first_of_rank, rank_of, suit_of
from pasyans.engine.codes import HOME
from pasyans.engine.intrinsics import count_bits, highest_bit, lowest_bit, mix_bits, signed, unsigned
from pasyans.engine.jit import Packed, inlined
from pasyans.engine.simd import WIDTH
from pasyans.engine.solver.pruning import EARLIER_STOCK, SAFE_CARDS, SYMMETRY

COLUMNS, FOUNDATIONS, MAX_DOWN, REDEALS = 9, 8, 8, 3
CARD_CODES = SUITS * (KING + 1)
COUNT_BITS = 4  # They hold a rank, or a column's count of face-down cards.
ONE_COLOUR = 0b0101  # Of the four cards of a rank, the two of the first colour.
EMPTY_STOCK = 60  # The cursor of an empty stock.
TALON = 16  # A move's source is a column, or this plus a card's index in the talon.
SKIP = 14  # A move's target: draw on to this card, and play it or a later one.
REDEAL_SHIFT = 20  # A move from the talon holds, from this bit, the redeals that come before it.
_PASS_STAGES = 16  # A stage is four cards of one pass through the stock.
STAGES = _PASS_STAGES * (REDEALS + 1)

_OFFERED_AT_ONCE = 2  # Stock cards that a state offers; the rest wait behind a SKIP.
_UNLIMITED = 255  # More than four passes can offer.

STATE = np.dtype(
    [
        ("talon", "i8"),  # A bit for each index of `context.talon` whose card is still there.
        ("suits", "u2", COLUMNS),  # For each rank, which suit of its colour the face-up card has.
        ("top", "u1", COLUMNS),
        ("up", "u1", COLUMNS),
        ("down", "u1", COLUMNS),
        ("home", "u1", FOUNDATIONS),  # For each suit, the rank on its higher foundation, then on its lower.
        ("cursor", "u1"),  # The index of the next card to draw.
        ("redeals", "u1"),
        ("skipping", "u1"),  # After a SKIP, how many playable cards are still to be offered.
    ]
)
CONTEXT = np.dtype(
    [
        ("pruning", "i8"),
        ("in_talon", "i8", CARD_CODES),  # For each card, a bit for each index that holds it.
        ("hidden_keys", "u8", (COLUMNS, MAX_DOWN + 1)),
        ("hidden", "u1", (COLUMNS, MAX_DOWN)),
        ("talon", "u1", EMPTY_STOCK),
        ("any_group", "?"),
        # Scratch, for the features and for the relaxed game.
        ("copies", "i2", (2, WIDTH)),  # Where each card's two copies are.
        ("homes", "i2", WIDTH),
        ("face_up", "i8", COLUMNS),  # Sets of cards.
        ("face_down", "i8", COLUMNS),
        ("at_home", "i8", 2),
        ("not_moved", "i8", COLUMNS),
        ("sequence_starts", "i8", COLUMNS),
    ],
    align=True,
)


@inlined
def card_at(state: Packed, column: int, depth: int) -> int:
    top = state.top[column]
    rank = rank_of(top) + depth
    return int(SUITS * rank + 2 * (state.suits[column] >> rank & 1) + ((top ^ depth) & 1))


@inlined
def waste_of(state: Packed) -> int:
    return int(state.talon & (1 << state.cursor) - 1)


@inlined
def accepted_by(top: int) -> int:
    """The set of cards that may go onto a column with this top card."""
    return ONE_COLOUR << first_of_rank(top) - ONE_RANK + (~top & 1) if top else WHOLE_RANK << SUITS * KING


@inlined
def wanted_at_home(state: Packed) -> int:
    """The set of cards that a foundation would take."""
    cards = 0
    for foundation in range(FOUNDATIONS):
        cards |= 1 << SUITS * state.home[foundation] + ONE_RANK + (foundation >> 1)
    return cards


@inlined
def _is_safe(context: Packed, state: Packed, card: int) -> bool:
    suit = suit_of(card)
    lowest = min(state.home[2 * suit + 1], state.home[2 * (suit ^ 1) + 1], state.home[2 * (suit ^ 3) + 1])
    return bool(lowest >= rank_of(card) - 1) and bool(context.pruning & SAFE_CARDS)


@inlined
def list_moves(context: Packed, state: Packed, moves: Packed, list_all: bool) -> int:
    accepted = count = 0
    for column in range(COLUMNS):
        accepted |= accepted_by(state.top[column])
    homeward = wanted_at_home(state)
    for source in range(0 if state.skipping else COLUMNS):
        for depth in range(state.up[source]):
            card = card_at(state, source, depth)
            if depth == 0 and homeward >> card & 1:
                moves[count] = pack_move(source, HOME, 1)
                count += 1
            if accepted >> card & 1 and (depth == 0 or context.any_group or rank_of(card) == KING):
                count = _list_onto_columns(context, state, moves, count, card, pack_move(source, 0, depth + 1))
    return _list_from_talon(context, state, moves, count, accepted, homeward, list_all)


@inlined
def _list_onto_columns(context: Packed, state: Packed, moves: Packed, count: int, card: int, move: int) -> int:
    for target in range(COLUMNS):
        if accepted_by(state.top[target]) >> card & 1:
            moves[count] = move | pack_move(0, target, 0)
            count += 1
            if rank_of(card) == KING and context.pruning & SYMMETRY:
                break
    return count


@inlined
def _list_from_talon(
    context: Packed, state: Packed, moves: Packed, count: int, accepted: int, homeward: int, list_all: bool
) -> int:
    playable, cards = 0, (accepted | homeward) & (1 << CARD_CODES) - 1
    while cards:
        playable |= context.in_talon[lowest_bit(cards)]
        cards &= cards - 1
    playable &= state.talon
    waste = waste_of(state)
    first = highest_bit(waste) if waste and not state.skipping else signed(state.cursor)
    ahead = playable >> first << first
    left = (signed(state.skipping) or count_bits(playable)) if context.pruning & EARLIER_STOCK else _UNLIMITED
    if list_all:
        left = count_bits(playable)
    redeals = drawn = 0
    while left and (ahead or (playable and redeals < state.redeals)):
        if not ahead:
            ahead, redeals = playable, redeals + 1
        index = lowest_bit(ahead)
        card, move = context.talon[index], TALON + index | redeals << REDEAL_SHIFT
        if drawn == _OFFERED_AT_ONCE and not list_all:
            moves[count] = move | pack_move(0, SKIP, left)
            return count + 1
        if homeward >> card & 1:
            moves[count] = move | pack_move(0, HOME, 1)
            count += 1
        if _is_safe(context, state, card):
            break
        if accepted >> card & 1:
            count = _list_onto_columns(context, state, moves, count, card, move | pack_move(0, 0, 1))
        drawn += redeals > 0 or index >= state.cursor
        ahead &= ahead - 1
        left -= 1
    return count


@inlined
def forced_move(context: Packed, state: Packed) -> int:
    for column in range(COLUMNS):
        if state.top[column] and _is_safe(context, state, state.top[column]):
            return pack_move(column, HOME, 1)
    waste = waste_of(state)
    if waste and _is_safe(context, state, context.talon[highest_bit(waste)]):
        return pack_move(TALON + highest_bit(waste), HOME, 1)
    return NO_MOVE


@inlined
def make_move(context: Packed, state: Packed, move: int) -> None:
    source, target, size = unpack_move(move)
    state.skipping = 0
    if source >= TALON:
        index = source - TALON
        if move >> REDEAL_SHIFT:
            state.redeals -= move >> REDEAL_SHIFT
            state.cursor = 0
        if target == SKIP:
            state.cursor, state.skipping = index, size
            return
        state.talon ^= 1 << index
        passed = max(signed(state.cursor), index)
        state.cursor = min(lowest_bit(state.talon >> passed << passed), EMPTY_STOCK)
        card = context.talon[index]
        suits = suit_bit(card)
    else:
        card = state.top[source]
        suits = state.suits[source] & (1 << rank_of(card) + size) - 1
        _lift(context, state, source, size, suits)
    if target == HOME:
        higher = 2 * suit_of(card)
        state.home[higher + (state.home[higher] != rank_of(card) - 1)] += 1
    else:
        state.top[target] = card
        state.up[target] += size
        state.suits[target] |= suits


@inlined
def suit_bit(card: int) -> int:
    return (card >> 1 & 1) << rank_of(card)


@inlined
def _lift(context: Packed, state: Packed, column: int, size: int, suits: int) -> None:
    if size < state.up[column]:
        state.top[column] = card_at(state, column, size)
        state.up[column] -= size
        state.suits[column] ^= suits
    elif state.down[column]:
        state.down[column] -= 1
        card = context.hidden[column, state.down[column]]
        state.top[column], state.up[column], state.suits[column] = card, 1, suit_bit(card)
    else:
        state.top[column] = state.up[column] = state.suits[column] = 0


@inlined
def is_won(context: Packed, state: Packed) -> bool:
    return bool(min(state.home[1], state.home[3], state.home[5], state.home[7]) == KING)


@inlined
def hash_state(context: Packed, state: Packed) -> tuple[Packed, int]:
    if state.skipping:
        return unsigned(0), 0
    key = mix_bits(~state.talon)
    for column in range(COLUMNS):
        face_up = state.suits[column] << 16 | state.up[column] << 8 | state.top[column]
        key += mix_bits(context.hidden_keys[column, state.down[column]] ^ unsigned(face_up))
    time = 64 * (REDEALS - state.redeals) + state.cursor
    return (key, time) if context.pruning & EARLIER_STOCK else (key + mix_bits(time + 1 << 40), 0)


@inlined
def stage_of(context: Packed, state: Packed) -> int:
    return int(_PASS_STAGES * (REDEALS - state.redeals) + (state.cursor >> 2))


@inlined
def move_signature(context: Packed, state: Packed, move: int) -> int:
    source, target, size = unpack_move(move)
    if target == SKIP:
        return 0
    card = CARD_CODES + source if source >= TALON else card_at(state, source, size - 1)
    return int(card << 8 | (CARD_CODES if target == HOME else state.top[target] & ~2))


@inlined
def move_length(context: Packed, state: Packed, move: int) -> int:
    """A move to a foundation counts only its draws, since every card must go there in any line."""
    source, target, _ = unpack_move(move)
    draws = 0
    if source >= TALON:
        passed = count_bits(state.talon & (1 << source - TALON) - 1) + (target != SKIP)
        draws = passed - count_bits(waste_of(state)) + (move >> REDEAL_SHIFT) * (count_bits(state.talon) + 1)
    return draws + (target < COLUMNS)
