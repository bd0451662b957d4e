"""The plans that are worth a trial: the planner's own, and a few good ones that differ from it and from each other.

Each ends with a card turned up. The stock has been seen.
"""

import numpy as np

from pasyans.engine.board import BOARD
from pasyans.engine.coach.odds import LOST, network_value
from pasyans.engine.coach.planner_hooks import VALUE_BITS, planner
from pasyans.engine.coach.playout import play_plan, play_written_plan
from pasyans.engine.coach.search import MAX_PLAN_MOVES, TERMINAL, UNREACHED, write_plan
from pasyans.engine.codes import MAX_CARDS, NONE
from pasyans.engine.game_hooks import game
from pasyans.engine.intrinsics import signed
from pasyans.engine.jit import Packed, compiled
from pasyans.engine.memory import copy, record
from pasyans.engine.player_moves import MAX_DRAWS, expand_line

_FROM_A_SEARCH = 3
_SAME_GOAL = (1 << VALUE_BITS) // 5  # Taken off a plan's score for each candidate that has its goal.
_FAR_BEHIND = 6 * (1 << VALUE_BITS) // 5
_DECIDED = 5 * (1 << VALUE_BITS) // 2  # Odds of over 12 to 1, either way, leave little to gain.

# The board at its end, its first move, the two hashes of `plan_keys`, and the sum of its odds in the trials so far.
_CANDIDATE = np.dtype([("board", BOARD), *((name, "i8") for name in ("move", "goal", "route", "value", "total"))])
MAX_CANDIDATES = 1 + 2 * _FROM_A_SEARCH


def candidates_layout(state: np.dtype[np.void]) -> np.dtype[np.void]:
    return record(
        count="i8",
        items=(_CANDIDATE, MAX_CANDIDATES),
        chosen=("i8", MAX_CANDIDATES),  # Places among the items.
        own_state=state,
        state=state,
        line=("i8", MAX_PLAN_MOVES + MAX_CARDS + MAX_DRAWS),
    )


@compiled
def list_candidates(coach: Packed, weights: Packed, board: Packed, length: int) -> int:
    """Straight after `play_plan` has played so many moves from `coach.state`. Fills `chosen`, and returns the count.

    The first item is the planner's own plan. None is chosen if the game is all but decided.
    """
    context, work, found, own = coach.context, coach.workspace, coach.candidates, coach.candidates.items[0]
    copy(own.board, board)
    copy(found.own_state, coach.state)
    own.move, own.goal, own.route, found.count = _play_line(coach, found.own_state, own.board, length), NONE, NONE, 1
    _add_from_search(coach, weights, board)
    _finish_own_plan(coach, weights)
    if own.value > _DECIDED:
        return 0
    copy(work.states[0], coach.state)
    play_plan(context, weights, work, work.run.params.budget, signed(1))
    _add_from_search(coach, weights, board)
    count, best = 0, LOST
    for place, each in enumerate(found.items[: found.count]):
        if each.value > max(own.value - _FAR_BEHIND, LOST) and not (place and each.route == own.route):
            found.chosen[count], count, best = place, count + 1, max(best, each.value)
    return count if best > -_DECIDED or own.value == LOST else 0


@compiled
def _play_line(coach: Packed, state: Packed, board: Packed, length: int) -> int:
    """Plays `run.line` on a state and on its board, and returns the player's first move."""
    line = coach.candidates.line
    for move in line[: expand_line(coach.context, state, coach.workspace.run.line[:length], line[:])]:
        game.play_on_board(coach.context, board, move)
    return signed(line[0])


@compiled
def _finish_own_plan(coach: Packed, weights: Packed) -> None:
    """Plans on until a card turns up. At a dead end, the value is LOST."""
    context, work, found, own = coach.context, coach.workspace, coach.candidates, coach.candidates.items[0]
    copy(work.states[0], found.own_state)
    while not planner.reveals_card(context, found.own_state, work.run.unseen):
        length = play_plan(context, weights, work, work.run.params.budget, signed(0))[0]
        if length <= 0:
            own.value = LOST
            return
        _play_line(coach, found.own_state, own.board, length)
    own.value, (own.goal, own.route) = (
        network_value(context, weights, work),
        planner.plan_keys(context, found.own_state),
    )


@compiled
def _add_from_search(coach: Packed, weights: Packed, board: Packed) -> None:
    """Takes the plans from the nodes that the last search has left."""
    context, work, found = coach.context, coach.workspace, coach.candidates
    for _ in range(_FROM_A_SEARCH):
        node = _best_new_ending(context, work, found.items[: found.count])
        if node == NONE:
            return
        added, found.count = found.items[found.count], found.count + 1
        copy(work.states[0], coach.state)
        length = write_plan(work, signed(work.nodes[node].parent), signed(work.nodes[node].move))
        length = play_written_plan(context, work.run, work.states[0], length)
        copy(added.board, board)
        copy(found.state, coach.state)
        added.move, added.value = (
            _play_line(coach, found.state, added.board, length),
            network_value(context, weights, work),
        )
        added.goal, added.route = planner.plan_keys(context, found.state)


@compiled
def _best_new_ending(context: Packed, work: Packed, known: Packed) -> int:
    """The node at which it ends, or NONE."""
    best, best_score = NONE, -UNREACHED
    for place in range(1, work.run.nodes):
        node = work.nodes[place]
        score = node.value - work.run.params.move_cost * node.depth
        if node.kind != TERMINAL or node.level == UNREACHED or score <= best_score:
            continue
        goal, route = planner.plan_keys(context, work.states[place])
        for each in known:
            score -= 2 * UNREACHED if each.route == route else _SAME_GOAL * (each.goal == goal)
        if score > best_score:
            best, best_score = place, score
    return best
