"""Harp relaxed: any card of the talon may be taken at any time, and a card that went home may still be built on.

A pile is a column, less what could leave it in a group; on the last pass, the waste is one too.
Sets of cards are two words, with a bit for each card that is there at least once, and twice.
"""

from pasyans.engine.compiling import Packed, inner
from pasyans.engine.game import HARMLESS, POSSIBLE, STUCK
from pasyans.engine.machine import count_bits, count_by_fours, lowest_bit, scramble, signed, unsigned
from pasyans.games.harp.engine.moves import COLUMNS, KING, card_at, waste_of

# The tallies: sets of the loose cards on the table, of those and the talon, and of the piles' tops; the free floors.
_LOOSE, _AT_HAND, _TOPS, _FLOORS = 0, 2, 4, 6
_WASTE = COLUMNS
_DECK = (1 << 4 * KING) - 1 << 4
_ONE_SUIT = int("1" * KING, 16) << 4
_CHAIN = int("5A" * 7, 16) & _DECK  # Cards build only within their chain: a black king, a red queen, and so on down.


@inner
def _add(tallies: Packed, which: int, card: int) -> None:
    tallies[which + 1] |= tallies[which] & 1 << card
    tallies[which] |= 1 << card


@inner
def _loosen(tallies: Packed, card: int) -> None:
    _add(tallies, _LOOSE, card)
    _add(tallies, _AT_HAND, card)


@inner
def pile_up(table: Packed, state: Packed, piles: Packed) -> int:
    tallies = piles.tallies[0]
    for index in range(len(tallies)):
        tallies[index] = 0
    for column in range(COLUMNS):
        up, down = signed(state.up[column]), signed(state.down[column])
        from_king = (state.top[column] >> 2) + up - 1 == KING
        fixed = min(up, down, 1) if from_king else min(up, 1) if table.any_group else up
        for depth in range(up - fixed):
            _loosen(tallies, card_at(state, column, depth))
        for height in range(down):
            piles.items[column, height] = table.hidden[column, height]
        for height in range(fixed):
            piles.items[column, down + height] = card_at(state, column, up - 1 - height)
        if fixed:
            _add(tallies, _TOPS, piles.items[column, down + fixed - 1])
        piles.heights[column], table.bases[column] = down + fixed, down + 1
        tallies[_FLOORS] += not fixed
    talon, buried = state.talon, 0 if state.redeals else count_bits(waste_of(state))
    for height in range(count_bits(talon)):
        card = piles.items[_WASTE, height] = signed(table.talon[lowest_bit(talon)])
        talon &= talon - 1
        if height >= buried:
            _add(tallies, _AT_HAND, card)
    piles.heights[_WASTE] = buried
    table.at_home[0] = table.at_home[1] = 0
    for foundation in range(8):
        table.at_home[foundation & 1] |= (_ONE_SUIT & (16 << 4 * state.home[foundation]) - 1) << (foundation >> 1)
    free_talon = state.talon if state.redeals else state.talon ^ waste_of(state)
    piles.rest = scramble(scramble(free_talon) ^ unsigned(table.at_home[0])) ^ unsigned(table.at_home[1])
    return COLUMNS + 1


@inner
def lift(table: Packed, piles: Packed, pile: int, depth: int) -> int:
    tallies, height = piles.tallies[depth + 1], piles.heights[pile]
    for index in range(len(tallies)):
        tallies[index] = piles.tallies[depth, index]
    card = piles.items[pile, height - 1]
    _loosen(tallies, card)
    if pile != _WASTE:
        tallies[_TOPS] ^= 1 << card & ~tallies[_TOPS + 1]
        tallies[_TOPS + 1] &= ~(1 << card)
    if not _all_fit(table, tallies, card, pile == _WASTE or not (table.any_group or card >> 2 == KING)):
        return STUCK
    if pile != _WASTE and height > 1:
        _add(tallies, _TOPS, piles.items[pile, height - 2])
    tallies[_FLOORS] += pile != _WASTE and height == 1
    # A card that was in sequence can be put back where it was, so nothing is lost by lifting it.
    return HARMLESS if pile != _WASTE and height > table.bases[pile] else POSSIBLE


@inner
def _unbroken(cards: int) -> int:
    """Those of the cards that have every lower card of their suit with them."""
    missing = _DECK & ~cards
    missing |= missing << 4
    missing |= missing << 8
    missing |= missing << 16
    return _DECK & ~(missing | missing << 32)


@inner
def _all_fit(table: Packed, tallies: Packed, card: int, bare: bool) -> bool:
    """Whether each loose card of this card's chain can be at home or on a host. A `bare` card has none on it."""
    first, second, once, twice = table.at_home[0], table.at_home[1], tallies[_AT_HAND], tallies[_AT_HAND + 1]
    higher, lower = _unbroken(first | once), _unbroken(second | twice | first & once)
    one_goes, both_go = higher & ~first | lower & ~second, lower & ~first
    one_stays = tallies[_LOOSE] & ~one_goes | tallies[_LOOSE + 1] & ~both_go
    both_stay = tallies[_LOOSE + 1] & ~one_goes
    chain = _CHAIN if _CHAIN >> card & 1 else _DECK ^ _CHAIN
    staying, at_hand = _by_rank(one_stays, both_stay, chain), _by_rank(once, twice, chain)
    tops = _by_rank(tallies[_TOPS], tallies[_TOPS + 1], chain)
    hosts = tallies[_FLOORS] - (_by_rank(one_stays, both_stay, ~chain) >> 4 * KING)
    at_hand -= bare << (card & ~3)
    taken = (bare & ~one_goes >> card & 1) << (card & ~3)
    fit = True
    for rank in range(KING, 0, -1):
        fit &= staying >> 4 * rank & 15 <= hosts
        hosts = min(at_hand >> 4 * rank & 15, hosts - (taken >> 4 * rank & 1)) + (tops >> 4 * rank & 15)
    return fit


@inner
def _by_rank(once: int, twice: int, chain: int) -> int:
    return count_by_fours(once & chain) + count_by_fours(twice & chain)
