"""What the network is told of a Finger of Fate position. A change here needs new weights: see docs/solver.md."""

import numpy as np

from pasyans.solver.compiling import Packed, inner
from pasyans.solver.fate.moves import CARD_BITS, CARDS, COLUMNS, DEALS, FACE_DOWN, FLOOR, continues_run
from pasyans.solver.machine import scramble
from pasyans.solver.net import Facts, note

# How a card lies on another.
_ON_FLOOR, _IN_SUIT, _OFF_SUIT, _ON_HIGHER, _ON_EQUAL, _ON_NEXT_LOWER, _ON_LOWER, _LINKS = range(8)

# A card's place is 16 * column + the runs that cover it; off the table, OFF_TABLE + the deals before its own.
OFF_TABLE, GONE = 16 * COLUMNS, 16 * COLUMNS + 15
_DEEP = 5


def _link(card: int, under: int) -> int:
    if under >= FLOOR:
        return _ON_FLOOR
    step = (under >> 2) - (card >> 2)
    if step == 1:
        return _IN_SUIT if under == card + 4 else _OFF_SUIT
    return _ON_HIGHER if step > 1 else _ON_EQUAL + min(-step, 2)


def _whereabouts(place: int, host: int) -> int:
    """How far a host is from being free, for a card at `place`. In another column, that is the runs on it."""
    if host >= OFF_TABLE:
        return _DEEP + 1 + min(host - OFF_TABLE, DEALS)
    if host >> 4 == place >> 4:
        return 12 if host < place else 13 + (host > place + 1)
    return min(host & 15, _DEEP)


# Looked up, because a branch that the processor cannot foresee costs as much as ten facts.
_LINK = np.array([[_link(card, under) for under in range(FACE_DOWN)] for card in range(FACE_DOWN)], np.uint8)
_WHEREABOUTS = np.array([[_whereabouts(place, host) for host in range(128)] for place in range(OFF_TABLE)], np.uint8)

FACTS = Facts()
_OUTPUT = FACTS.block(DEALS + 1)
_GAPS = FACTS.block(DEALS + 1, 5, 2)
_RUN_DEPTH = FACTS.block(DEALS + 1, _LINKS, 2, 7)
_RUN_RANK = FACTS.block(3, _LINKS, 13, 3)
_NEXT_IN_SUIT = FACTS.block(DEALS + 1, 15, 5)
_NEAREST_HOST = FACTS.block(3, 8, 5, 4)
_COLUMN = FACTS.block(DEALS + 1, 3, 9, 2)
_COLUMN_COST = FACTS.block(DEALS + 1, 4, 10)
_COLUMN_END = FACTS.block(3, 13, 4)
_NEXT_CARD = FACTS.block(DEALS, _LINKS, 3, 5)
_COLUMN_FUTURE = FACTS.block(DEALS, 3, 3, 3, 6)


@inner
def describe(table: Packed, state: Packed, facts: Packed) -> tuple[int, int]:
    deals, places = state.deals, table.places
    for card in range(len(places)):
        places[card] = table.stock_places[deals, card]
    count = note(facts, 0, _OUTPUT, (deals,))
    runs = 0
    for column in range(COLUMNS):
        card, place = np.int64(state.top[column]), 16 * column
        while card != FLOOR:
            places[card] = table.head_places[runs] = place
            place = min(place + 1, 16 * column + 14)
            while continues_run(table, state, card):
                card = np.int64(state.under[card])
                places[card] = place
            table.heads[runs] = card
            runs += 1
            card = state.under[card] & CARD_BITS
        table.column_ends[column] = runs
    first = gaps = 0
    for column in range(COLUMNS):
        last = np.int64(table.column_ends[column])
        count = _describe_column(table, state, facts, count, column, first, last)
        gaps += first == last
        first = last
    return note(facts, count, _GAPS, (deals, gaps, table.empty_deal)), 16 * (runs - gaps)


@inner
def _describe_column(table: Packed, state: Packed, facts: Packed, count: int, column: int, first: int, end: int) -> int:
    deals, top, runs = state.deals, state.top[column], end - first
    phase = deals + 1 >> 1
    hidden = homeless = digging = 0
    for depth in range(runs):
        head, place = table.heads[np.uint64(first + depth)], table.head_places[np.uint64(first + depth)]
        link, face_down = _LINK[head, state.under[head] & CARD_BITS], state.under[head] >> 6
        hosts, far = (head | 3) + 1, _WHEREABOUTS[place]
        nearest = min(
            min(far[table.places[hosts]], far[table.places[hosts + 1]]),
            min(far[table.places[hosts + 2]], far[table.places[hosts + 3]]),
        )
        count = note(facts, count, _RUN_DEPTH, (deals, link, face_down, depth))
        count = note(facts, count, _RUN_RANK, (phase, link, head >> 2, depth + 1 >> 1))
        count = note(facts, count, _NEXT_IN_SUIT, (deals, far[table.places[head + 4]], depth))
        count = note(facts, count, _NEAREST_HOST, (phase, nearest, depth, link))
        hidden += face_down
        homeless += (nearest > 2) & (link != _OFF_SUIT)
        digging += (1 + min(nearest, 2)) * (link != _OFF_SUIT)
    coming = table.rows[deals, column]
    count = note(facts, count, _COLUMN, (deals, hidden, runs, coming == FLOOR))
    count = note(facts, count, _COLUMN_COST, (deals, homeless, digging))
    if runs:
        count = note(facts, count, _COLUMN_END, (phase, top >> 2, runs - 1))
    if coming != FLOOR:
        escapes = table.escapes[deals, column], table.escapes[deals - 1, column], table.escapes[max(deals - 2, 0), column]
        count = note(facts, count, _NEXT_CARD, (deals - 1, _LINK[coming, top], escapes[0], runs))
        count = note(facts, count, _COLUMN_FUTURE, (deals - 1, escapes[0], escapes[1], escapes[2], runs))
    return count


@inner
def family_of(table: Packed, state: Packed) -> Packed:
    """Which cards lie on one that is not next in rank. Only the deal makes such a break, and no move undoes one."""
    breaks = 0
    for card in range(CARDS):
        breaks |= ((state.under[card] >> 2 != (card >> 2) + 1) & (state.under[card] != FLOOR)) << card
    return scramble(breaks << 3 | state.deals)
