"""The one search: best first, with a queue for each stage of the stock, served in turn."""

from typing import NamedTuple

import numpy as np

from pasyans.solver.compiling import Packed, entry, inner
from pasyans.solver.game import MOST_MOVES, NO_MOVE, describe, family_of, identify, is_won, list_moves, play, stage_of
from pasyans.solver.machine import highest_bit, prefetch, scramble
from pasyans.solver.net import MOST_FACTS, weigh
from pasyans.solver.seen import is_outdone, is_too_full, remember, slot_of

PAUSED, WON, EXHAUSTED, CROWDED, FULL = range(5)

COSTS = 4096
_ZERO_COST = 1024  # The network's share may be negative.
_NONE = 0  # No offer has this index.

# A node is a state that has been taken from a queue. An offer waits in one, as the move that leads to it.
LINK = np.dtype([("parent", "i4"), ("move", "i4"), ("depth", "i4")])
OFFER = np.dtype([("next", "i4"), ("parent", "i4"), ("move", "i4")])
PROGRESS = np.dtype(
    [
        *((name, "i8") for name in ("nodes", "offers", "free_offer", "seen", "states", "stage", "cost")),
        *((name, "i8") for name in ("step_cost", "noise", "seed", "dive", "crowding", "curve")),
        ("families", "u2", 1 << 16),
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


@entry
def advance(table: Packed, weights: Packed, work: Work, until: int) -> int:
    """Searches on until `until` states have been made, or there is something to tell. A win is the last node."""
    progress = work.progress
    if not progress.states:
        play(table, work.states[0], NO_MOVE)
        progress.states = 1
    while not is_won(table, work.states[progress.nodes - 1]):
        if progress.states >= until:
            return PAUSED
        if progress.nodes == len(work.states) or progress.offers + MOST_MOVES > len(work.offers):
            return FULL
        if is_too_full(work.keys, progress.seen + MOST_MOVES):
            return CROWDED
        _offer_children(table, weights, work)
        if not _take_offer(table, work):
            return EXHAUSTED
    return WON


@inner
def _offer_children(table: Packed, weights: Packed, work: Work) -> None:
    """Queues what follows the last node, and chooses the stage to serve next."""
    progress, children = work.progress, work.children
    parent = progress.nodes - 1
    count = list_moves(table, work.states[parent], progress.moves, False)
    for index in range(count):
        children[index] = work.states[parent]
        play(table, children[index], np.int64(progress.moves[index]))
        progress.keys[index], progress.times[index] = identify(table, children[index])
        prefetch(work.keys, slot_of(work.keys, progress.keys[index]))
    served = progress.stage
    progress.stage = served + 1
    for index in range(count):
        child, key = children[index], progress.keys[index]
        if key:
            if not remember(work.keys, work.times, key, progress.times[index]):
                continue
            progress.seen += 1
        progress.states += 1
        stage = stage_of(table, child)
        if is_won(table, child):
            _queue(work, stage, 0, parent, progress.moves[index])
            progress.stage = stage
            return
        facts, cost = describe(table, child, progress.facts)
        cost += _ZERO_COST + weigh(weights, progress.facts, facts) + (progress.step_cost * work.links[parent].depth >> 2)
        cost += np.int64(scramble(key + np.uint64(progress.seed)) >> np.uint64(56)) * progress.noise >> 8
        family = family_of(table, child) & np.uint64(0xFFFF)
        kin = progress.families[family] + 1
        progress.families[family] = min(kin, 0xFFFF)
        cost += progress.crowding * (highest_bit(kin * kin) if progress.curve == 0 else kin) >> 2
        cost = min(max(cost, 1), COSTS - 1)
        _queue(work, stage, cost, parent, progress.moves[index])
        if stage == served and cost < progress.cost + progress.dive:  # While things improve, the stage keeps its turn.
            progress.stage = served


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
            work.states[progress.nodes] = work.states[offer.parent]
            play(table, state, np.int64(offer.move))
            key, time = identify(table, state)
            if time and key and is_outdone(work.keys, work.times, key, time):
                continue
            link.parent, link.move, link.depth = offer.parent, offer.move, work.links[offer.parent].depth + 1
            progress.nodes += 1
            progress.stage, progress.cost, work.cheapest[stage] = stage, cost, cost
            return True
        work.cheapest[stage] = COSTS
        stage += 1
    return False
