"""The positions that the search practises on. Their deal numbers lie far from those that figures are reported for."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pasyans import Fate, Harp, Position, Rules, deal
from pasyans.core.cards import RANKS, SUITS
from pasyans.core.position import Column
from pasyans.engine.compiling import Packed
from tuning.searches import Search, Searcher
from tuning.weights import blank_weights

_NUMBERS = (10**6, 10**9)


def won_searches(searcher: Searcher, name: str, chance: np.random.Generator) -> Iterator[Search]:
    searches = (_harp if name == Harp.game else _fate)(searcher, chance)
    return (search for search in searches if search.is_won)


def _deal(rules: Rules, chance: np.random.Generator) -> Position:
    return deal(rules, int(chance.integers(*_NUMBERS)))


def _fate(searcher: Searcher, chance: np.random.Generator) -> Iterator[Search]:
    """After a hard deal come positions from its search, where a win is a near thing."""
    variants = [Fate(), Fate(empty_deal=False), Fate(collect="manual"), Fate(suits=2), Fate(suits=1)]
    while True:
        rules = variants[chance.choice(len(variants), p=[0.8, 0.1, 0.05, 0.03, 0.02])]
        position = _deal(rules, chance)
        yield (search := Search(searcher, position, 50_000))
        for node in chance.choice(search.nodes, 5) if search.is_won and search.states > 6000 else ():
            yield Search(searcher, position, 12_000, node)


def _harp(searcher: Searcher, chance: np.random.Generator) -> Iterator[Search]:
    """Only wins teach, so a hard variant starts with as many cards at home as it takes to win about half the time."""
    variants = [Harp(), Harp(redeals=2), Harp(redeals=1), Harp(redeals=0), Harp(redeals=0, groups="any")]
    head_starts = {rules: 20.0 / (1 + 3 * rules.redeals) for rules in variants}
    while True:
        rules = variants[chance.choice(len(variants), p=[0.45, 0.04, 0.18, 0.29, 0.04])]
        position = _with_head_start(_deal(rules, chance), int(head_starts[rules]), chance)
        yield (search := Search(searcher, position, 20_000))
        head_starts[rules] = max(head_starts[rules] + (-0.2 if search.is_won else 0.15), 0)
        if rules == Harp() and chance.random() < 0.6:
            yield Search(searcher, position, 20_000, _after_careless_play(searcher, position, chance))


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


def _after_careless_play(searcher: Searcher, position: Position, chance: np.random.Generator) -> Packed:
    """A state from the first pass or the second, as reached by a search that has no network."""
    careless = Searcher(searcher.manner._replace(dive=int(chance.integers(30))), blank_weights(len(searcher.weights)))
    run = Search(careless, position, 500)
    drawn = 60 * (position.redeals_left - run.nodes["redeals"].astype(int)) + run.nodes["cursor"]
    midway = run.nodes[(drawn > 25) & (drawn < 100) & (run.nodes["passing"] == 0)]
    return chance.choice(midway if len(midway) else run.nodes[:1])
