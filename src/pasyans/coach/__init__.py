"""The coach: hints from seen cards alone, and a review that sees all."""

import threading
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from pasyans.coach.advice import Clause, Hint
from pasyans.core.position import Position
from pasyans.core.registry import require_engine
from pasyans.engine.binding import CARDS, checked_board, move_of, new_engine
from pasyans.engine.codes import HINT_KEYS, NONE

if TYPE_CHECKING:
    from pasyans.engine.native import Engine

_ENGINE_LOCK = threading.Lock()  # Threads share a game's engine, and with it its working memory.


def hint(position: Position) -> Hint:
    """The move that the coach would make. The same seen cards give the same hint."""
    require_engine(position.rules.game)
    if position.status != "playing":
        return _no_move("won" if position.status == "won" else "no_moves")
    if position.rules.is_futile(position):
        return _no_move("no_pass_helps")
    if position.stuck:
        return _no_move("nothing_helps")
    board = checked_board(position)
    with _ENGINE_LOCK:
        return read_hint(coach_of(position.rules.game).call("hint", data=board))


def follow(position: Position) -> Iterator[tuple[Hint, Position]]:
    """Each hint with the position after it. The last has no move."""
    while (advice := hint(position)).move:
        position = position.play(advice.move)
        yield advice, position
    yield advice, position


@cache
def coach_of(game: str) -> "Engine":
    engine = new_engine(game, "coach")
    engine.call("begin_coach")
    return engine


def read_hint(answer: list[int]) -> Hint:
    move, reason, *rest = answer
    fields = (rest[first : first + 4] for first in range(0, len(rest), 4))
    clauses = tuple(Clause(HINT_KEYS[word], CARDS[card], CARDS[other], column) for word, card, other, column in fields)
    return Hint(None if move == NONE else move_of(move), HINT_KEYS[reason], clauses)


def _no_move(reason: str) -> Hint:
    return Hint(None, reason, (Clause(reason),))
