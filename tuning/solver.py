"""The solver learns to rank: from pairs of states in one stage, where the first led to a win and the second did not."""

from itertools import islice

import numba
import numpy as np

from pasyans.engine.board import unpack_move
from pasyans.engine.codes import UNLIMITED
from pasyans.engine.dispatch import engine_module, load_hooks
from pasyans.engine.game_hooks import LOST, MAX_MOVES, game, play
from pasyans.engine.intrinsics import signed
from pasyans.engine.jit import Packed
from pasyans.engine.network import COST_BITS, MAX_FEATURES, UNITS
from tuning.optimizer import backward, forward
from tuning.searcher import Searcher
from tuning.training import Played

SAMPLE = np.dtype([("count", "i2"), ("cost", "i2"), ("features", "i2", MAX_FEATURES)])

_PAIRS_PER_ROOT_OF_STATES = 1.5  # Few pairs come from each win, or the network learns the deals by heart.
_CENTRING = 2e-4  # Pairs fix only differences; this keeps the costs themselves within the queues' range.

# How the second state is chosen. With the last, it is an earlier node too, but the first state is chosen by how long
# the search kept it waiting.
_SIBLING, _CHILD_OF_EARLIER_NODE, _EARLIER_NODE, _WAITED_FOR = range(4)


class SolverTraining:
    sample, kept, games_in_a_task = np.dtype((SAMPLE, 2)), 1_500_000, 8

    def __init__(self, game: str) -> None:
        self._hooks, self._module = load_hooks(game, "solver"), engine_module(game, "training")
        self.features, self.loss_function, self.games = self._hooks.features, ranking_loss, self._module.SOLVER_GAMES

    def play(self, weights: Packed, games: int, random: np.random.Generator, done: float) -> Played:
        # One long run with little noise, so that hard wins come with all the states that misled the search.
        searcher = Searcher(self._hooks.params._replace(restart_after=UNLIMITED, noise=4), weights)
        found = [np.zeros(0, self.sample)]
        for search in islice(self._module.training_searches(searcher, random), games):
            if search.is_won:
                pairs = np.zeros(int(_PAIRS_PER_ROOT_OF_STATES * search.states**0.5), self.sample)
                count = collect_pairs(search.context, search.nodes, search.steps, pairs, int(random.integers(2**32)))
                found.append(pairs[:count])
        return Played(np.concatenate(found), games, len(found) - 1)

    def choose(self, rows: Packed, samples: Packed, places: Packed, random: np.random.Generator) -> Packed:
        return places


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


@numba.njit(nogil=True)
def collect_pairs(context: Packed, states: Packed, steps: Packed, pairs: Packed, seed: int) -> int:
    """Tries once for each place in `pairs`, and returns how many it has filled."""
    np.random.seed(seed)
    (path, nodes), written = _winning_path(context, states, steps), 0
    if len(path) < 2:
        return written
    keys = np.array([game.hash_state(context, state)[0] for state in path])
    stages = np.array([game.stage_of(context, state) for state in states])
    by_stage = np.argsort(stages, kind="mergesort")
    sorted_stages = stages[by_stage]
    rival, moves = states[:1].copy(), np.empty(MAX_MOVES, np.int32)
    for _ in range(len(pairs)):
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
        better, worse = pairs[written, 0], pairs[written, 1]
        better.count, better.cost = game.list_features(context, path[place], better.features)
        worse.count, worse.cost = game.list_features(context, rival[0], worse.features)
        written += worse.cost != LOST
    return written


@numba.njit(fastmath=True, error_model="numpy", nogil=True)
def ranking_loss(rows: Packed, pairs: Packed, order: Packed, gradients: Packed) -> None:
    """A logistic loss for each pair whose first state does not cost less."""
    units = np.empty((2, 1, UNITS), np.float32)
    for index in order:
        outputs = forward(rows, pairs[index, 0], units[0]), forward(rows, pairs[index, 1], units[1])
        lead = outputs[1] - outputs[0] + (pairs[index, 1]["cost"] - pairs[index, 0]["cost"]) / 2**COST_BITS
        for side in range(2):
            gradient = (1 - 2 * side) / (1 + np.exp(min(lead, 30.0))) + _CENTRING * outputs[side]
            backward(rows, pairs[index, side], units[side], gradient, gradients)
