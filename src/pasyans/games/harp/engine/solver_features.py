"""Harp's features for the solver's network.

A change here needs new weights, for the coach too, which shares the features of cards: see docs/engine.md.
"""

import numpy as np

from pasyans.engine.cards import KING, ONE_RANK, SUITS, rank_of
from pasyans.engine.intrinsics import count_bits, lowest_bit, mix_bits, signed, unsigned
from pasyans.engine.jit import Packed, inlined
from pasyans.engine.network import FeatureSet, add_card_features, add_feature, bucket, bucket_up
from pasyans.engine.simd import WIDTH, Vector, bitmask, load, maximum, minimum, select, shuffle, store
from pasyans.games.harp.engine import moves
from pasyans.games.harp.engine.moves import CARD_CODES, COLUMNS, COUNT_BITS, EMPTY_STOCK, FOUNDATIONS, MAX_DOWN, REDEALS

# Where each of a card's two copies is, the handiest place first. The numbers between two names are greater depths.
_AT_HOME, FREE, FREE_ON_HIDDEN = range(3)
_STOCK, _WASTE, COVERED, COVERED_ON_HIDDEN, HIDDEN, _PLACES = 3, 6, 9, 10, 12, 15
_STOCK_DEPTHS, _WASTE_DEPTHS, _HIDDEN_DEPTHS = (5, 16), (2, 8), (3, 6)  # Where a second and a third place begin.
# A copy is one number: its place, and in the bits below, the three figures of `_blocking`.
PLACE_SHIFT, OUTRANKS_SHIFT, OWN_SUIT_SHIFT = 7, 4, 2
_OUTRANKS_MASK, _COUNT_MASK = 0b111, 0b11
MAX_OUTRANKS, _RANKS_PER_STEP = 4, 3
# A tally counts copies in three bits each: in the way in a column, in the stock, in the waste, and free to build on.
_IN_THE_WAY, _IN_STOCK, _IN_WASTE, _ON_TOP = 0, 3, 6, 9
_TALLY_MASK = 0b111
_HOST_NOW, _HOST_COMING, _HOST_BURIED, _NEEDS_GAP, _WAYS = range(5)  # How a card could leave for another column.
_SHORT_WAIT, _LONG_WAIT = 3, 6  # Cards that must go home before this one.
_FACE_UP_COST, _FACE_DOWN_COST, _TALON_COST = 2, 12, 8  # The base cost of each card.
_STAGE_BITS = 8
_PHASES = 3  # Redeals left: none, one, or more.

FEATURES = FeatureSet()
# The output weights, by how far the game has got.
OUTPUT = FEATURES.block(redeals=REDEALS + 1, stock_in_sixteens=4)
# How much of the stock and of the waste is left.
_STOCK_SIZE = FEATURES.block(redeals=REDEALS + 1, stock_in_fours=16, is_skipping=2)
_WASTE_SIZE = FEATURES.block(redeals=REDEALS + 1, waste=40)
# Empty columns, and columns that start with a face-up king.
_GAPS = FEATURES.block(redeals=REDEALS + 1, gaps=4, kings=COLUMNS, any_group=2)
# For each column: its two lengths, and the rank that heads its sequence.
_COLUMN = FEATURES.block(phase=_PHASES, down=MAX_DOWN + 1, head_in_twos=7, up=8)
# For each column with face-down cards: how many of its cards stand in the way of turning them up.
_DIGGING = FEATURES.block(phase=_PHASES, down=7, held=4, stuck=4, stuck_beneath=4, has_king=2)
# On the last pass: how many waste cards lie on a lower one, and how many on a card that they could host.
_WASTE_PAIRS = FEATURES.block(has_redeal=2, on_lower=24, on_own_guest=8)
# For each of the 104 cards: where it is, what it blocks, and how it could leave.
_COPY = FEATURES.block(phase=_PHASES, place=_PLACES, outranks=MAX_OUTRANKS + 1, own_suit=3, hosts=3, way=2 * _WAYS)
# For each card: how soon it can go home, and where its two copies are.
_TWINS = FEATURES.block(phase=_PHASES, wait=5, handier_place=_PLACES, other_place=_PLACES)
# Twice for each rank and colour: where its four cards are, once with where their hosts are, and once with the rank.
_COLOUR = FEATURES.block(phase=_PHASES, is_with_hosts=2, own_tally=27, hosts_tally_or_rank=27)

# From the bottom of the fullest waste to the end of the fullest stock.
_WASTE_PLACES = _WASTE + np.digitize(range(EMPTY_STOCK), _WASTE_DEPTHS)[::-1]
_TALON_PLACES = np.append(_WASTE_PLACES, _STOCK + np.digitize(range(EMPTY_STOCK), _STOCK_DEPTHS)) << PLACE_SHIFT
_LOWER_IN_SUIT = np.array([sum(1 << lower for lower in range(card % SUITS, card, SUITS)) for card in range(CARD_CODES)])
_HOSTS = np.array([moves.ONE_COLOUR << card - card % SUITS + ONE_RANK + (~card & 1) for card in range(CARD_CODES)])

# A card's lane is one rank below its code, so that lane 0 is an ace.
_RANKS = 1 + np.arange(WIDTH, dtype=np.int16) // SUITS
_IS_FIRST_OF_COLOUR = (np.arange(WIDTH) & 2 == 0).astype(np.int16)
_other_suit_of_colour = shuffle(lambda lane: lane ^ 2)
_host = shuffle(lambda lane: (lane ^ 1) + ONE_RANK)
_higher_foundation = shuffle(lambda lane: 2 * (lane % SUITS))
_lower_foundation = shuffle(lambda lane: 2 * (lane % SUITS) + 1)


@inlined
def list_features(context: Packed, state: Packed, features: Packed) -> tuple[int, int]:
    store(context.copies[0], _AT_HOME)
    store(context.copies[1], _AT_HOME)
    waste = count_bits(moves.waste_of(state))
    stock = count_bits(state.talon) - waste
    count = add_feature(features, 0, OUTPUT, (state.redeals, bucket_up(stock, 16)))
    count = add_feature(features, count, _STOCK_SIZE, (state.redeals, bucket_up(stock, 4), state.skipping))
    count = add_feature(features, count, _WASTE_SIZE, (state.redeals, waste))
    count, cost = _add_columns(context, state, features, count)
    count = add_talon(context, state, features, count, waste)
    return add_cards(context, state, features, count), cost + _TALON_COST * (stock + waste)


@inlined
def record_copy(context: Packed, card: int, description: int) -> None:
    lane = unsigned(card - ONE_RANK)
    context.copies[1, lane], context.copies[0, lane] = context.copies[0, lane], description


@inlined
def _blocking(card: int, once: int, twice: int) -> int:
    """What a card blocks, given the sets of cards that lie beneath it at least once, and twice.

    By how much it outranks the lowest; how many foundations of its suit wait for one of them; how many are its hosts.
    """
    lower, hosts = _LOWER_IN_SUIT[unsigned(card)], _HOSTS[unsigned(card)]
    lead = rank_of(card) - rank_of(lowest_bit(once))
    outranks = min(max(lead + _RANKS_PER_STEP, 0) // _RANKS_PER_STEP, MAX_OUTRANKS)
    own_suit, own_hosts = (once & lower != 0) + (twice & lower != 0), count_bits(once & hosts | (twice & hosts) >> 1)
    return int(outranks << OUTRANKS_SHIFT | own_suit << OWN_SUIT_SHIFT | min(own_hosts, 2))


@inlined
def _drawn_before(card: int, earlier: int) -> int:
    """The same bits for a talon card: whether one that it hosts, the one below it in suit, and its hosts come first."""
    hosts = _HOSTS[unsigned(card)]
    has_guest, has_lower = earlier & hosts >> 2 * ONE_RANK != 0, earlier >> card - ONE_RANK & 1
    return int(has_guest << OUTRANKS_SHIFT | has_lower << OWN_SUIT_SHIFT | count_bits(earlier & hosts))


@inlined
def _add_columns(context: Packed, state: Packed, features: Packed, count: int) -> tuple[int, int]:
    """Also returns the columns' base cost."""
    gaps = kings = cost = 0
    for column in range(COLUMNS):
        up, down = signed(state.up[column]), signed(state.down[column])
        once = twice = face_up = 0
        for height in range(down):
            card, depth = signed(context.hidden[column, height]), down + up - 1 - height
            place = HIDDEN + (depth >= _HIDDEN_DEPTHS[0]) + (depth >= _HIDDEN_DEPTHS[1])
            record_copy(context, card, place << PLACE_SHIFT | _blocking(card, once, twice))
            once, twice = once | 1 << card, twice | once & 1 << card
        place = FREE_ON_HIDDEN if down else FREE
        for depth in range(up):
            card = moves.card_at(state, column, depth)
            record_copy(context, card, place << PLACE_SHIFT | (_blocking(card, once, twice) if down else 0))
            face_up |= 1 << card
            place = COVERED_ON_HIDDEN + (depth > 0) if down else COVERED
        context.face_up[column], context.face_down[column] = face_up, once
        head = rank_of(state.top[column]) + up - 1
        gaps += up == 0
        kings += (down == 0) & (head == KING)
        cost += _FACE_UP_COST * up + _FACE_DOWN_COST * down
        head_in_twos = bucket(head if head != KING - 1 else head - 1, 2)  # Queens count as jacks, to set kings apart.
        count = add_feature(features, count, _COLUMN, (state.redeals, down, head_in_twos, up))
    return add_feature(features, count, _GAPS, (state.redeals, gaps, kings, context.any_group)), cost


@inlined
def add_talon(context: Packed, state: Packed, features: Packed, count: int, waste: int) -> int:
    talon, order = state.talon, EMPTY_STOCK - waste
    once = twice = under = on_lower = on_own_guest = 0
    while order < EMPTY_STOCK and not state.redeals:  # Only on the last pass does the waste bury anything for good.
        card = signed(context.talon[unsigned(lowest_bit(talon))])
        record_copy(context, card, _TALON_PLACES[unsigned(order)] | _blocking(card, once, twice))
        on_lower += rank_of(card) > rank_of(under)
        on_own_guest += _HOSTS[unsigned(under)] >> card & 1
        once, twice = once | 1 << card, twice | once & 1 << card
        talon, order, under = talon & talon - 1, order + 1, card
    while talon:
        card = signed(context.talon[unsigned(lowest_bit(talon))])
        once = 0 if order == EMPTY_STOCK else once
        record_copy(context, card, _TALON_PLACES[unsigned(order)] | _drawn_before(card, once))
        once |= 1 << card
        talon, order = talon & talon - 1, order + 1
    return add_feature(features, count, _WASTE_PAIRS, (state.redeals, on_lower, on_own_guest))


@inlined
def add_cards(context: Packed, state: Packed, features: Packed, count: int) -> int:
    """For all cards at once, from what `record_copy` has been told."""
    for foundation in range(FOUNDATIONS):
        context.homes[foundation] = state.home[foundation]
    ranks, homes, redeals = load(_RANKS), load(context.homes), state.redeals
    one, other = load(context.copies[0]), load(context.copies[1])
    first, second = minimum(one, other), maximum(one, other)
    handy, remote = first >> PLACE_SHIFT, second >> PLACE_SHIFT
    wait = ranks - 1 - select(handy, _higher_foundation(homes), _lower_foundation(homes))
    wait = select(remote, (wait > 0) + (wait > 1) + (wait > _SHORT_WAIT) + (wait > _LONG_WAIT), 0)
    count = add_card_features(features, count, _TWINS, (redeals, wait, handy, remote))

    own = _tally(handy) + _tally(remote)
    own = own + _other_suit_of_colour(own)
    hosts, is_with_hosts = _host(own), load(_IS_FIRST_OF_COLOUR)
    free, in_stock, in_waste = _count(hosts, _ON_TOP), _count(hosts, _IN_STOCK), _count(hosts, _IN_WASTE)
    own = _base_three(_count(own, _IN_THE_WAY), _count(own, _IN_STOCK), _count(own, _IN_WASTE))
    hosts_tally = _base_three(free, in_stock, _count(hosts, _IN_THE_WAY) + in_waste)
    hosts_or_rank = select(is_with_hosts, hosts_tally, 2 * ranks - (hosts == 0))
    count = add_card_features(features, count, _COLOUR, (redeals, is_with_hosts, own, hosts_or_rank))

    way = select(in_stock + in_waste * (redeals > 0), _HOST_COMING, select(ranks == KING, _NEEDS_GAP, _HOST_BURIED))
    way = select(free, _HOST_NOW, way)
    held, stuck = bitmask((way > _HOST_NOW) & (wait > 0)), bitmask((way > _HOST_COMING) & (wait > 1))
    count = _add_digging(context, state, features, count, held, stuck)
    way = 2 * way + (wait > 1)
    return _add_copies(features, _add_copies(features, count, redeals, first, way), redeals, second, way)


@inlined
def _add_digging(context: Packed, state: Packed, features: Packed, count: int, held: int, stuck: int) -> int:
    """`held` has a bit for each lane whose card cannot move now, and `stuck` for each that will not soon."""
    for column in range(COLUMNS):
        up, down = context.face_up[column] >> ONE_RANK, context.face_down[column] >> ONE_RANK
        blockers = count_bits(up & held), count_bits(up & stuck), count_bits(down & stuck)
        has_king = up >> SUITS * (KING - 1) != 0
        add_feature(features, count, _DIGGING, (state.redeals, state.down[column], *blockers, has_king))
        count += down != 0  # Written always and kept sometimes, which spares a branch.
    return count


@inlined
def _tally(place: Vector) -> Vector:
    """Of one copy. A free card on hidden ones is also in the way."""
    in_talon = select(place < _WASTE, 1 << _IN_STOCK, 1 << _IN_WASTE)
    on_top = select(place, (1 << _ON_TOP) + place - FREE, 0)
    return select(place < _STOCK, on_top, select(place < COVERED, in_talon, place > COVERED))


@inlined
def _count(tally: Vector, where: int) -> Vector:
    return tally >> where & _TALLY_MASK


@inlined
def _base_three(first: Vector, second: Vector, third: Vector) -> Vector:
    """Three counts as one number, each as none, one or more."""
    return 9 * minimum(first, 2) + 3 * minimum(second, 2) + minimum(third, 2)


@inlined
def _add_copies(features: Packed, count: int, redeals: int, copies: Vector, way: Vector) -> int:
    place, outranks = copies >> PLACE_SHIFT, copies >> OUTRANKS_SHIFT & _OUTRANKS_MASK
    own_suit, hosts = copies >> OWN_SUIT_SHIFT & _COUNT_MASK, copies & _COUNT_MASK
    return add_card_features(features, count, _COPY, (redeals, place, outranks, own_suit, hosts, select(place, way, 0)))


@inlined
def similarity_keys(context: Packed, state: Packed) -> tuple[Packed, Packed]:
    """Within a stage, a cluster has the same foundations, and a situation the same face-down cards."""
    down = home = 0
    for column in range(COLUMNS):
        down = down << COUNT_BITS | state.down[column]
    for foundation in range(FOUNDATIONS):
        home = home << COUNT_BITS | state.home[foundation]
    stage = moves.stage_of(context, state)
    return mix_bits(home << _STAGE_BITS | stage), mix_bits(~(down << _STAGE_BITS | stage))
