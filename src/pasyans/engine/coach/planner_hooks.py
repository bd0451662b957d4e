"""What a game supplies to the coach's planner, beyond the packed moves that it shares with the solver.

`unseen` is a number that tells which cards had not been seen when the plan was begun. Only the game reads its bits.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pasyans.engine.dispatch import dispatcher, hook
from pasyans.engine.jit import Packed
from pasyans.engine.network import FeatureSet

MAX_POSITIONS = 50_000
VALUE_BITS = 10  # A position's value is the logarithm of its odds of a win, with this many binary places.


class PlannerParams(NamedTuple):
    budget: int
    """Positions to look at for one plan."""
    level_width: int
    """A move costs an extra level for each `level_width` by which its value falls short of its best sibling's."""
    move_cost: int
    """Taken off a plan's value for each of its moves."""
    heuristic_weight: int
    """The value of a point of the heuristic. It decides where the odds are alike, as in a game that is all but won."""
    odds_budget: int
    """Positions to look at for each plan that is played to find the odds."""
    usual_loss: int
    """The value that an average move gives away, in a game whose accuracy is 50."""
    is_greedy: int = 0
    """Whether a plan that is played whole comes from a greedy search, which may need far fewer positions."""
    stage_budget: int = MAX_POSITIONS + 1
    """Positions that a greedy search looks at in each stage of the stock."""
    trials: int = 0
    """The most shuffles of the unseen cards on which a hint tries a plan, once the stock is seen."""
    trial_budget: int = 0
    """Positions to look at for each plan within such a trial."""
    trial_gain: int = 0
    """What the trials add to a position's value. The network has learnt from games that were played without them."""
    noise: int = 0
    """How far a value may be misjudged, in a way that depends on the seed."""
    seed: int = 0
    max_positions: int = MAX_POSITIONS
    """Positions to look at, if the budget brings no plan, before it is said that nothing helps."""


class PlannerHooks(NamedTuple):
    """A game's `engine/coach.py` registers these. Each function takes the context, and most then a state."""

    context: np.dtype[np.void]
    params: PlannerParams
    features: FeatureSet
    max_heuristic: int
    columns: Callable[[Packed], int]
    find_unseen: Callable[[Packed, Packed, int], int]
    """Updates `unseen`, given its last value. That starts as 0 if the stock has been seen, and as -1 if not."""
    reveals_card: Callable[[Packed, Packed, int], bool]
    """Whether an unseen card has been uncovered. No plan goes past that."""
    has_unseen_stock: Callable[[Packed, Packed, int], bool]
    may_draw: Callable[[Packed, Packed], bool]
    draw: Callable[[Packed, Packed], None]
    list_known_moves: Callable[[Packed, Packed, int, Packed], int]
    """Lists the moves that need no unseen card, and returns their count."""
    automatic_move: Callable[[Packed, Packed], int]
    """A move that is made without planning, or NO_MOVE."""
    list_features: Callable[[Packed, Packed, int, Packed], tuple[int, int, int]]
    """Fills an array, and returns the count, the progress, and the heuristic, which is a simple score of the position.

    Progress never falls, and only a move that cannot be taken back raises it.
    """
    plan_keys: Callable[[Packed, Packed], tuple[int, int]]
    """Two hashes of a plan's end, for trials: its goal, and its route there. Nearly identical plans share both."""
    move_effects: Callable[[Packed, Packed, int, Packed], int]
    """For a board, a player's move and the board after it: a bit for each of the `EFFECTS` that depend on the rules."""
    find_harm: Callable[[Packed, Packed, int], tuple[int, int, int, int]]
    """For a step that moves cards: a clause for its worst harm, leaving out the one with this key, or NO_CLAUSE."""
    has_reliable_odds: Callable[[Packed, Packed], bool]
    """For a board: whether the odds of its variant are near enough to be shown as a percentage."""


planner = dispatcher(PlannerHooks)
planner_params = hook(PlannerHooks, "params")
