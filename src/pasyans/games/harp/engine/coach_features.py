"""Harp's features for the coach's network. A change needs new weights: see docs/engine.md."""

from pasyans.engine.cards import KING, ONE_RANK, SUITS, rank_of, suit_of
from pasyans.engine.codes import MAX_CARDS
from pasyans.engine.intrinsics import count_bits, highest_bit, lowest_bit, signed
from pasyans.engine.jit import Packed, inlined
from pasyans.engine.network import FeatureSet, add_feature, bucket, bucket_up
from pasyans.engine.simd import store
from pasyans.games.harp.engine import moves
from pasyans.games.harp.engine import solver_features as shared
from pasyans.games.harp.engine.in_order import Reach, begin_reach, draw_through, homeward_of
from pasyans.games.harp.engine.moves import COLUMNS, FOUNDATIONS, MAX_DOWN, REDEALS
from pasyans.games.harp.engine.reachability import FIRST_SUIT, accepted_by_any, find_reachable, in_order_from_ace
from pasyans.games.harp.engine.unseen_cards import FIRST_PASS, has_unseen_stock, reveals_card, unseen_in

_FACE_DOWN, _STOCK = 36, 59  # Cards, at the start.
_TURNED_UP_POINTS = 4  # In the heuristic. A card at home has one, and so has a card that has left the talon.
MAX_HEURISTIC = MAX_CARDS + _STOCK + _TURNED_UP_POINTS * _FACE_DOWN
_PASSES = 2 * (REDEALS + 1)  # The redeals left, and whether this is the first pass.
_FEW_HIDDEN, _LARGE_STOCK = 2, 20
_LEFT_BITS = 2  # For a count of cards, up to three.
_UNKNOWN_CARD = 1 << 60  # In a set of cards, one that is none of the deck's.

FEATURES = FeatureSet(shared.FEATURES)
# How much is left in the stock, in the waste and face down, and whether a card is about to turn up.
_STOCK_SIZE = FEATURES.block(passes=_PASSES, stock_in_fours=16, reveals=2, any_group=2)
_WASTE_SIZE = FEATURES.block(passes=_PASSES, waste=45)
_HIDDEN_COUNT = FEATURES.block(passes=_PASSES, hidden=_FACE_DOWN + 1, reveals=2)
# The cards at home, against those that are still face down.
_HOME_COUNT = FEATURES.block(passes=_PASSES, home_in_twos=27, hidden_in_eights=5)
# Empty columns, columns that start with a king, and kings that wait for a gap.
_GAPS = FEATURES.block(passes=_PASSES, gaps=4, kings=COLUMNS, kings_on_hidden=4)
# For each column: its two lengths, and the rank that heads its sequence.
_COLUMN = FEATURES.block(redeals=3, down=MAX_DOWN + 1, head=KING + 1, up=6, any_group=2)
# If a card turns up: the chance that it can be played.
_REVEAL = FEATURES.block(passes=_PASSES, hidden_in_fours=9, playable_eighths=8)
# Whether the top of the waste can be played.
_WASTE_TOP = FEATURES.block(is_first_pass=2, reveals=2, has_host=2, goes_home=2, rank=KING + 1)
# The rest tell what seen cards could still do (reachability.py). How far all foundations could rise:
_HOME_PROSPECT = FEATURES.block(passes=_PASSES, gain_in_twos=16, total_in_sixteens=7)
# The talon's cards that could not go home, and those of them with no host either.
_TALON_LEFT = FEATURES.block(passes=_PASSES, homeless_in_twos=20, stuck_in_twos=8)
# For each column that is yet to be cleared: its face-up cards that could not leave, and how long its head must wait.
_CLEARING = FEATURES.block(passes=_PASSES, down_in_twos=5, homeless=5, stuck=4, has_king=2)
_HEAD_WAIT = FEATURES.block(redeals=3, down_in_twos=5, cards_on_head=5, wait=8, has_host=2)
# For each foundation: how high it could rise, and whether the card after that is unseen.
_FOUNDATION = FEATURES.block(passes=_PASSES, is_lower=2, top=KING + 1, gain=6, next_is_unseen=2)
# How many columns could turn up a card by moves home alone, or by any moves, and how many could be emptied.
_CLEARABLE = FEATURES.block(passes=_PASSES, by_home=4, by_any=5, emptiable=4)
# The last tell what they could do in the stock's order (in_order.py): now, in this pass, and by the end of the next.
# For each column that is yet to be cleared: its face-up cards that would be left, and the card that would hold it up.
_COLUMN_IN_ORDER = FEATURES.block(redeals=3, down_in_twos=5, cards=4, now=4, this_pass=4, next_pass=4)
_HELD_UP = FEATURES.block(redeals=3, down_in_twos=5, left=3, rank=KING + 1, unseen_hosts=3)
# The columns that could turn up a card, and the face-down cards in those and in the others.
_OPENED = FEATURES.block(passes=_PASSES, now=3, this_pass=4, next_pass=5)
_HIDDEN_IN_ORDER = FEATURES.block(passes=_PASSES, opened_in_fours=8, closed_in_twos=14)
# The cards that could go home, those that would be left in the talon, and the unseen ones that would have a place.
_HOME_IN_ORDER = FEATURES.block(passes=_PASSES, this_pass_in_twos=8, next_pass_in_twos=12)
_TALON_IN_ORDER = FEATURES.block(passes=_PASSES, this_pass_in_fours=11, next_pass_in_twos=14)
_UNSEEN_IN_ORDER = FEATURES.block(passes=_PASSES, reveals=2, this_pass_eighths=8, next_pass_eighths=8)


@inlined
def list_features(context: Packed, state: Packed, unseen: int, features: Packed) -> tuple[int, int, int]:
    is_first_pass, reveals = has_unseen_stock(context, state, unseen), reveals_card(context, state, unseen)
    talon, waste, passes = state.talon, count_bits(moves.waste_of(state)), 2 * state.redeals + is_first_pass
    stock = count_bits(talon) - waste
    count = add_feature(features, 0, shared.OUTPUT, (state.redeals, 2 * is_first_pass + reveals))
    count = add_feature(features, count, _STOCK_SIZE, (passes, bucket_up(stock, 4), reveals, context.any_group))
    count = add_feature(features, count, _WASTE_SIZE, (passes, waste))
    hidden, unknown = _record_unseen(context, state, unseen, stock)
    count = add_feature(features, count, _HIDDEN_COUNT, (passes, hidden, reveals))
    count, accepted, uncleared = _add_columns(context, state, unseen, features, count, passes)
    home, homeward = 0, moves.wanted_at_home(state)
    for foundation in range(FOUNDATIONS):
        home += state.home[foundation]
    count = add_feature(features, count, _HOME_COUNT, (passes, bucket(home, 2), bucket_up(hidden - _FEW_HIDDEN, 8)))
    if reveals:
        playable_eighths = 8 * count_bits(unknown & (accepted | homeward)) // (count_bits(unknown) + 1)
        count = add_feature(features, count, _REVEAL, (passes, bucket(hidden, 4), playable_eighths))
    if waste:
        top = signed(context.talon[highest_bit(moves.waste_of(state))])
        has_host, goes_home = accepted >> top & 1, homeward >> top & 1
        count = add_feature(features, count, _WASTE_TOP, (is_first_pass, reveals, has_host, goes_home, rank_of(top)))
    state.talon = moves.waste_of(state) if is_first_pass else talon
    count = _add_reachable(context, state, unseen, features, count, passes, accepted, unknown)
    count = _add_in_order(context, state, unseen, features, count, (passes, reveals), accepted, unknown)
    redeals = state.redeals
    state.redeals = 1 + is_first_pass if redeals else 0  # The shared features have three phases; the first pass is one.
    count = shared.add_cards(context, state, features, shared.add_talon(context, state, features, count, waste))
    state.talon, state.redeals = talon, redeals
    played = _STOCK - waste - stock
    return count, home + played - uncleared, home + played + _TURNED_UP_POINTS * (_FACE_DOWN - hidden + reveals)


@inlined
def _record_unseen(context: Packed, state: Packed, unseen: int, stock: int) -> tuple[int, int]:
    """Records all unseen cards at one hidden place, whose depth tells how likely they are to come from the stock.

    Returns the count of those in columns, and the set of cards of which a copy is unseen.
    """
    store(context.copies[0], 0)
    store(context.copies[1], 0)
    undrawn = state.talon ^ moves.waste_of(state) if unseen & FIRST_PASS else 0
    place = shared.HIDDEN + (undrawn != 0) + (undrawn != 0 and stock > _LARGE_STOCK) << shared.PLACE_SHIFT
    hidden = cards = 0
    for column in range(COLUMNS):
        for height in range(unseen_in(unseen, column)):
            card = signed(context.hidden[column, height])
            shared.record_copy(context, card, place)
            hidden, cards = hidden + 1, cards | 1 << card
    while undrawn:
        card = signed(context.talon[lowest_bit(undrawn)])
        shared.record_copy(context, card, place)
        undrawn, cards = undrawn & undrawn - 1, cards | 1 << card
    return hidden, cards


@inlined
def _add_columns(
    context: Packed, state: Packed, unseen: int, features: Packed, count: int, passes: int
) -> tuple[int, int, int]:
    """Also returns the set of cards that a column would take, and the number of columns that are yet to be cleared."""
    gaps = kings = kings_on_hidden = accepted = uncleared = 0
    for column in range(COLUMNS):
        down = unseen_in(unseen, column)
        up = signed(state.up[column]) if state.down[column] == down else 0
        place, face_up = shared.FREE_ON_HIDDEN if down else shared.FREE, 0
        for depth in range(up):
            card = moves.card_at(state, column, depth)
            # What it blocks is unseen, so those bits tell how many cards lie beneath it, face down and face up.
            beneath = min(bucket(down, 2), shared.MAX_OUTRANKS) << shared.OUTRANKS_SHIFT
            beneath |= min(up - 1 - depth, 2) << shared.OWN_SUIT_SHIFT | 1
            shared.record_copy(context, card, place << shared.PLACE_SHIFT | (beneath if down else 0))
            place, face_up = shared.COVERED_ON_HIDDEN + (depth > 0) if down else shared.COVERED, face_up | 1 << card
        head = rank_of(highest_bit(face_up)) if up else 0
        context.face_up[column] = face_up
        context.face_down[column] = _UNKNOWN_CARD if up and (down or head != KING) else 0
        accepted |= moves.accepted_by(state.top[column]) if up or not down else 0
        gaps += not (up or down)
        kings += head == KING and not down
        kings_on_hidden += head == KING and down > 0
        uncleared += down > 0 or 0 < head < KING
        count = add_feature(features, count, _COLUMN, (state.redeals, down, head, up, context.any_group))
    return add_feature(features, count, _GAPS, (passes, gaps, kings, kings_on_hidden)), accepted, uncleared


@inlined
def _add_reachable(
    context: Packed, state: Packed, unseen: int, features: Packed, count: int, passes: int, accepted: int, unknown: int
) -> int:
    talon, once, twice = state.talon, 0, 0
    while talon:
        card = 1 << signed(context.talon[lowest_bit(talon)])
        once, twice, talon = once | card, twice | once & card, talon & talon - 1
    homeward, one, both, hosted = find_reachable(context, state, once, twice, accepted)
    gain = total = 0
    for foundation in range(FOUNDATIONS):
        suit, is_lower, height = foundation >> 1, foundation & 1, signed(state.home[foundation])
        top = count_bits((both if is_lower else one) >> suit & FIRST_SUIT) - 1
        next_is_unseen = unknown >> SUITS * top + ONE_RANK + suit & 1
        count = add_feature(features, count, _FOUNDATION, (passes, is_lower, top, top - height, next_is_unseen))
        gain, total = gain + top - height, total + top
    by_home = by_any = emptiable = 0
    for column in range(COLUMNS):
        face_up, down = context.face_up[column], unseen_in(unseen, column)
        if context.face_down[column]:
            homeless, stuck = count_bits(face_up & ~homeward), count_bits(face_up & ~(homeward | hosted))
            depth, head, has_king = bucket_up(down, 2), highest_bit(face_up), face_up >> SUITS * KING > 0
            count = add_feature(features, count, _CLEARING, (passes, depth, homeless, stuck, has_king))
            wait = max(rank_of(head) - count_bits(one >> suit_of(head) & FIRST_SUIT) + 1, 0)
            on_head, has_host = count_bits(face_up) - 1, hosted >> head & 1
            count = add_feature(features, count, _HEAD_WAIT, (state.redeals, depth, on_head, wait, has_host))
            by_home += homeless == 0 < down
            by_any += stuck == 0 < down
            emptiable += stuck == 0 == down
    count = add_feature(features, count, _CLEARABLE, (passes, by_home, by_any, emptiable))
    count = add_feature(features, count, _HOME_PROSPECT, (passes, bucket(gain, 2), bucket(total, 16)))
    homeless, stuck = count_bits(once & ~homeward), count_bits(once & ~(homeward | hosted))
    return add_feature(features, count, _TALON_LEFT, (passes, bucket(homeless, 2), bucket(stuck, 2)))


@inlined
def _add_in_order(
    context: Packed,
    state: Packed,
    unseen: int,
    features: Packed,
    count: int,
    phase: Packed,
    accepted: int,
    unknown: int,
) -> int:
    (passes, reveals), waste = phase, moves.waste_of(state)
    buried = waste ^ 1 << highest_bit(waste) if waste else 0
    reach = begin_reach(context, state, accepted)
    now = _cards_left(context)
    reach, left = draw_through(context, state, reach, state.talon ^ buried)
    this_pass, (gain, eighths) = _cards_left(context), _prospects(context, reach, unknown)
    reach, last_left = draw_through(context, state, reach, left | buried if state.redeals else 0)
    next_pass, (last_gain, last_eighths) = _cards_left(context), _prospects(context, reach, unknown)
    open_now = open_soon = open_later = opened = closed = 0
    for column in range(COLUMNS):
        down, held = unseen_in(unseen, column), context.not_moved[column]
        first, second, third = _left_in(now, column), _left_in(this_pass, column), _left_in(next_pass, column)
        if context.face_down[column]:
            depth, cards = bucket_up(down, 2), count_bits(context.face_up[column]) - 1
            count = add_feature(features, count, _COLUMN_IN_ORDER, (state.redeals, depth, cards, first, second, third))
            if held:
                hosts = count_bits(accepted_by_any((held & -held) << 2 * ONE_RANK) & unknown)
                count = add_feature(
                    features, count, _HELD_UP, (state.redeals, depth, third - 1, rank_of(lowest_bit(held)), hosts)
                )
        open_now += first == 0 < down
        open_soon += second == 0 < down
        open_later += third == 0 < down
        opened, closed = opened + down * (third == 0), closed + down * (third > 0)
    count = add_feature(features, count, _OPENED, (passes, open_now, open_soon, open_later))
    count = add_feature(features, count, _HIDDEN_IN_ORDER, (passes, bucket_up(opened, 4), bucket_up(closed, 2)))
    count = add_feature(features, count, _HOME_IN_ORDER, (passes, bucket_up(gain, 2), bucket_up(last_gain, 2)))
    talon = bucket_up(count_bits(left | buried), 4), bucket_up(count_bits(last_left), 2)
    count = add_feature(features, count, _TALON_IN_ORDER, (passes, *talon))
    return add_feature(features, count, _UNSEEN_IN_ORDER, (passes, reveals, eighths, last_eighths))


@inlined
def _cards_left(context: Packed) -> int:
    counts = 0
    for column in range(COLUMNS):
        counts |= min(count_bits(context.not_moved[column]), (1 << _LEFT_BITS) - 1) << _LEFT_BITS * column
    return counts


@inlined
def _left_in(counts: int, column: int) -> int:
    return counts >> _LEFT_BITS * column & (1 << _LEFT_BITS) - 1


@inlined
def _prospects(context: Packed, reach: Reach, unknown: int) -> tuple[int, int]:
    """How many more cards could be at home, and the share of the unseen ones that would have a place."""
    higher, lower = in_order_from_ace(reach[0]) & ~context.at_home[0], in_order_from_ace(reach[1]) & ~context.at_home[1]
    placed = count_bits(unknown & (homeward_of(context, reach) | reach[2]))
    return count_bits(higher) + count_bits(lower), 8 * placed // (count_bits(unknown) + 1)
