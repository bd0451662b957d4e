"""Harp's relaxed game: any card of the talon may be taken at any time, and a card at home may still be built on.

A pile is a column, less what could leave it in a group; on the last pass, the waste is one too. A card that has been
lifted is loose. As there are two decks, a set of cards is two words: the cards that are in it at least once, and twice.
One rule still holds: a card that moves alone must have no card on it.
"""

from pasyans.engine.cards import KING, SUITS, WHOLE_RANK, count_by_rank, first_of_rank, rank_of
from pasyans.engine.game_hooks import BLOCKED, DOMINANT, POSSIBLE
from pasyans.engine.intrinsics import count_bits, lowest_bit, mix_bits, signed, unsigned
from pasyans.engine.jit import Packed, inlined
from pasyans.games.harp.engine.moves import COLUMNS, card_at, waste_of
from pasyans.games.harp.engine.reachability import DECK, cards_at_home, in_order_from_ace

# The summary: the set of loose cards, that with the talon added, the piles' tops, and the columns with no pile.
_LOOSE, _AT_HAND, _TOPS, _FLOORS = 0, 2, 4, 6
_WASTE = COLUMNS
# Cards build only within one of two chains: the kings of a colour, the queens of the other, and so on down.
_FIRST_CHAIN = int("5A" * 7, 16) & DECK


@inlined
def _add_card(summary: Packed, which: int, card: int) -> None:
    summary[which + 1] |= summary[which] & 1 << card
    summary[which] |= 1 << card


@inlined
def _loosen(summary: Packed, card: int) -> None:
    _add_card(summary, _LOOSE, card)
    _add_card(summary, _AT_HAND, card)


@inlined
def relax(context: Packed, state: Packed, piles: Packed) -> int:
    summary = piles.summary[0]
    for index in range(len(summary)):
        summary[index] = 0
    for column in range(COLUMNS):
        up, down = signed(state.up[column]), signed(state.down[column])
        from_king = rank_of(state.top[column]) + up - 1 == KING
        fixed = min(up, down, 1) if from_king else min(up, 1) if context.any_group else up
        for depth in range(up - fixed):
            _loosen(summary, card_at(state, column, depth))
        for height in range(down):
            piles.items[column, height] = context.hidden[column, height]
        for height in range(fixed):
            piles.items[column, down + height] = card_at(state, column, up - 1 - height)
        if fixed:
            _add_card(summary, _TOPS, piles.items[column, down + fixed - 1])
        piles.heights[column], context.sequence_starts[column] = down + fixed, down + 1
        summary[_FLOORS] += not fixed
    talon, buried = state.talon, 0 if state.redeals else count_bits(waste_of(state))
    for height in range(count_bits(talon)):
        card = piles.items[_WASTE, height] = signed(context.talon[lowest_bit(talon)])
        talon &= talon - 1
        if height >= buried:
            _add_card(summary, _AT_HAND, card)
    piles.heights[_WASTE] = buried
    context.at_home[0], context.at_home[1] = cards_at_home(state, 0) & DECK, cards_at_home(state, 1) & DECK
    free_talon = state.talon if state.redeals else state.talon ^ waste_of(state)
    piles.other_key = mix_bits(mix_bits(free_talon) ^ unsigned(context.at_home[0])) ^ unsigned(context.at_home[1])
    return COLUMNS + 1


@inlined
def try_lift(context: Packed, piles: Packed, pile: int, depth: int) -> int:
    summary, height = piles.summary[depth + 1], piles.heights[pile]
    for index in range(len(summary)):
        summary[index] = piles.summary[depth, index]
    card = piles.items[pile, height - 1]
    _loosen(summary, card)
    if pile != _WASTE:
        summary[_TOPS] ^= 1 << card & ~summary[_TOPS + 1]
        summary[_TOPS + 1] &= ~(1 << card)
    if not _all_fit(context, summary, card, pile == _WASTE or not (context.any_group or rank_of(card) == KING)):
        return BLOCKED
    if pile != _WASTE and height > 1:
        _add_card(summary, _TOPS, piles.items[pile, height - 2])
    summary[_FLOORS] += pile != _WASTE and height == 1
    # A card that was in sequence can be put back where it was, so nothing is lost by lifting it.
    return DOMINANT if pile != _WASTE and height > context.sequence_starts[pile] else POSSIBLE


@inlined
def _all_fit(context: Packed, summary: Packed, card: int, bare: bool) -> bool:
    """Whether each loose card of this card's chain can be at home or on a host. A `bare` card has none on it."""
    first, second, once, twice = context.at_home[0], context.at_home[1], summary[_AT_HAND], summary[_AT_HAND + 1]
    higher, lower = in_order_from_ace(first | once), in_order_from_ace(second | twice | first & once)
    one_goes, both_go = higher & ~first | lower & ~second, lower & ~first
    one_stays = summary[_LOOSE] & ~one_goes | summary[_LOOSE + 1] & ~both_go
    both_stay = summary[_LOOSE + 1] & ~one_goes
    chain = _FIRST_CHAIN if _FIRST_CHAIN >> card & 1 else DECK ^ _FIRST_CHAIN
    staying, at_hand = _by_rank(one_stays, both_stay, chain), _by_rank(once, twice, chain)
    tops = _by_rank(summary[_TOPS], summary[_TOPS + 1], chain)
    hosts = summary[_FLOORS] - (_by_rank(one_stays, both_stay, ~chain) >> SUITS * KING)
    at_hand -= bare << first_of_rank(card)
    taken = (bare & ~one_goes >> card & 1) << first_of_rank(card)
    fit = True
    for rank in range(KING, 0, -1):
        fit &= staying >> SUITS * rank & WHOLE_RANK <= hosts
        hosts = min(at_hand >> SUITS * rank & WHOLE_RANK, hosts - (taken >> SUITS * rank & 1))
        hosts += tops >> SUITS * rank & WHOLE_RANK
    return fit


@inlined
def _by_rank(once: int, twice: int, chain: int) -> int:
    return count_by_rank(once & chain) + count_by_rank(twice & chain)
