"""Shortens a winning line by local search.

It drops a step, or plays a later one early, and replays the rest by which card goes onto which. A shorter line that
still wins is kept.
"""

import numpy as np

from pasyans.engine.board import NO_MOVE
from pasyans.engine.game_hooks import game, play
from pasyans.engine.intrinsics import never_inline, signed
from pasyans.engine.jit import Packed, compiled, inlined
from pasyans.engine.memory import copy

# `node` is where the search made the step; tuning needs it.
STEP = np.dtype([("move", "i4"), ("signature", "i4"), ("length", "i4"), ("node", "i4")])

_BUDGET = 12_000  # Replayed moves. A count, not a time, so that the line is the same everywhere.
_MAX_MISSES = 6  # A replay is given up once this many of its steps cannot be played.


@compiled
def shorten(context: Packed, states: Packed, steps: Packed, trial: Packed, moves: Packed, may_reorder: bool) -> int:
    """Rewrites `steps`, which win from `states[0]`, and returns how many are left. Two more states are scratch."""
    never_inline()  # Inlined, it makes the search's function so large that V8 runs it a third slower.
    copy(states[1], states[0])
    for step in steps:
        _play_step(context, states[1], step, signed(step.move))
    count, budget, improved = len(steps), _BUDGET, True
    while improved:
        improved, place = False, 0
        copy(states[1], states[0])
        while place < count and budget > 0:
            kept, tried = _improve(context, states, steps[place:count], trial, moves, may_reorder)
            budget -= tried
            if kept < 0:
                play(context, states[1], signed(steps[place].move))
                place += 1
            else:
                for index in range(kept):
                    steps[place + index] = trial[index]
                count, improved = place + kept, True
    return count


@inlined
def _improve(
    context: Packed, states: Packed, steps: Packed, trial: Packed, moves: Packed, may_reorder: bool
) -> tuple[int, int]:
    """Looks for a shorter start to `steps`. Returns the steps of the line in `trial`, or -1, and the steps tried."""
    length = tried = 0
    for step in steps:
        length += step.length
    early_moves = game.list_moves(context, states[1], moves[1], True) if may_reorder and steps[0].length > 1 else 0
    for choice in range(-1, early_moves):  # With -1, the first step is only dropped.
        copy(states[2], states[1])
        skipped = first = 0
        if choice >= 0:
            early = signed(moves[1, choice])
            signature, skipped, first = game.move_signature(context, states[1], early), 1, 1
            while skipped < len(steps) and steps[skipped].signature != signature:
                skipped += 1
            if skipped == len(steps) or game.move_length(context, states[1], early) >= steps[0].length:
                continue
            trial[0] = steps[skipped]
            _play_step(context, states[2], trial[0], early)
        kept, missed = _replay(context, states[2], steps, skipped, trial[first:], moves[0])
        tried += kept + missed + 1
        saved = length
        for step in trial[: first + kept]:
            saved -= step.length
        if game.is_won(context, states[2]) and (saved > 0 or (saved == 0 and choice < 0)):
            return first + kept, tried
    return -1, tried


@inlined
def _replay(
    context: Packed, state: Packed, steps: Packed, skipped: int, kept: Packed, moves: Packed
) -> tuple[int, int]:
    """Plays each step that is still legal, except `skipped`. Returns how many were played, and how many not."""
    count = misses = 0
    for place, step in enumerate(steps):
        if not step.signature or place == skipped:
            continue
        chosen = NO_MOVE
        for index in range(game.list_moves(context, state, moves, True)):
            move = signed(moves[index])
            if game.move_signature(context, state, move) == step.signature and (chosen == NO_MOVE or move == step.move):
                chosen = move
        if chosen == NO_MOVE:
            misses += 1
            if misses > _MAX_MISSES:
                break
        else:
            kept[count] = step
            _play_step(context, state, kept[count], chosen)
            count += 1
    return count, misses


@inlined
def _play_step(context: Packed, state: Packed, step: Packed, move: int) -> None:
    step.move, step.length = move, game.move_length(context, state, move)
    step.signature = game.move_signature(context, state, move)
    play(context, state, move)


@compiled
def add_forced_moves(context: Packed, state: Packed, steps: Packed, line: Packed) -> int:
    """Plays the steps on `state`, writes them into `line` with the forced moves between, and returns the count."""
    count = taken = 0
    while count < len(line) and not game.is_won(context, state):
        move = game.forced_move(context, state)
        if move == NO_MOVE:
            move = signed(steps[taken].move)
            taken += 1
        game.make_move(context, state, move)
        line[count] = move
        count += 1
    return count
