"""A search from start to finish: its memory, its tries, and the line that it found."""

import numpy as np

from pasyans.engine.board import board_at
from pasyans.engine.codes import MOST_CARDS, MOST_NUMBERS, SEARCHING, UNKNOWN, UNWINNABLE, WINNABLE
from pasyans.engine.compiling import Packed, inner, outer
from pasyans.engine.game import MOST_MOVES, Game, Manner, manner_of, pack
from pasyans.engine.lines import spell_line
from pasyans.engine.machine import highest_bit, signed
from pasyans.engine.memory import array_at, beyond, clear, copy, numbers_named, record, size_of
from pasyans.engine.solver.search import COSTS, CROWDED, EXHAUSTED, LINK, OFFER, PAUSED, PROGRESS, WON, Work, advance
from pasyans.engine.solver.seen import copy_seen
from pasyans.engine.solver.shorten import STEP, shorten, unfold
from pasyans.engine.weights import read_weights

_FIRST_SLOTS = 1 << 14
_GROWTH_BITS = 2
_SLOT_BYTES = 9
_LINK_BYTES, _OFFER_BYTES = LINK.itemsize, OFFER.itemsize
_SHORTENING_EFFORT = 12_000  # Replayed moves. A count, not a time, so that the line is the same everywhere.
_MOST_STEPS = 1 << 14
_COUNTS = ("room", "most_states", "try_ends", "try_length", "slots", "most_slots", "most_nodes", "most_offers", "steps")


def memory_for(game: Game) -> np.dtype[np.void]:
    """The nodes, their links, the offers and the seen states follow it, in the rest of the binding's block."""
    return record(
        counts=numbers_named(_COUNTS),
        manner=numbers_named(Manner._fields),
        is_patient="?",  # For tuning: a line is not shortened by playing stock cards a pass earlier.
        table=game.table,
        start=game.state,
        progress=PROGRESS,
        children=(game.state, MOST_MOVES),
        queues=("i4", (game.stages, COSTS)),
        cheapest=("i8", game.stages),
        steps=(STEP, _MOST_STEPS),
        trial=(STEP, _MOST_STEPS),
        moves=("i4", (2, MOST_MOVES)),
        line=("i4", _MOST_STEPS + MOST_CARDS),
    )


def begin_search(search: Packed, weights: Packed, data: Packed, numbers: Packed, _: int) -> int:
    """Given a board, the size of the memory, the cuts that are on, and the most states to make."""
    size, counts = numbers[0], search.counts
    pack(search.table, search.start, board_at(data), numbers[1])
    for place, value in enumerate(manner_of(search.table)):
        search.manner.every[place] = value
    counts.most_slots = 1 << highest_bit(size // (3 * _SLOT_BYTES))
    room = counts.room = size - size_of(search) - counts.most_slots * _SLOT_BYTES * 3 // 2
    counts.most_nodes, counts.most_offers = room * 3 // 4 // _node_bytes(search), room // 4 // _OFFER_BYTES
    counts.most_states, counts.try_ends, counts.try_length = numbers[2], 0, 0
    search.is_patient, search.progress.states = False, 0
    return 0


def search_on(search: Packed, weights: Packed, data: Packed, numbers: Packed, _: int) -> int:
    """Searches for a few milliseconds. Answers a verdict or SEARCHING, the states made, and a win's moves."""
    counts, progress, length = search.counts, search.progress, 0
    if progress.states >= counts.try_ends:
        _begin_try(search)
    (states, links, offers), (keys, times) = _nodes(search), _seen(search)
    work = Work(progress, states, links, search.children, offers, search.queues, search.cheapest, keys, times)
    status = advance(search.table, array_at(weights, 1, np.int16), work, min(counts.try_ends, counts.most_states))
    if status == WON:
        length = _write_line(search, array_at(numbers, MOST_NUMBERS, np.int64)[2:])
        numbers[0] = UNKNOWN if length < 0 else WINNABLE
    elif status == EXHAUSTED:
        numbers[0] = UNWINNABLE
    elif (status == PAUSED and progress.states < counts.most_states) or (status == CROWDED and _grow(search)):
        numbers[0] = SEARCHING
    else:
        numbers[0] = UNKNOWN
    numbers[1] = progress.states
    return 2 + max(length, 0)


@inner
def _node_bytes(search: Packed) -> int:
    return size_of(search.start) + _LINK_BYTES


@outer
def _nodes(search: Packed) -> tuple[Packed, Packed, Packed]:
    """Their states and their links, and the offers."""
    nodes = search.counts.most_nodes
    return (
        array_at(beyond(search, 0), nodes, search.children.dtype),
        array_at(beyond(search, nodes * size_of(search.start)), nodes, LINK),
        array_at(beyond(search, nodes * _node_bytes(search)), search.counts.most_offers, OFFER),
    )


@outer
def _seen(search: Packed) -> tuple[Packed, Packed]:
    """Keys and times. A table is filled from the one before, so they take two places in turn, the last the larger."""
    slots, most = search.counts.slots, search.counts.most_slots
    growths_left = (highest_bit(most) - highest_bit(slots) + _GROWTH_BITS - 1) // _GROWTH_BITS
    first = search.counts.room + (most * _SLOT_BYTES if growths_left & 1 else 0)
    return array_at(beyond(search, first), slots, np.uint64), array_at(
        beyond(search, first + 8 * slots), slots, np.uint8
    )


@outer
def _begin_try(search: Packed) -> None:
    counts, progress, spent = search.counts, search.progress, search.progress.states
    counts.try_length = counts.try_length * 3 // 2 if counts.try_length else search.manner.first_try
    counts.try_ends, counts.slots = spent + counts.try_length, _FIRST_SLOTS
    clear(progress)
    clear(search.queues)
    clear(_seen(search)[0])
    for stage in range(len(search.cheapest)):
        search.cheapest[stage] = COSTS
    copy(progress.manner, search.manner)
    progress.states = progress.seed = spent
    copy(_nodes(search)[0][0], search.start)


@outer
def _grow(search: Packed) -> bool:
    counts, (keys, times) = search.counts, _seen(search)
    if counts.slots == counts.most_slots:
        return False
    counts.slots = min(counts.slots << _GROWTH_BITS, counts.most_slots)
    new_keys, new_times = _seen(search)
    clear(new_keys)
    copy_seen(keys, times, new_keys, new_times)
    return True


@outer
def _write_line(search: Packed, line: Packed) -> int:
    """Returns its length, or -1 if it is too long to tell."""
    (states, links, _), table, scratch = _nodes(search), search.table, search.children
    first, node = _MOST_STEPS, signed(search.progress.nodes - 1)
    while node:
        if not first:
            return -1
        first -= 1
        search.steps[first].node, search.steps[first].move = node, links[node].move
        node = signed(links[node].parent)
    count = _MOST_STEPS - first
    for place in range(count):
        copy(search.steps[place], search.steps[first + place])
    copy(scratch[0], states[0])
    steps, hurry = search.steps[:count], not search.is_patient
    search.counts.steps = shorten(table, scratch, steps, search.trial[:], search.moves, _SHORTENING_EFFORT, hurry)
    copy(scratch[0], search.start)  # The search has made the forced moves on its own first state.
    count = unfold(table, scratch[0], steps, search.line)
    copy(scratch[0], search.start)
    return spell_line(table, scratch[0], search.line[:count], line)


ENTRIES = (read_weights, begin_search, search_on)
