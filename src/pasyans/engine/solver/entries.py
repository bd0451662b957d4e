"""The solver's entries: a search's memory, its restarts, and the line that it found."""

import numpy as np

from pasyans.engine.board import board_at
from pasyans.engine.codes import MAX_CARDS, MAX_NUMBERS, SEARCHING, UNKNOWN, WINNABLE
from pasyans.engine.game_hooks import MAX_MOVES, GameHooks, SearchParams, game, search_params
from pasyans.engine.intrinsics import highest_bit, signed
from pasyans.engine.jit import Packed, compiled, inlined
from pasyans.engine.memory import address_after, array_at, clear, copy, named_integers, record, size_of
from pasyans.engine.player_moves import expand_line
from pasyans.engine.solver.search import BUCKETS, EDGE, QUEUE_ENTRY, RUN, TABLE_FULL, Workspace, advance
from pasyans.engine.solver.shorten import STEP, add_forced_moves, shorten
from pasyans.engine.transposition import rehash
from pasyans.engine.weights import read_weights

_FIRST_SLOTS = 1 << 14
_GROWTH_BITS = 2  # The transposition table grows fourfold.
_SLOT_BYTES = 9  # A key and a time.
_EDGE_BYTES, _ENTRY_BYTES = EDGE.itemsize, QUEUE_ENTRY.itemsize
_MAX_STEPS = 1 << 14
_LIMITS = ("max_states", "max_slots", "max_nodes", "max_entries")


def memory_layout(hooks: GameHooks) -> np.dtype[np.void]:
    """The rest of the binding's block holds the nodes, the queues' entries and the transposition table."""
    return record(
        counts=named_integers((*_LIMITS, "table_offset", "slots", "run_length", "run_ends", "steps")),
        params=named_integers(SearchParams._fields),
        keeps_stock_order="?",  # For tuning: a line is not shortened by playing stock cards a pass earlier.
        context=hooks.context,
        start=hooks.state,
        run=RUN,
        children=(hooks.state, MAX_MOVES),
        queues=("i4", (hooks.stages, BUCKETS)),
        cheapest=("i8", hooks.stages),
        steps=(STEP, _MAX_STEPS),
        trial=(STEP, _MAX_STEPS),
        moves=("i4", (2, MAX_MOVES)),
        line=("i4", _MAX_STEPS + MAX_CARDS),
    )


def begin_search(search: Packed, weights: Packed, data: Packed, numbers: Packed, _: int) -> int:
    """Given a board, the size of the memory, a mask of pruning rules, and the most states to make."""
    size, counts = numbers[0], search.counts
    game.pack(search.context, search.start, board_at(data), numbers[1])
    for place, value in enumerate(search_params(search.context)):
        search.params.values[place] = value
    counts.max_slots = 1 << highest_bit(size // (3 * _SLOT_BYTES))
    room = counts.table_offset = size - size_of(search) - counts.max_slots * _SLOT_BYTES * 3 // 2
    counts.max_nodes, counts.max_entries = room * 3 // 4 // _node_bytes(search), room // 4 // _ENTRY_BYTES
    counts.max_states, counts.run_ends, counts.run_length = numbers[2], 0, 0
    search.keeps_stock_order, search.run.states = False, 0
    return 0


def continue_search(search: Packed, weights: Packed, data: Packed, numbers: Packed, _: int) -> int:
    """Searches for a few milliseconds. Answers a verdict or SEARCHING, the states made, and a win's moves."""
    counts, run, length = search.counts, search.run, 0
    if run.states >= counts.run_ends:
        _restart(search)
    (states, edges, entries), (keys, times) = _node_arrays(search), _table(search)
    work = Workspace(run, states, edges, search.children, entries, search.queues, search.cheapest, keys, times)
    verdict = advance(search.context, array_at(weights, 1, np.int16), work, min(counts.run_ends, counts.max_states))
    if verdict == WINNABLE:
        length = _write_line(search, array_at(numbers, MAX_NUMBERS, np.int64)[2:])
        verdict = UNKNOWN if length < 0 else WINNABLE
    elif verdict == TABLE_FULL:
        verdict = SEARCHING if _grow_table(search) else UNKNOWN
    elif verdict == SEARCHING and run.states >= counts.max_states:
        verdict = UNKNOWN
    numbers[0], numbers[1] = verdict, run.states
    return 2 + max(length, 0)


@inlined
def _node_bytes(search: Packed) -> int:
    return size_of(search.start) + _EDGE_BYTES


@compiled
def _node_arrays(search: Packed) -> tuple[Packed, Packed, Packed]:
    """The nodes' states and edges, and the queues' entries."""
    nodes = search.counts.max_nodes
    return (
        array_at(address_after(search, 0), nodes, search.children.dtype),
        array_at(address_after(search, nodes * size_of(search.start)), nodes, EDGE),
        array_at(address_after(search, nodes * _node_bytes(search)), search.counts.max_entries, QUEUE_ENTRY),
    )


@compiled
def _table(search: Packed) -> tuple[Packed, Packed]:
    """Keys and times. Growing rehashes into the other of two areas, so that the largest table gets the larger."""
    slots, max_slots = search.counts.slots, search.counts.max_slots
    growths_left = (highest_bit(max_slots) - highest_bit(slots) + _GROWTH_BITS - 1) // _GROWTH_BITS
    first = search.counts.table_offset + (max_slots * _SLOT_BYTES if growths_left & 1 else 0)
    keys = array_at(address_after(search, first), slots, np.uint64)
    return keys, array_at(address_after(search, first + 8 * slots), slots, np.uint8)


@compiled
def _restart(search: Packed) -> None:
    counts, run, spent = search.counts, search.run, search.run.states
    counts.run_length = counts.run_length * 3 // 2 if counts.run_length else search.params.restart_after
    counts.run_ends, counts.slots = spent + counts.run_length, _FIRST_SLOTS
    clear(run)
    clear(search.queues)
    clear(_table(search)[0])
    for stage in range(len(search.cheapest)):
        search.cheapest[stage] = BUCKETS
    copy(run.params, search.params)
    run.states = run.seed = spent
    copy(_node_arrays(search)[0][0], search.start)


@compiled
def _grow_table(search: Packed) -> bool:
    counts, (keys, times) = search.counts, _table(search)
    if counts.slots == counts.max_slots:
        return False
    counts.slots = min(counts.slots << _GROWTH_BITS, counts.max_slots)
    new_keys, new_times = _table(search)
    clear(new_keys)
    rehash(keys, times, new_keys, new_times)
    return True


@compiled
def _write_line(search: Packed, line: Packed) -> int:
    """Writes the shortened line of a win as a player's moves. Returns its length, or -1 if it does not fit."""
    (states, edges, _), context, scratch = _node_arrays(search), search.context, search.children
    count, node = 0, signed(search.run.nodes - 1)
    while node:
        count, node = count + 1, signed(edges[node].parent)
    if count > _MAX_STEPS:
        return -1
    steps, node = search.steps[:count], signed(search.run.nodes - 1)
    for place in range(count - 1, -1, -1):
        steps[place].node, steps[place].move = node, edges[node].move
        node = signed(edges[node].parent)
    copy(scratch[0], states[0])
    search.counts.steps = shorten(context, scratch, steps, search.trial[:], search.moves, not search.keeps_stock_order)
    copy(scratch[0], search.start)  # The search has made the forced moves on its own first state.
    count = add_forced_moves(context, scratch[0], steps, search.line)
    copy(scratch[0], search.start)
    return expand_line(context, scratch[0], search.line[:count], line)


ENTRIES = (read_weights, begin_search, continue_search)
