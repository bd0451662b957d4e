"""Finger of Fate relaxed: any descending block moves as one, and the last cards of the stock are free hosts.

A pile is a column's blocks, each a bit for each card. Lifting one takes its head off the break that it lies on.
"""

import numpy as np

from pasyans.solver.compiling import Packed, inner
from pasyans.solver.fate.moves import CARD_BITS, COLUMNS, FLOOR
from pasyans.solver.fate.reach import EVERY_RANK, has_every_rank
from pasyans.solver.machine import count_bits, count_by_fours, highest_bit

# The tallies: the cards of the uncovered blocks, those of them on no break, the stock, and the columns with no break.
_SHOWN, _LOOSE, _STOCK, _FLOORS = range(4)
_KINGS = 15 << 4 * 12


@inner
def pile_up(table: Packed, state: Packed, piles: Packed) -> int:
    if state.deals > 1:  # With more to come, the relaxed game is hardly ever lost.
        return 0
    stock = shown = heads = floors = 0
    for column in range(COLUMNS):
        for deals in range(1, state.deals + 1):
            stock |= (table.rows[deals, column] != FLOOR) << table.rows[deals, column]
        height = _list_blocks(state, column, piles.items[column])
        piles.heights[column], top = height, piles.items[column, height]
        shown |= top
        heads |= 1 << highest_bit(top) if height else 0
        floors += height == 0
    tallies = piles.tallies[0]
    tallies[_SHOWN], tallies[_LOOSE], tallies[_STOCK], tallies[_FLOORS] = shown, shown ^ heads, stock, floors
    return COLUMNS


@inner
def _list_blocks(state: Packed, column: int, blocks: Packed) -> int:
    """Writes them from the bottom, and returns the number of breaks between them."""
    breaks = block = blocks[0] = 0
    card = np.int64(state.top[column])
    while card != FLOOR:
        under = np.int64(state.under[card] & CARD_BITS)
        blocks[breaks] = block = block | 1 << card
        broken = (under != FLOOR) & (under >> 2 != (card >> 2) + 1)
        breaks, block, card = breaks + broken, 0 if broken else block, under
    for low in range(breaks + 1 >> 1):
        blocks[low], blocks[breaks - low] = blocks[breaks - low], blocks[low]
    return breaks


@inner
def lift(table: Packed, piles: Packed, pile: int, depth: int) -> bool:
    before, after, height = piles.tallies[depth], piles.tallies[depth + 1], piles.heights[pile]
    loose, stock = before[_LOOSE] | 1 << highest_bit(piles.items[pile, height]), before[_STOCK]
    wanted = _floors_wanted(loose, before[_SHOWN] | stock) - before[_FLOORS]
    if wanted > 0 and wanted > _whole_suits(table, loose, stock):
        return False
    block = piles.items[pile, height - 1]
    after[_SHOWN], after[_STOCK], after[_FLOORS] = before[_SHOWN] | block, stock, before[_FLOORS] + (height == 1)
    after[_LOOSE] = loose | (block if height == 1 else block ^ 1 << highest_bit(block))
    return True


@inner
def _floors_wanted(loose: int, hosts: int) -> int:
    """The sum, over the ranks, of the loose cards that the next rank up has no host for."""
    excess = (count_by_fours(loose) | 8 * EVERY_RANK) - (count_by_fours(hosts) >> 4)
    excess &= 7 * (excess >> 3 & EVERY_RANK)
    return count_bits(excess) + count_bits(excess & 2 * EVERY_RANK) + 3 * count_bits(excess & 4 * EVERY_RANK)


@inner
def _whole_suits(table: Packed, loose: int, stock: int) -> int:
    """How many loose kings may have left the table with their suit."""
    kings = 0
    for suit in range(4):
        cards = table.suits[suit]
        kings += count_bits(loose & cards & _KINGS) * has_every_rank((loose | stock) & cards)
    return kings
