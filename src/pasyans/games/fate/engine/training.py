"""What Finger of Fate's networks learn from. `python -m tuning` reads this, and gives it a `Searcher`."""

from collections.abc import Iterator

import numpy as np

from pasyans.engine.coach.training import SelfPlayPlan
from pasyans.engine.jit import Packed
from pasyans.games.fate.rules import Fate

SOLVER_GAMES = 60_000
COACH = SelfPlayPlan(
    games=400_000,
    games_in_a_task=64,
    first_budget=600,
    last_budget=5000,
    careless_plans=16,
    draws_to_a_sample=1,
    td_lambda=0.5,
)


def training_searches(searcher: Packed, random: np.random.Generator) -> Iterator[Packed]:
    """After a hard deal come positions from its search, which are only just won or lost."""
    variants = [Fate(), Fate(empty_deal=False), Fate(collect="manual"), Fate(suits=2), Fate(suits=1)]
    while True:
        position = searcher.deal(variants[random.choice(len(variants), p=[0.8, 0.1, 0.05, 0.03, 0.02])], random)
        yield (search := searcher.search(position, 50_000))
        for node in random.choice(search.nodes, 5) if search.is_won and search.states > 6000 else ():
            yield searcher.search(position, 12_000, node)
