"""Fair players of any strength: to learn by self-play, and to grade a deal by their luck with it."""

from functools import cache

from pasyans.core.position import Position
from pasyans.engine.binding import checked_board, new_engine
from pasyans.engine.coach.entries import memory_for
from pasyans.engine.coach.outlook import Habits, outlook_of
from pasyans.engine.codes import NEVER
from pasyans.engine.compiling import Packed
from pasyans.engine.game import game_of

# The positions that each looks at for a plan, and how far it may misjudge one, in the units of `Habits`.
_STRENGTHS = {"novice": (30, 100), "amateur": (150, 50), "expert": (600, 20)}
STRENGTHS = tuple(_STRENGTHS)


class Player:
    """The coach's engine, with other habits, and perhaps other weights. Not for two threads at once."""

    def __init__(self, game: str, weights: Packed | None = None) -> None:
        self.habits, self.engine = outlook_of(game).habits, new_engine(game, "coach")
        self._memory = self.engine.memory.view(memory_for(game_of(game)))[0]
        if weights is not None:
            self.engine.weights = weights

    def take_up(self, habits: Habits) -> None:
        self._memory["desk"]["mind"]["habits"]["every"] = habits

    def play(self, position: Position, habits: Habits, plans: int = NEVER) -> tuple[bool, Packed, list[int]]:
        """Whether it wins, its diary, which the next game overwrites, and its last plan."""
        self.take_up(habits)
        won, entries, *plan = self.engine.call("play_plans", [plans], checked_board(position))
        return bool(won), self._memory["diary"][:entries], plan


_player_of = cache(Player)


def wins(position: Position, strength: str, seed: int) -> bool:
    """Whether a player who sees no hidden card and undoes nothing wins. Each seed has its own whims."""
    (budget, noise), player = _STRENGTHS[strength], _player_of(position.rules.game)
    return player.play(position, player.habits._replace(budget=budget, noise=noise, seed=seed))[0]
