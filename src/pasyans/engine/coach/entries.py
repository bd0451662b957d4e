"""The coach's entries. In an answer, a list comes after its length, and a sentence is a list of clauses."""

import numpy as np

from pasyans.engine.board import BOARD, NO_MOVE, board_at
from pasyans.engine.coach import analysis
from pasyans.engine.coach.candidates import candidates_layout
from pasyans.engine.coach.choice import MOVE_CACHE
from pasyans.engine.coach.clauses import Clause, keys
from pasyans.engine.coach.cost import cost_of
from pasyans.engine.coach.drawbacks import find_drawback, find_tempting, name_appeal, name_move
from pasyans.engine.coach.explain import explain_plan
from pasyans.engine.coach.odds import move_value, odds_of, position_value
from pasyans.engine.coach.plan import MAX_STEPS, follow_hints
from pasyans.engine.coach.planner_hooks import planner, planner_params
from pasyans.engine.coach.playout import PRUNING, play_out, set_up
from pasyans.engine.coach.search import workspace_layout
from pasyans.engine.coach.self_play import MAX_SAMPLES, SAMPLE, play_games
from pasyans.engine.coach.steps import STEP, record_step
from pasyans.engine.coach.trials import TRIAL_CACHE
from pasyans.engine.coach.unseen import sort_unseen_cards
from pasyans.engine.codes import GRADES, NONE
from pasyans.engine.game_hooks import MAX_MOVES, GameHooks, game
from pasyans.engine.intrinsics import signed, unsigned
from pasyans.engine.jit import Packed, compiled
from pasyans.engine.memory import array_at, copy, record
from pasyans.engine.player_moves import LEGAL_MOVES, list_legal_moves
from pasyans.engine.weights import read_weights

(_NOTHING_HELPS,) = keys("nothing_helps")
_WORSE = GRADES.index("worse")


def memory_layout(hooks: GameHooks) -> np.dtype[np.void]:
    return record(
        context=hooks.context,
        state=hooks.state,
        board=BOARD,
        ahead=BOARD,
        shuffled=BOARD,
        legal=LEGAL_MOVES,
        step=STEP,
        steps=(STEP, MAX_STEPS),
        options=(STEP, MAX_MOVES),
        candidates=candidates_layout(hooks.state),
        move_cache=MOVE_CACHE,
        trial_cache=TRIAL_CACHE,
        analysis=analysis.ANALYSIS,
        samples=(SAMPLE, MAX_SAMPLES),
        workspace=workspace_layout(hooks.state),
    )


def begin_coach(coach: Packed, weights: Packed, data: Packed, numbers: Packed, _: int) -> int:
    """Sets the game's parameters. It is called once, on a block of zeros."""
    for place, value in enumerate(planner_params(coach.context)):
        coach.workspace.run.params.values[place] = value
    return 0


def hint(coach: Packed, weights: Packed, data: Packed, numbers: Packed, count: int) -> int:
    """Given the board of a game under way, and perhaps a legal move to assess.

    Answers the odds, whether they are reliable, the plan, its reason and its sentence; then a tempting move or NO_MOVE,
    and its sentence. For a move to assess there follow its odds, its cost, its grade, and a sentence if it is worse.
    """
    context, board, network, move = coach.context, coach.board, array_at(weights, 1, np.int16), numbers[0]
    copy(board, board_at(data))
    sort_unseen_cards(context, board)
    value = position_value(coach, network, board)
    plan = coach.steps[: follow_hints(coach, network, board)]
    numbers[0], numbers[1], numbers[2] = odds_of(value), planner.has_reliable_odds(context, board), len(plan)
    for place, step in enumerate(plan):
        numbers[3 + place] = step.move
    end = _write_reasons(coach, plan, numbers, 3 + len(plan))
    if not count:
        return end
    record_step(context, coach.step, board, move)
    cost = cost_of(coach, network, coach.step, value, move_value(coach, network, coach.step))
    grade = analysis.grade_of(coach.step, cost, plan)
    numbers[end], numbers[end + 1], numbers[end + 2], numbers[end + 3] = odds_of(value) - cost, cost, grade, 0
    if grade == _WORSE:
        _add_clause(numbers, end + 3, name_move(context, coach.step))
        return _add_clause(numbers, end + 3, find_drawback(context, coach.step, plan))
    return end + 4


@compiled
def _write_reasons(coach: Packed, plan: Packed, numbers: Packed, start: int) -> int:
    context, tempting = coach.context, NONE
    options = coach.options[: list_legal_moves(context, coach.state, coach.board, coach.legal)]
    for place, option in enumerate(options):
        record_step(context, option, coach.board, signed(coach.legal.moves[place]))
    numbers[start], numbers[start + 1] = _NOTHING_HELPS, 0
    if len(plan):
        numbers[start], action, purpose = explain_plan(context, plan, options)
        _add_clause(numbers, start + 1, action)
        end, tempting = _add_clause(numbers, start + 1, purpose), find_tempting(context, plan, options)
    else:
        end = _add_clause(numbers, start + 1, (_NOTHING_HELPS, 0, 0, 0))
    numbers[end], numbers[end + 1] = NO_MOVE, 0
    if tempting == NONE:
        return end + 2
    step = options[tempting]
    numbers[end] = step.move
    _add_clause(numbers, end + 1, name_move(context, step))
    _add_clause(numbers, end + 1, name_appeal(step))
    return _add_clause(numbers, end + 1, find_drawback(context, step, plan))


@compiled
def _add_clause(numbers: Packed, sentence: int, clause: Clause) -> int:
    """Adds to the sentence whose length stands at that place, and returns its end."""
    start = sentence + 1 + len(clause) * numbers[sentence]
    numbers[start], numbers[start + 1], numbers[start + 2], numbers[start + 3] = clause
    numbers[sentence] += 1
    return signed(start + len(clause))


def begin_analysis(coach: Packed, weights: Packed, data: Packed, numbers: Packed, _: int) -> int:
    """Given a game's opening, answers its odds, and whether they are reliable."""
    numbers[0] = analysis.begin(coach, array_at(weights, 1, np.int16), board_at(data))
    numbers[1] = planner.has_reliable_odds(coach.context, board_at(data))
    return 2


def analyse_move(coach: Packed, weights: Packed, data: Packed, numbers: Packed, _: int) -> int:
    """Given the game's next move, answers the odds after it, its luck and its cost."""
    numbers[0], numbers[1], numbers[2] = analysis.add_move(coach, array_at(weights, 1, np.int16), numbers[0])
    return 3


def end_analysis(coach: Packed, weights: Packed, data: Packed, numbers: Packed, _: int) -> int:
    """Answers the accuracy, the decisions, the habit or NONE with its cost, count and worst move, and the mistakes."""
    found, kind, end = coach.analysis, analysis.costliest_habit(coach.analysis.habits), 6
    habit = found.habits[max(kind, 0)]
    numbers[0], numbers[1], numbers[2] = analysis.accuracy_of(coach), found.decisions, kind
    numbers[3], numbers[4], numbers[5] = habit.cost, habit.count, habit.worst_move
    for mistake in found.mistakes[: analysis.MAX_MISTAKES]:
        numbers[end], end = mistake.move, end + (mistake.cost > 0)
    return end


def play_plans(coach: Packed, weights: Packed, data: Packed, numbers: Packed, _: int) -> int:
    """For tuning: the unseen cards stay where they are. Given a board and the most plans to play,
    answers whether it won, and the last plan's packed moves, or NO_MOVE if nothing helps.
    """
    context, work, network = coach.context, coach.workspace, array_at(weights, 1, np.int16)
    set_up(context, work, board_at(data), signed(PRUNING))
    length = play_out(context, network, work, numbers[0])
    numbers[0], numbers[1] = game.is_won(context, work.states[0]), NO_MOVE
    for place in range(length):
        numbers[1 + place] = work.run.line[place]
    return 1 + abs(length)


def play_to_learn(coach: Packed, weights: Packed, data: Packed, numbers: Packed, _: int) -> int:
    """Given any opening and the last four arguments of `play_games`, answers as that does."""
    copy(coach.board, board_at(data))
    counts = play_games(coach, array_at(weights, 1, np.int16), numbers[0], unsigned(numbers[1]), numbers[2], numbers[3])
    numbers[0], numbers[1], numbers[2] = counts
    return len(counts)


ENTRIES = (read_weights, begin_coach, hint, begin_analysis, analyse_move, end_analysis, play_plans, play_to_learn)
