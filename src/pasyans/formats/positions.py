"""The position after some moves of a game. Recent ones are remembered, so that a move does not replay its game."""

import math
import threading
import time
from collections import OrderedDict
from collections.abc import Hashable, Sequence
from hashlib import blake2b
from typing import Any, NamedTuple

from pasyans.rules.errors import PasyansError
from pasyans.rules.position import Position, Rules
from pasyans.rules.record import Record

MOST_REMEMBERED = 20_000
_STRIDE = 16  # Every so many moves, a position is kept for undos to start from.
_CHECKPOINTS = 4
_MOVES_BETWEEN_YIELDS = 64


class OverBudgetError(Exception):
    """The work was not begun. Do it again, with no budget, where it holds nobody up."""


class Budget:
    """How many moves may be replayed, or work of that size be done, where others wait for it."""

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
    game, count = (deal.game_id, deal.rules, deal.number or repr(deal.layout)), len(moves)

    def key(made: int) -> Hashable:
        return game, blake2b(" ".join(moves[:made]).encode(), digest_size=16).digest()

    checkpoints = range(count - count % _STRIDE, -1, -_STRIDE)[:_CHECKPOINTS]
    wanted = key(count)
    for start in (count, max(0, count - 1), *checkpoints):
        if position := _recall(found := wanted if start == count else key(start)):
            break
    else:
        start = 0
    if position and start == count:
        return position
    budget.spend(count - start + (0 if position else _STRIDE))
    if not position:
        position = deal.record().opening
        _remember(key(0), position)
    for made in range(start + 1, count + 1):
        try:
            position = position.play(moves[made - 1])
        except PasyansError as error:
            raise error.at_move(made) from None
        if made in checkpoints:
            _remember(key(made), position)
        if budget is UNLIMITED and not (made - start) % _MOVES_BETWEEN_YIELDS:
            time.sleep(0)  # Hands the interpreter to any thread that waits for it.
    _remember(wanted, position, instead_of=found if start % _STRIDE else None)
    return position


def _recall(key: Hashable) -> Position | None:
    with _lock:
        if position := _remembered.get(key):
            _remembered.move_to_end(key)
        return position


def _remember(key: Hashable, position: Position, instead_of: Hashable = None) -> None:
    with _lock:
        _remembered.pop(instead_of, None)
        _remembered[key] = position
        if len(_remembered) > MOST_REMEMBERED:
            _remembered.popitem(last=False)
