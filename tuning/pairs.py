"""Lessons from a won search: pairs of states in one stage, where the first led to the win and the second did not."""

import numba
import numpy as np

from pasyans.engine.compiling import Packed
from pasyans.engine.game import LOST, MOST_MOVES, describe, identify, intent_of, is_won, list_moves, play, stage_of
from pasyans.engine.machine import signed
from pasyans.engine.net import COST_BITS, MOST_FACTS, UNITS
from tuning.learning import backward, forward

SIDE = np.dtype([("count", "i2"), ("cost", "i2"), ("facts", "i2", MOST_FACTS)])

_CENTRING = 2e-4  # Pairs fix only differences; this keeps the costs themselves within the queues' range.

# The kinds of rival. The last is an earlier node too, set against a state chosen by how long it was kept waiting.
_SIBLING, _CHILD_OF_EARLIER_NODE, _EARLIER_NODE, _WAITED_FOR = range(4)


@numba.njit
def _path(table: Packed, states: Packed, steps: Packed) -> tuple[Packed, Packed]:
    """The states along the shortened line as the search would meet them, and the node at which it got so far."""
    path, nodes = np.empty(8 * len(steps) + 64, states.dtype), np.zeros(8 * len(steps) + 64, np.int64)
    path[0], length, moves = states[0], 1, np.empty(MOST_MOVES, np.int32)
    for step in steps:
        made = False
        while not made:
            chosen = -1
            for move in moves[: list_moves(table, path[length - 1], moves, False)]:
                intent = intent_of(table, path[length - 1], signed(move))
                if intent == step.intent and (not made or move & 0xFFF == step.move & 0xFFF):
                    chosen, made = move, True
                elif not intent and not made:
                    chosen = move
            if chosen < 0 or length == len(path):
                return path[:length], nodes[:length]
            path[length], nodes[length] = path[length - 1], step.node
            play(table, path[length], signed(chosen))
            length += 1
    return path[:length], nodes[:length]


@numba.njit
def collect(table: Packed, states: Packed, steps: Packed, pairs: Packed, written: int, tries: int) -> int:
    """Adds pairs to the ring `pairs`, and returns how many it has ever been given."""
    np.random.seed(written % 2**32)
    path, nodes = _path(table, states, steps)
    if len(path) < 2:
        return written
    keys = np.array([identify(table, state)[0] for state in path])
    stages = np.array([stage_of(table, state) for state in states])
    by_stage = np.argsort(stages, kind="mergesort")
    sorted_stages = stages[by_stage]
    rival, moves = states[:1].copy(), np.empty(MOST_MOVES, np.int32)
    for _ in range(tries):
        place = np.random.randint(1, len(path))
        kind = min(np.random.randint(5), _WAITED_FOR)
        if kind == _WAITED_FOR:
            place = min(max(np.searchsorted(nodes, np.random.randint(len(states))), 1), len(path) - 1)
        stage = stage_of(table, path[place])
        peers = by_stage[np.searchsorted(sorted_stages, stage) : np.searchsorted(sorted_stages, stage + 1)]
        earlier = np.searchsorted(peers, nodes[place])
        if kind != _SIBLING and not earlier:
            continue
        rival[0] = states[peers[np.random.randint(earlier)]] if kind != _SIBLING else path[place - 1]
        if kind < _EARLIER_NODE:
            count = list_moves(table, rival[0], moves, False)
            if not count:
                continue
            play(table, rival[0], signed(moves[np.random.randint(count)]))
        key = identify(table, rival[0])[0]
        if stage_of(table, rival[0]) != stage or (key and (keys[place:] == key).any()) or is_won(table, path[place]):
            continue
        better, worse = pairs[written % len(pairs), 0], pairs[written % len(pairs), 1]
        better.count, better.cost = describe(table, path[place], better.facts)
        worse.count, worse.cost = describe(table, rival[0], worse.facts)
        written += worse.cost != LOST
    return written


@numba.njit(fastmath=True, error_model="numpy")
def rank(rows: Packed, pairs: Packed, order: Packed, slopes: Packed) -> float:
    """The critic: a logistic loss for each pair whose first state does not cost less."""
    units, loss = np.empty((2, 1, UNITS), np.float32), 0.0
    for index in order:
        outputs = forward(rows, pairs[index, 0], units[0]), forward(rows, pairs[index, 1], units[1])
        lead = outputs[1] - outputs[0] + (pairs[index, 1]["cost"] - pairs[index, 0]["cost"]) / 2**COST_BITS
        loss += np.log1p(np.exp(-max(lead, -30.0)))
        for side in range(2):
            slope = (1 - 2 * side) / (1 + np.exp(min(lead, 30.0))) + _CENTRING * outputs[side]
            backward(rows, pairs[index, side], units[side], slope, slopes)
    return loss
