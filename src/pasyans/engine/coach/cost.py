"""What a move gives away. The network suggests a cost, and trials on shuffled unseen cards must bear it out.

The network alone overrates the coach's plan, which was chosen for its high value, and takes a move that is only put
off for one that is lost. A trial plays both moves on the same cards, a little way past the next new one.
"""

from pasyans.engine.board import NO_MOVE, hash_board
from pasyans.engine.coach.choice import planned_move, tried_move
from pasyans.engine.coach.odds import odds_of, value_ahead
from pasyans.engine.coach.unseen import shuffle_unseen_cards
from pasyans.engine.codes import CERTAIN
from pasyans.engine.game_hooks import game
from pasyans.engine.intrinsics import signed, unsigned
from pasyans.engine.jit import Packed, compiled
from pasyans.engine.memory import copy

POINT = CERTAIN // 100
NOISE = POINT // 2  # A cost up to this is not worth a trial.
MISTAKE = 4 * POINT  # Below this, the odds are too rough to be sure of a single move.
_NEW_CARDS = 2
_BUDGET_DIVISOR = 4
# After so many trials, more are made only for a cost above this.
_ROUNDS = ((3, NOISE), (8, 5 * POINT // 2), (32, CERTAIN))


@compiled
def cost_of(coach: Packed, weights: Packed, step: Packed, before: int, after: int) -> int:
    """In odds, given the values before and after the step. The coach's own move costs nothing."""
    cost = odds_of(before) - odds_of(after)
    if cost <= 0 or planned_move(coach, weights, step.before) in (step.move, signed(NO_MOVE)):
        return 0
    cost = _borne_out(coach, weights, step, cost) if cost > NOISE else cost
    return 0 if cost and tried_move(coach, weights, step.before) == step.move else cost  # Last, as it is the slowest.


@compiled
def _borne_out(coach: Packed, weights: Packed, step: Packed, cost: int) -> int:
    trials = total = 0
    for count, least in _ROUNDS:
        while trials < count:
            total, trials = total + _try_both(coach, weights, step, trials), trials + 1
        if min(total // trials, cost) <= least:
            break
    # A mistake that shows no card costs just what the graph falls by.
    return cost if total // trials >= MISTAKE and not step.shows_card else max(min(total // trials, cost), 0)


@compiled
def _try_both(coach: Packed, weights: Packed, step: Packed, trial: int) -> int:
    board, params = coach.shuffled, coach.workspace.run.params
    budgets = params.odds_budget // _BUDGET_DIVISOR, params.max_positions
    copy(board, step.before)
    shuffle_unseen_cards(coach.context, board, hash_board(board) + unsigned(trial), coach.legal.moves)
    coached = value_ahead(coach, weights, board, signed(_NEW_CARDS), budgets)
    game.play_on_board(coach.context, board, step.move)
    return odds_of(coached) - odds_of(value_ahead(coach, weights, board, _NEW_CARDS - step.shows_card, budgets))
