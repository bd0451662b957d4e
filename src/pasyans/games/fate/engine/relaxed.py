"""Finger of Fate's relaxed game, from before the last deal: cards that lie on no break may be arranged at will.

A break is where a card lies on one that is not next in rank. A pile is a column's breaks. An item is the card on a
break, and the set of cards in the descending block that it covers. Three more piles hold the cards of the last deal,
and the first of them has the deal itself on top.

A run that moves must still be of one suit, with nothing on it. A whole suit of loose cards needs no column.
"""

from pasyans.engine.cards import ONE_RANK, SUITS, WHOLE_RANK, count_by_rank, rank_of, suit_of
from pasyans.engine.game_hooks import BLOCKED, POSSIBLE
from pasyans.engine.intrinsics import count_bits, highest_bit, signed
from pasyans.engine.jit import Packed, inlined
from pasyans.games.fate.engine.moves import CARD_BITS, CARDS, COLUMNS, FLOOR, KING_RANK, LAST_ROW
from pasyans.games.fate.engine.reachability import EVERY_RANK, ranks_of

# The summary: the cards of the uncovered blocks, those of them on no break, and the columns with no break.
_SHOWN, _LOOSE, _FLOORS = range(3)
_KINGS = WHOLE_RANK << SUITS * KING_RANK
_DEAL = COLUMNS
_HEAD_SHIFT, _BLOCK_MASK = CARDS, (1 << CARDS) - 1


@inlined
def relax(context: Packed, state: Packed, piles: Packed) -> int:
    if state.deals > 1:  # With more to come, the relaxed game is hardly ever lost.
        return 0
    shown = heads = floors = buried = 0
    for column in range(COLUMNS):
        height, top = _list_breaks(state, column, piles.items[column])
        for item in piles.items[column, :height]:
            buried |= item & _BLOCK_MASK
        piles.heights[column] = height
        shown |= top
        heads |= 1 << highest_bit(top) if height else 0
        floors += height == 0
    for column in range(LAST_ROW):
        piles.heights[_DEAL + column] = state.deals * (1 + (column == 0))
    summary = piles.summary[0]
    summary[_SHOWN], summary[_LOOSE], summary[_FLOORS] = shown, shown ^ heads, floors
    piles.other_key = (shown | buried) << 1 | state.deals
    return int(COLUMNS + LAST_ROW * state.deals)


@inlined
def _list_breaks(state: Packed, column: int, items: Packed) -> tuple[int, int]:
    """Writes the column's items from the bottom, and returns their number and the top block."""
    card, breaks = signed(state.top[column]), 0
    items[0] = 0
    while card != FLOOR:
        under = signed(state.under[card] & CARD_BITS)
        items[breaks] |= 1 << card
        items[breaks + 1] = card << _HEAD_SHIFT
        breaks, card = breaks + ((under != FLOOR) & (rank_of(under) != rank_of(card) + 1)), under
    top = items[0]
    for low in range(breaks + 1 >> 1):
        items[low], items[breaks - low] = items[breaks - low], items[low]
    return breaks, top


@inlined
def try_lift(context: Packed, piles: Packed, pile: int, depth: int) -> int:
    before, after, height = piles.summary[depth], piles.summary[depth + 1], piles.heights[pile]
    after[_SHOWN], after[_LOOSE], after[_FLOORS] = before[_SHOWN], before[_LOOSE], before[_FLOORS]
    dealt = piles.heights[_DEAL] < 2
    if pile == _DEAL and not dealt:
        for column in range(LAST_ROW):
            after[_SHOWN] |= 1 << context.rows[1, column]
        return POSSIBLE
    if pile >= _DEAL:
        column = pile - _DEAL
        head, breaks = signed(context.rows[1, column]), piles.heights[column]
        must_move = breaks > 0 and rank_of(piles.items[column, breaks - 1] >> _HEAD_SHIFT) <= rank_of(head)
        possible = dealt
    else:
        head, must_move = piles.items[pile, height - 1] >> _HEAD_SHIFT, True
        possible = not (dealt and pile < LAST_ROW and piles.heights[_DEAL + pile])
    after[_LOOSE] |= 1 << head
    if not possible or not _all_fit(context, after, head, must_move):
        return BLOCKED
    if pile < _DEAL:
        block = piles.items[pile, height - 1] & _BLOCK_MASK
        after[_SHOWN] |= block
        after[_LOOSE] |= block if height == 1 else block ^ 1 << highest_bit(block)
        after[_FLOORS] += height == 1
    return POSSIBLE


@inlined
def _all_fit(context: Packed, summary: Packed, head: int, moved: bool) -> bool:
    """Whether each loose card can be on a host or a floor, once `head` has come loose."""
    loose = summary[_LOOSE]
    homeless, spare_hosts = _match_hosts(loose, summary[_SHOWN])
    wanted = homeless + (moved & (spare_hosts & _longest_run(context, head, loose) == 0)) - summary[_FLOORS]
    return bool(wanted <= 0 or wanted <= _whole_suits(context, loose))


@inlined
def _match_hosts(loose: int, hosts: int) -> tuple[int, int]:
    """How many loose cards find no host, and the ranks in which a host is left over."""
    balance = (count_by_rank(loose) | 8 * EVERY_RANK) - (count_by_rank(hosts) >> ONE_RANK)  # 8 where they are even.
    short = balance >> 3 & EVERY_RANK
    excess = balance & 7 * short
    homeless = count_bits(excess) + count_bits(excess & 2 * EVERY_RANK) + 3 * count_bits(excess & 4 * EVERY_RANK)
    return homeless, (short ^ EVERY_RANK) << 4 | 1


@inlined
def _longest_run(context: Packed, head: int, loose: int) -> int:
    """The ranks of the run that could move with `head`. Its last card must be bare, so its rank loses a host."""
    up_to_head = EVERY_RANK & (2 << head) - 1
    missing = up_to_head & ~ranks_of(loose & context.suits[suit_of(context.face[head])])
    return up_to_head & -(1 << highest_bit(missing) + 1)


@inlined
def _whole_suits(context: Packed, loose: int) -> int:
    """How many kings may have left the table with their suit, and so need no floor."""
    kings = 0
    for suit in range(SUITS):
        cards = loose & context.suits[suit]
        kings += count_bits(cards & _KINGS) * (ranks_of(cards) == EVERY_RANK)
    return kings
