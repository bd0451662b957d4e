"""In compiled code a card is 4 * rank + suit, and a set of cards is a word with that bit set for each.

A card's host is a card that it may be built on, and a gap is an empty column.
"""

from pasyans.engine.jit import inlined

ACE, KING = 1, 13  # Their ranks on a board. A game's packed position may differ.
SUITS = 4
ONE_RANK = SUITS  # From a card to the next of its suit.
WHOLE_RANK = 0b1111  # The set of the four cards of rank 0.


@inlined
def rank_of(card: int) -> int:
    return card >> 2


@inlined
def suit_of(card: int) -> int:
    return card & 3


@inlined
def first_of_rank(card: int) -> int:
    return card & ~3


@inlined
def count_by_rank(cards: int) -> int:
    """Replaces each rank's four bits by how many of them are set."""
    pairs = cards - (cards >> 1 & 0x5555555555555555)
    return (pairs & 0x3333333333333333) + (pairs >> 2 & 0x3333333333333333)
