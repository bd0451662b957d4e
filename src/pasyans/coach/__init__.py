"""The coach: hints, odds and mistakes from seen cards alone, and the solver's account of a game, which sees all."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

from pasyans.coach.advice import Assessment, Clause, Hint, read_assessment, read_hint
from pasyans.core.position import Position
from pasyans.core.registry import require_engine
from pasyans.engine.binding import checked_board, code_of, new_engine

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
    return read_hint(_ask(position))


def assess(position: Position, move: str) -> Assessment:
    """How a move compares with the coach's. An illegal one is refused, as by `Position.play`."""
    position.play(move)
    return read_assessment(move, _ask(position, code_of(move)))


def follow(position: Position) -> Iterator[tuple[Hint, Position]]:
    """Each hint with the position after it. The last has no move."""
    while (advice := hint(position)).move:
        position = position.play(advice.move)
        yield advice, position
    yield advice, position


@contextmanager
def engine_of(game: str) -> Iterator["Engine"]:
    with _ENGINE_LOCK:
        yield coach_of(game)


@cache
def coach_of(game: str) -> "Engine":
    engine = new_engine(game, "coach")
    engine.call("begin_coach")
    return engine


def _ask(position: Position, *moves: int) -> Iterator[int]:
    board = checked_board(position)
    with engine_of(position.rules.game) as engine:
        return iter(engine.call("hint", moves, board))


def _no_move(reason: str) -> Hint:
    return Hint(None, reason, float(reason == "won"), (Clause(reason),))
