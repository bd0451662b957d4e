"""A clause is a piece of a sentence: one of `HINT_KEYS`, and two cards and a column for its blanks."""

from typing import TypeAlias

from pasyans.engine.codes import HINT_KEYS, NONE

Clause: TypeAlias = tuple[int, int, int, int]

NO_CLAUSE = (NONE, 0, 0, 0)


def keys(names: str) -> tuple[int, ...]:
    return tuple(map(HINT_KEYS.index, names.split()))
