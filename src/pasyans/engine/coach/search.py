"""Finds the best plan among seen cards. docs/coach.md says why following it move by move never goes in a circle.

A plan ends in a win, a card turned up, or a draw of unseen cards; once the stock holds none, in any headway too.
"""

from typing import TypeAlias

import numpy as np

from pasyans.engine.board import NO_MOVE
from pasyans.engine.coach.outlook import (
    MOST_POSITIONS,
    Habits,
    awaits_cards,
    is_turning,
    may_draw,
    seen_moves,
    sure_move,
    tell,
)
from pasyans.engine.compiling import Packed, inner
from pasyans.engine.game import MOST_MOVES, identify, is_won, make_move
from pasyans.engine.machine import scramble, signed
from pasyans.engine.memory import copy, numbers_named, record
from pasyans.engine.net import MOST_FACTS, WEIGHT_BITS, output
from pasyans.engine.solver.seen import slot_of

NO_PLAN = -1
MOST_STEPS = 256

_ON_THE_WAY, _GOAL, _LAST = range(3)  # A node's kind. A plan may end at a goal, and must at a last one.
_WORTH_BITS = 10
_WON = 1 << 20
_NOTHING = -(1 << 40)
_LEVELS = 64  # A ring, longer than any one move.

NODE = np.dtype(
    [(name, "i4") for name in ("parent", "move", "distance", "steps", "worth", "slot")] + [("kind", "u1")], align=True
)
_MIND = np.dtype(
    [
        ("habits", numbers_named(Habits._fields)),
        *((name, "i8") for name in ("sight", "headway", "nodes", "queued", "spent")),
        ("awaits", "?"),
        ("levels", "i4", _LEVELS),
        ("moves", "i4", MOST_MOVES),
        ("children", "i4", MOST_MOVES),
        ("plan", "i4", MOST_STEPS),
        ("facts", "u2", MOST_FACTS),
    ],
    align=True,
)


Desk: TypeAlias = Packed


def desk_for(state: np.dtype[np.void]) -> np.dtype[np.void]:
    """The planner's memory. `states[0]` is the position to plan from."""
    room, slots = MOST_POSITIONS + MOST_MOVES + 2, 2 << MOST_POSITIONS.bit_length()
    return record(
        mind=_MIND,
        states=(state, room),
        nodes=(NODE, room),
        queue=("i4", (room, 2)),  # A node, and the entry before it in its level.
        keys=("u8", slots),
        found=("i4", slots),  # The node of each key.
    )


@inner
def step(table: Packed, state: Packed, sight: int, move: int) -> int:
    """Makes a move, and returns the sure one that follows, unless a card has turned up."""
    make_move(table, state, move)
    return NO_MOVE if is_turning(table, state, sight) else sure_move(table, state)


@inner
def plan(table: Packed, weights: Packed, desk: Desk) -> int:
    """Writes `mind.plan`, without the sure moves, and returns its length: 0 to draw, or NO_PLAN."""
    mind, nodes = desk.mind, desk.nodes
    _begin(table, weights, desk)
    best = (signed(nodes[0].worth) if nodes[0].kind == _GOAL else _NOTHING, 0, NO_MOVE)
    level = waiting = 0
    while waiting < _LEVELS and best[0] < _WON // 2:
        # Only whole levels count, unless there is no plan without this one.
        limit = mind.habits.most if best[0] == _NOTHING or not level else mind.habits.budget
        better, waiting = best, waiting + 1
        while mind.levels[level % _LEVELS] and mind.spent <= limit:
            place = mind.levels[level % _LEVELS]
            node, mind.levels[level % _LEVELS] = signed(desk.queue[place, 0]), desk.queue[place, 1]
            if nodes[node].distance == level:
                better, waiting = _expand(table, weights, desk, node, better), 0
        if mind.spent > limit:
            best = better if best[0] == _NOTHING else best
            break
        best, level = better, level + 1
    return NO_PLAN if best[0] == _NOTHING else _write_plan(desk, best[1], best[2])


@inner
def _begin(table: Packed, weights: Packed, desk: Desk) -> None:
    mind = desk.mind
    for node in range(mind.nodes):
        desk.keys[desk.nodes[node].slot] = 0
    for level in range(_LEVELS):
        mind.levels[level] = 0
    mind.nodes = mind.queued = mind.spent = 0
    mind.awaits = awaits_cards(table, desk.states[0], mind.sight)
    _meet(table, weights, desk)
    _enqueue(desk, 0, 0)


@inner
def _meet(table: Packed, weights: Packed, desk: Desk) -> int:
    """The node of the state that has been written after the last, which is judged and kept if it is new."""
    mind = desk.mind
    state, node = desk.states[mind.nodes], desk.nodes[mind.nodes]
    key = identify(table, state)[0]
    slot = slot_of(desk.keys, key)
    while desk.keys[slot]:
        if desk.keys[slot] == key:
            return signed(desk.found[slot])
        slot = slot + 1 & len(desk.keys) - 1
    desk.keys[slot], desk.found[slot], node.slot, node.distance = key, mind.nodes, slot, _WON
    count, headway, merit = tell(table, state, mind.sight, mind.facts)
    if not mind.nodes:
        mind.headway = headway
    whim = (signed(scramble(signed(key) + mind.habits.seed)) >> 53) * mind.habits.noise >> 10
    odds = output(weights, mind.facts, count) >> 2 * WEIGHT_BITS - _WORTH_BITS
    node.worth = odds + mind.habits.thrift * merit + whim
    if is_won(table, state):
        node.worth, node.kind = _WON, _LAST
    elif is_turning(table, state, mind.sight):
        node.kind = _LAST
    else:
        node.kind = _GOAL if (may_draw(table, state) if mind.awaits else headway > mind.headway) else _ON_THE_WAY
    mind.nodes += 1
    return mind.nodes - 1


@inner
def _enqueue(desk: Desk, node: int, distance: int) -> None:
    mind = desk.mind
    mind.queued += 1
    desk.nodes[node].distance = distance
    desk.queue[mind.queued, 0], desk.queue[mind.queued, 1] = node, mind.levels[distance % _LEVELS]
    mind.levels[distance % _LEVELS] = mind.queued


@inner
def _expand(table: Packed, weights: Packed, desk: Desk, parent: int, best: Packed) -> Packed:
    """`best` is a plan's score, its last node but one, and its last move."""
    mind, nodes = desk.mind, desk.nodes
    if parent:  # Its shortest way may leave like columns in another order than the first way did.
        _make(table, desk, parent, signed(nodes[parent].parent), signed(nodes[parent].move))
    count, highest = seen_moves(table, desk.states[parent], mind.sight, mind.moves), _NOTHING
    mind.spent += count
    for index in range(count):
        _make(table, desk, mind.nodes, parent, signed(mind.moves[index]))
        mind.children[index] = _meet(table, weights, desk)
        highest = max(highest, nodes[mind.children[index]].worth)
    steps = nodes[parent].steps + 1
    for index in range(count):
        child, move = nodes[mind.children[index]], signed(mind.moves[index])
        if child.kind != _ON_THE_WAY and child.worth - mind.habits.toll * steps > best[0]:
            best = (child.worth - mind.habits.toll * steps, parent, move)
        distance = nodes[parent].distance + 1 + min((highest - child.worth) // mind.habits.patience, _LEVELS - 2)
        if child.kind != _LAST and steps < MOST_STEPS and (distance, steps) < (child.distance, child.steps):
            child.parent, child.move, child.steps = parent, move, steps
            if distance < child.distance:
                _enqueue(desk, signed(mind.children[index]), distance)
    return best


@inner
def _make(table: Packed, desk: Desk, node: int, parent: int, move: int) -> None:
    copy(desk.states[node], desk.states[parent])
    while move != NO_MOVE:
        move = step(table, desk.states[node], desk.mind.sight, move)


@inner
def _write_plan(desk: Desk, last: int, move: int) -> int:
    if move == NO_MOVE:
        return 0
    length, node = 1, last
    while node:
        length, node = length + 1, signed(desk.nodes[node].parent)
    for place in range(length - 1, -1, -1):
        desk.mind.plan[place] = move
        move, last = signed(desk.nodes[last].move), signed(desk.nodes[last].parent)
    return length
