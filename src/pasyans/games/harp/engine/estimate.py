"""What the network is told of a Harp position.

A change here needs new weights, for the coach too, which is told some of the same facts: see docs/solver.md.
"""

import numpy as np

from pasyans.engine.compiling import Packed, inner
from pasyans.engine.lanes import WIDTH, Lanes, bits_of, choose, least, load, most, store, taken_from
from pasyans.engine.machine import count_bits, lowest_bit, scramble, signed, unsigned
from pasyans.engine.net import Facts, note, note_cards
from pasyans.games.harp.engine.moves import COLUMNS, END, FACES, KING, REDEALS, card_at, stage_of, waste_of

# Where a card is, the handiest first. A name stands for the places up to the next name, by depth.
_HOME, FREE, FREE_ON_HIDDEN = range(3)
_STOCK, _WASTE, SETTLED, COVERED_ON_HIDDEN, HIDDEN, _PLACES = 3, 6, 9, 10, 12, 15
# What a card shuts in lies in the bits below its place: see `_burial`.
PLACE, OUTRANKS, SUIT = 7, 4, 2

_IN_TALON = (
    np.array(
        [_WASTE + (depth > 1) + (depth > 7) for depth in range(END - 1, -1, -1)]
        + [_STOCK + (ahead >= 5) + (ahead >= 16) for ahead in range(END)]
    )
    << PLACE
)
_LOWER = np.array([sum(1 << lower for lower in range(card % 4, card, 4)) for card in range(FACES)])
_HOSTS = np.array([5 << (card & ~3) + 4 + (~card & 1) for card in range(FACES)])
_RANKS = 1 + (np.arange(WIDTH, dtype=np.int16) >> 2)
_FIRST_OF_COLOUR = (np.arange(WIDTH) & 2 == 0).astype(np.int16)

# Lane 0 is the first ace, which is card 4.
_same_colour = taken_from(lambda lane: lane ^ 2)
_host = taken_from(lambda lane: (lane ^ 1) + 4)
_higher_home = taken_from(lambda lane: 2 * (lane & 3))
_lower_home = taken_from(lambda lane: 2 * (lane & 3) + 1)

FACTS = Facts()
OUTPUT = FACTS.block(REDEALS + 1, 4)
_TIME = FACTS.block(REDEALS + 1, 16, 2)
_WASTE_SIZE = FACTS.block(REDEALS + 1, 40)
_GAPS = FACTS.block(REDEALS + 1, 4, 9, 2)
_COLUMN = FACTS.block(3, 9, 7, 8)
_DIGGING = FACTS.block(3, 7, 4, 4, 4, 2)
_WASTE_PAIRS = FACTS.block(2, 24, 8)
_COPY = FACTS.block(3, _PLACES, 5, 3, 3, 8)
_TWINS = FACTS.block(3, 5, _PLACES, _PLACES)
_COLOUR = FACTS.block(3, 2, 27, 27)


@inner
def describe(table: Packed, state: Packed, facts: Packed) -> tuple[int, int]:
    store(table.places[0], 0)
    store(table.places[1], 0)
    waste = count_bits(waste_of(state))
    stock = count_bits(state.talon) - waste
    count = note(facts, 0, OUTPUT, (state.redeals, stock + 15 >> 4))
    count = note(facts, count, _TIME, (state.redeals, stock + 3 >> 2, state.passing))
    count = note(facts, count, _WASTE_SIZE, (state.redeals, waste))
    count, cost = _describe_columns(table, state, facts, count)
    count = describe_talon(table, state, facts, count, waste)
    return describe_cards(table, state, facts, count), cost + 8 * (stock + waste)


@inner
def put(table: Packed, card: int, place: int) -> None:
    lane = unsigned(card - 4)
    table.places[1, lane], table.places[0, lane] = table.places[0, lane], place


@inner
def _burial(card: int, once: int, twice: int) -> int:
    """What a card shuts in, given a bit for each card that lies beneath it at least once, and twice.

    By how much it outranks the lowest; whether that holds up one foundation of its suit or both; and its own hosts.
    """
    lower, hosts = _LOWER[unsigned(card)], _HOSTS[unsigned(card)]
    outranks = min(max((card >> 2) - (lowest_bit(once) >> 2) + 3, 0) // 3, 4)
    suit = (once & lower != 0) + (twice & lower != 0)
    return int(outranks << OUTRANKS | suit << SUIT | min(count_bits(once & hosts | (twice & hosts) >> 1), 2))


@inner
def _forerunners(card: int, earlier: int) -> int:
    """In the same bits, for a card still to be drawn: whether a guest, the card below it and its hosts come first."""
    hosts = _HOSTS[unsigned(card)]
    return int(
        (earlier & hosts >> 8 != 0) << OUTRANKS | (earlier >> card - 4 & 1) << SUIT | count_bits(earlier & hosts)
    )


@inner
def _describe_columns(table: Packed, state: Packed, facts: Packed, count: int) -> tuple[int, int]:
    gaps = kings = cost = 0
    for column in range(COLUMNS):
        up, down = signed(state.up[column]), signed(state.down[column])
        once = twice = shown = 0
        for height in range(down):
            card, depth = signed(table.hidden[column, height]), down + up - 1 - height
            put(table, card, HIDDEN + (depth > 2) + (depth > 5) << PLACE | _burial(card, once, twice))
            twice |= once & 1 << card
            once |= 1 << card
        place = FREE_ON_HIDDEN if down else FREE
        for depth in range(up):
            card = card_at(state, column, depth)
            put(table, card, place << PLACE | (_burial(card, once, twice) if down else 0))
            shown |= 1 << card
            place = COVERED_ON_HIDDEN + (depth > 0) if down else SETTLED
        table.shown[column], table.beneath[column] = shown, once
        head = (state.top[column] >> 2) + up - 1
        gaps += up == 0
        kings += (down == 0) & (head == KING)
        cost += 2 * up + 12 * down
        count = note(facts, count, _COLUMN, (state.redeals, down, head >> 1 if head != KING - 1 else 5, up))
    return note(facts, count, _GAPS, (state.redeals, gaps, kings, table.any_group)), cost


@inner
def describe_talon(table: Packed, state: Packed, facts: Packed, count: int, waste: int) -> int:
    talon, order = state.talon, END - waste
    once = twice = under = rises = fits = 0
    while order < END and not state.redeals:  # Only on the last pass does the waste bury anything for good.
        card = signed(table.talon[unsigned(lowest_bit(talon))])
        put(table, card, _IN_TALON[unsigned(order)] | _burial(card, once, twice))
        rises += card >> 2 > under >> 2
        fits += _HOSTS[unsigned(under)] >> card & 1
        twice |= once & 1 << card
        once |= 1 << card
        talon, order, under = talon & talon - 1, order + 1, card
    while talon:
        card = signed(table.talon[unsigned(lowest_bit(talon))])
        once = 0 if order == END else once
        put(table, card, _IN_TALON[unsigned(order)] | _forerunners(card, once))
        once |= 1 << card
        talon, order = talon & talon - 1, order + 1
    return note(facts, count, _WASTE_PAIRS, (state.redeals, rises, fits))


@inner
def describe_cards(table: Packed, state: Packed, facts: Packed, count: int) -> int:
    for foundation in range(8):
        table.homes[foundation] = state.home[foundation]
    ranks, homes, redeals = load(_RANKS), load(table.homes), state.redeals
    one, other = load(table.places[0]), load(table.places[1])
    first, second = least(one, other), most(one, other)
    handy, remote = first >> PLACE, second >> PLACE
    wait = ranks - 1 - choose(handy, _higher_home(homes), _lower_home(homes))
    wait = choose(remote, (wait > 0) + (wait > 1) + (wait > 3) + (wait > 6), 0)
    count = note_cards(facts, count, _TWINS, (redeals, wait, handy, remote))

    tallies = _tally(handy) + _tally(remote)
    tallies = tallies + _same_colour(tallies)
    hosts = _host(tallies)
    free, coming, buried = hosts >> 9 & 7, hosts >> 3 & 7, (hosts & 7) + (hosts >> 6 & 7)
    own = 9 * least(tallies & 7, 2) + 3 * least(tallies >> 3 & 7, 2) + least(tallies >> 6 & 7, 2)
    by_hosts = load(_FIRST_OF_COLOUR)  # The two lanes of a rank and colour tell of its hosts, and of its rank.
    beside = choose(by_hosts, 9 * least(free, 2) + 3 * least(coming, 2) + least(buried, 2), 2 * ranks - (hosts == 0))
    count = note_cards(facts, count, _COLOUR, (redeals, by_hosts, own, beside))

    way = choose(free, 0, choose(coming + (hosts >> 6 & 7) * (redeals > 0), 1, choose(ranks == KING, 3, 2)))
    count = _describe_digging(
        table, state, facts, count, bits_of((way > 0) & (wait > 0)), bits_of((way > 1) & (wait > 1))
    )
    way = 2 * way + (wait > 1)
    count = _describe_copies(facts, count, redeals, first, way)
    return _describe_copies(facts, count, redeals, second, way)


@inner
def _describe_digging(table: Packed, state: Packed, facts: Packed, count: int, held: int, stuck: int) -> int:
    """`held` has a bit for each lane whose card cannot move now, and `stuck` for each that will not soon."""
    for column in range(COLUMNS):
        shown, beneath = table.shown[column] >> 4, table.beneath[column] >> 4
        in_the_way = count_bits(shown & held), count_bits(shown & stuck), count_bits(beneath & stuck)
        king = shown >> 4 * (KING - 1) != 0
        note(
            facts,
            count,
            _DIGGING,
            (state.redeals, state.down[column], in_the_way[0], in_the_way[1], in_the_way[2], king),
        )
        count += beneath != 0
    return count


@inner
def _tally(place: Lanes) -> Lanes:
    """Three bits each for: in the way, in the stock, in the waste, and free to build on."""
    in_talon = choose(place < _WASTE, 1 << 3, 1 << 6)
    on_top = choose(place, (1 << 9) + place - FREE, 0)
    return choose(place < _STOCK, on_top, choose(place < SETTLED, in_talon, place > SETTLED))


@inner
def _describe_copies(facts: Packed, count: int, redeals: int, copies: Lanes, way: Lanes) -> int:
    place, outranks, suit, hosts = copies >> PLACE, copies >> OUTRANKS & 7, copies >> SUIT & 3, copies & 3
    return note_cards(facts, count, _COPY, (redeals, place, outranks, suit, hosts, choose(place, way, 0)))


@inner
def kinds_of(table: Packed, state: Packed) -> tuple[Packed, Packed]:
    """Within a stage, a family has the same foundations, and a setting the same hidden cards."""
    down = home = 0
    for column in range(COLUMNS):
        down = down << 4 | state.down[column]
    for column in range(8):
        home = home << 4 | state.home[column]
    stage = stage_of(table, state)
    return scramble(home << 8 | stage), scramble(~(down << 8 | stage))
