"""Harp for the planner. A change of the facts needs new weights: see docs/coach.md.

A sight holds four bits for each column's count of face-down cards, and a bit for a stock that has not all been seen.
"""

from pasyans.coach.planner.outlook import Habits, Outlook, register
from pasyans.rules.position import Position
from pasyans.solver.compiling import Packed, inner
from pasyans.solver.game import unpack_move
from pasyans.solver.harp import GAME, estimate
from pasyans.solver.harp.estimate import (
    COVERED_ON_HIDDEN,
    FREE,
    FREE_ON_HIDDEN,
    HIDDEN,
    OUTPUT,
    OUTRANKS,
    PLACE,
    SETTLED,
    SUIT,
    describe_cards,
    describe_talon,
    put,
)
from pasyans.solver.harp.moves import (
    COLUMNS,
    END,
    KING,
    REDEAL_SHIFT,
    REDEALS,
    TALON,
    card_at,
    forced_move,
    guests_of,
    list_moves,
    waste_of,
)
from pasyans.solver.lanes import store
from pasyans.solver.machine import count_bits, highest_bit, lowest_bit, signed
from pasyans.solver.net import Facts, note

_FIRST_PASS = 1 << 4 * COLUMNS
_FACE_DOWN, _STOCK, _CARDS = 36, 59, 104
_SOME_CARD = 1 << 60  # For a set of cards, one that is none of the deck's.
_PASSES = 2 * (REDEALS + 1)  # The redeals left, and whether this is the first pass.

FACTS = Facts(estimate.FACTS)
_TIME = FACTS.block(_PASSES, 16, 2, 2)
_WASTE_SIZE = FACTS.block(_PASSES, 45)
_HIDDEN_COUNT = FACTS.block(_PASSES, _FACE_DOWN + 1, 2)
_HOME_COUNT = FACTS.block(_PASSES, 27, 5)
_GAPS = FACTS.block(_PASSES, 4, 9, 4)
_COLUMN = FACTS.block(3, 9, KING + 1, 6, 2)
_TURNING = FACTS.block(_PASSES, 9, 8)
_WASTE_TOP = FACTS.block(2, 2, 2, 2, KING + 1)


def first_sight(position: Position) -> int:
    return _FIRST_PASS * (position.redeals_left == position.rules.options["redeals"])


@inner
def look(table: Packed, state: Packed, sight: int) -> int:
    return _face_down(state) | (sight & _FIRST_PASS if state.cursor != END else 0)


@inner
def _face_down(state: Packed) -> int:
    counts = 0
    for column in range(COLUMNS):
        counts |= signed(state.down[column]) << 4 * column
    return counts


@inner
def is_turning(table: Packed, state: Packed, sight: int) -> bool:
    return _face_down(state) != sight & ~_FIRST_PASS


@inner
def awaits_cards(table: Packed, state: Packed, sight: int) -> bool:
    return sight & _FIRST_PASS != 0


@inner
def may_draw(table: Packed, state: Packed) -> bool:
    return True


@inner
def draw(table: Packed, state: Packed) -> None:
    drawn = signed(state.cursor) + 1
    state.cursor = min(lowest_bit(state.talon >> drawn << drawn), END)


@inner
def seen_moves(table: Packed, state: Packed, sight: int, moves: Packed) -> int:
    if not sight & _FIRST_PASS:
        return list_moves(table, state, moves, True)
    talon, count = state.talon, 0
    state.talon = waste_of(state)
    for index in range(list_moves(table, state, moves, True)):
        moves[count] = moves[index]
        count += unpack_move(moves[index])[0] < TALON or not moves[index] >> REDEAL_SHIFT
    state.talon = talon
    return count


@inner
def tell(table: Packed, state: Packed, sight: int, facts: Packed) -> tuple[int, int, int]:
    first, turning, talon = awaits_cards(table, state, sight), is_turning(table, state, sight), state.talon
    waste, passes = count_bits(waste_of(state)), 2 * state.redeals + first
    stock = count_bits(talon) - waste
    count = note(facts, 0, OUTPUT, (state.redeals, 2 * first + turning))
    count = note(facts, count, _TIME, (passes, stock + 3 >> 2, turning, table.any_group))
    count = note(facts, count, _WASTE_SIZE, (passes, waste))
    hidden, unseen = _put_unseen(table, state, sight, stock)
    count = note(facts, count, _HIDDEN_COUNT, (passes, hidden, turning))
    count, guests, loose = _tell_columns(table, state, sight, facts, count, passes)
    home = homing = 0
    for foundation in range(8):
        home += state.home[foundation]
        homing |= 1 << 4 * state.home[foundation] + 4 + (foundation >> 1)
    count = note(facts, count, _HOME_COUNT, (passes, home >> 1, hidden + 5 >> 3))
    if turning:
        playable = 8 * count_bits(unseen & (guests | homing)) // (count_bits(unseen) + 1)
        count = note(facts, count, _TURNING, (passes, hidden >> 2, playable))
    if waste:
        top = signed(table.talon[highest_bit(waste_of(state))])
        count = note(facts, count, _WASTE_TOP, (first, turning, guests >> top & 1, homing >> top & 1, top >> 2))
    state.talon = waste_of(state) if first else talon
    count = describe_cards(table, state, facts, describe_talon(table, state, facts, count, waste))
    state.talon = talon
    played = _STOCK - waste - stock
    return count, home + played - loose, home + played + 4 * (_FACE_DOWN - hidden + turning)


@inner
def _put_unseen(table: Packed, state: Packed, sight: int, stock: int) -> tuple[int, int]:
    """All get one place, which tells how likely they are to come from the stock.

    Returns the count of those in columns, and a bit for each card of which a copy is unseen.
    """
    store(table.places[0], 0)
    store(table.places[1], 0)
    undrawn = state.talon ^ waste_of(state) if sight & _FIRST_PASS else 0
    place, hidden, unseen = HIDDEN + (undrawn != 0) + (undrawn != 0 and stock > 20) << PLACE, 0, 0
    for column in range(COLUMNS):
        for height in range(sight >> 4 * column & 15):
            put(table, signed(table.hidden[column, height]), place)
            hidden, unseen = hidden + 1, unseen | 1 << signed(table.hidden[column, height])
    while undrawn:
        card = signed(table.talon[lowest_bit(undrawn)])
        put(table, card, place)
        undrawn, unseen = undrawn & undrawn - 1, unseen | 1 << card
    return hidden, unseen


@inner
def _tell_columns(
    table: Packed, state: Packed, sight: int, facts: Packed, count: int, passes: int
) -> tuple[int, int, int]:
    """Also returns a bit for each card that a column would take, and the number of columns that are yet to clear."""
    gaps = kings = held_kings = guests = loose = 0
    for column in range(COLUMNS):
        down = sight >> 4 * column & 15
        up = signed(state.up[column]) if state.down[column] == down else 0
        place, shown = FREE_ON_HIDDEN if down else FREE, 0
        for depth in range(up):
            card = card_at(state, column, depth)
            burial = min(down >> 1, 4) << OUTRANKS | min(up - 1 - depth, 2) << SUIT | 1 if down else 0
            put(table, card, place << PLACE | burial)
            place, shown = COVERED_ON_HIDDEN + (depth > 0) if down else SETTLED, shown | 1 << card
        head = highest_bit(shown) >> 2 if up else 0
        table.shown[column], table.beneath[column] = shown, _SOME_CARD if up and (down or head != KING) else 0
        guests |= guests_of(state.top[column]) if up or not down else 0
        gaps += not (up or down)
        kings += head == KING and not down
        held_kings += head == KING and down > 0
        loose += down > 0 or 0 < head < KING
        count = note(facts, count, _COLUMN, (state.redeals, down, head, up, table.any_group))
    return note(facts, count, _GAPS, (passes, gaps, kings, held_kings)), guests, loose


OUTLOOK = register(
    GAME,
    Outlook(
        Habits(budget=3000, patience=6, toll=2, thrift=4),
        FACTS,
        _CARDS + _STOCK + 4 * _FACE_DOWN,
        first_sight,
        look,
        is_turning,
        awaits_cards,
        may_draw,
        draw,
        seen_moves,
        forced_move,
        tell,
    ),
)
