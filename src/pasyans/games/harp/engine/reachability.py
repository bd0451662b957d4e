"""What the seen cards could still do in Harp, if the stock could be drawn in any order."""

from pasyans.engine.cards import KING, ONE_RANK, SUITS, WHOLE_RANK
from pasyans.engine.jit import Packed, inlined
from pasyans.games.harp.engine.moves import COLUMNS, ONE_COLOUR

FIRST_SUIT = sum(1 << SUITS * rank for rank in range(KING + 1))
RANK_ZERO = WHOLE_RANK  # Below the aces, where every foundation starts.
DECK = (1 << SUITS * KING) - 1 << ONE_RANK
_ROUNDS = 3


@inlined
def cards_at_home(state: Packed, copy: int) -> int:
    """The cards of which more than `copy` copies are on the foundations."""
    cards = 0
    for suit in range(SUITS):
        cards |= (FIRST_SUIT & (1 << ONE_RANK << SUITS * state.home[2 * suit + copy]) - 1) << suit
    return cards


@inlined
def in_order_from_ace(cards: int) -> int:
    """Those of the cards that have every lower card of their suit with them."""
    missing = DECK & ~cards
    for ranks in (1, 2, 4, 8):
        missing |= missing << ranks * ONE_RANK
    return DECK & ~missing


@inlined
def accepted_by_any(hosts: int) -> int:
    """The cards that may go onto one of these: a rank lower, and of the other colour."""
    colours = (hosts | hosts >> 2) & 3 * FIRST_SUIT
    return ONE_COLOUR * ((colours & FIRST_SUIT) << 1 | colours >> 1 & FIRST_SUIT) >> ONE_RANK & ~RANK_ZERO


@inlined
def find_reachable(context: Packed, state: Packed, once: int, twice: int, accepted: int) -> tuple[int, int, int, int]:
    """Given the talon's cards and those that a column would take now, and `context.face_up`.

    Returns the cards that could go home, those of which one copy and both could be there, and those with a host.
    """
    first, second = cards_at_home(state, 0), cards_at_home(state, 1)
    talon, twice, once = once, twice | second | once & first, once | first
    homeward = one = both = -1
    for _ in range(_ROUNDS):  # Each finds more cards blocked, by those that the last one kept from home.
        one, both = once, twice
        for column in range(COLUMNS):
            held = context.face_up[column] & ~(homeward | accepted)
            cards = context.face_up[column] & (held ^ held - 1)
            one, both = one | cards, both | one & cards
        one, both = in_order_from_ace(one) | RANK_ZERO, in_order_from_ace(both) | RANK_ZERO
        homeward = one & ~first | both & ~second
    for column in range(COLUMNS):
        held = context.face_up[column] & ~homeward
        accepted |= accepted_by_any(context.face_up[column] & (held ^ held - 1))
    while accepted_by_any(accepted & talon) & ~accepted:
        accepted |= accepted_by_any(accepted & talon)
    return homeward, one, both, accepted
