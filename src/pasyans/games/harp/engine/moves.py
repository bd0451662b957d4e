"""Harp, packed. A card is 4 * rank + suit, with the ace 1 and the colour in the lowest bit; 0 is no card.

Face-up cards are always in sequence, so a column is its top card, its two lengths, and a bit for each rank's suit.
The talon, which is the waste and the stock, keeps its order for good: it is a bit for each card left, and a cursor.
"""

import numpy as np

from pasyans.engine.board import NO_MOVE, pack_move, unpack_move
from pasyans.engine.codes import HOME
from pasyans.engine.compiling import Packed, inner
from pasyans.engine.lanes import WIDTH
from pasyans.engine.machine import count_bits, highest_bit, lowest_bit, scramble, signed, unsigned
from pasyans.engine.solver.cuts import EARLIER_STOCK, SAFE_CARDS, SYMMETRY

COLUMNS, MOST_DOWN, FACES, KING, REDEALS = 9, 8, 56, 13, 3
END = 60  # The cursor of an empty stock.
TALON = 16  # A move's source is a column, or this plus a card's index in the talon.
PASS_BY = 14  # A move's target: draw on to this card, and play it or a later one.
REDEAL_SHIFT = 20  # A move from the talon holds, from this bit, the redeals that come before it.
STAGES = 16 * (REDEALS + 1)

_AT_ONCE = 2  # Stock cards that a state offers; the rest wait behind PASS_BY.
_UNLIMITED = 255  # More than four passes can offer.

STATE = np.dtype(
    [
        ("talon", "i8"),
        ("suits", "u2", COLUMNS),
        ("top", "u1", COLUMNS),
        ("up", "u1", COLUMNS),
        ("down", "u1", COLUMNS),
        ("home", "u1", 8),  # For each suit, the rank on its higher foundation, then on its lower.
        ("cursor", "u1"),  # The index of the next card to draw.
        ("redeals", "u1"),
        ("passing", "u1"),  # After PASS_BY, how many playable cards are still to be offered.
    ]
)
TABLE = np.dtype(
    [
        ("cuts", "i8"),
        ("in_talon", "i8", FACES),  # For each card, a bit for each index that holds it.
        ("hidden_keys", "u8", (COLUMNS, MOST_DOWN + 1)),
        ("hidden", "u1", (COLUMNS, MOST_DOWN)),
        ("talon", "u1", END),
        ("any_group", "?"),
        # Scratch, for the estimate and for the relaxed game.
        ("places", "i2", (2, WIDTH)),
        ("homes", "i2", WIDTH),
        ("shown", "i8", COLUMNS),
        ("beneath", "i8", COLUMNS),
        ("at_home", "i8", 2),
        ("bases", "i8", COLUMNS),
    ],
    align=True,
)


@inner
def card_at(state: Packed, column: int, depth: int) -> int:
    top = state.top[column]
    rank = (top >> 2) + depth
    return int(4 * rank + 2 * (state.suits[column] >> rank & 1) + ((top ^ depth) & 1))


@inner
def waste_of(state: Packed) -> int:
    return int(state.talon & (1 << state.cursor) - 1)


@inner
def guests_of(top: int) -> int:
    """A bit for each card that may go onto a column."""
    return 5 << (top & ~3) - 4 + (~top & 1) if top else 15 << 4 * KING


@inner
def _is_safe(table: Packed, state: Packed, card: int) -> bool:
    suit = card & 3
    lowest = min(state.home[2 * suit + 1], state.home[2 * (suit ^ 1) + 1], state.home[2 * (suit ^ 3) + 1])
    return bool(lowest >= (card >> 2) - 1) and bool(table.cuts & SAFE_CARDS)


@inner
def list_moves(table: Packed, state: Packed, moves: Packed, all_at_once: bool) -> int:
    guests = homing = count = 0
    for column in range(COLUMNS):
        guests |= guests_of(state.top[column])
    for foundation in range(8):
        homing |= 1 << 4 * state.home[foundation] + 4 + (foundation >> 1)
    for source in range(0 if state.passing else COLUMNS):
        for depth in range(state.up[source]):
            card = card_at(state, source, depth)
            if depth == 0 and homing >> card & 1:
                moves[count] = pack_move(source, HOME, 1)
                count += 1
            if guests >> card & 1 and (depth == 0 or table.any_group or card >> 2 == KING):
                count = _onto_columns(table, state, moves, count, card, pack_move(source, 0, depth + 1))
    return _from_talon(table, state, moves, count, guests, homing, all_at_once)


@inner
def _onto_columns(table: Packed, state: Packed, moves: Packed, count: int, card: int, move: int) -> int:
    for target in range(COLUMNS):
        if guests_of(state.top[target]) >> card & 1:
            moves[count] = move | pack_move(0, target, 0)
            count += 1
            if card >> 2 == KING and table.cuts & SYMMETRY:
                break
    return count


@inner
def _from_talon(table: Packed, state: Packed, moves: Packed, count: int, guests: int, homing: int, every: bool) -> int:
    playable, cards = 0, (guests | homing) & (1 << FACES) - 1
    while cards:
        playable |= table.in_talon[lowest_bit(cards)]
        cards &= cards - 1
    playable &= state.talon
    waste = waste_of(state)
    first = highest_bit(waste) if waste and not state.passing else signed(state.cursor)
    ahead = playable >> first << first
    left = (signed(state.passing) or count_bits(playable)) if table.cuts & EARLIER_STOCK else _UNLIMITED
    if every:
        left = count_bits(playable)
    redeals = drawn = 0
    while left and (ahead or (playable and redeals < state.redeals)):
        if not ahead:
            ahead, redeals = playable, redeals + 1
        index = lowest_bit(ahead)
        card, move = table.talon[index], TALON + index | redeals << REDEAL_SHIFT
        if drawn == _AT_ONCE and not every:
            moves[count] = move | pack_move(0, PASS_BY, left)
            return count + 1
        if homing >> card & 1:
            moves[count] = move | pack_move(0, HOME, 1)
            count += 1
        if _is_safe(table, state, card):
            break
        if guests >> card & 1:
            count = _onto_columns(table, state, moves, count, card, move | pack_move(0, 0, 1))
        drawn += redeals > 0 or index >= state.cursor
        ahead &= ahead - 1
        left -= 1
    return count


@inner
def forced_move(table: Packed, state: Packed) -> int:
    for column in range(COLUMNS):
        if state.top[column] and _is_safe(table, state, state.top[column]):
            return pack_move(column, HOME, 1)
    waste = waste_of(state)
    if waste and _is_safe(table, state, table.talon[highest_bit(waste)]):
        return pack_move(TALON + highest_bit(waste), HOME, 1)
    return NO_MOVE


@inner
def make_move(table: Packed, state: Packed, move: int) -> None:
    source, target, size = unpack_move(move)
    state.passing = 0
    if source >= TALON:
        index = source - TALON
        if move >> REDEAL_SHIFT:
            state.redeals -= move >> REDEAL_SHIFT
            state.cursor = 0
        if target == PASS_BY:
            state.cursor, state.passing = index, size
            return
        state.talon ^= 1 << index
        passed = max(signed(state.cursor), index)
        state.cursor = min(lowest_bit(state.talon >> passed << passed), END)
        card = table.talon[index]
        suits = suit_bit(card)
    else:
        card = state.top[source]
        suits = state.suits[source] & (1 << (card >> 2) + size) - 1
        _lift(table, state, source, size, suits)
    if target == HOME:
        higher = 2 * (card & 3)
        state.home[higher + (state.home[higher] != (card >> 2) - 1)] += 1
    else:
        state.top[target] = card
        state.up[target] += size
        state.suits[target] |= suits


@inner
def suit_bit(card: int) -> int:
    return (card >> 1 & 1) << (card >> 2)


@inner
def _lift(table: Packed, state: Packed, column: int, size: int, suits: int) -> None:
    if size < state.up[column]:
        state.top[column] = card_at(state, column, size)
        state.up[column] -= size
        state.suits[column] ^= suits
    elif state.down[column]:
        state.down[column] -= 1
        card = table.hidden[column, state.down[column]]
        state.top[column], state.up[column], state.suits[column] = card, 1, suit_bit(card)
    else:
        state.top[column] = state.up[column] = state.suits[column] = 0


@inner
def is_won(table: Packed, state: Packed) -> bool:
    return bool(min(state.home[1], state.home[3], state.home[5], state.home[7]) == KING)


@inner
def identify(table: Packed, state: Packed) -> tuple[Packed, int]:
    if state.passing:
        return unsigned(0), 0
    key = scramble(~state.talon)
    for column in range(COLUMNS):
        shown = state.suits[column] << 16 | state.up[column] << 8 | state.top[column]
        key += scramble(table.hidden_keys[column, state.down[column]] ^ unsigned(shown))
    time = 64 * (REDEALS - state.redeals) + state.cursor
    return (key, time) if table.cuts & EARLIER_STOCK else (key + scramble(time + 1 << 40), 0)


@inner
def stage_of(table: Packed, state: Packed) -> int:
    return int(16 * (REDEALS - state.redeals) + (state.cursor >> 2))


@inner
def intent_of(table: Packed, state: Packed, move: int) -> int:
    source, target, size = unpack_move(move)
    if target == PASS_BY:
        return 0
    card = FACES + source if source >= TALON else card_at(state, source, size - 1)
    return int(card << 8 | (FACES if target == HOME else state.top[target] & ~2))


@inner
def length_of(table: Packed, state: Packed, move: int) -> int:
    """Going home is not counted: every card must, and forced moves are no steps."""
    source, target, _ = unpack_move(move)
    draws = 0
    if source >= TALON:
        passed = count_bits(state.talon & (1 << source - TALON) - 1) + (target != PASS_BY)
        draws = passed - count_bits(waste_of(state)) + (move >> REDEAL_SHIFT) * (count_bits(state.talon) + 1)
    return draws + (target < COLUMNS)
