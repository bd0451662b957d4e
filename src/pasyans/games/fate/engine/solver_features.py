"""Finger of Fate's features for the solver's network. A change needs new weights: see docs/engine.md."""

from functools import partial

import numpy as np

from pasyans.engine.cards import ONE_RANK, SUITS, rank_of
from pasyans.engine.game_hooks import LOST
from pasyans.engine.intrinsics import count_bits, mix_bits, signed, unsigned
from pasyans.engine.jit import Packed, compiled, inlined
from pasyans.engine.network import FeatureSet, add_card_features, add_feature
from pasyans.engine.simd import WIDTH, Vector, bitmask, load, maximum, minimum, select, shuffle, store
from pasyans.engine.solver.pruning import NO_GAP
from pasyans.games.fate.engine.moves import CARD_BITS, CARDS, COLUMNS, DEALS, FACE_DOWN, FLOOR, KING_RANK, WHOLE_SUIT
from pasyans.games.fate.engine.reachability import may_clear, reachable_ranks

# A card's link is how it lies on another. From _ON_HIGHER to _ON_LOWER it is a break, which only a deal can make.
_GONE, _IN_STOCK, _ON_FLOOR, _IN_SUIT, _OFF_SUIT, _ON_HIGHER, _ON_EQUAL, _ON_NEXT_LOWER, _ON_LOWER, _LINKS = range(10)
# A card's place holds the runs on it (in the stock, the deals before its own), and from these bits the breaks on it,
# its column, and whether the card on it is next in rank.
_BREAKS_SHIFT, _COLUMN_SHIFT, _TAKEN_SHIFT = 6, 10, 13
_RUNS_MASK, _BREAKS_MASK, _TAKEN = (1 << _BREAKS_SHIFT) - 1, (1 << _COLUMN_SHIFT - _BREAKS_SHIFT) - 1, 1 << _TAKEN_SHIFT
# What a card adds to the place of the card under it, by the link between them.
_PLACE_STEPS = (0, 0, 1, _TAKEN, 1 + _TAKEN, *[1 + (1 << _BREAKS_SHIFT)] * (_LINKS - _ON_HIGHER))
# How far a host is from being free: up to _DEEP, the runs on it. _BENEATH is under the card that wants it.
_DEEP, _BLOCKED, _FAR_BLOCKED, _BUSY, _BENEATH, _COMING, _LATER, _NO_HOST, _DISTANCES = range(3, 12)
_SAME_COLUMN = 2  # The least distance of a host in the card's own column.
_BURIALS = 3  # None, one or more runs on a card. Three more values tell the same of a blocked card.
_NO_ROW_HOST, _ROW_HOST, _ROW_HOST_IN_SUIT, _ROW_HOSTS = range(4)  # What a dealt card finds in its own row.
_RUN_COST = 16  # The base cost.
_ROUGH_SUIT = 15  # Cards to a suit, in a rough count that takes the short last row for a whole one.
_DEALS_BITS = 3

FEATURES = FeatureSet()
_block = partial(FEATURES.block, deals=DEALS + 1)
# The output weights, by how far the game has got.
_OUTPUT = _block()
# Empty columns, other columns that could be emptied now, and the suits that have been collected.
_GAPS = _block(gaps=4, clearable=3, empty_deal=2, collected=SUITS)
# The ranks that could come to be built on, and the further columns that the next row would help to empty.
_REACH = _block(free_ranks=WHOLE_SUIT + 1, clearable_soon=3)
# For each card: how far the next card of its suit is, and how far the nearest host of any suit.
_NEXT_IN_SUIT = _block(link=_ON_HIGHER + 1, distance=_DISTANCES, runs_on_it=5, is_blocked=2)
_NEAREST_HOST = _block(link=_LINKS, distance=_DISTANCES, burial=2 * _BURIALS, rank_group=3)
# For each column: its disorder, and the ranks that it lacks to be emptied, now and after the next row.
_COLUMN_SHAPE = _block(runs=7, breaks=4, lacking=4, lacking_soon=3, gets_no_card=2)
# For each column that gets no card in the next row: its top card.
_COLUMN_END = _block(top_rank=WHOLE_SUIT + 1, breaks=3, is_lacking=2)
# For each other column: how its next card will lie, and whether that card and the one after find a host in their rows.
_NEXT_CARD = _block(deals=DEALS, link=_LINKS - _ON_FLOOR, host=_ROW_HOSTS, next_host=_ROW_HOSTS, is_king=3, runs=4)

_RANKS = np.arange(WIDTH, dtype=np.int16) // SUITS
_RANK_BITS = (1 << _RANKS).astype(np.int16)
_host_0 = shuffle(lambda card: card + ONE_RANK)  # In the card's own suit.
_host_1 = shuffle(lambda card: (card ^ 1) + ONE_RANK)
_host_2 = shuffle(lambda card: (card ^ 2) + ONE_RANK)
_host_3 = shuffle(lambda card: (card ^ 3) + ONE_RANK)


@compiled
def precompute(context: Packed) -> None:
    """Fills in the tables that stay the same throughout a search."""
    for card in range(CARDS):
        for under in range(2 * FACE_DOWN):
            entry, link = context.link_table[card, under], _link(card, under, signed(context.suit_count))
            entry.place, entry.need, entry.link = _PLACE_STEPS[link], (link != _IN_SUIT) << rank_of(card) + 1, link
    coming = 0
    for deals in range(DEALS + 1):
        for column in range(COLUMNS):
            card = signed(context.rows[deals, column])
            context.row_hosts[deals, column] = _ROW_HOST_IN_SUIT if card == FLOOR else _row_host(context, card, deals)
            if card != FLOOR:
                coming |= 1 << card
                context.row_ranks[deals] |= 1 << rank_of(card)
                for earlier in range(deals, DEALS + 1):
                    context.stock_links[earlier, card] = _IN_STOCK
                    context.stock_places[earlier, card] = earlier - deals + (COLUMNS << _COLUMN_SHIFT)
        context.dealt_before[max(deals - 1, 0)] = context.dealt_before[deals] = ~coming


@inlined
def _link(card: int, under: int, suits: int) -> int:
    if FLOOR <= under < FACE_DOWN:
        return _ON_FLOOR
    step = rank_of(under & CARD_BITS) - rank_of(card)
    if step == 1:
        return _IN_SUIT if under < FACE_DOWN and not (under ^ card) & suits - 1 else _OFF_SUIT
    return _ON_HIGHER if step > 1 else _ON_EQUAL + min(-step, _ON_LOWER - _ON_EQUAL)


@inlined
def _row_host(context: Packed, card: int, deals: int) -> int:
    best = _NO_ROW_HOST
    for column in range(COLUMNS):
        host = signed(context.rows[deals, column])
        if host != FLOOR and rank_of(host) == rank_of(card) + 1:
            best = max(best, _ROW_HOST + (context.face[host] == context.face[card] + ONE_RANK))
    return best


@inlined
def list_features(context: Packed, state: Packed, features: Packed) -> tuple[int, int]:
    deals, runs = state.deals, _locate_cards(context, state)
    places, links = load(context.places), load(context.links)
    depth, ranks, needs = places & _RUNS_MASK, load(_RANKS), load(context.needs)
    on_table, is_taken = links > _IN_STOCK, places >> _TAKEN_SHIFT
    offers = select(on_table & (is_taken == 0), load(_RANK_BITS), 0)
    free = reachable_ranks(needs, offers, 0)
    soon = reachable_ranks(needs, offers, free | context.row_ranks[deals]) if deals else free
    blocked, far_blocked = on_table & (needs & ~free != 0), on_table & (needs & ~soon != 0)
    if deals <= 1 and context.pruning & NO_GAP and not may_clear(context, soon, bitmask(select(far_blocked, 0, links))):
        return 0, LOST
    near = _NO_HOST - select(
        on_table,
        select(is_taken, _BUSY, select(blocked, _BLOCKED + far_blocked, minimum(depth, _DEEP))),
        select(links, minimum(_COMING + depth, _LATER), _NO_HOST),
    )
    places = places & _TAKEN - 1
    in_suit = _distance(places, _host_0(places), _host_0(near))
    nearest = minimum(in_suit, _distance(places, _host_1(places), _host_1(near)))
    nearest = minimum(nearest, _distance(places, _host_2(places), _host_2(near)))
    nearest = minimum(nearest, _distance(places, _host_3(places), _host_3(near)))
    burial = select(blocked, _BURIALS + minimum(depth - 1, _BURIALS - 1), minimum(depth, _BURIALS - 1))
    rank_group = (ranks > 0) + (ranks > 2)  # An ace, a two or a three, or higher.
    count = add_feature(features, 0, _OUTPUT, (deals,))
    count = add_card_features(features, count, _NEXT_IN_SUIT, (deals, links, in_suit, depth, blocked))
    count = add_card_features(features, count, _NEAREST_HOST, (deals, links, nearest, burial, rank_group))
    return _add_columns(context, state, features, count, free, soon), _RUN_COST * runs


@inlined
def _locate_cards(context: Packed, state: Packed) -> int:
    """Fills in each card's place, link and needs, and returns the number of runs."""
    store(context.places, load(context.stock_places[state.deals]))
    store(context.links, load(context.stock_links[state.deals]))
    runs = 0
    for column in range(COLUMNS):
        card, place, needs = state.top[column], np.uint16(column << _COLUMN_SHIFT), np.uint16(0)
        while card != FLOOR:
            under = state.under[card]
            entry = context.link_table[card, under]  # A mispredicted branch would cost as much as ten features.
            context.places[card], context.links[card], context.needs[card] = place, entry.link, needs
            place = np.uint16((place & _TAKEN - 1) + entry.place)
            needs, card = np.uint16(needs | entry.need), np.uint8(under & CARD_BITS)
        context.column_needs[column], context.column_places[column] = needs, place
        runs += signed(place) & _RUNS_MASK
    return runs


@inlined
def _distance(places: Vector, host_places: Vector, host_near: Vector) -> Vector:
    """Nearness counts up from 0, so that a lane with no host, such as a king's, is the furthest."""
    distance = _NO_HOST - host_near
    together = (places >> _COLUMN_SHIFT == host_places >> _COLUMN_SHIFT) & (distance < _BENEATH)
    return select(together, select(host_places > places, _BENEATH, maximum(distance, _SAME_COLUMN)), distance)


@inlined
def _add_columns(context: Packed, state: Packed, features: Packed, count: int, free: int, soon: int) -> int:
    deals, gaps, clearable, clearable_soon = signed(state.deals), 0, 0, 0
    for column in range(COLUMNS):
        place, needs = context.column_places[column], context.column_needs[column]
        top, coming = state.top[column], context.rows[state.deals, column]
        runs, breaks = place & _RUNS_MASK, place >> _BREAKS_SHIFT & _BREAKS_MASK
        lacking, lacking_soon = count_bits(needs & ~free), count_bits(needs & ~soon)
        clearable += lacking == 0
        clearable_soon += lacking_soon == 0
        gaps += runs == 0
        later = lacking_soon if deals else needs >> KING_RANK + 1  # With no deal left: whether a king heads a run.
        count = add_feature(features, count, _COLUMN_SHAPE, (deals, runs, breaks, lacking, later, coming == FLOOR))
        if coming == FLOOR:
            count = add_feature(features, count, _COLUMN_END, (deals, rank_of(top), breaks, lacking))
        else:
            link, is_king = context.link_table[coming, top].link - _ON_FLOOR, rank_of(coming) >= KING_RANK
            host, next_host = context.row_hosts[unsigned(deals), column], context.row_hosts[unsigned(deals - 1), column]
            count = add_feature(features, count, _NEXT_CARD, (deals - 1, link, host, next_host, is_king, runs))
    count = add_feature(features, count, _REACH, (deals, count_bits(free), clearable_soon - clearable))
    collected = SUITS - 1 - (state.on_table + COLUMNS * deals) // _ROUGH_SUIT
    return add_feature(features, count, _GAPS, (deals, gaps, clearable - gaps, context.empty_deal, collected))


@inlined
def similarity_keys(context: Packed, state: Packed) -> tuple[Packed, Packed]:
    """Within a stage, a cluster has the same cards on breaks, and a situation the same but for the row last dealt."""
    breaks = bitmask(load(context.links) >= _ON_HIGHER)
    older = breaks & context.dealt_before[state.deals]
    return mix_bits(breaks << _DEALS_BITS | state.deals), mix_bits(~(older << _DEALS_BITS | state.deals))
