"""The solver learns to rank: from pairs of states in one stage, where the first led to a win and the second did not."""

import numba
import numpy as np

from pasyans.engine.board import unpack_move
from pasyans.engine.game_hooks import LOST, MAX_MOVES, game, play
from pasyans.engine.intrinsics import signed
from pasyans.engine.jit import Packed
from pasyans.engine.network import COST_BITS, MAX_FEATURES, UNITS
from tuning.optimizer import backward, forward

SAMPLE = np.dtype([("count", "i2"), ("cost", "i2"), ("features", "i2", MAX_FEATURES)])

_CENTRING = 2e-4  # Pairs fix only differences; this keeps the costs themselves within the queues' range.

# How the second state is chosen. With the last, it is an earlier node too, but the first state is chosen by how long
# the search kept it waiting.
_SIBLING, _CHILD_OF_EARLIER_NODE, _EARLIER_NODE, _WAITED_FOR = range(4)


@numba.njit
def _winning_path(context: Packed, states: Packed, steps: Packed) -> tuple[Packed, Packed]:
    """The states along the shortened line as the search would meet them, and the node at which it got so far."""
    path, nodes = np.empty(8 * len(steps) + 64, states.dtype), np.zeros(8 * len(steps) + 64, np.int64)
    path[0], length, moves = states[0], 1, np.empty(MAX_MOVES, np.int32)
    for step in steps:
        is_found = False
        while not is_found:
            chosen = -1
            for move in moves[: game.list_moves(context, path[length - 1], moves, False)]:
                signature = game.move_signature(context, path[length - 1], signed(move))
                has_same_piles = unpack_move(move)[:2] == unpack_move(step.move)[:2]
                if signature == step.signature and (not is_found or has_same_piles):
                    chosen, is_found = move, True
                elif not signature and not is_found:
                    chosen = move
            if chosen < 0 or length == len(path):
                return path[:length], nodes[:length]
            path[length], nodes[length] = path[length - 1], step.node
            play(context, path[length], signed(chosen))
            length += 1
    return path[:length], nodes[:length]


@numba.njit
def collect_pairs(context: Packed, states: Packed, steps: Packed, pairs: Packed, written: int, tries: int) -> int:
    """Adds to the ring buffer `pairs`, and returns how many it has ever been given."""
    np.random.seed(written % 2**32)
    path, nodes = _winning_path(context, states, steps)
    if len(path) < 2:
        return written
    keys = np.array([game.hash_state(context, state)[0] for state in path])
    stages = np.array([game.stage_of(context, state) for state in states])
    by_stage = np.argsort(stages, kind="mergesort")
    sorted_stages = stages[by_stage]
    rival, moves = states[:1].copy(), np.empty(MAX_MOVES, np.int32)
    for _ in range(tries):
        place = np.random.randint(1, len(path))
        kind = min(np.random.randint(5), _WAITED_FOR)
        if kind == _WAITED_FOR:
            place = min(max(np.searchsorted(nodes, np.random.randint(len(states))), 1), len(path) - 1)
        stage = game.stage_of(context, path[place])
        peers = by_stage[np.searchsorted(sorted_stages, stage) : np.searchsorted(sorted_stages, stage + 1)]
        earlier = np.searchsorted(peers, nodes[place])
        if kind != _SIBLING and not earlier:
            continue
        rival[0] = states[peers[np.random.randint(earlier)]] if kind != _SIBLING else path[place - 1]
        if kind < _EARLIER_NODE:
            count = game.list_moves(context, rival[0], moves, False)
            if not count:
                continue
            play(context, rival[0], signed(moves[np.random.randint(count)]))
        key = game.hash_state(context, rival[0])[0]
        also_wins = key != 0 and (keys[place:] == key).any()
        if game.stage_of(context, rival[0]) != stage or also_wins or game.is_won(context, path[place]):
            continue
        better, worse = pairs[written % len(pairs), 0], pairs[written % len(pairs), 1]
        better.count, better.cost = game.list_features(context, path[place], better.features)
        worse.count, worse.cost = game.list_features(context, rival[0], worse.features)
        written += worse.cost != LOST
    return written


@numba.njit(fastmath=True, error_model="numpy")
def ranking_loss(rows: Packed, pairs: Packed, order: Packed, gradients: Packed) -> float:
    """A logistic loss for each pair whose first state does not cost less."""
    units, loss = np.empty((2, 1, UNITS), np.float32), 0.0
    for index in order:
        outputs = forward(rows, pairs[index, 0], units[0]), forward(rows, pairs[index, 1], units[1])
        lead = outputs[1] - outputs[0] + (pairs[index, 1]["cost"] - pairs[index, 0]["cost"]) / 2**COST_BITS
        loss += np.log1p(np.exp(-max(lead, -30.0)))
        for side in range(2):
            gradient = (1 - 2 * side) / (1 + np.exp(min(lead, 30.0))) + _CENTRING * outputs[side]
            backward(rows, pairs[index, side], units[side], gradient, gradients)
    return loss
