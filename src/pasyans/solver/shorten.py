"""Takes the aimless moves out of a winning line: drop one, replay the rest by intent, and keep it if it still wins."""

import numpy as np

from pasyans.solver.compiling import Packed, entry, inner
from pasyans.solver.game import NO_MOVE, forced_move, intent_of, is_won, list_moves, make_move, play

# `node` is where the search made the step; tuning needs it.
STEP = np.dtype([("move", "i4"), ("intent", "i4"), ("node", "i4")])

_MOST_MISSES = 8  # A replay that has lost this many steps has lost its way.


@entry
def shorten(table: Packed, states: Packed, steps: Packed, trial: Packed, moves: Packed, effort: int) -> int:
    """Rewrites `steps`, which win from `states[0]`, and returns how many are left. Two more states are scratch."""
    states[1] = states[0]
    for step in steps:
        step.intent = intent_of(table, states[1], np.int64(step.move))
        play(table, states[1], np.int64(step.move))
    count, before = len(steps), len(steps) + 1
    while count < before:
        before, dropped = count, 0
        states[1] = states[0]
        while dropped < count and effort > 0:
            states[2] = states[1]
            kept, tried = _replay(table, states[2], steps[dropped + 1 : count], trial, moves)
            effort -= tried
            if is_won(table, states[2]):
                for index in range(kept):
                    steps[dropped + index] = trial[index]
                count = dropped + kept
            else:
                play(table, states[1], np.int64(steps[dropped].move))
                dropped += 1
    return count


@inner
def _replay(table: Packed, state: Packed, steps: Packed, kept: Packed, moves: Packed) -> tuple[int, int]:
    """Plays the steps that can still be played. Returns how many those were, and how many were tried."""
    count = misses = 0
    for step in steps:
        if not step.intent:
            continue
        chosen = NO_MOVE
        for index in range(list_moves(table, state, moves, True)):
            move = np.int64(moves[index])
            if intent_of(table, state, move) == step.intent and (chosen == NO_MOVE or move == step.move):
                chosen = move
        if chosen == NO_MOVE:
            misses += 1
            if misses > _MOST_MISSES:
                break
        else:
            play(table, state, chosen)
            kept[count] = step
            kept[count].move = chosen
            count += 1
    return count, count + misses + 1


@entry
def unfold(table: Packed, state: Packed, steps: Packed, line: Packed) -> int:
    """Writes the steps' moves into `line` with the forced ones between them, and returns the count."""
    count = taken = 0
    while not is_won(table, state):
        move = forced_move(table, state)
        if move == NO_MOVE:
            move = np.int64(steps[taken].move)
            taken += 1
        make_move(table, state, move)
        line[count] = move
        count += 1
    return count
