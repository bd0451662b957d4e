"""The positions that the search practises on. Their deal numbers lie far from those that figures are reported for."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from pasyans.engine.solver.run import Run
from pasyans.solver.engine import search

from pasyans import Fate, Harp, Position, Rules, deal
from pasyans.engine.compiling import Packed
from pasyans.engine.game import Game
from pasyans.engine.net import blank_weights
from pasyans.engine.solver.cuts import switches
from pasyans.engine.solver.search import WON
from pasyans.rules.cards import RANKS, SUITS
from pasyans.rules.position import Column
from pasyans.solver.budget import Budget

_NUMBERS = (10**6, 10**9)
_MEMORY = 32
_CUTS = switches(())


def won_searches(game: Game, name: str, chance: np.random.Generator) -> Iterator[Run]:
    return (_harp if name == Harp.game else _fate)(game, chance)


def _won(game: Game, table: Packed, start: Packed, states: int) -> list[Run]:
    status, run = search(game, table, start, Budget(math.inf, states, _MEMORY))
    return [run] if status == WON else []


def _deal(rules: Rules, chance: np.random.Generator) -> Position:
    return deal(rules, int(chance.integers(*_NUMBERS)))


def _fate(game: Game, chance: np.random.Generator) -> Iterator[Run]:
    """After a hard deal come positions from its search, where a win is a near thing."""
    variants = [Fate(), Fate(empty_deal=False), Fate(collect="manual"), Fate(suits=2), Fate(suits=1)]
    while True:
        rules = variants[chance.choice(len(variants), p=[0.8, 0.1, 0.05, 0.03, 0.02])]
        for run in _won(game, *game.pack(_deal(rules, chance), _CUTS), 50_000):
            yield run
            for node in chance.choice(run.nodes, 5) if run.states > 6000 else ():
                yield from _won(game, run.table, node, 12_000)


def _harp(game: Game, chance: np.random.Generator) -> Iterator[Run]:
    """Only wins teach, so a hard variant starts with as many cards at home as it takes to win about half the time."""
    variants = [Harp(), Harp(redeals=2), Harp(redeals=1), Harp(redeals=0), Harp(redeals=0, groups="any")]
    head_starts = {rules: 20.0 / (1 + 3 * rules.redeals) for rules in variants}
    while True:
        rules = variants[chance.choice(len(variants), p=[0.45, 0.04, 0.18, 0.29, 0.04])]
        position = _with_head_start(_deal(rules, chance), int(head_starts[rules]), chance)
        won = _won(game, *game.pack(position, _CUTS), 20_000)
        head_starts[rules] = max(head_starts[rules] + (-0.2 if won else 0.15), 0)
        yield from won
        if rules == Harp() and chance.random() < 0.6:
            yield from _won(game, *_after_careless_play(game, position, chance), 20_000)


def _with_head_start(position: Position, count: int, chance: np.random.Generator) -> Position:
    heights = [count // 8 + (place < count % 8) for place in chance.permutation(8)]
    foundations = [[rank + SUITS[index // 2] for rank in RANKS[:height]] for index, height in enumerate(heights)]
    piles = [list(down + up) for down, up in position.columns] + [list(position.stock)]
    for card in (card for foundation in foundations for card in foundation):
        places = [(pile, index) for pile in piles for index, each in enumerate(pile) if each == card]
        pile, index = places[chance.integers(len(places))]
        del pile[index]
    return replace(
        position,
        columns=tuple(Column(tuple(pile[:-1]), tuple(pile[-1:])) for pile in piles[:-1]),
        stock=tuple(piles[-1]),
        foundations=tuple(foundation[-1] if foundation else None for foundation in foundations),
    )


def _after_careless_play(game: Game, position: Position, chance: np.random.Generator) -> tuple[Packed, Packed]:
    """A state from the first pass or the second, as reached by a search that has no network."""
    careless = game._replace(
        weights=lambda: blank_weights(game.facts.rows), manner=game.manner._replace(dive=int(chance.integers(30)))
    )
    _, run = search(careless, *game.pack(position, _CUTS), Budget(math.inf, 500, _MEMORY))
    drawn = 60 * (position.redeals_left - run.nodes["redeals"].astype(int)) + run.nodes["cursor"]
    midway = run.nodes[(drawn > 25) & (drawn < 100) & (run.nodes["passing"] == 0)]
    return run.table, chance.choice(midway if len(midway) else run.nodes[:1])
