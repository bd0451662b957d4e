"""The position after some moves of a game. Recent ones are remembered, so that a move does not replay its game."""

import math
import threading
import time
from collections import OrderedDict
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from pasyans.core.errors import PasyansError
from pasyans.core.position import Position, Rules
from pasyans.core.record import Record

MAX_REMEMBERED = 20_000
_STRIDE = 16  # Every so many moves, a position is kept for undos to start from.
_CHECKPOINTS = 4
_MOVES_BETWEEN_YIELDS = 64


class OverBudgetError(Exception):
    """The work was not begun. Do it again, with no budget, where it holds nobody up."""


class Budget:
    """How many moves may be replayed, or the equivalent in other work, while other requests wait."""

    def __init__(self, moves: float = math.inf) -> None:
        self._left = moves

    def spend(self, moves: int) -> None:
        if moves > self._left:
            raise OverBudgetError
        self._left -= moves


UNLIMITED = Budget()


class Deal(NamedTuple):
    game_id: str
    rules: Rules
    number: str | None
    layout: dict[str, Any] | None

    def record(self) -> Record:
        cards = {"number": self.number, "layout": self.layout}
        return Record.from_json({"game": self.rules.game, "rules": self.rules.options, **cards})


_remembered: OrderedDict[Hashable, Position] = OrderedDict()
_lock = threading.Lock()


def position_after(deal: Deal, moves: Sequence[str], budget: Budget = UNLIMITED) -> Position:
    """Raises `PasyansError` at the first move that is not legal."""
    return position_at_end(deal, " ".join(moves), budget)


def position_at_end(deal: Deal, text: str, budget: Budget = UNLIMITED) -> Position:
    """The same, for moves that are split by single spaces."""
    game = f"{deal.game_id} {deal.rules.options} {deal.number or deal.layout}"
    if position := _recall(wanted := _key(game, text)):
        return position
    before, _, move = text.rpartition(" ")
    count = text.count(" ") + bool(text)
    if move and (position := _recall(earlier := _key(game, before))):  # As after nearly every move.
        budget.spend(1)
        position = _play(position, move, count)
        _remember(wanted, position, instead_of=earlier if (count - 1) % _STRIDE else None)
    else:
        _remember(wanted, position := _replay(deal, game, text.split(), budget))
    return position


def _replay(deal: Deal, game: str, moves: list[str], budget: Budget) -> Position:
    last = len(moves) - len(moves) % _STRIDE
    checkpoints = {made: _key(game, " ".join(moves[:made])) for made in range(last, -1, -_STRIDE)[:_CHECKPOINTS]}
    start, position = next(((made, found) for made, key in checkpoints.items() if (found := _recall(key))), (0, None))
    budget.spend(len(moves) - start + (0 if position else _STRIDE))
    if not position:
        _remember(_key(game, ""), position := deal.record().opening)
    for made in range(start + 1, len(moves) + 1):
        position = _play(position, moves[made - 1], made)
        if made in checkpoints:
            _remember(checkpoints[made], position)
        if budget is UNLIMITED and not (made - start) % _MOVES_BETWEEN_YIELDS:
            time.sleep(0)  # Hands the interpreter to any thread that waits for it.
    return position


def _play(position: Position, move: str, place: int) -> Position:
    try:
        return position.play(move)
    except PasyansError as error:
        raise error.at_move(place) from None


def _key(game: str, text: str) -> Hashable:
    """The moves themselves may be 100 KB. Their hash has 64 bits, and has only one game's lines to tell apart."""
    return game, len(text), hash(text)


def _recall(key: Hashable) -> Position | None:
    with _lock:
        if position := _remembered.get(key):
            _remembered.move_to_end(key)
        return position


def _remember(key: Hashable, position: Position, instead_of: Hashable = None) -> None:
    with _lock:
        _remembered.pop(instead_of, None)
        _remembered[key] = position
        if len(_remembered) > MAX_REMEMBERED:
            _remembered.popitem(last=False)
