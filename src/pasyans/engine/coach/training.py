"""What a game tells `python -m tuning` about its coach."""

from typing import NamedTuple


class SelfPlayPlan(NamedTuple):
    """How a game's coach is trained. Its `engine/training.py` has one, as `COACH`."""

    games: int
    games_in_a_task: int
    """Enough for about a thousand samples."""
    first_budget: int
    last_budget: int
    """The budget rises to this, or the odds would be those of a weaker player."""
    careless_plans: int
    draws_to_a_sample: int
    td_lambda: float
    """Near 1 the network learns games by heart, and wins far fewer."""
