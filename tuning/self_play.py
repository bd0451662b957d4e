"""Computer players of any strength, who see no hidden card: for training by self-play, and for grading deals."""

from functools import cache

from pasyans.coach.advice import Hint, read_hint
from pasyans.core.position import Position
from pasyans.engine.binding import checked_board, new_engine
from pasyans.engine.coach.entries import memory_layout
from pasyans.engine.coach.planner_hooks import PlannerParams
from pasyans.engine.codes import UNLIMITED
from pasyans.engine.dispatch import load_hooks
from pasyans.engine.jit import Packed
from pasyans.engine.native import Engine

# Each one's `budget` and `noise`.
_STRENGTHS = {"novice": (30, 100), "amateur": (150, 50), "expert": (600, 20)}
STRENGTHS = tuple(_STRENGTHS)


class SelfPlayer:
    """The coach's engine, with other parameters, and perhaps other weights. Not for two threads at once."""

    def __init__(self, game: str, weights: Packed | None = None) -> None:
        self.params = load_hooks(game, "coach").params
        self.engine = new_engine(game, "coach") if weights is None else Engine(game, "coach", 0, weights)
        self.memory = self.engine.memory.view(memory_layout(load_hooks(game, "solver")))[0]

    def set_params(self, params: PlannerParams) -> None:
        self.memory["workspace"]["run"]["params"]["values"] = params

    def hint(self, position: Position) -> Hint:
        """With the parameters that were last set."""
        return read_hint(iter(self.engine.call("hint", [], checked_board(position))))

    def play(self, position: Position, params: PlannerParams, plans: int = UNLIMITED) -> tuple[bool, list[int]]:
        """Whether it wins, and its last plan."""
        self.set_params(params)
        won, *plan = self.engine.call("play_plans", [plans], checked_board(position))
        return bool(won), plan


_player_of = cache(SelfPlayer)


def wins(position: Position, strength: str, seed: int) -> bool:
    """Whether a player who sees no hidden card and undoes nothing wins. Each seed gives other noise."""
    (budget, noise), player = _STRENGTHS[strength], _player_of(position.rules.game)
    return player.play(position, player.params._replace(budget=budget, noise=noise, seed=seed))[0]
