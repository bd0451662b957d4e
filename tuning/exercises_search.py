"""The goals of the practice exercises, and a breadth-first search for them on the plain rules."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from typing import NamedTuple

from pasyans.core.cards import KING, RANK
from pasyans.core.notation import DRAW, REDEAL, Move
from pasyans.core.position import Position


def face_down(position: Position) -> int:
    return sum(len(down) for down, _ in position.columns)


# A goal is reached when its count is higher than at the start.
GOALS: dict[str, Callable[[Position], int]] = {
    "turn_up": lambda position: -face_down(position),
    "free_column": lambda position: sum(not up for _, up in position.columns),
    "collect_suit": lambda position: sum(RANK[top] == KING for top in position.foundations if top),
}


class Shortest(NamedTuple):
    """The shortest solutions, and the chance that as many moves made at random reach the goal."""

    lines: list[tuple[Move, ...]]
    chance: float


def shortest_solutions(start: Position, goal: str, limit: int) -> Shortest | None:
    """From the cards in view: no stock, only the waste's top card, and no move after one that turns a card up.

    None if there is no solution, or if `limit` positions are too few to find it.
    """
    count, start = GOALS[goal], replace(start, waste=start.waste[-1:])
    before, hidden = count(start), face_down(start)
    layer, chances, seen = {_key(start): (start, ())}, {_key(start): 1.0}, {_key(start)}
    while layer:
        next_layer, next_chances, solutions = {}, defaultdict(float), {}
        for key, (position, line) in layer.items():
            choices = dict(_choices(position))
            for next_key, (move, after) in choices.items():
                chance = chances[key] / len(choices)
                if count(after) > before:
                    solutions[(*line, move)] = chance
                elif next_key not in seen and face_down(after) == hidden:
                    next_layer.setdefault(next_key, (after, (*line, move)))
                    next_chances[next_key] += chance
            if len(seen) + len(next_layer) > limit:
                return None
        if solutions:
            return Shortest(list(solutions), sum(solutions.values()))
        layer, chances = next_layer, next_chances
        seen.update(layer)
    return None


def _choices(position: Position) -> Iterator[tuple[Hashable, tuple[Move, Position]]]:
    for move in position.rules.moves(position):
        if move not in (DRAW, REDEAL):
            after = position.rules.after(position, move)
            yield _key(after), (move, after)


def _key(position: Position) -> Hashable:
    """The order of the columns makes no difference. The foundations follow from the rest."""
    return tuple(sorted(position.columns)), position.waste
