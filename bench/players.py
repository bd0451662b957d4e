"""Whole games by three kinds of player, for the coach to judge."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bench.careless import careless, looks
from pasyans import Position, Record, Rules, hint

_CARELESS_MOVES = {"harp": 400, "fate": 100}


def careless_game(rules: Rules, number: int) -> Record:
    return careless(Record.deal(rules, number), _CARELESS_MOVES[rules.game], seed=number)


def _game_with_lapses(lapses: float, rules: Rules, number: int) -> Record:
    """The coach's game, but for that share of the moves, which are whatever looks best at a glance."""
    record, chance, moves = Record.deal(rules, number), random.Random(number), list[str]()
    position = record.opening
    while advised := hint(position).move:
        moves.append(_tempting_move(position) or advised if chance.random() < lapses else advised)
        position = position.play(moves[-1])
    return replace(record, moves=tuple(moves))


def _tempting_move(position: Position) -> str | None:
    """A move that improves the look of the table, or else the stock's, if there is one."""
    gains = {move: looks(position.play(move)) - looks(position) for move in position.legal()}
    stock = next((move for move in gains if move in "dr"), None)
    return max((move for move in gains if gains[move] > 0 and move != stock), key=gains.__getitem__, default=stock)


human_like_game, coachs_game = partial(_game_with_lapses, 0.5), partial(_game_with_lapses, 0)
PLAYERS: dict[str, Callable[[Rules, int], Record]] = {
    "careless": careless_game,
    "human-like": human_like_game,
    "the coach": coachs_game,
}
