"""Makes plans and plays them on `states[0]`: one for a hint, a few for the odds, or a whole game's for training."""

import numpy as np

from pasyans.engine.board import NO_MOVE
from pasyans.engine.coach.careless import play_carelessly
from pasyans.engine.coach.planner_hooks import planner
from pasyans.engine.coach.search import NO_PLAN, find_plan, make_plan_move
from pasyans.engine.game_hooks import game
from pasyans.engine.intrinsics import mix_bits, never_inline, signed, unsigned
from pasyans.engine.jit import Packed, compiled
from pasyans.engine.network import MAX_FEATURES
from pasyans.engine.solver.pruning import pruning_mask

MAX_SAMPLES = 512  # Enough for a game, as each follows a card that is turned up, drawn or moved for good.
SAMPLE = np.dtype(  # The end of a plan. It is cut off from the later ones if the coach did not play on from it.
    [("count", "i2"), ("heuristic", "i2"), ("is_cut_off", "i2"), ("features", "u2", MAX_FEATURES)]
)
PRUNING = pruning_mask(["earlier-stock"])  # A plan's value depends on how far the stock is drawn.


@compiled
def set_up(context: Packed, work: Packed, board: Packed, pruning: int) -> None:
    game.pack(context, work.states[0], board, pruning)
    work.run.unseen = planner.find_unseen(context, work.states[0], 0 if game.is_stock_seen(context, board) else -1)


@compiled
def play_plan(context: Packed, weights: Packed, work: Packed) -> tuple[int, bool]:
    """Plays automatic moves if there are any, or else the best plan, but for its draw. `run.line` gets the moves.

    Returns their count, which is 0 to draw, or NO_PLAN; and whether they were planned.
    """
    never_inline()
    run, state, written = work.run, work.states[0], 0
    run.plan[0] = planner.automatic_move(context, state)
    is_planned = run.plan[0] == NO_MOVE
    length = find_plan(context, weights, work) if is_planned else 1
    for place in range(length):
        move = signed(run.plan[place])
        while move != NO_MOVE:
            run.line[written], written = move, written + 1
            move = make_plan_move(context, state, run.unseen, move)
    return NO_PLAN if length == NO_PLAN else written, is_planned


@compiled
def play_to_new_card(context: Packed, weights: Packed, work: Packed) -> bool:
    """Plays until the game is won, or a card is about to show. Returns False if the coach runs out of plans first."""
    run, state = work.run, work.states[0]
    while not (game.is_won(context, state) or planner.reveals_card(context, state, run.unseen)):
        length = play_plan(context, weights, work)[0]
        if length <= 0:
            return length == 0
    return True


@compiled
def play_out(
    context: Packed, weights: Packed, work: Packed, samples: Packed, max_plans: int, careless_plans: int, lapses: int
) -> tuple[bool, int, int]:
    """In place of each of the first `careless_plans`, it plays carelessly `lapses` times in a hundred.

    Returns whether the game is won, the length of the last plan in `run.line` or NO_PLAN, and the count of samples.
    """
    run, state, length, sampled = work.run, work.states[0], 0, 0
    for made in range(max_plans):
        if game.is_won(context, state):
            break
        run.unseen = planner.find_unseen(context, state, run.unseen)
        seed = mix_bits(run.params.seed + made)
        is_careless = made < careless_plans and signed(seed % unsigned(100)) < lapses
        if is_careless:
            samples[max(sampled - 1, 0)].is_cut_off = True
            length, has_ended = play_carelessly(context, work, seed), True
        else:
            length, is_planned = play_plan(context, weights, work)
            # Before a draw it plans again, as the hints would: the new position may show a better plan.
            has_ended = is_planned and not (run.has_unseen_stock and length)
            has_ended |= planner.reveals_card(context, state, run.unseen)
        if length == NO_PLAN:
            return False, NO_PLAN, sampled
        if has_ended and not game.is_won(context, state):
            sample = samples[min(sampled, MAX_SAMPLES - 1)]
            sample.count, _, sample.heuristic = planner.list_features(context, state, run.unseen, sample.features)
            sample.is_cut_off, sampled = False, min(sampled + 1, MAX_SAMPLES)
            if not length:
                planner.draw(context, state)
    return game.is_won(context, state), length, sampled
