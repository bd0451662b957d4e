"""Takes the aimless moves out of a winning line.

It drops a step, or makes a later one early, and replays the rest by intent. A shorter line that still wins is kept.
"""

import numpy as np

from pasyans.engine.board import NO_MOVE
from pasyans.engine.compiling import Packed, inner, outer
from pasyans.engine.game import forced_move, intent_of, is_won, length_of, list_moves, make_move, play
from pasyans.engine.machine import signed
from pasyans.engine.memory import copy

# `node` is where the search made the step; tuning needs it.
STEP = np.dtype([("move", "i4"), ("intent", "i4"), ("length", "i4"), ("node", "i4")])

_MOST_MISSES = 6  # A replay that has lost this many steps has lost its way.


@outer
def shorten(
    table: Packed, states: Packed, steps: Packed, trial: Packed, moves: Packed, effort: int, hurry: bool
) -> int:
    """Rewrites `steps`, which win from `states[0]`, and returns how many are left. Two more states are scratch."""
    copy(states[1], states[0])
    for step in steps:
        _take(table, states[1], step, signed(step.move))
    count, improved = len(steps), True
    while improved:
        improved, place = False, 0
        copy(states[1], states[0])
        while place < count and effort > 0:
            kept, tried = _improve(table, states, steps[place:count], trial, moves, hurry)
            effort -= tried
            if kept < 0:
                play(table, states[1], signed(steps[place].move))
                place += 1
            else:
                for index in range(kept):
                    steps[place + index] = trial[index]
                count, improved = place + kept, True
    return count


@inner
def _improve(
    table: Packed, states: Packed, steps: Packed, trial: Packed, moves: Packed, hurry: bool
) -> tuple[int, int]:
    """Looks for a shorter start to `steps`. Returns the steps of the line in `trial`, or -1, and the steps tried."""
    length = tried = 0
    for step in steps:
        length += step.length
    on_the_way = list_moves(table, states[1], moves[1], True) if hurry and steps[0].length > 1 else 0
    for choice in range(-1, on_the_way):
        copy(states[2], states[1])
        skipped = first = 0
        if choice >= 0:
            early = signed(moves[1, choice])
            intent, skipped, first = intent_of(table, states[1], early), 1, 1
            while skipped < len(steps) and steps[skipped].intent != intent:
                skipped += 1
            if skipped == len(steps) or length_of(table, states[1], early) >= steps[0].length:
                continue
            trial[0] = steps[skipped]
            _take(table, states[2], trial[0], early)
        kept, missed = _replay(table, states[2], steps, skipped, trial[first:], moves[0])
        tried += kept + missed + 1
        saved = length
        for step in trial[: first + kept]:
            saved -= step.length
        if is_won(table, states[2]) and (saved > 0 or (saved == 0 and choice < 0)):
            return first + kept, tried
    return -1, tried


@inner
def _replay(table: Packed, state: Packed, steps: Packed, skipped: int, kept: Packed, moves: Packed) -> tuple[int, int]:
    """Plays the steps that can still be played, but for one. Returns how many could be, and how many could not."""
    count = misses = 0
    for place, step in enumerate(steps):
        if not step.intent or place == skipped:
            continue
        chosen = NO_MOVE
        for index in range(list_moves(table, state, moves, True)):
            move = signed(moves[index])
            if intent_of(table, state, move) == step.intent and (chosen == NO_MOVE or move == step.move):
                chosen = move
        if chosen == NO_MOVE:
            misses += 1
            if misses > _MOST_MISSES:
                break
        else:
            kept[count] = step
            _take(table, state, kept[count], chosen)
            count += 1
    return count, misses


@inner
def _take(table: Packed, state: Packed, step: Packed, move: int) -> None:
    step.move, step.intent, step.length = move, intent_of(table, state, move), length_of(table, state, move)
    play(table, state, move)


@outer
def unfold(table: Packed, state: Packed, steps: Packed, line: Packed) -> int:
    """Plays the steps on `state`, writes them into `line` with the forced moves between, and returns the count."""
    count = taken = 0
    while count < len(line) and not is_won(table, state):
        move = forced_move(table, state)
        if move == NO_MOVE:
            move = signed(steps[taken].move)
            taken += 1
        make_move(table, state, move)
        line[count] = move
        count += 1
    return count
