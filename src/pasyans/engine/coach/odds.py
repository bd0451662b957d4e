"""The coach's chance of winning. It plays the seen cards up to the next new one, and asks the network there.

So a game that the seen cards decide gets odds of exactly 0 or 1. The boards' unseen cards must have been sorted.
"""

import numpy as np

from pasyans.engine.board import DRAW
from pasyans.engine.coach.planner_hooks import VALUE_BITS, planner
from pasyans.engine.coach.playout import PRUNING, play_to_new_card, set_up
from pasyans.engine.codes import CERTAIN
from pasyans.engine.game_hooks import game
from pasyans.engine.intrinsics import signed
from pasyans.engine.jit import Packed, compiled
from pasyans.engine.network import WEIGHT_BITS, evaluate

WON = 8 << VALUE_BITS  # As a value, which is the logarithm of the odds.
LOST = -WON
_STEP_BITS = VALUE_BITS - 3  # Between two entries of the table.

_CHANCES = 1 / (1 + np.exp(-np.arange(LOST, WON + 1, 1 << _STEP_BITS) / (1 << VALUE_BITS)))
# Training gives a lost game a little credit, so that the coach fights on. This takes it off again.
_CHANCES *= _CHANCES / (_CHANCES + 0.06 * (1 - _CHANCES) ** 3)
_ODDS = np.append(np.rint(CERTAIN * _CHANCES[:-1]), (CERTAIN, CERTAIN)).astype(np.int64)


@compiled
def odds_of(value: int) -> int:
    """In parts of `CERTAIN`."""
    place, rest = value - LOST >> _STEP_BITS, value - LOST & (1 << _STEP_BITS) - 1
    return signed(_ODDS[place] + ((_ODDS[place + 1] - _ODDS[place]) * rest >> _STEP_BITS))


@compiled
def position_value(coach: Packed, weights: Packed, board: Packed) -> int:
    budgets = coach.workspace.run.params.odds_budget, coach.workspace.run.params.max_positions
    return _add_trial_gain(coach, value_ahead(coach, weights, board, signed(0), budgets))


@compiled
def _add_trial_gain(coach: Packed, value: int) -> int:
    return value if value in (WON, LOST) else signed(min(value + coach.workspace.run.params.trial_gain, WON - 1))


@compiled
def value_ahead(coach: Packed, weights: Packed, board: Packed, new_cards: int, budgets: tuple[int, int]) -> int:
    """The value once so many new cards have shown, and the next is about to. Each plan has these budgets.

    They stand for the parameters `budget` and `max_positions`.
    """
    context, work, run, state = coach.context, coach.workspace, coach.workspace.run, coach.workspace.states[0]
    set_up(context, work, board, signed(PRUNING))
    budget, run.max_positions = budgets
    goes_on = play_to_new_card(context, weights, work, budget)
    for _ in range(new_cards):
        if goes_on and not game.is_won(context, state):
            if not planner.reveals_card(context, state, run.unseen):
                planner.draw(context, state)
            run.unseen = planner.find_unseen(context, state, run.unseen)
            goes_on = play_to_new_card(context, weights, work, budget)
    return WON if game.is_won(context, state) else network_value(context, weights, work) if goes_on else LOST


@compiled
def move_value(coach: Packed, weights: Packed, step: Packed) -> int:
    """After a move, but before the card that it may show is seen."""
    if not step.shows_card:
        return position_value(coach, weights, step.after)
    context, state, legal = coach.context, coach.workspace.states[0], coach.legal
    set_up(context, coach.workspace, step.before, signed(0))
    # The network takes a position in which no card turns up to be one before a draw.
    for packed in legal.moves[: game.list_moves(context, state, legal.moves, True) if step.move != DRAW else 0]:
        if game.expand_move(context, state, signed(packed), legal.expanded[:]) == 1 and legal.expanded[0] == step.move:
            game.make_move(context, state, signed(packed))
            break
    return _add_trial_gain(coach, network_value(context, weights, coach.workspace))


@compiled
def network_value(context: Packed, weights: Packed, work: Packed) -> int:
    count = planner.list_features(context, work.states[0], work.run.unseen, work.run.features)[0]
    value = evaluate(weights, work.run.features, count) >> 2 * WEIGHT_BITS - VALUE_BITS
    return signed(min(max(value, LOST + 1), WON - 1))
