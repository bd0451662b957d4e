"""A card is its two-letter name, rank then suit: `TD`, `QS`."""

from typing import TypeAlias

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
SUIT_SIGNS = "♣♦♥♠"
FACE_DOWN = "??"
ACE, KING = 1, 13

RANK: dict[Card, int] = {letter + suit: rank for rank, letter in enumerate(RANKS, 1) for suit in SUITS}


def is_red(card: Card) -> bool:
    return card[1] in "DH"


def follows_in_other_colour(card: Card, lower: Card) -> bool:
    return is_red(card) != is_red(lower) and RANK[card] == RANK[lower] + 1


def follows_in_suit(card: Card, lower: Card) -> bool:
    return card[1] == lower[1] and RANK[card] == RANK[lower] + 1
