"""What the seen cards could do in Harp as the stock comes round in its order, if a host could take any number of cards.

A `reach` is three sets: the cards at hand or at home once, and twice, and those that have a host.
`context.not_moved` holds each column's face-up cards that could not yet have left it.
"""

from typing import TypeAlias

from pasyans.engine.cards import KING, ONE_RANK, SUITS, WHOLE_RANK
from pasyans.engine.intrinsics import highest_bit, lowest_bit, signed, unsigned
from pasyans.engine.jit import Packed, inlined
from pasyans.games.harp.engine.moves import COLUMNS
from pasyans.games.harp.engine.reachability import RANK_ZERO, accepted_by_any, cards_at_home, in_order_from_ace

Reach: TypeAlias = tuple[int, int, int]

_KINGS = WHOLE_RANK << SUITS * KING


@inlined
def begin_reach(context: Packed, state: Packed, accepted: int) -> Reach:
    """With no card of the talon. It needs `context.face_up`, and `context.face_down` for the columns to be cleared."""
    context.at_home[0], context.at_home[1] = cards_at_home(state, 0), cards_at_home(state, 1)
    for column in range(COLUMNS):
        context.not_moved[column] = context.face_up[column]
    return _clear_columns(context, state, (context.at_home[0], context.at_home[1], accepted))[0]


@inlined
def draw_through(context: Packed, state: Packed, reach: Reach, talon: int) -> tuple[Reach, int]:
    """Takes each of these cards of the talon that has a place when it comes. Also returns those that are left."""
    left, awaited, homeward = talon, -1, homeward_of(context, reach)
    while talon:
        card, (once, twice, accepted) = 1 << signed(context.talon[unsigned(lowest_bit(talon))]), reach
        if card & (homeward | accepted):
            reach = once | card, twice | once & card, accepted | accepted_by_any(card & accepted)
            left, homeward = left ^ talon & -talon, homeward_of(context, reach)
            if awaited & (homeward | reach[2] & ~accepted):
                reach, awaited = _clear_columns(context, state, reach)
                homeward = homeward_of(context, reach)
        talon &= talon - 1
    return reach, left


@inlined
def homeward_of(context: Packed, reach: Reach) -> int:
    """The cards of which a copy could go home."""
    higher, lower = in_order_from_ace(reach[0]) | RANK_ZERO, in_order_from_ace(reach[1]) | RANK_ZERO
    return int(higher << ONE_RANK & ~context.at_home[0] | lower << ONE_RANK & ~context.at_home[1])


@inlined
def _clear_columns(context: Packed, state: Packed, reach: Reach) -> tuple[Reach, int]:
    """Takes from the columns whatever has a place. Also returns the cards that are then waiting for one."""
    once, twice, accepted = reach
    while True:
        # A round goes by the places that there were at its start, so that the columns' order does not count.
        homeward, places, waiting, has_moved = homeward_of(context, (once, twice, accepted)), accepted, 0, False
        for column in range(COLUMNS):
            cards = context.not_moved[column]
            hosted = places if context.face_down[column] else 0
            heads = cards & (-1 if context.any_group else _KINGS)
            moved = cards & (2 << highest_bit(heads & hosted)) - 1 if heads & hosted else 0
            moved |= cards & -cards & (homeward | hosted)
            waiting |= cards & -cards | (heads if context.face_down[column] else 0)
            if moved:
                cards = context.not_moved[column] = cards ^ moved
                once, twice, has_moved = once | moved, twice | once & moved, True
                accepted |= accepted_by_any(cards & -cards)
                accepted |= _KINGS if not cards and not state.down[column] else 0
        if not has_moved:
            return (once, twice, accepted), waiting
