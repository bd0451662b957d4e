"""Deal numbers. A number means the same cards forever, so nothing here may change its result."""

import random
import re
from collections.abc import Callable, Iterable

from pasyans.core.cards import RANKS, Card
from pasyans.core.errors import PasyansError, quote
from pasyans.core.spelling import normalize

LAST_NUMBER = 10**20 - 1
FIRST_LONG_NUMBER = 32000  # Smaller numbers use the old 32-bit generator.

# Long enough that a player never meets a deal twice, short enough to read out.
_RANDOM_NUMBERS = range(100_000, 1_000_000_000)

_NUMBER_SIGN = re.compile("^(?:(?:deal|раскладка) ?)?(?:[#№]|n[oº°]?[.]?)? ?")
_OLD_GENERATOR = "ms"  # With this prefix, PySolFC uses that generator for a number of any size.
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([.,'’_])[0-9]{3}(?:\1[0-9]{3}){0,5}")

DECK_BY_SUIT = tuple(rank + suit for suit in "CSHD" for rank in RANKS)
DECK_BY_RANK = tuple(rank + suit for rank in RANKS for suit in "CDHS")


def parse_number(value: object) -> int:
    number, has_prefix = value, False
    if isinstance(value, str | float):
        digits = _NUMBER_SIGN.sub("", normalize(str(value)).lower())
        has_prefix = digits.startswith(_OLD_GENERATOR)
        digits = digits.removeprefix(_OLD_GENERATOR).lstrip()
        if thousands := _THOUSANDS.fullmatch(digits):
            mark = thousands[1]
            could_be_fraction = mark in ".," and digits.count(mark) == 1
            digits = digits.replace(mark, "")
            if could_be_fraction:
                raise PasyansError("bad_number", "ambiguous_number", value=quote(value), number=digits)
        if re.fullmatch("[0-9]{1,40}", digits := digits.replace(" ", "")):
            number = int(digits)
    if type(number) is not int or not 1 <= number <= LAST_NUMBER:
        raise PasyansError("bad_number", "bad_number", value=quote(value))
    if has_prefix and number >= FIRST_LONG_NUMBER:
        raise PasyansError("bad_number", "other_shuffle", value=quote(value), number=str(number))
    return number


def random_number() -> int:
    return random.SystemRandom().choice(_RANDOM_NUMBERS)


def shuffled(deck: Iterable[Card], number: int) -> list[Card]:
    """The cards in the order in which they are dealt."""
    cards = list(deck)
    below = _generator(number)
    for index in range(len(cards) - 1, 0, -1):
        other = below(index + 1)
        cards[index], cards[other] = cards[other], cards[index]
    return cards[::-1]


def _generator(number: int) -> Callable[[int], int]:
    if number >= FIRST_LONG_NUMBER:
        # Python keeps the sequence of random() from release to release, but not that of shuffle() or randrange().
        fraction = random.Random(number).random
        return lambda limit: int(fraction() * limit)

    state = number

    def below(limit: int) -> int:
        nonlocal state
        state = (214013 * state + 2531011) % 2**32
        return (state >> 16 & 0x7FFF) % limit

    return below
