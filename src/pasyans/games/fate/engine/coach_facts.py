"""What the coach's network is told of a Finger of Fate position. A change needs new weights: see docs/coach.md.

Twins are told apart only by where they lie, never by their slots, which depend on when the position was packed.
"""

from pasyans.engine.compiling import Packed, inner
from pasyans.engine.lanes import load, store
from pasyans.engine.machine import count_bits, count_by_fours, lowest_bit, signed
from pasyans.engine.net import Facts, note
from pasyans.games.fate.engine.moves import CARDS, COLUMNS, DEALS, FACE_DOWN, FLOOR, LAST_ROW, WHOLE_SUIT
from pasyans.games.fate.engine.reach import free_ranks

_HIDDEN, _SUITS = 14, 4
MOST_MERIT = 2 * _HIDDEN + 2 * CARDS

# How the head of a run lies. From _ON_HIDDEN on it is a break, which no move can make.
_ON_FLOOR, _OFF_SUIT, _ON_HIDDEN, _ON_HIGHER, _ON_EQUAL, _ON_NEXT_LOWER, _ON_LOWER, _LINKS = range(8)
# How far a card is from being free: up to _DEEP, the runs on it.
_DEEP, _BLOCKED, _FAR_BLOCKED, _BUSY, _BENEATH, _UNSEEN, _NO_HOST, _DISTANCES = range(3, 11)
# A seen card's place holds the runs on it, and from these bits its column, whether the card on it is next in rank,
# and its link if it heads a run.
_COLUMN, _TAKEN, _LINK = 6, 9, 10
_RUNS_MASK = (1 << _COLUMN) - 1
# A column's shape holds its runs, and from these bits its breaks and its unseen cards.
_BREAKS, _DOWN = 8, 16
_MOODS = 6  # Whether a deal comes next, and the gaps, up to two.

FACTS = Facts()
_OUTPUT = FACTS.block(DEALS + 1, 2)
_VARIANT = FACTS.block(DEALS + 1, 3, 2, 2, _SUITS)
_GAPS = FACTS.block(DEALS + 1, 4, 4, 2, 6)
_RUN_COUNT = FACTS.block(DEALS + 1, 40)
_BREAK_COUNT = FACTS.block(DEALS + 1, 24, 2)
_HIDDEN_COUNT = FACTS.block(DEALS + 1, _HIDDEN + 1, 2)
_PROSPECT = FACTS.block(DEALS + 1, 2, 9, 3)
_NEXT_IN_SUIT = FACTS.block(DEALS + 1, _ON_HIGHER + 1, _DISTANCES, 4, 2, 2)
_NEAREST_HOST = FACTS.block(DEALS + 1, _LINKS, _DISTANCES, 6, 2)
_RUN = FACTS.block(DEALS + 1, _LINKS, WHOLE_SUIT, 6)
_COLUMN_SHAPE = FACTS.block(DEALS + 1, 3, 7, 4, 4, 2)
_COLUMN_END = FACTS.block(DEALS + 1, WHOLE_SUIT + 1, 3, 4, 2)
_RANK = FACTS.block(DEALS + 1, 4, 3, 4, 3, 3)
_SUIT = FACTS.block(DEALS + 1, 12, 4, 6)
_JOINING = FACTS.block(DEALS + 1, _MOODS, 3, _DISTANCES, 6)
_MOVING = FACTS.block(DEALS + 1, _MOODS, 4, _DISTANCES, 4)
_CLEARING = FACTS.block(DEALS + 1, _MOODS, 3, 6, 3, 4)
_RUN_ENDS = FACTS.block(DEALS + 1, 3, WHOLE_SUIT, 7)


@inner
def tell(table: Packed, state: Packed, sight: int, facts: Packed) -> tuple[int, int, int]:
    deals = signed(state.deals)
    seen, heads, breaks, turning = _locate(table, state, sight)
    free = free_ranks(load(table.needs), load(table.links), 0)
    reached = _measure_distances(table, seen, free)
    count = note(facts, 0, _OUTPUT, (deals, turning))
    gaps = 0
    for column in range(COLUMNS):
        gaps += state.top[column] == FLOOR
    mood = 3 * (deals > 0 and not turning) + min(gaps, 2)
    count = _tell_runs(table, facts, count, deals, turning, mood, heads, seen, sight)
    count, hidden = _tell_columns(table, state, sight, facts, count, turning, mood, gaps, free)
    count = _tell_ranks(table, facts, count, deals, breaks, seen, reached, sight)
    for suit in range(_SUITS):
        cards = table.suits[suit]
        if cards & (seen | sight):
            missing = count_bits(cards & sight), count_bits(cards & seen & ~reached)
            count = note(facts, count, _SUIT, (deals, count_bits(cards & (heads | sight)) - 1, missing[0], missing[1]))
    gone = _SUITS - count_bits(seen | sight) // WHOLE_SUIT
    count = note(facts, count, _VARIANT, (deals, table.suit_count >> 1, table.empty_deal, turning, gone))
    count = note(facts, count, _RUN_COUNT, (deals, count_bits(heads)))
    count = note(facts, count, _BREAK_COUNT, (deals, count_bits(breaks), turning))
    count = note(facts, count, _HIDDEN_COUNT, (deals, hidden, turning))
    merit = MOST_MERIT - 2 * (hidden - turning) - 2 * count_bits(heads | sight) - count_bits(breaks)
    return count, gone - count_bits(breaks), merit


@inner
def _locate(table: Packed, state: Packed, sight: int) -> tuple[int, int, int, int]:
    """Fills in each seen card's place, needs and offer, and each column's shape and needs.

    Offers go in `table.links`, and runs' lengths in `table.stock_links`: the solver's estimate never sees this table.
    Returns a bit for each seen card on the table, each head of a run and each on a break, and the cards turning up.
    """
    store(table.links, 0)
    seen = heads = breaks = turning = 0
    for column in range(COLUMNS):
        card, runs, broken, needs, taken, length, down = signed(state.top[column]), 0, 0, 0, 0, 0, 0
        turning += sight >> card & 1
        while card != FLOOR and not sight >> card & 1:
            under = signed(state.under[card])
            link = _link(card, under)
            table.places[card] = runs | column << _COLUMN | taken << _TAKEN | link << _LINK
            table.needs[card], table.links[card] = needs, (1 - taken) << (card >> 2)
            head = table.face[under] != table.face[card] + 4
            table.stock_links[0, card], length = length, 0 if head else length + 1
            seen, heads, breaks = seen | 1 << card, heads | head << card, breaks | (link >= _ON_HIDDEN) << card
            runs, broken, needs = runs + head, broken + (link >= _ON_HIDDEN), needs | head << (card >> 2) + 1
            card, taken = under % FACE_DOWN, signed(link == _OFF_SUIT)
        while card != FLOOR:
            card, down = signed(state.under[card]) % FACE_DOWN, down + 1
        table.column_needs[column] = needs
        table.column_places[column] = runs | broken << _BREAKS | down << _DOWN
    return seen, heads, breaks, turning


@inner
def _link(card: int, under: int) -> int:
    if under >= FLOOR:
        return _ON_FLOOR if under == FLOOR else _ON_HIDDEN
    step = (under >> 2) - (card >> 2)
    return _OFF_SUIT if step == 1 else _ON_HIGHER if step > 1 else _ON_EQUAL + min(-step, 2)


@inner
def _measure_distances(table: Packed, seen: int, free: int) -> int:
    """Turns each seen card's offer into its distance, and returns a bit for each that needs no empty column."""
    reached = 0
    while seen:
        card = lowest_bit(seen)
        place, held = table.places[card], count_bits(table.needs[card] & ~free)
        near = _BLOCKED + (held > 1) if held else min(place & _RUNS_MASK, _DEEP)
        table.links[card] = _BUSY if place >> _TAKEN & 1 else near
        reached, seen = reached | (held == 0) << card, seen & seen - 1
        table.needs[card] = held
    return reached


@inner
def _tell_runs(
    table: Packed, facts: Packed, count: int, deals: int, turning: int, mood: int, heads: int, seen: int, sight: int
) -> int:
    left = heads
    while left:
        card, left = lowest_bit(left), left & left - 1
        place, in_suit, nearest = signed(table.places[card]), _NO_HOST, _NO_HOST
        for host in range((card | 3) + 1, min((card | 3) + 5, CARDS)):
            distance = _UNSEEN if sight >> host & 1 else _distance(table, place, host) if seen >> host & 1 else _NO_HOST
            nearest = min(nearest, distance)
            if table.face[host] == table.face[card] + 4:
                in_suit = min(in_suit, distance)
        link, depth, blocked = place >> _LINK, place & _RUNS_MASK, table.needs[card] > 0
        count = note(facts, count, _NEXT_IN_SUIT, (deals, link, in_suit, depth, blocked, turning))
        burial = 3 + min(depth - 1, 2) if blocked else min(depth, 2)
        count = note(facts, count, _NEAREST_HOST, (deals, link, nearest, burial, turning))
        count = note(facts, count, _RUN, (deals, link, card >> 2, burial))
        count = note(facts, count, _JOINING, (deals, mood, link, in_suit, burial))
        count = note(facts, count, _MOVING, (deals, mood, link, nearest, min(depth, 2) + blocked))
        count = note(facts, count, _RUN_ENDS, (deals, link, card >> 2, table.stock_links[0, card]))
    return count


@inner
def _distance(table: Packed, place: int, host: int) -> int:
    distance, there = signed(table.links[host]), signed(table.places[host])
    if (there ^ place) >> _COLUMN & 7:
        return distance
    return _BENEATH if there & _RUNS_MASK > place & _RUNS_MASK else max(distance, 2)


@inner
def _tell_columns(
    table: Packed, state: Packed, sight: int, facts: Packed, count: int, turning: int, mood: int, gaps: int, free: int
) -> tuple[int, int]:
    """Also returns the number of unseen cards in the columns."""
    deals, clear, hidden, tops = signed(state.deals), 0, 0, 0
    for column in range(COLUMNS):
        shape, top = table.column_places[column], signed(state.top[column])
        runs, breaks, down = shape & 255, shape >> _BREAKS & 255, shape >> _DOWN
        held, dealt_to = count_bits(table.column_needs[column] & ~free), deals > 1 or (deals and column < LAST_ROW)
        clear += runs > 0 and not held and not down
        hidden += down
        tops |= 15 << (top & ~3) >> 4 if runs else 0
        last_row = deals > 0 and column < LAST_ROW
        count = note(facts, count, _COLUMN_SHAPE, (deals, down, runs, breaks, held, last_row))
        count = note(facts, count, _CLEARING, (deals, mood, down, runs, breaks, held))
        count = note(facts, count, _COLUMN_END, (deals, top >> 2 if runs else WHOLE_SUIT, down, runs, dealt_to))
    prospect = 8 * count_bits(sight & tops) // max(count_bits(sight), 1)
    count = note(facts, count, _PROSPECT, (deals, turning, prospect, gaps))
    return note(facts, count, _GAPS, (deals, gaps, clear, turning, count_bits(free) >> 1)), hidden


@inner
def _tell_ranks(
    table: Packed, facts: Packed, count: int, deals: int, breaks: int, seen: int, reached: int, sight: int
) -> int:
    """For each rank, the cards that want a host against the hosts that are free, buried or unseen."""
    idle = 0
    while seen:
        card, seen = lowest_bit(seen), seen & seen - 1
        idle |= (table.links[card] != _BUSY) << card
    wanting, coming = count_by_fours(breaks), count_by_fours(sight)
    at_hand, buried = count_by_fours(idle & reached), count_by_fours(idle & ~reached)
    for own in range(0, CARDS - 4, 4):
        host = own + 4
        hosts = at_hand >> host & 7, coming >> host & 7, buried >> host & 7
        count = note(facts, count, _RANK, (deals, wanting >> own & 7, hosts[0], hosts[1], hosts[2], coming >> own & 7))
    return count
