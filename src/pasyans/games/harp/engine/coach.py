"""Harp for the planner. A change of the facts needs new weights: see docs/coach.md.

A sight holds four bits for each column's count of face-down cards, and a bit for a stock that has not all been seen.
"""

from pasyans.engine.board import shown_at, unpack_move
from pasyans.engine.coach.outlook import Habits, Outlook, register
from pasyans.engine.codes import GOES_HOME, HOME, SAFE_HOME
from pasyans.engine.compiling import Packed, inner, outer
from pasyans.engine.lanes import store
from pasyans.engine.machine import count_bits, highest_bit, lowest_bit, signed
from pasyans.engine.net import Facts, note
from pasyans.games.harp.engine import estimate
from pasyans.games.harp.engine.coach_reach import FIRST_SUIT, reach
from pasyans.games.harp.engine.estimate import (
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
from pasyans.games.harp.engine.moves import (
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
from pasyans.games.harp.engine.solver import GAME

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
_OUTLOOK = FACTS.block(_PASSES, 16, 7)
_TALON_LEFT = FACTS.block(_PASSES, 20, 8)
_CLEARING = FACTS.block(_PASSES, 5, 5, 4, 2)
_WAITING = FACTS.block(3, 5, 5, 8, 2)
_FOUNDATION = FACTS.block(_PASSES, 2, KING + 1, 6, 2)
_CLEARABLE = FACTS.block(_PASSES, 4, 5, 4)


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
    count = _tell_reach(table, state, sight, facts, count, passes, guests, unseen)
    redeals = state.redeals
    state.redeals = 1 + first if redeals else 0  # The solver's facts have three phases, and the first pass needs one.
    count = describe_cards(table, state, facts, describe_talon(table, state, facts, count, waste))
    state.talon, state.redeals = talon, redeals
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


@inner
def _tell_reach(
    table: Packed, state: Packed, sight: int, facts: Packed, count: int, passes: int, guests: int, unseen: int
) -> int:
    once = twice = 0
    talon = state.talon
    while talon:
        card = 1 << signed(table.talon[lowest_bit(talon)])
        once, twice, talon = once | card, twice | once & card, talon & talon - 1
    homing, one, both, hosted = reach(table, state, once, twice, guests)
    gain = lowest = 0
    for foundation in range(8):
        suit, height = foundation >> 1, signed(state.home[foundation])
        top = count_bits((both if foundation & 1 else one) >> suit & FIRST_SUIT) - 1
        hidden = unseen >> 4 * top + 4 + suit & 1
        count = note(facts, count, _FOUNDATION, (passes, foundation & 1, top, top - height, hidden))
        gain, lowest = gain + top - height, lowest + top
    soon = maybe = to_floor = 0
    for column in range(COLUMNS):
        shown, down = table.shown[column], sight >> 4 * column & 15
        if table.beneath[column]:
            far, stuck, king = (
                count_bits(shown & ~homing),
                count_bits(shown & ~(homing | hosted)),
                shown >> 4 * KING > 0,
            )
            depth, head = down + 1 >> 1, highest_bit(shown)
            count = note(facts, count, _CLEARING, (passes, depth, far, stuck, king))
            wait = max((head >> 2) - count_bits(one >> (head & 3) & FIRST_SUIT) + 1, 0)
            count = note(
                facts, count, _WAITING, (state.redeals, depth, count_bits(shown) - 1, wait, hosted >> head & 1)
            )
            soon, maybe, to_floor = (
                soon + (far == 0 < down),
                maybe + (stuck == 0 < down),
                to_floor + (stuck == 0 == down),
            )
    count = note(facts, count, _CLEARABLE, (passes, soon, maybe, to_floor))
    count = note(facts, count, _OUTLOOK, (passes, gain >> 1, lowest >> 4))
    left = count_bits(once & ~homing) >> 1, count_bits(once & ~(homing | hosted)) >> 1
    return note(facts, count, _TALON_LEFT, (passes, left[0], left[1]))


@outer
def effects_of(table: Packed, before: Packed, move: int, after: Packed) -> int:
    source, target, _ = unpack_move(move)
    if target != HOME:
        return 0
    card = shown_at(before, source, signed(0))
    for other in before.cards:
        # In a board, the two suits of a colour are those whose numbers add up to three.
        if 0 < other >> 2 < card >> 2 and (other & 3) + (card & 3) != 3:
            return 1 << GOES_HOME
    return 1 << SAFE_HOME


OUTLOOK = register(
    GAME,
    Outlook(
        Habits(budget=6000, patience=10, toll=2, thrift=4),
        FACTS,
        _CARDS + _STOCK + 4 * _FACE_DOWN,
        look,
        is_turning,
        awaits_cards,
        may_draw,
        draw,
        seen_moves,
        forced_move,
        tell,
        effects_of,
    ),
)
