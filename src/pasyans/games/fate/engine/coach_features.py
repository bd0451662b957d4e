"""Finger of Fate's features for the coach's network. A change needs new weights: see docs/engine.md.

Twins are told apart only by where they lie, never by their slots, which depend on when the position was packed.
"""

from functools import partial

from pasyans.engine.cards import ONE_RANK, SUITS, WHOLE_RANK, count_by_rank, first_of_rank, rank_of, suit_of
from pasyans.engine.intrinsics import count_bits, lowest_bit, signed
from pasyans.engine.jit import Packed, inlined
from pasyans.engine.network import FeatureSet, add_feature, bucket
from pasyans.engine.simd import load, select, store
from pasyans.games.fate.engine import moves
from pasyans.games.fate.engine.moves import CARDS, COLUMNS, DEALS, FACE_DOWN, FLOOR, KING_RANK, LAST_ROW, WHOLE_SUIT
from pasyans.games.fate.engine.reachability import reachable_ranks

_FACE_DOWN_CARDS = 14
_HIDDEN_POINTS = _RUN_POINTS = 2  # What each takes from the heuristic. A break takes one more.
MAX_HEURISTIC = _HIDDEN_POINTS * _FACE_DOWN_CARDS + _RUN_POINTS * CARDS

# A link is how the head of a run lies. From _ON_HIDDEN on it is a break, which no move between columns can make.
_ON_FLOOR, _OFF_SUIT, _ON_HIDDEN, _ON_HIGHER, _ON_EQUAL, _ON_NEXT_LOWER, _ON_LOWER, _LINKS = range(8)
# How far a host is from being free: up to _DEEP, the runs on it. _BENEATH is under the card that wants it.
_DEEP, _BLOCKED, _FAR_BLOCKED, _BUSY, _BENEATH, _UNSEEN, _NO_HOST, _DISTANCES = range(3, 11)
_SAME_COLUMN = 2  # The least distance of a host in the card's own column.
_BURIALS = 3  # None, one or more runs on a card. Three more values tell the same of a blocked card.
# A seen card's place holds the runs on it, and from these bits its column, whether the card on it is next in rank,
# and its link if it heads a run.
_COLUMN_SHIFT, _TAKEN_SHIFT, _LINK_SHIFT = 6, 9, 10
_RUNS_MASK, _COLUMN_MASK = (1 << _COLUMN_SHIFT) - 1, (1 << _TAKEN_SHIFT - _COLUMN_SHIFT) - 1
# A column's shape holds its runs, and from these bits its breaks and its unseen cards.
_BREAKS_SHIFT, _DOWN_SHIFT, _SHAPE_MASK = 8, 16, 0xFF
_GAP_COUNTS = 3  # None, one or more.
_PHASES = 2 * _GAP_COUNTS  # The gaps, and whether a deal comes next.
_COUNT_MASK = 0b111  # Of one rank in `count_by_rank`.

FEATURES = FeatureSet()
_block = partial(FEATURES.block, deals=DEALS + 1)
# The output weights, by how far the game has got, and whether a card is about to turn up.
_OUTPUT = _block(reveals=2)
# The options, and the suits that have been collected.
_VARIANT = _block(suits_in_twos=3, empty_deal=2, reveals=2, collected=SUITS)
# Empty columns, columns that could be emptied, and the ranks that could come to be built on.
_GAPS = _block(gaps=4, clearable=4, reveals=2, free_ranks_in_twos=6)
# How many runs, breaks and face-down cards there are.
_RUN_COUNT = _block(runs=40)
_BREAK_COUNT = _block(breaks=24, reveals=2)
_HIDDEN_COUNT = _block(hidden=_FACE_DOWN_CARDS + 1, reveals=2)
# The chance that an unseen card fits on a column.
_PROSPECT = _block(reveals=2, playable_eighths=9, gaps=_GAP_COUNTS)
# For each run: how far the next card of its suit is, how far the nearest host of any suit, and its own rank.
_NEXT_IN_SUIT = _block(link=_ON_HIGHER + 1, distance=_DISTANCES, runs_on_it=4, is_blocked=2, reveals=2)
_NEAREST_HOST = _block(link=_LINKS, distance=_DISTANCES, burial=2 * _BURIALS, reveals=2)
_RUN = _block(link=_LINKS, rank=WHOLE_SUIT, burial=2 * _BURIALS)
# For each column: its disorder and the ranks that it lacks to be emptied; and its top card.
_COLUMN_SHAPE = _block(down=3, runs=7, breaks=4, lacking=4, is_in_last_row=2)
_COLUMN_END = _block(top_rank=WHOLE_SUIT + 1, down=3, runs=4, is_dealt_to=2)
# For each rank: its cards on breaks, against the hosts that are at hand, unseen or buried.
_RANK = _block(on_breaks=4, hosts_at_hand=3, hosts_unseen=4, hosts_buried=3, unseen=3)
# For each suit: the moves that would join its pieces, and its cards that are out of reach.
_SUIT = _block(joins=12, unseen=4, unreachable=6)
# As _NEXT_IN_SUIT, _NEAREST_HOST and _COLUMN_SHAPE, by the phase.
_JOINING = _block(phase=_PHASES, link=_ON_HIDDEN + 1, distance=_DISTANCES, burial=2 * _BURIALS)
_MOVING = _block(phase=_PHASES, link=_ON_HIGHER + 1, distance=_DISTANCES, burial=_BURIALS + 1)
_CLEARING = _block(phase=_PHASES, down=3, runs=6, breaks=3, lacking=4)
# For each run: its rank and its length.
_RUN_LENGTH = _block(link=_ON_HIDDEN + 1, rank=WHOLE_SUIT, cards_on_head=7)
# For each run: what it covers.
_COVERING = _block(link=_ON_HIGHER + 1, distance=_DISTANCES, runs_beneath=4, down=3, is_buried=2)
# For each column: the unseen cards that would fit on it, and how many could give it the ranks that it lacks.
_NEXT_CARD = _block(reveals=2, in_suit=2, any_suit=4, runs=4, breaks=3, is_dealt_to=2)
_NEEDS = _block(has_down=2, none_unseen=3, one_unseen=3, more_unseen=3, met=4, is_dealt_to=2)
# For each column: the ranks that it lacks if only the columns that the last deal spares can offer them.
_SPARED = FEATURES.block(is_in_last_row=2, has_down=2, runs=5, lacking=4, phase=_PHASES)
# For each suit: its longest run, and where its king is.
_LONGEST_RUN = _block(length=WHOLE_SUIT, unseen=4, king_link=4)


@inlined
def list_features(context: Packed, state: Packed, unseen: int, features: Packed) -> tuple[int, int, int]:
    deals = signed(state.deals)
    seen, heads, breaks, reveals = _locate_cards(context, state, unseen)
    free = reachable_ranks(load(context.needs), load(context.offers), 0)
    reached = _measure_distances(context, seen, free)
    count = add_feature(features, 0, _OUTPUT, (deals, reveals))
    phase = _GAP_COUNTS * (deals > 0 and not reveals) + min(count_bits(moves.gaps_of(state)), _GAP_COUNTS - 1)
    count, hidden = _add_columns(context, state, features, count, reveals, phase, free, (heads, seen, unseen))
    count = _add_ranks(context, features, count, deals, breaks, seen, reached, unseen)
    for suit in range(SUITS):
        cards = context.suits[suit]
        if cards & (seen | unseen):
            joins, unreachable = count_bits(cards & (heads | unseen)) - 1, count_bits(cards & seen & ~reached)
            count = add_feature(features, count, _SUIT, (deals, joins, count_bits(cards & unseen), unreachable))
            count = _add_longest_run(context, features, count, deals, cards & heads, count_bits(cards & unseen))
    suits, collected = bucket(signed(context.suit_count), 2), SUITS - count_bits(seen | unseen) // WHOLE_SUIT
    count = add_feature(features, count, _VARIANT, (deals, suits, context.empty_deal, reveals, collected))
    count = add_feature(features, count, _RUN_COUNT, (deals, count_bits(heads)))
    count = add_feature(features, count, _BREAK_COUNT, (deals, count_bits(breaks), reveals))
    count = add_feature(features, count, _HIDDEN_COUNT, (deals, hidden, reveals))
    disorder = _HIDDEN_POINTS * (hidden - reveals) + _RUN_POINTS * count_bits(heads | unseen) + count_bits(breaks)
    return count, collected - count_bits(breaks), MAX_HEURISTIC - disorder


@inlined
def _locate_cards(context: Packed, state: Packed, unseen: int) -> tuple[int, int, int, int]:
    """Fills in each seen card's place, needs, offer and run length, and each column's shape and needs.

    Returns the sets of seen cards on the table, of runs' heads and of cards on breaks, and the count that turn up.
    """
    store(context.offers, 0)
    seen = heads = breaks = reveals = 0
    for column in range(COLUMNS):
        card, runs, broken, needs, taken, length, down = signed(state.top[column]), 0, 0, 0, 0, 0, 0
        reveals, earlier = reveals + (unseen >> card & 1), seen
        while card != FLOOR and not unseen >> card & 1:
            under = signed(state.under[card])
            link = _link(card, under)
            context.places[card] = runs | column << _COLUMN_SHIFT | taken << _TAKEN_SHIFT | link << _LINK_SHIFT
            context.needs[card], context.offers[card] = needs, (1 - taken) << rank_of(card)
            is_head, is_break = context.face[under] != context.face[card] + ONE_RANK, link >= _ON_HIDDEN
            context.run_lengths[card], length = length, 0 if is_head else length + 1
            seen, heads, breaks = seen | 1 << card, heads | is_head << card, breaks | is_break << card
            runs, broken, needs = runs + is_head, broken + is_break, needs | is_head << rank_of(card) + 1
            card, taken = under % FACE_DOWN, signed(link == _OFF_SUIT)
        while card != FLOOR:
            card, down = signed(state.under[card]) % FACE_DOWN, down + 1
        context.column_needs[column], context.column_cards[column] = needs, seen ^ earlier
        context.column_places[column] = runs | broken << _BREAKS_SHIFT | down << _DOWN_SHIFT
    return seen, heads, breaks, reveals


@inlined
def _link(card: int, under: int) -> int:
    if under >= FLOOR:
        return _ON_FLOOR if under == FLOOR else _ON_HIDDEN
    step = rank_of(under) - rank_of(card)
    return _OFF_SUIT if step == 1 else _ON_HIGHER if step > 1 else _ON_EQUAL + min(-step, _ON_LOWER - _ON_EQUAL)


@inlined
def _measure_distances(context: Packed, seen: int, free: int) -> int:
    """Fills in each seen card's distance, and returns the set of those that can be reached with no empty column."""
    reached = 0
    while seen:
        card = lowest_bit(seen)
        place, lacking = context.places[card], count_bits(context.needs[card] & ~free)
        distance = _BLOCKED + (lacking > 1) if lacking else min(place & _RUNS_MASK, _DEEP)
        context.distances[card] = _BUSY if place >> _TAKEN_SHIFT & 1 else distance
        reached, seen = reached | (lacking == 0) << card, seen & seen - 1
        context.lacking[card] = lacking
    return reached


@inlined
def _add_runs(
    context: Packed, features: Packed, count: int, deals: int, reveals: int, phase: int, sets: Packed, column: Packed
) -> int:
    (heads, seen, unseen), (runs, down) = sets, column
    while heads:
        card, heads = lowest_bit(heads), heads & heads - 1
        place, in_suit, nearest = signed(context.places[card]), _NO_HOST, _NO_HOST
        first_host = first_of_rank(card) + ONE_RANK
        for host in range(first_host, min(first_host + SUITS, CARDS)):
            is_unseen, is_seen = unseen >> host & 1, seen >> host & 1
            distance = _UNSEEN if is_unseen else _distance(context, place, host) if is_seen else _NO_HOST
            nearest = min(nearest, distance)
            if context.face[host] == context.face[card] + ONE_RANK:
                in_suit = min(in_suit, distance)
        link, depth, blocked = place >> _LINK_SHIFT, place & _RUNS_MASK, context.lacking[card] > 0
        count = add_feature(features, count, _NEXT_IN_SUIT, (deals, link, in_suit, depth, blocked, reveals))
        burial = _BURIALS + min(depth - 1, _BURIALS - 1) if blocked else min(depth, _BURIALS - 1)
        count = add_feature(features, count, _NEAREST_HOST, (deals, link, nearest, burial, reveals))
        count = add_feature(features, count, _RUN, (deals, link, rank_of(card), burial))
        count = add_feature(features, count, _JOINING, (deals, phase, link, in_suit, burial))
        count = add_feature(features, count, _MOVING, (deals, phase, link, nearest, min(depth, _BURIALS - 1) + blocked))
        count = add_feature(features, count, _RUN_LENGTH, (deals, link, rank_of(card), context.run_lengths[card]))
        count = add_feature(features, count, _COVERING, (deals, link, nearest, runs - 1 - depth, down, depth))
    return count


@inlined
def _distance(context: Packed, place: int, host: int) -> int:
    distance, host_place = signed(context.distances[host]), signed(context.places[host])
    if (host_place ^ place) >> _COLUMN_SHIFT & _COLUMN_MASK:
        return distance
    return _BENEATH if host_place & _RUNS_MASK > place & _RUNS_MASK else max(distance, _SAME_COLUMN)


@inlined
def _add_columns(
    context: Packed, state: Packed, features: Packed, count: int, reveals: int, phase: int, free: int, sets: Packed
) -> tuple[int, int]:
    """With their runs. Also returns the number of unseen cards in the columns."""
    heads, seen, unseen = sets
    once, twice = _ranks_held(unseen)
    spared = _ranks_in_spared_columns(context) if state.deals == 1 else 0
    deals, gaps, clearable, hidden, accepted = signed(state.deals), count_bits(moves.gaps_of(state)), 0, 0, 0
    for column in range(COLUMNS):
        shape, top = context.column_places[column], signed(state.top[column])
        runs, breaks, down = shape & _SHAPE_MASK, shape >> _BREAKS_SHIFT & _SHAPE_MASK, shape >> _DOWN_SHIFT
        lacking, is_in_last_row = count_bits(context.column_needs[column] & ~free), deals > 0 and column < LAST_ROW
        clearable += runs > 0 and not lacking and not down
        hidden += down
        accepted |= WHOLE_RANK << first_of_rank(top) >> ONE_RANK if runs else 0
        top_rank, is_dealt_to = rank_of(top) if runs else WHOLE_SUIT, deals > 1 or is_in_last_row
        count = add_feature(features, count, _COLUMN_SHAPE, (deals, down, runs, breaks, lacking, is_in_last_row))
        count = add_feature(features, count, _CLEARING, (deals, phase, down, runs, breaks, lacking))
        count = add_feature(features, count, _COLUMN_END, (deals, top_rank, down, runs, is_dealt_to))
        guests = unseen & WHOLE_RANK << first_of_rank(top) >> ONE_RANK if runs else 0
        in_suit = guests & context.suits[suit_of(signed(context.face[top]))] != 0
        fits = reveals, in_suit, count_bits(guests)
        count = add_feature(features, count, _NEXT_CARD, (deals, *fits, runs, breaks, is_dealt_to))
        needs = context.column_needs[column]
        hosts = count_bits(needs & ~(free | once)), count_bits(needs & once & ~(free | twice))
        others = count_bits(needs & twice & ~free), count_bits(needs & free)
        count = add_feature(features, count, _NEEDS, (deals, down, *hosts, *others, is_dealt_to))
        if deals == 1:
            count = add_feature(
                features, count, _SPARED, (is_in_last_row, down, runs, count_bits(needs & ~spared), phase)
            )
        own = heads & context.column_cards[column], seen, unseen
        count = _add_runs(context, features, count, deals, reveals, phase, own, (runs, down))
    playable_eighths = 8 * count_bits(unseen & accepted) // max(count_bits(unseen), 1)
    count = add_feature(features, count, _PROSPECT, (deals, reveals, playable_eighths, gaps))
    return add_feature(features, count, _GAPS, (deals, gaps, clearable, reveals, bucket(count_bits(free), 2))), hidden


@inlined
def _ranks_in_spared_columns(context: Packed) -> int:
    is_spared = load(context.places) >> _COLUMN_SHIFT & _COLUMN_MASK >= LAST_ROW
    return reachable_ranks(load(context.needs), select(is_spared, load(context.offers), 0), 0)


@inlined
def _add_ranks(
    context: Packed, features: Packed, count: int, deals: int, breaks: int, seen: int, reached: int, unseen: int
) -> int:
    idle = 0
    while seen:
        card, seen = lowest_bit(seen), seen & seen - 1
        idle |= (context.distances[card] != _BUSY) << card
    on_breaks, coming = count_by_rank(breaks), count_by_rank(unseen)
    at_hand, buried = count_by_rank(idle & reached), count_by_rank(idle & ~reached)
    for own in range(0, SUITS * KING_RANK, ONE_RANK):
        host = own + ONE_RANK
        hosts = at_hand >> host & _COUNT_MASK, coming >> host & _COUNT_MASK, buried >> host & _COUNT_MASK
        wanting, own_coming = on_breaks >> own & _COUNT_MASK, coming >> own & _COUNT_MASK
        count = add_feature(features, count, _RANK, (deals, wanting, *hosts, own_coming))
    return count


@inlined
def _add_longest_run(context: Packed, features: Packed, count: int, deals: int, heads: int, unseen: int) -> int:
    """Given the heads of one suit's runs."""
    longest = king_link = 0
    while heads:
        card, heads = lowest_bit(heads), heads & heads - 1
        link = signed(context.places[card]) >> _LINK_SHIFT
        longest = max(longest, signed(context.run_lengths[card]))
        if rank_of(card) == KING_RANK:
            king_link = max(king_link, 1 if link == _ON_FLOOR else 2 if link == _ON_HIDDEN else 3)
    return add_feature(features, count, _LONGEST_RUN, (deals, longest, unseen, king_link))


@inlined
def _ranks_held(cards: int) -> tuple[int, int]:
    """A bit for each rank of which the set has a card, and for each of which it has more."""
    counts, once, twice = count_by_rank(cards), 0, 0
    for rank in range(WHOLE_SUIT):
        held = counts >> SUITS * rank & _COUNT_MASK
        once, twice = once | (held > 0) << rank, twice | (held > 1) << rank
    return once, twice
