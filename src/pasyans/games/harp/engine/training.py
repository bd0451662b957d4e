"""What Harp's networks learn from. `python -m tuning` reads this, and gives it a `Searcher`."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pasyans.core.cards import RANKS, SUITS
from pasyans.core.position import Column, Position
from pasyans.engine.coach.training import SelfPlayPlan
from pasyans.engine.jit import Packed
from pasyans.games.harp.engine.moves import EMPTY_STOCK
from pasyans.games.harp.rules import Harp

SOLVER_GAMES = 150_000
COACH = SelfPlayPlan(
    games=130_000,
    games_in_a_task=20,
    first_budget=120,
    last_budget=600,
    careless_plans=90,
    draws_to_a_sample=3,
    td_lambda=0.6,
)
_STATES = 20_000


def training_searches(searcher: Packed, random: np.random.Generator) -> Iterator[Packed]:
    """Only wins teach, so a hard variant starts with some cards at home."""
    variants = [Harp(), Harp(redeals=2), Harp(redeals=1), Harp(redeals=0), Harp(redeals=0, groups="any")]
    while True:
        rules = variants[random.choice(len(variants), p=[0.45, 0.04, 0.18, 0.29, 0.04])]
        head_start = int(random.uniform(4, 24) / (1 + rules.redeals) ** 2.5)
        position = _with_head_start(searcher.deal(rules, random), head_start, random)
        yield searcher.search(position, _STATES)
        if rules == Harp() and random.random() < 0.6:
            yield searcher.search(position, _STATES, _after_careless_play(searcher, position, random))


def _with_head_start(position: Position, count: int, random: np.random.Generator) -> Position:
    heights = [count // 8 + (place < count % 8) for place in random.permutation(8)]
    foundations = [[rank + SUITS[index // 2] for rank in RANKS[:height]] for index, height in enumerate(heights)]
    piles = [list(down + up) for down, up in position.columns] + [list(position.stock)]
    for card in (card for foundation in foundations for card in foundation):
        places = [(pile, index) for pile in piles for index, each in enumerate(pile) if each == card]
        pile, index = places[random.integers(len(places))]
        del pile[index]
    return replace(
        position,
        columns=tuple(Column(tuple(pile[:-1]), tuple(pile[-1:])) for pile in piles[:-1]),
        stock=tuple(piles[-1]),
        foundations=tuple(foundation[-1] if foundation else None for foundation in foundations),
    )


def _after_careless_play(searcher: Packed, position: Position, random: np.random.Generator) -> Packed:
    """A state from the first pass or the second, as reached by a search that has no network."""
    nodes = searcher.without_network(dive_margin=int(random.integers(30))).search(position, 500).nodes
    drawn = EMPTY_STOCK * (position.redeals_left - nodes["redeals"].astype(int)) + nodes["cursor"]
    midway = nodes[(drawn > 25) & (drawn < 100) & (nodes["skipping"] == 0)]
    return random.choice(midway if len(midway) else nodes[:1])
