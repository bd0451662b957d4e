"""A card is its two-letter name, rank then suit: `TD`, `QS`."""

from typing import TypeAlias

from pasyans.core.errors import PasyansError, quote
from pasyans.core.spelling import normalize

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
SUIT_SIGNS = "♣♦♥♠"
FACE_DOWN = "??"
ACE, KING = 1, 13

RANK: dict[Card, int] = {letter + suit: rank for rank, letter in enumerate(RANKS, 1) for suit in SUITS}

_CARDS = {card: card for card in RANK}  # Interned, so that the layouts of a large file share their strings.
# Туз, валет, дама, король; and the letters of one alphabet that look like the other's.
_RANK_NAMES = {rank: rank for rank in RANKS} | {"10": "T"} | dict(zip("ТВДКАB", "AJQKAJ", strict=True))
_SIGNS = dict(zip(SUIT_SIGNS + "♧♢♡♤❤", SUITS * 2 + "H", strict=True))
_LATIN_SUITS = dict(zip(SUITS + "СН", SUITS + "CH", strict=True))
_RUSSIAN_SUITS = dict(zip("ТКБЧП", "CCDHS", strict=True))  # Трефы or крести, бубны, червы, пики.
_SUIT_NAMES = _SIGNS | _LATIN_SUITS | _RUSSIAN_SUITS
# Latin T is a ten and Cyrillic Т an ace, so neither can be trusted beside a suit of the other notation.
_OTHER_SUITS = {"T": _RUSSIAN_SUITS, "\N{CYRILLIC CAPITAL LETTER TE}": _LATIN_SUITS}


def parse_card(written: object) -> Card:
    if isinstance(written, str):
        if card := _CARDS.get(written):
            return card
        name = normalize(written).upper().replace(" ", "")
        rank, suit = (name[1:], name[0]) if name[:1] in _SIGNS else (name[:-1], name[-1:])
        if suit in _OTHER_SUITS.get(rank, ()):
            raise PasyansError("bad_layout", "ambiguous_card", value=quote(written), suit=_SUIT_NAMES[suit])
        if rank in _RANK_NAMES and suit in _SUIT_NAMES:
            return _CARDS[_RANK_NAMES[rank] + _SUIT_NAMES[suit]]
    raise PasyansError("bad_layout", "unreadable_card", value=quote(written))


def is_red(card: Card) -> bool:
    return card[1] in "DH"


def follows_in_other_colour(card: Card, lower: Card) -> bool:
    return is_red(card) != is_red(lower) and RANK[card] == RANK[lower] + 1


def follows_in_suit(card: Card, lower: Card) -> bool:
    return card[1] == lower[1] and RANK[card] == RANK[lower] + 1
