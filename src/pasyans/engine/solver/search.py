"""The solver: greedy best-first search with a transposition table, guided by a neural network.

There is a priority queue for each stage of the stock, and the search takes from them in turn. With one queue it would
never use the stock, or use all of it at once. Costs are small integers, so a queue is a stack for each cost.
A child waits there as its parent and a move, and its state is stored, as a node, only once it is taken.
"""

from typing import NamedTuple

import numpy as np

from pasyans.engine.board import NO_MOVE
from pasyans.engine.codes import NONE, SEARCHING, UNKNOWN, UNWINNABLE, WINNABLE
from pasyans.engine.game_hooks import LOST, MAX_MOVES, SearchParams, game, play
from pasyans.engine.intrinsics import highest_bit, mix_bits, prefetch, signed, unsigned
from pasyans.engine.jit import Packed, compiled, inlined
from pasyans.engine.memory import copy, named_integers
from pasyans.engine.network import COST_BITS, MAX_FEATURES, WEIGHT_BITS, evaluate
from pasyans.engine.solver.pruning import RELAXED_GAME
from pasyans.engine.solver.relaxed import RELAXED_PILES, is_relaxed_game_lost
from pasyans.engine.transposition import find_slot, first_slot, insert_if_earlier, is_too_full

TABLE_FULL = SEARCHING + 1  # In place of a verdict.
BUCKETS = 4096  # One for each cost.
_COST_OFFSET = 1024  # Added to every cost, since the network's correction may be negative.
_NO_ENTRY = 0
_NODES_PER_CALL = 512  # A few milliseconds' worth, after which the binding looks at the clock.
_MAX_BACKTRACKS = 20_000  # Of the relaxed game, for one node. They too take a few milliseconds.
_BACKTRACKS_PER_CHECK = 64  # They take about as long as a check with none.
_PRUNED = -2  # In place of the move that reached a node.
_COUNTERS = 1 << 17
_FREE_DOUBLINGS = 3  # A cluster's first eight states pay no penalty.

EDGE = np.dtype([("parent", "i4"), ("move", "i4")])  # How a node was reached.
QUEUE_ENTRY = np.dtype([("next", "i4"), ("parent", "i4"), ("move", "i4")])
RUN = np.dtype(  # The variables of one run of the search, which a restart clears.
    [
        *((name, "i8") for name in ("nodes", "entries", "free_entry", "keys_used", "states", "stage", "cost", "seed")),
        ("unchecked", "i8"),  # Nodes to go before the relaxed game looks at one.
        ("params", named_integers(SearchParams._fields)),
        ("piles", RELAXED_PILES),
        ("counters", "u2", _COUNTERS),  # How often each cluster, and each move in a situation, was met. By hash.
        ("child_keys", "u8", MAX_MOVES),
        ("child_times", "i8", MAX_MOVES),
        ("moves", "i4", MAX_MOVES),
        ("features", "i2", MAX_FEATURES),
    ]
)


class Workspace(NamedTuple):
    run: Packed
    states: Packed  # Of the nodes.
    edges: Packed
    children: Packed
    entries: Packed
    queues: Packed  # The newest entry of each stage and cost.
    cheapest: Packed  # For each stage, a cost below which its queue is empty.
    keys: Packed  # The transposition table.
    times: Packed


@compiled
def advance(context: Packed, weights: Packed, work: Workspace, max_states: int) -> int:
    """Returns a verdict, TABLE_FULL, or after a few milliseconds SEARCHING. After a win, the last node is won."""
    run = work.run
    if not run.nodes:
        play(context, work.states[0], NO_MOVE)
        run.nodes, work.edges[0].parent, work.edges[0].move = 1, 0, NO_MOVE
    run.piles.backtracks = 0
    for _ in range(_NODES_PER_CALL):
        if game.is_won(context, work.states[run.nodes - 1]):
            return WINNABLE
        if run.states >= max_states or run.piles.backtracks > _MAX_BACKTRACKS:
            break
        if run.nodes == len(work.states) or run.entries + MAX_MOVES > len(work.entries):
            return UNKNOWN
        if is_too_full(work.keys, run.keys_used + MAX_MOVES):
            return TABLE_FULL
        if not _prune(context, work):
            _expand(context, weights, work)
        if not _pop(context, work):
            return UNWINNABLE
    return SEARCHING


@inlined
def _prune(context: Packed, work: Workspace) -> bool:
    """Whether the relaxed game proves the last node lost. If so, its earliest lost ancestor goes, with all descendants.

    So a few checks find what the search has wandered into, and it need not pay for one at every node.
    """
    run, node = work.run, work.run.nodes - 1
    run.unchecked -= 1
    if not context.pruning & RELAXED_GAME or run.unchecked > 0 or 0 < run.states < run.params.relax_after:
        return False
    backtracks = min(run.states // run.params.states_per_backtrack, _MAX_BACKTRACKS) if run.states else _MAX_BACKTRACKS
    lost, spent = NONE, run.piles.backtracks
    while lost and is_relaxed_game_lost(context, work.states[node], run.piles, backtracks):
        lost, node = node, signed(work.edges[node].parent)
    if lost == NONE:
        run.unchecked = run.params.nodes_per_check * (1 + (run.piles.backtracks - spent) // _BACKTRACKS_PER_CHECK)
        return False
    work.edges[lost].move = _PRUNED
    for edge in work.edges[lost + 1 : run.nodes]:
        edge.move = _PRUNED if work.edges[edge.parent].move == _PRUNED else edge.move
    run.nodes -= run.nodes > 1
    return True


@inlined
def _expand(context: Packed, weights: Packed, work: Workspace) -> None:
    """Queues the last node's children, and chooses the stage to take from next."""
    run, children, parent = work.run, work.children, work.run.nodes - 1
    count = game.list_moves(context, work.states[parent], run.moves, False)
    for index in range(count):
        copy(children[index], work.states[parent])
        play(context, children[index], signed(run.moves[index]))
        run.child_keys[index], run.child_times[index] = game.hash_state(context, children[index])
        prefetch(work.keys, first_slot(work.keys, run.child_keys[index]))
    parent_stage = run.stage
    run.stage = parent_stage + 1
    for index in range(count):
        child, key, move = children[index], run.child_keys[index], signed(run.moves[index])
        if key:
            if not insert_if_earlier(work.keys, work.times, key, run.child_times[index]):
                continue
            run.keys_used += 1
        run.states += 1
        stage = game.stage_of(context, child)
        if game.is_won(context, child):
            _push(work, stage, 0, parent, move)
            run.stage = stage
            return
        feature_count, cost = game.list_features(context, child, run.features)
        if cost == LOST:
            continue
        cost += _penalty(context, run, child, key, game.move_signature(context, work.states[parent], move))
        correction = evaluate(weights, run.features, feature_count) >> 2 * WEIGHT_BITS - COST_BITS
        cost = min(max(_COST_OFFSET + cost + correction, 1), BUCKETS - 1)
        _push(work, stage, cost, parent, move)
        if stage == parent_stage and cost < run.cost + run.params.dive_margin:
            run.stage = parent_stage


@inlined
def _penalty(context: Packed, run: Packed, state: Packed, key: Packed, signature: int) -> int:
    """Makes the search explore where the network is sure and wrong: noise, and a cost that grows with repetition."""
    params = run.params
    cluster, situation = game.similarity_keys(context, state)
    random_byte = signed(mix_bits(key + unsigned(run.seed)) >> unsigned(56))
    noise = random_byte * params.noise >> 8
    crowded = _half_doublings(_increment(run, cluster) + (2**_FREE_DOUBLINGS - 1)) - 2 * _FREE_DOUBLINGS
    repeated = _half_doublings(_increment(run, mix_bits(situation + unsigned(signature))))
    return int(noise + (params.cluster_penalty * crowded + params.repeat_penalty * repeated >> 1))


@inlined
def _increment(run: Packed, key: Packed) -> int:
    slot = key & unsigned(_COUNTERS - 1)
    count = run.counters[slot] = min(run.counters[slot] + 1, 0xFFFF)
    return int(count)


@inlined
def _half_doublings(count: int) -> int:
    """Twice the binary logarithm, rounded down."""
    return highest_bit(count * count)


@inlined
def _push(work: Workspace, stage: int, cost: int, parent: int, move: int) -> None:
    run = work.run
    index = run.free_entry
    if index == _NO_ENTRY:
        run.entries += 1
        index = run.entries
    else:
        run.free_entry = work.entries[index].next
    entry = work.entries[index]
    entry.next, entry.parent, entry.move = work.queues[stage, cost], parent, move
    work.queues[stage, cost] = index
    work.cheapest[stage] = min(work.cheapest[stage], cost)


@inlined
def _pop(context: Packed, work: Workspace) -> bool:
    """Makes a node of the cheapest entry in the next stage that has one. Returns whether there was any."""
    run, stage = work.run, work.run.stage
    state, edge = work.states[run.nodes], work.edges[run.nodes]
    for _ in range(len(work.cheapest)):
        if stage == len(work.cheapest):
            stage = 0
        cost = work.cheapest[stage]
        while cost < BUCKETS:
            index = work.queues[stage, cost]
            if index == _NO_ENTRY:
                cost += 1
                continue
            entry = work.entries[index]
            work.queues[stage, cost] = entry.next
            entry.next, run.free_entry = run.free_entry, index
            if work.edges[entry.parent].move == _PRUNED:
                continue
            copy(state, work.states[entry.parent])
            play(context, state, signed(entry.move))
            key, time = game.hash_state(context, state)
            if time and key and work.times[find_slot(work.keys, key)] < time:
                continue  # An earlier state with this key was met while it waited.
            edge.parent, edge.move = entry.parent, entry.move
            run.nodes += 1
            run.stage, run.cost, work.cheapest[stage] = stage, cost, cost
            return True
        work.cheapest[stage] = BUCKETS
        stage += 1
    return False
