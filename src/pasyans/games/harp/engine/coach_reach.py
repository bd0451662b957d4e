"""What seen cards could still do in Harp, were the stock's order no object. A set of cards is a bit for each."""

from pasyans.engine.compiling import Packed, inner
from pasyans.games.harp.engine.moves import COLUMNS, KING

FIRST_SUIT = sum(1 << 4 * rank for rank in range(KING + 1))
_NO_RANK = 15  # Below the aces, where every foundation starts.
_ROUNDS = 3


@inner
def at_home(state: Packed, copy: int) -> int:
    """The cards of which more than so many copies are on the foundations."""
    cards = 0
    for suit in range(4):
        cards |= (FIRST_SUIT & (16 << 4 * state.home[2 * suit + copy]) - 1) << suit
    return cards


@inner
def _unbroken(cards: int) -> int:
    """Of each suit, the cards from the ace up to the first that is missing."""
    chains = 0
    for suit in range(4):
        missing = FIRST_SUIT & ~((cards | _NO_RANK) >> suit)
        chains |= (FIRST_SUIT & (missing & -missing) - 1) << suit
    return chains


@inner
def guests_of_all(hosts: int) -> int:
    colours = (hosts | hosts >> 2) & 3 * FIRST_SUIT
    return 5 * ((colours & FIRST_SUIT) << 1 | colours >> 1 & FIRST_SUIT) >> 4 & ~_NO_RANK


@inner
def reach(table: Packed, state: Packed, once: int, twice: int, guests: int) -> tuple[int, int, int, int]:
    """Given the talon's cards and those that a column would take now, and `table.shown`, the face-up cards.

    Returns the cards that could go home, those of which one copy and both could be there, and those with a host.
    """
    first, second = at_home(state, 0), at_home(state, 1)
    talon, twice, once = once, twice | second | once & first, once | first
    homing = one = both = -1
    for _ in range(_ROUNDS):  # Each finds more cards shut in, by those that the last one kept from home.
        one, both = once, twice
        for column in range(COLUMNS):
            held = table.shown[column] & ~(homing | guests)
            cards = table.shown[column] & (held ^ held - 1)
            one, both = one | cards, both | one & cards
        one, both = _unbroken(one), _unbroken(both)
        homing = one & ~first | both & ~second
    for column in range(COLUMNS):
        held = table.shown[column] & ~homing
        guests |= guests_of_all(table.shown[column] & (held ^ held - 1))
    while guests_of_all(guests & talon) & ~guests:
        guests |= guests_of_all(guests & talon)
    return homing, one, both, guests
