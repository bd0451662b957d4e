"""The games that the coach's network learns from. A sample is the end of a plan."""

import numpy as np

from pasyans.engine.coach.careless import play_carelessly
from pasyans.engine.coach.planner_hooks import planner
from pasyans.engine.coach.playout import PRUNING, play_step, set_up
from pasyans.engine.coach.search import NO_PLAN
from pasyans.engine.game_hooks import game
from pasyans.engine.intrinsics import mix_bits, signed, unsigned
from pasyans.engine.jit import Packed, compiled
from pasyans.engine.network import MAX_FEATURES, WEIGHT_BITS, evaluate

# What follows a sample. One is cut off if the coach did not play on from it.
GOES_ON, CUT_OFF, WON, LOST = range(4)
SAMPLE = np.dtype(
    [("target", "f4"), *((name, "i2") for name in ("count", "heuristic", "ending")), ("features", "u2", MAX_FEATURES)],
    align=True,
)
MAX_SAMPLES = 1 << 12

# In the first part of a game, one of these tells how many plans in 100 are careless.
_LAPSES = (0, 0, 0, 15, 30, 60, 100)
_ALL_BUT_WON = 4 << 2 * WEIGHT_BITS  # As the logarithm of the odds.
_FINISHED = 6  # One in so many of the games that are all but won is played out. They take the longest searches.


@compiled
def play_games(
    coach: Packed, weights: Packed, games: int, seed: Packed, careless_plans: int, draws: int
) -> tuple[int, int, int]:
    """Each on a new shuffle of `coach.board`, with up to so many careless plans, and a sample for one in so many draws.

    Returns the count of `coach.samples`, of games with no careless play, and of those of them that were not lost.
    """
    board, sampled, careful, won = coach.board, 0, 0, 0
    for _ in range(games):
        for place, card in enumerate(board.cards):
            if card:
                seed = mix_bits(seed + unsigned(1))
                other = signed(seed % unsigned(place + 1))
                board.cards[place], board.cards[other] = board.cards[other], card
        set_up(coach.context, coach.workspace, board, signed(PRUNING))
        lapses = _LAPSES[signed(mix_bits(seed) % unsigned(len(_LAPSES)))]
        careless = 1 + signed((seed >> unsigned(32)) % unsigned(careless_plans)), lapses
        count, ending = _play_game(coach, weights, coach.samples[sampled:], seed, careless, draws)
        if count:
            coach.samples[sampled + count - 1].ending = ending
        sampled, careful, won = sampled + count, careful + (not lapses), won + (not lapses and ending != LOST)
    return sampled, careful, won


@compiled
def _play_game(
    coach: Packed, weights: Packed, samples: Packed, seed: Packed, careless: tuple[int, int], draws: int
) -> tuple[int, int]:
    """Returns the count of samples, and the ending."""
    context, work, count, made = coach.context, coach.workspace, 0, 0
    run, state, stops_early = work.run, work.states[0], mix_bits(~seed) % unsigned(_FINISHED) != 0
    while count < len(samples):
        seed, made = mix_bits(seed + unsigned(1)), made + 1
        if made <= careless[0] and signed(seed % unsigned(100)) < careless[1]:
            samples[max(count - 1, 0)].ending = CUT_OFF
            run.unseen = planner.find_unseen(context, state, run.unseen)
            length, has_ended = play_carelessly(context, work, seed), True
        else:
            length, has_ended = play_step(context, weights, work)
        if length == NO_PLAN or game.is_won(context, state):
            return count, LOST if length == NO_PLAN else WON
        if has_ended and (length or not mix_bits(seed) % unsigned(draws)):
            sample, count = samples[count], count + 1
            sample.count, _, sample.heuristic = planner.list_features(context, state, run.unseen, sample.features)
            sample.ending = GOES_ON
            if stops_early and evaluate(weights, sample.features, sample.count) > _ALL_BUT_WON:
                break
        if not length:
            planner.draw(context, state)
    return count, CUT_OFF
