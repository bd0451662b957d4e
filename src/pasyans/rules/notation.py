"""Moves as text (`d`, `r`, `3-5x4`, `w-f`) and as the values that the games work on."""

import re
from functools import cache
from typing import NamedTuple

from pasyans.rules.errors import PasyansError, quote

# Columns count from 0 in a Move; the other piles take the negative numbers.
STOCK, WASTE, HOME = -1, -2, -3

_TRANSFER = re.compile(r"([1-9w])-([1-9f])(?:x([2-9]|[1-9][0-9]))?")


class Move(NamedTuple):
    source: int
    target: int
    size: int = 1

    def __str__(self) -> str:
        if self == DRAW:
            return "d"
        if self == REDEAL:
            return "r"
        source = "w" if self.source == WASTE else self.source + 1
        target = "f" if self.target == HOME else self.target + 1
        return f"{source}-{target}" + (f"x{self.size}" if self.size > 1 else "")


DRAW = Move(STOCK, WASTE)
REDEAL = Move(WASTE, STOCK)


def parse_move(written: object) -> Move:
    if not isinstance(written, str):
        raise unreadable(written)
    return _parse(written)


@cache  # Bounded: failures are not cached, and the notation has under 10,000 moves.
def _parse(written: str) -> Move:
    if written in ("d", "r"):
        return DRAW if written == "d" else REDEAL
    match = _TRANSFER.fullmatch(written)
    if not match:
        raise unreadable(written)
    source, target, size = match.groups("1")
    return Move(WASTE if source == "w" else int(source) - 1, HOME if target == "f" else int(target) - 1, int(size))


def unreadable(written: object) -> PasyansError:
    return PasyansError("bad_move", "unreadable_move", value=quote(written))
