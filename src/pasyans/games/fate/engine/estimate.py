"""What the network is told of a Finger of Fate position. A change here needs new weights: see docs/solver.md."""

import numpy as np

from pasyans.engine.compiling import Packed, inner, outer
from pasyans.engine.game import LOST
from pasyans.engine.lanes import WIDTH, Lanes, bits_of, choose, least, load, most, store, taken_from
from pasyans.engine.machine import count_bits, scramble, signed, unsigned
from pasyans.engine.net import Facts, note, note_cards
from pasyans.engine.solver.cuts import NO_GAP
from pasyans.games.fate.engine.moves import CARD_BITS, CARDS, COLUMNS, DEALS, FACE_DOWN, FLOOR
from pasyans.games.fate.engine.reach import free_ranks, may_clear

# A card's link is how it lies on another. From _ON_HIGHER to _ON_LOWER it is a break: only the deal makes one.
_GONE, _IN_STOCK, _ON_FLOOR, _IN_SUIT, _OFF_SUIT, _ON_HIGHER, _ON_EQUAL, _ON_NEXT_LOWER, _ON_LOWER, _LINKS = range(10)

# A card's place holds, from these bits: the runs on it (in the stock, the deals before its own), the breaks on it,
# its column, and whether the card on it is next in rank.
_BREAKS, _COLUMN, _TAKEN = 6, 10, 13
_RUNS_MASK = (1 << _BREAKS) - 1

# How far a host is from being free: up to _DEEP, the runs on it.
_DEEP, _BLOCKED, _FAR_BLOCKED, _BUSY, _BENEATH, _COMING, _LATER, _NO_HOST, _DISTANCES = range(3, 12)


# What a card's place grows by, for the card under it, by the link between them.
_GROWN = (0, 0, 1, 1 << _TAKEN, 1 + (1 << _TAKEN), *[1 + (1 << _BREAKS)] * 4)
_RANKS = np.arange(WIDTH, dtype=np.int16) >> 2
_RANK_BITS = (1 << _RANKS).astype(np.int16)

_host_0 = taken_from(lambda card: card + 4)
_host_1 = taken_from(lambda card: (card ^ 1) + 4)
_host_2 = taken_from(lambda card: (card ^ 2) + 4)
_host_3 = taken_from(lambda card: (card ^ 3) + 4)

FACTS = Facts()
_OUTPUT = FACTS.block(DEALS + 1)
_GAPS = FACTS.block(DEALS + 1, 4, 3, 2, 4)
_REACH = FACTS.block(DEALS + 1, 14, 3)
_NEXT_IN_SUIT = FACTS.block(DEALS + 1, _ON_HIGHER + 1, _DISTANCES, 5, 2)
_NEAREST_HOST = FACTS.block(DEALS + 1, _LINKS, _DISTANCES, 6, 3)
_COLUMN_SHAPE = FACTS.block(DEALS + 1, 7, 4, 4, 3, 2)
_COLUMN_END = FACTS.block(DEALS + 1, 14, 3, 2)
_NEXT_CARD = FACTS.block(DEALS, _LINKS - _ON_FLOOR, 3, 3, 3, 4)


@outer
def look_ahead(table: Packed) -> None:
    """Works out what stays true throughout a search."""
    for card in range(CARDS):
        for under in range(2 * FACE_DOWN):
            descent, link = table.descents[card, under], _link(card, under, signed(table.suit_count))
            descent.place, descent.need, descent.link = _GROWN[link], (link != _IN_SUIT) << (card >> 2) + 1, link
    coming = 0
    for deals in range(DEALS + 1):
        for column in range(COLUMNS):
            card = signed(table.rows[deals, column])
            table.escapes[deals, column] = 2 if card == FLOOR else _escape(table, card, deals)
            if card != FLOOR:
                coming |= 1 << card
                table.row_ranks[deals] |= 1 << (card >> 2)
                for earlier in range(deals, DEALS + 1):
                    table.stock_links[earlier, card] = _IN_STOCK
                    table.stock_places[earlier, card] = earlier - deals + (COLUMNS << _COLUMN)
        table.dealt_before[max(deals - 1, 0)] = table.dealt_before[deals] = ~coming


@inner
def _link(card: int, under: int, suits: int) -> int:
    if FLOOR <= under < FACE_DOWN:
        return _ON_FLOOR
    step = ((under & CARD_BITS) >> 2) - (card >> 2)
    if step == 1:
        return _IN_SUIT if under < FACE_DOWN and not (under ^ card) & suits - 1 else _OFF_SUIT
    return _ON_HIGHER if step > 1 else _ON_EQUAL + min(-step, 2)


@inner
def _escape(table: Packed, card: int, deals: int) -> int:
    escape = 0
    for column in range(COLUMNS):
        host = signed(table.rows[deals, column])
        if host != FLOOR and host >> 2 == (card >> 2) + 1:
            escape = max(escape, 1 + (table.face[host] == table.face[card] + 4))
    return escape


@inner
def describe(table: Packed, state: Packed, facts: Packed) -> tuple[int, int]:
    deals, runs = state.deals, _locate_cards(table, state)
    places, links = load(table.places), load(table.links)
    depth, ranks, needs = places & _RUNS_MASK, load(_RANKS), load(table.needs)
    on_table = links > _IN_STOCK
    offers = choose(on_table & (places >> _TAKEN == 0), load(_RANK_BITS), 0)
    free = free_ranks(needs, offers, 0)
    soon = free_ranks(needs, offers, free | table.row_ranks[deals]) if deals else free
    blocked, long_blocked = on_table & (needs & ~free != 0), on_table & (needs & ~soon != 0)
    if deals <= 1 and table.cuts & NO_GAP and not may_clear(table, soon, bits_of(choose(long_blocked, 0, links))):
        return 0, LOST
    near = _NO_HOST - choose(
        on_table,
        choose(places >> _TAKEN, _BUSY, choose(blocked, _BLOCKED + long_blocked, least(depth, _DEEP))),
        choose(links, least(_COMING + depth, _LATER), _NO_HOST),
    )
    places = places & (1 << _TAKEN) - 1
    in_suit = _distance(places, _host_0(places), _host_0(near))
    nearest = least(
        least(in_suit, _distance(places, _host_1(places), _host_1(near))),
        least(_distance(places, _host_2(places), _host_2(near)), _distance(places, _host_3(places), _host_3(near))),
    )
    count = note(facts, 0, _OUTPUT, (deals,))
    count = note_cards(facts, count, _NEXT_IN_SUIT, (deals, links, in_suit, depth, blocked))
    count = note_cards(
        facts,
        count,
        _NEAREST_HOST,
        (deals, links, nearest, choose(blocked, 3 + least(depth - 1, 2), least(depth, 2)), (ranks > 0) + (ranks > 2)),
    )
    return _describe_columns(table, state, facts, count, free, soon), 16 * runs


@inner
def _locate_cards(table: Packed, state: Packed) -> int:
    """Fills in each card's place, link and needs, and returns the number of runs."""
    store(table.places, load(table.stock_places[state.deals]))
    store(table.links, load(table.stock_links[state.deals]))
    runs = 0
    for column in range(COLUMNS):
        card, place, needs = state.top[column], np.uint16(column << _COLUMN), np.uint16(0)
        while card != FLOOR:
            under = state.under[card]
            descent = table.descents[card, under]  # A branch that is not foreseen would cost as much as ten facts.
            table.places[card], table.links[card], table.needs[card] = place, descent.link, needs
            place = np.uint16((place & (1 << _TAKEN) - 1) + descent.place)
            needs, card = np.uint16(needs | descent.need), np.uint8(under & CARD_BITS)
        table.column_needs[column], table.column_places[column] = needs, place
        runs += signed(place) & _RUNS_MASK
    return runs


@inner
def _distance(places: Lanes, host_places: Lanes, host_near: Lanes) -> Lanes:
    """Nearness counts up from 0, so that a lane with no host, as a king's, is the furthest."""
    distance = _NO_HOST - host_near
    together = (places >> _COLUMN == host_places >> _COLUMN) & (distance < _BENEATH)
    return choose(together, choose(host_places > places, _BENEATH, most(distance, 2)), distance)


@inner
def _describe_columns(table: Packed, state: Packed, facts: Packed, count: int, free: int, soon: int) -> int:
    deals, gaps, clear, clear_soon = signed(state.deals), 0, 0, 0
    for column in range(COLUMNS):
        place, top, coming = table.column_places[column], state.top[column], table.rows[state.deals, column]
        runs, breaks, held = place & _RUNS_MASK, place >> _BREAKS & 15, count_bits(table.column_needs[column] & ~free)
        held_soon = count_bits(table.column_needs[column] & ~soon)
        clear += held == 0
        clear_soon += held_soon == 0
        gaps += runs == 0
        count = note(
            facts,
            count,
            _COLUMN_SHAPE,
            (deals, runs, breaks, held, held_soon if deals else table.column_needs[column] >> 13, coming == FLOOR),
        )
        if coming == FLOOR:
            count = note(facts, count, _COLUMN_END, (deals, top >> 2, breaks, held))
        else:
            link = table.descents[coming, top].link - _ON_FLOOR
            first, second = table.escapes[unsigned(deals), column], table.escapes[unsigned(deals - 1), column]
            count = note(facts, count, _NEXT_CARD, (deals - 1, link, first, second, (coming >> 2) >= 12, runs))
    count = note(facts, count, _REACH, (deals, count_bits(free), clear_soon - clear))
    return note(
        facts, count, _GAPS, (deals, gaps, clear - gaps, table.empty_deal, 3 - (state.on_table + 7 * deals) // 15)
    )


@inner
def kinds_of(table: Packed, state: Packed) -> tuple[Packed, Packed]:
    """Within a stage, a family has the same cards on breaks, and a setting the same but for the row last dealt."""
    breaks = bits_of(load(table.links) >= _ON_HIGHER)
    older = breaks & table.dealt_before[state.deals]
    return scramble(breaks << 3 | state.deals), scramble(~(older << 3 | state.deals))
