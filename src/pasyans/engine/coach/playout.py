"""Makes plans and plays them: one for a hint, or a whole game's, for grading deals and for training."""

import numpy as np

from pasyans.engine.board import NO_MOVE
from pasyans.engine.coach.planner_hooks import planner
from pasyans.engine.coach.search import NO_PLAN, find_plan, make_plan_move
from pasyans.engine.game_hooks import game
from pasyans.engine.intrinsics import signed
from pasyans.engine.jit import Packed, compiled
from pasyans.engine.network import MAX_FEATURES

MAX_SAMPLES = 512  # Enough for a game, as each follows a card that is turned up, drawn or moved for good.
SAMPLE = np.dtype([("count", "i2"), ("heuristic", "i2"), ("features", "u2", MAX_FEATURES)])  # The end of a plan.


@compiled
def play_out(
    context: Packed, weights: Packed, work: Packed, line: Packed, samples: Packed, max_plans: int
) -> tuple[bool, int, int]:
    """Returns whether the game is won, the length of the last plan in `line` or NO_PLAN, and the count of samples."""
    run, state, written, sampled = work.run, work.states[0], 0, 0
    for _ in range(max_plans):
        if game.is_won(context, state):
            break
        run.unseen, written = planner.find_unseen(context, state, run.unseen), 0
        run.plan[0] = planner.automatic_move(context, state)
        is_planned = run.plan[0] == NO_MOVE
        length = find_plan(context, weights, work) if is_planned else 1
        if length == NO_PLAN:
            return False, NO_PLAN, sampled
        for place in range(length):
            move = signed(run.plan[place])
            while move != NO_MOVE:
                line[written], written = move, written + 1
                move = make_plan_move(context, state, run.unseen, move)
        # Before a draw it plans again, as the hints would: the new position may show a better plan.
        has_ended = planner.reveals_card(context, state, run.unseen) or not (run.has_unseen_stock and length)
        if is_planned and has_ended and not game.is_won(context, state):
            sample = samples[sampled]
            sample.count, _, sample.heuristic = planner.list_features(context, state, run.unseen, sample.features)
            sampled += 1
            if not length:
                planner.draw(context, state)
    return game.is_won(context, state), written, sampled
