"""The one search: best first, with a queue for each stage of the stock, served in turn."""

from typing import NamedTuple

import numpy as np

from pasyans.engine.board import NO_MOVE
from pasyans.engine.compiling import Packed, inner, outer
from pasyans.engine.game import (
    LOST,
    MOST_MOVES,
    Manner,
    describe,
    identify,
    intent_of,
    is_won,
    kinds_of,
    list_moves,
    play,
    stage_of,
)
from pasyans.engine.machine import highest_bit, prefetch, scramble, signed, unsigned
from pasyans.engine.memory import copy, numbers_named
from pasyans.engine.net import MOST_FACTS, weigh
from pasyans.engine.solver.cuts import RELAXED_GAME
from pasyans.engine.solver.relaxed import PILES, is_lost
from pasyans.engine.solver.seen import is_outdone, is_too_full, remember, slot_of

PAUSED, WON, EXHAUSTED, CROWDED, FULL = range(5)

COSTS = 4096
_ZERO_COST = 1024  # The network's share may be negative.
_NONE = 0  # No offer has this index.
_NODES_AT_A_TIME = 512  # A few milliseconds' worth, after which the binding sees to the clock.
_MOST_EFFORT = 20_000  # Lifts that the relaxed game may take back for one node. They too take a few milliseconds.
_COUNTERS = 1 << 17

# A node is a state that has been taken from a queue. An offer waits in one, as the move that leads to it.
LINK = np.dtype([("parent", "i4"), ("move", "i4")])
OFFER = np.dtype([("next", "i4"), ("parent", "i4"), ("move", "i4")])
PROGRESS = np.dtype(
    [
        *((name, "i8") for name in ("nodes", "offers", "free_offer", "seen", "states", "stage", "cost", "seed")),
        ("manner", numbers_named(Manner._fields)),
        ("piles", PILES),
        ("counters", "u2", _COUNTERS),
        ("keys", "u8", MOST_MOVES),
        ("times", "i8", MOST_MOVES),
        ("moves", "i4", MOST_MOVES),
        ("facts", "i2", MOST_FACTS),
    ]
)


class Work(NamedTuple):
    progress: Packed
    states: Packed
    links: Packed
    children: Packed
    offers: Packed
    queues: Packed  # The newest offer of each stage and cost.
    cheapest: Packed  # For each stage, a cost below which its queue is empty.
    keys: Packed
    times: Packed


@outer
def advance(table: Packed, weights: Packed, work: Work, until: int) -> int:
    """Searches on for a moment, but not once `until` states have been made. A win is the last node."""
    progress = work.progress
    if not progress.nodes:
        play(table, work.states[0], NO_MOVE)
        progress.nodes = 1
    progress.piles.taken_back = 0
    for _ in range(_NODES_AT_A_TIME):
        if is_won(table, work.states[progress.nodes - 1]):
            return WON
        if progress.states >= until or progress.piles.taken_back > _MOST_EFFORT:
            break
        if progress.nodes == len(work.states) or progress.offers + MOST_MOVES > len(work.offers):
            return FULL
        if is_too_full(work.keys, progress.seen + MOST_MOVES):
            return CROWDED
        if _is_hopeless(table, work):
            progress.nodes -= 1
        else:
            _offer_children(table, weights, work)
        if not _take_offer(table, work):
            return EXHAUSTED
    return PAUSED


@inner
def _is_hopeless(table: Packed, work: Work) -> bool:
    progress = work.progress
    if not table.cuts & RELAXED_GAME or 0 < progress.states < progress.manner.relax_after:
        return False
    effort = min(progress.states // progress.manner.thrift, _MOST_EFFORT) if progress.states else _MOST_EFFORT
    return is_lost(table, work.states[progress.nodes - 1], progress.piles, effort)


@inner
def _offer_children(table: Packed, weights: Packed, work: Work) -> None:
    """Queues what follows the last node, and chooses the stage to serve next."""
    progress, children = work.progress, work.children
    parent = progress.nodes - 1
    count = list_moves(table, work.states[parent], progress.moves, False)
    for index in range(count):
        copy(children[index], work.states[parent])
        play(table, children[index], signed(progress.moves[index]))
        progress.keys[index], progress.times[index] = identify(table, children[index])
        prefetch(work.keys, slot_of(work.keys, progress.keys[index]))
    served = progress.stage
    progress.stage = served + 1
    for index in range(count):
        child, key, move = children[index], progress.keys[index], signed(progress.moves[index])
        if key:
            if not remember(work.keys, work.times, key, progress.times[index]):
                continue
            progress.seen += 1
        progress.states += 1
        stage = stage_of(table, child)
        if is_won(table, child):
            _queue(work, stage, 0, parent, move)
            progress.stage = stage
            return
        facts, cost = describe(table, child, progress.facts)
        if cost == LOST:
            continue
        cost += _surcharge(table, progress, child, key, intent_of(table, work.states[parent], move))
        cost = min(max(_ZERO_COST + cost + weigh(weights, progress.facts, facts), 1), COSTS - 1)
        _queue(work, stage, cost, parent, move)
        if stage == served and cost < progress.cost + progress.manner.dive:
            progress.stage = served


@inner
def _surcharge(table: Packed, progress: Packed, state: Packed, key: Packed, intent: int) -> int:
    """What makes the search try something else: a little noise, and a cost that grows with each repetition."""
    manner = progress.manner
    family, setting = kinds_of(table, state)
    noise = signed(scramble(key + unsigned(progress.seed)) >> unsigned(56)) * manner.noise >> 8
    crowding = manner.crowding * _doublings(_count(progress, family) + 7, 3)
    staleness = manner.staleness * _doublings(_count(progress, scramble(setting + unsigned(intent))), 0)
    return int(noise + (crowding + staleness >> 1))


@inner
def _count(progress: Packed, key: Packed) -> int:
    slot = key & unsigned(_COUNTERS - 1)
    count = progress.counters[slot] = min(progress.counters[slot] + 1, 0xFFFF)
    return int(count)


@inner
def _doublings(count: int, free: int) -> int:
    """In halves, and after the first `free`."""
    return highest_bit(count * count) - 2 * free


@inner
def _queue(work: Work, stage: int, cost: int, parent: int, move: int) -> None:
    progress = work.progress
    index = progress.free_offer
    if index == _NONE:
        progress.offers += 1
        index = progress.offers
    else:
        progress.free_offer = work.offers[index].next
    offer = work.offers[index]
    offer.next, offer.parent, offer.move = work.queues[stage, cost], parent, move
    work.queues[stage, cost] = index
    work.cheapest[stage] = min(work.cheapest[stage], cost)


@inner
def _take_offer(table: Packed, work: Work) -> bool:
    """Makes a node of the cheapest offer in the first stage that has one."""
    progress, stage = work.progress, work.progress.stage
    state, link = work.states[progress.nodes], work.links[progress.nodes]
    for _ in range(len(work.cheapest)):
        if stage == len(work.cheapest):
            stage = 0
        cost = work.cheapest[stage]
        while cost < COSTS:
            index = work.queues[stage, cost]
            if index == _NONE:
                cost += 1
                continue
            offer = work.offers[index]
            work.queues[stage, cost] = offer.next
            offer.next, progress.free_offer = progress.free_offer, index
            copy(state, work.states[offer.parent])
            play(table, state, signed(offer.move))
            key, time = identify(table, state)
            if time and key and is_outdone(work.keys, work.times, key, time):
                continue
            link.parent, link.move = offer.parent, offer.move
            progress.nodes += 1
            progress.stage, progress.cost, work.cheapest[stage] = stage, cost, cost
            return True
        work.cheapest[stage] = COSTS
        stage += 1
    return False
