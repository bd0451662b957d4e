"""Judges a game move by move, from seen cards alone: its odds, luck, mistakes, costliest habit and accuracy."""

import numpy as np

from pasyans.engine.board import BOARD
from pasyans.engine.coach.clauses import keys
from pasyans.engine.coach.cost import MISTAKE, NOISE, POINT, cost_of
from pasyans.engine.coach.odds import move_value, odds_of, position_value
from pasyans.engine.coach.planner_hooks import VALUE_BITS, planner
from pasyans.engine.coach.steps import STEP, are_alike, is_lasting_gain, record_step, uses_stock
from pasyans.engine.coach.unseen import sort_unseen_cards
from pasyans.engine.codes import CERTAIN, GRADES, HABITS, HOME, NONE, WASTE
from pasyans.engine.game_hooks import deals_a_row, game
from pasyans.engine.intrinsics import signed
from pasyans.engine.jit import Packed, compiled
from pasyans.engine.memory import clear, copy
from pasyans.engine.player_moves import list_legal_moves

MAX_MISTAKES = 5
_AS_GOOD = 2 * POINT
_HABIT = 3 * POINT
_DECIDED = POINT  # With odds this near to 0 or 1, a move that costs nothing is no choice.
_WORST_LOSS = 1 << VALUE_BITS  # So that one move does not decide the accuracy.

_BEST, _GOOD, _HARMLESS, _WORSE = range(len(GRADES))
_WASTE, _HOME, _DRAW, _DEAL, _GAP, _OFF_SUIT, _BREAKS_RUN, _COLUMN = range(len(HABITS))
_IS_OFF_SUIT, _IS_RUN_BROKEN = keys("off_suit breaks_run")

ANALYSIS = np.dtype(
    [
        ("board", BOARD),  # With every card where it really lies. It only tells which card turns up.
        ("seen", BOARD),  # The same with the unseen cards sorted.
        *((name, "i8") for name in ("value", "moves", "decisions", "loss")),
        ("habits", [(name, "i8") for name in ("cost", "count", "worst_move", "worst_cost")], len(HABITS)),
        ("mistakes", [("move", "i8"), ("cost", "i8")], MAX_MISTAKES + 1),  # The worst first.
        ("step", STEP),
    ]
)


@compiled
def begin(coach: Packed, weights: Packed, opening: Packed) -> int:
    """Returns the opening's odds."""
    clear(coach.analysis)
    copy(coach.analysis.board, opening)
    _look(coach)
    coach.analysis.value = position_value(coach, weights, coach.analysis.seen)
    return odds_of(coach.analysis.value)


@compiled
def _look(coach: Packed) -> None:
    copy(coach.analysis.seen, coach.analysis.board)
    sort_unseen_cards(coach.context, coach.analysis.seen)


@compiled
def add_move(coach: Packed, weights: Packed, move: int) -> tuple[int, int, int]:
    """Returns the odds after it, the part of the change that was luck, and the odds that it gave away."""
    context, analysis, step = coach.context, coach.analysis, coach.analysis.step
    has_choice = list_legal_moves(context, coach.state, analysis.seen, coach.legal) > 1
    record_step(context, step, analysis.seen, move)
    before, after = analysis.value, move_value(coach, weights, step)
    analysis.moves += 1
    cost = cost_of(coach, weights, step, before, after) if has_choice else 0
    if cost or (has_choice and _DECIDED < odds_of(before) < CERTAIN - _DECIDED):
        analysis.decisions += 1
        analysis.loss += min((before - after) * cost // (odds_of(before) - odds_of(after)), _WORST_LOSS) if cost else 0
    if cost > NOISE:  # Or the commonest kind of move would always be named.
        _add_to_habit(analysis.habits[_kind_of(context, step)], analysis.moves, cost)
    if cost >= MISTAKE:
        _add_mistake(analysis.mistakes, analysis.moves, cost)
    game.play_on_board(context, analysis.board, move)
    _look(coach)
    analysis.value = position_value(coach, weights, analysis.seen) if step.shows_card else after
    odds = odds_of(analysis.value)
    return odds, odds - (odds_of(before) - cost) if step.shows_card else 0, cost


@compiled
def grade_of(move: Packed, cost: int, plan: Packed) -> int:
    if not len(plan) or cost > _AS_GOOD:
        return _WORSE if len(plan) else _HARMLESS
    is_of_use = move.shows_card or uses_stock(move) or is_lasting_gain(move)
    for step in plan:
        is_of_use |= are_alike(step, move)
    return _BEST if move.move == plan[0].move else _GOOD if is_of_use else _HARMLESS


@compiled
def _kind_of(context: Packed, step: Packed) -> int:
    if uses_stock(step):
        return _DEAL if deals_a_row(context, step.before) else _DRAW
    if step.target == HOME or not step.host:
        return _HOME if step.target == HOME else _GAP
    harm = planner.find_harm(context, step, signed(NONE))[0]
    if harm in (_IS_OFF_SUIT, _IS_RUN_BROKEN):
        return _OFF_SUIT if harm == _IS_OFF_SUIT else _BREAKS_RUN
    return _WASTE if step.source == WASTE else _COLUMN


@compiled
def _add_to_habit(habit: Packed, move: int, cost: int) -> None:
    habit.cost, habit.count = habit.cost + cost, habit.count + 1
    if cost > habit.worst_cost:
        habit.worst_move, habit.worst_cost = move, cost


@compiled
def _add_mistake(mistakes: Packed, move: int, cost: int) -> None:
    place = MAX_MISTAKES
    while place and mistakes[place - 1].cost < cost:
        copy(mistakes[place], mistakes[place - 1])
        place -= 1
    mistakes[place].move, mistakes[place].cost = move, cost


@compiled
def accuracy_of(coach: Packed) -> int:
    """From 0 to 100. It counts the share of the odds that moves gave away, so good or bad luck does not scale it."""
    usual = coach.workspace.run.params.usual_loss * max(coach.analysis.decisions, 1)
    return signed(100 * usual // (usual + coach.analysis.loss))


@compiled
def costliest_habit(habits: Packed) -> int:
    """A kind of move that was costly more than once, or NONE."""
    worst, worst_cost = NONE, _HABIT
    for kind in range(len(HABITS)):
        if habits[kind].count > 1 and habits[kind].cost > worst_cost:
            worst, worst_cost = kind, habits[kind].cost
    return worst
