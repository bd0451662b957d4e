"""What the network is told of a Harp position. A change here needs new weights: see docs/solver.md."""

import numpy as np

from pasyans.solver.compiling import Packed, inner
from pasyans.solver.harp.moves import COLUMNS, FACES, KING, REDEALS, card_at, waste_of
from pasyans.solver.machine import count_bits, lowest_bit, scramble
from pasyans.solver.net import Facts, note

# Where a card is. Hidden cards, the stock and the waste each have three places, the nearest first.
_HOME, _FREE, _SETTLED, _FREE_ON_HIDDEN, _COVERED_ON_HIDDEN = range(5)
_HIDDEN, _STOCK, _WASTE, _PLACES = 5, 8, 11, 14

# What a place adds to the tallies of a rank and colour, four bits to each.
_IN_THE_WAY, _IN_STOCK, _IN_WASTE, _OPEN, _BUILT_ON = (1 << 4 * tally for tally in range(5))
_TALLIES = np.array(
    [0, _OPEN, _BUILT_ON, _OPEN + _IN_THE_WAY, _BUILT_ON + _IN_THE_WAY]
    + [_IN_THE_WAY] * 3
    + [_IN_STOCK] * 3
    + [_IN_WASTE] * 3
)
_ONE_SUIT = sum(1 << 4 * rank for rank in range(1, KING + 1))

FACTS = Facts()
_OUTPUT = FACTS.block(REDEALS + 1, 4)
_TIME = FACTS.block(REDEALS + 1, 16, 2)
_WASTE_SIZE = FACTS.block(REDEALS + 1, 40)
_GAPS = FACTS.block(2, 4, 9, 2)
_COLUMN = FACTS.block(2, 9, 8, 2)
_COLUMN_RANKS = FACTS.block(3, KING, KING)
_IN_COLUMN = FACTS.block(9, 3, 3, 7)
_IN_LAST_WASTE = FACTS.block(7, 3, 3, 4, 4)
_WASTE_PAIR = FACTS.block(15, 2)
_TWINS = FACTS.block(2, 5, _PLACES, _PLACES)
_RANK = FACTS.block(3, KING, _PLACES)
_HOSTS = FACTS.block(2, 3, 3, 3, 3, 3, 3)


@inner
def describe(table: Packed, state: Packed, facts: Packed) -> tuple[int, int]:
    for card in range(FACES):
        table.places[card] = 0
    waste = waste_of(state)
    stock = state.talon ^ waste
    count = note(facts, 0, _OUTPUT, (state.redeals, count_bits(stock) + 15 >> 4))
    count = note(facts, count, _TIME, (state.redeals, count_bits(stock) + 3 >> 2, state.passing))
    count = note(facts, count, _WASTE_SIZE, (state.redeals, count_bits(waste)))
    count, cost = _describe_columns(table, state, facts, count)
    count = _describe_waste(table, state, facts, count, waste)
    ahead = 0
    while stock:
        _place(table, table.talon[lowest_bit(stock)], _STOCK + (ahead >= 5) + (ahead >= 16))
        stock &= stock - 1
        ahead += 1
    return _describe_ranks(table, state, facts, count), cost + 8 * count_bits(state.talon)


@inner
def _place(table: Packed, card: int, place: int) -> None:
    table.places[card] = table.places[card] << 4 | place


@inner
def _buried(card: int, once: int, twice: int) -> tuple[int, int, int]:
    """What a card shuts in, given a bit for each card that lies beneath it at least once, and twice.

    By how much it outranks the lowest; whether that holds up one foundation of its suit or both; and its own hosts.
    """
    lower = _ONE_SUIT << (card & 3) & (1 << card) - 1
    hosts = 5 << (card & ~3) + 4 + (~card & 1)
    outranks = max((card >> 2) - (lowest_bit(once) >> 2) + 1, 0)
    return outranks, (once & lower != 0) + (twice & lower != 0), count_bits(once & hosts) + count_bits(twice & hosts)


@inner
def _describe_columns(table: Packed, state: Packed, facts: Packed, count: int) -> tuple[int, int]:
    gaps = kings = cost = 0
    for column in range(COLUMNS):
        up, down = np.int64(state.up[column]), np.int64(state.down[column])
        if not up:
            gaps += 1
            continue
        once = twice = 0
        for height in range(down + up if down else 0):
            depth = down + up - 1 - height
            card = table.hidden[column, height] if height < down else card_at(state, column, depth)
            if height < down:
                _place(table, card, _HIDDEN + (depth > 2) + (depth > 5))
            outranks, suit, hosts = _buried(card, once, twice)
            count = note(facts, count, _IN_COLUMN, (outranks, suit, hosts, depth))
            cost += 12 * (outranks > 1)
            if height < down:
                twice |= once & 1 << card
                once |= 1 << card
        for depth in range(up):
            _place(table, card_at(state, column, depth), (_FREE_ON_HIDDEN if down else _FREE) + (depth > 0))
        rank = state.top[column] >> 2
        kings += not down and rank + up - 1 == KING
        cost += 2 * up + 5 * down
        count = note(facts, count, _COLUMN, (state.redeals, down, up - 1, rank + up - 1 == KING))
        count = note(facts, count, _COLUMN_RANKS, (down + 2 >> 2 if down > 1 else down, rank - 1, up - 1))
    return note(facts, count, _GAPS, (state.redeals, gaps, kings, table.any_group)), cost


@inner
def _describe_waste(table: Packed, state: Packed, facts: Packed, count: int, waste: int) -> int:
    once = twice = under = 0
    for depth in range(count_bits(waste) - 1, -1, -1):
        card = table.talon[lowest_bit(waste)]
        waste &= waste - 1
        _place(table, card, _WASTE + (depth > 1) + (depth > 7))
        if not state.redeals:  # Only on the last pass does the waste bury anything for good.
            outranks, suit, hosts = _buried(card, once, twice)
            count = note(facts, count, _IN_LAST_WASTE, (outranks + 1 >> 1, suit, hosts, depth >> 2, card >> 4))
            if under:
                count = note(facts, count, _WASTE_PAIR, (max((card >> 2) - (under >> 2) + 7, 0), (card ^ under) & 1))
            twice |= once & 1 << card
            once |= 1 << card
            under = card
    return count


@inner
def _describe_ranks(table: Packed, state: Packed, facts: Packed, count: int) -> int:
    for chain in range(2):  # Cards build only within their chain: a red king, a black queen, and so on down.
        above = 0
        for rank in range(KING, 0, -1):
            here = 0
            for card in range(4 * rank + (rank + chain & 1), 4 * rank + 4, 2):
                pair = table.places[card]
                if pair:
                    first, second = min(pair & 15, pair >> 4), max(pair & 15, pair >> 4)
                    here += _TALLIES[first] + _TALLIES[second]
                    wait = max(rank - 1 - state.home[2 * (card & 3) + (first == _HOME)], 0)
                    count = note(facts, count, _TWINS, (state.redeals, wait - (wait > 2) - (wait > 4), first, second))
                    count = note(facts, count, _RANK, (state.redeals, rank - 1, first))
                    count = note(facts, count, _RANK, (state.redeals, rank - 1, second))
            if here and rank < KING:
                free, coming, buried = above >> 12 & 15, above >> 4 & 15, (above & 15) + (above >> 8 & 15)
                tallies = (state.redeals, here & 15, here >> 4 & 15, here >> 8 & 15, free, coming, buried)
                count = note(facts, count, _HOSTS, tallies)
            above = here
    return count


@inner
def family_of(table: Packed, state: Packed) -> Packed:
    mode = table.cuts >> 8
    down = home = 0
    for column in range(COLUMNS):
        down = down << 4 | state.down[column]
    for column in range(8):
        home = home << 4 | state.home[column]
    key = scramble(state.redeals * 64 + state.cursor)
    if mode & 1:
        key = scramble(key + scramble(state.talon))
    if mode & 2:
        key = scramble(key + scramble(down))
    if mode & 4:
        key = scramble(key + scramble(home))
    return key
