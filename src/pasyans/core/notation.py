"""Moves as text (`d`, `r`, `3-5x4`, `w-f`) and as the values that the games work on."""

import re
from functools import cache
from itertools import islice
from typing import NamedTuple

from pasyans.core.errors import PasyansError, quote
from pasyans.core.limits import MAX_MOVES, too_many_moves
from pasyans.core.spelling import normalize

# Columns count from 0 in a Move; the other piles take the negative numbers.
STOCK, WASTE, HOME = -1, -2, -3

_TRANSFER = re.compile(r"([1-9w])-([1-9f])(?:x([2-9]|[1-9][0-9]))?")
_DASH = re.compile(" ?[-→][-→> ]*")
_TIMES = re.compile("(?<=[0-9f]) ?[xх×*] ?(?=[0-9])", re.IGNORECASE)
_WORD = re.compile("[^ ,;]+")
_LONGEST_MOVE = 100  # Characters. Parsing a long text would hold up a server's other players.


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

# A search for a dead end mostly lists moves, and a cached one is several times quicker than a new one.
cached_move = cache(Move)
move_text = cache(Move.__str__)

# A cache with canonical spellings alone as keys, so it stays small: the notation has under 10,000 moves.
_PARSED: dict[str, Move] = {"d": DRAW, "r": REDEAL}


def parse_move(written: object) -> Move:
    if not isinstance(written, str):
        raise _unreadable(written)
    if move := _PARSED.get(written):
        return move
    moves = [_parse_word(word) for word in _words(written)] if len(written) <= _LONGEST_MOVE else []
    if not (moves and moves[0] and all(moves)):
        raise _unreadable(written)
    if len(moves) > 1:
        raise PasyansError("bad_move", "several_moves", value=quote(written))
    return moves[0]


def canonical_move(written: object) -> str:
    """The spelling that is stored and printed."""
    return written if isinstance(written, str) and written in _PARSED else str(parse_move(written))


def parse_moves(written: object) -> tuple[str, ...]:
    """From one string or a list of them, each in its canonical spelling.

    An unreadable word is kept for the replay to refuse, since an illegal move before it must be reported first.
    """
    if isinstance(written, str):
        written = _words(written)
    if not isinstance(written, list | tuple):
        raise PasyansError("bad_record", "not_a_list", key="moves", value=quote(written))
    moves: list[str] = []
    for item in written:
        if not isinstance(item, str):
            raise _unreadable(item).at_move(len(moves) + 1)
        if item in _PARSED:
            moves.append(item)
        else:
            moves += [str(_parse_word(word) or word) for word in _words(item) or [item]]
        if len(moves) > MAX_MOVES:
            raise too_many_moves()
    return tuple(moves)


def _words(written: str) -> list[str]:
    """Stops one word past the limit of moves."""
    tight = _TIMES.sub("x", _DASH.sub("-", normalize(written)))
    return [word[0] for word in islice(_WORD.finditer(tight), MAX_MOVES + 1)]


def _parse_word(word: str) -> Move | None:
    word = word.lower()
    if word not in _PARSED and (match := _TRANSFER.fullmatch(word)):
        source, target, size = match.groups("1")
        _PARSED[word] = Move(
            WASTE if source == "w" else int(source) - 1, HOME if target == "f" else int(target) - 1, int(size)
        )
    return _PARSED.get(word)


def _unreadable(written: object) -> PasyansError:
    return PasyansError("bad_move", "unreadable_move", value=quote(written))
