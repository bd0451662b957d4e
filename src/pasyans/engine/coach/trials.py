"""Chooses among plans by Monte Carlo trials: each is played on, on the same shuffles of the face-down cards.

The network's errors decide between plans that it finds nearly equal, and a few cards further on it sees more clearly.
The worse half of the plans drops out after each round (successive halving).
"""

import numpy as np

from pasyans.engine.board import NO_MOVE, hash_board, pile_start
from pasyans.engine.coach.candidates import list_candidates
from pasyans.engine.coach.odds import odds_of, value_ahead
from pasyans.engine.coach.unseen import hash_face_down_cards, shuffle_unseen_cards
from pasyans.engine.codes import CERTAIN, MAX_COLUMNS
from pasyans.engine.game_hooks import game
from pasyans.engine.intrinsics import signed, unsigned
from pasyans.engine.jit import Packed, compiled
from pasyans.engine.memory import copy

# The odds from recent trials. The positions along a plan have most candidates in common.
TRIAL_CACHE = (np.dtype([("key", "u8"), ("odds", "i8")]), 1 << 14)
_ROUNDS = 3  # Each doubles the trials.
_NEW_CARDS = 3  # Beyond the one that the plan turns up.
_NETWORK_TRIALS = 2  # What the network's own estimate counts for.
_OWN_LEAD = CERTAIN // 10  # In a total, so that the planner's plan stands where the trials tell little.
_OUT_OF_REACH = 6 * CERTAIN // 10  # A total so far behind the best drops out at once.
_DEAD_END = 16  # So many budgets with no plan count as a loss.
_GOLDEN_RATIO, _RATIO_BITS = 40_503, 16  # Its multiples spread evenly, however few of them are taken.


@compiled
def has_trials(coach: Packed, board: Packed) -> bool:
    face_down = 0
    for column in range(MAX_COLUMNS):
        face_down += board.down[column]
    return face_down > 0 and coach.workspace.run.params.trials > 0 and game.is_stock_seen(coach.context, board)


@compiled
def best_by_trials(coach: Packed, weights: Packed, board: Packed, length: int) -> int:
    """With the arguments of `list_candidates`. Returns the best plan's first move, or NO_MOVE if none is tried."""
    items, chosen, done = coach.candidates.items, coach.candidates.chosen, 0
    count = list_candidates(coach, weights, board, length)
    for place in chosen[:count]:
        items[place].total = _NETWORK_TRIALS * odds_of(items[place].value) + _OWN_LEAD * (place == 0)
    for halvings in range(_ROUNDS - 1, -1, -1):
        if _begin_alike(items[:], chosen[:count]):
            break
        trials = coach.workspace.run.params.trials >> halvings
        for place in chosen[:count]:
            for trial in range(done, trials):
                items[place].total += _try_plan(coach, weights, board, items[place].board, trial)
        _sort_by_total(items[:], chosen[:count])
        done, count = trials, max((count + 1) // 2, 2)
        while items[chosen[count - 1]].total < items[chosen[0]].total - _OUT_OF_REACH:
            count -= 1
    return signed(items[chosen[0]].move) if count else NO_MOVE


@compiled
def _begin_alike(items: Packed, chosen: Packed) -> bool:
    others = 0
    for place in chosen:
        others += items[place].move != items[chosen[0]].move
    return not others


@compiled
def _sort_by_total(items: Packed, chosen: Packed) -> None:
    for first in range(len(chosen)):
        for later in range(first + 1, len(chosen)):
            if items[chosen[later]].total > items[chosen[first]].total:
                chosen[first], chosen[later] = chosen[later], chosen[first]


@compiled
def _try_plan(coach: Packed, weights: Packed, start: Packed, end: Packed, trial: int) -> int:
    """The odds a few new cards after the plan that leads from one board to the other."""
    _lay_out(coach, start, end, trial)
    key, budget = hash_board(coach.shuffled), coach.workspace.run.params.trial_budget
    cached = coach.trial_cache[signed(key) & TRIAL_CACHE[1] - 1]
    if cached.key != key:
        value = value_ahead(coach, weights, coach.shuffled, signed(_NEW_CARDS), (budget, _DEAD_END * budget))
        cached.key, cached.odds = key, odds_of(value)
    return signed(cached.odds)


@compiled
def _lay_out(coach: Packed, start: Packed, end: Packed, trial: int) -> None:
    """Writes `coach.shuffled`. To cancel luck, every plan turns up the same card, and the trials cover all ranks."""
    board, places, column = coach.shuffled, coach.legal.moves, 0
    while end.down[column] == start.down[column]:
        column += 1
    copy(board, end)
    board.down[column] += 1
    count = shuffle_unseen_cards(coach.context, board, hash_face_down_cards(board) + unsigned(trial), places)
    board.down[column] -= 1
    share = (trial + 1) * _GOLDEN_RATIO & (1 << _RATIO_BITS) - 1
    wanted, shown = end.cards[places[share * count >> _RATIO_BITS]], pile_start(end, column) + end.down[column]
    for place in places[:count]:
        if board.cards[place] == wanted:
            board.cards[place], board.cards[shown] = board.cards[shown], wanted
            return
