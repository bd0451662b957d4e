"""The coach's planner: a uniform-cost search (Dijkstra's) among seen cards, whose goals a neural network values.

A plan ends in a win, a card turned up, or a draw of unseen cards; once the stock holds none, in any progress too.
A node's level is its path's cost: one for each move, or more if the move looks worse than its siblings, so good moves
are followed deeper. docs/engine.md says why taking the first move of each best plan never repeats a position.
Where no such promise is needed, the search may be greedy instead: best first, one stage of the stock after another.
"""

import numpy as np

from pasyans.engine.board import NO_MOVE
from pasyans.engine.coach.planner_hooks import MAX_POSITIONS, VALUE_BITS, PlannerParams, planner
from pasyans.engine.codes import MAX_CARDS, NONE
from pasyans.engine.game_hooks import MAX_MOVES, game
from pasyans.engine.intrinsics import mix_bits, signed
from pasyans.engine.jit import Packed, inlined
from pasyans.engine.memory import clear, copy, named_integers, record
from pasyans.engine.network import MAX_FEATURES, WEIGHT_BITS, evaluate
from pasyans.engine.transposition import find_slot

NO_PLAN = -1
MAX_PLAN_MOVES = 256

_INNER, _GOAL, TERMINAL = range(3)  # A node's kind. A plan may end at a goal, and must at a terminal node.
_WON = UNREACHED = 1 << 20  # Above any other value, and any other level.
_NO_SCORE = -(1 << 40)
_MOST_LEVELS = 63  # That one move costs.
_STAGE_LEVELS, _MOST_STAGES = 1025, 64  # In a greedy search, a node's level goes by its stage and then by its value.
_LEVELS = max(_MOST_LEVELS * MAX_PLAN_MOVES, _MOST_STAGES * _STAGE_LEVELS) + 1
_NOISE_BITS = 10

_NODE_FIELDS = ("parent", "move", "level", "depth", "value", "slot")
_NODE = np.dtype([*((name, "i4") for name in _NODE_FIELDS), ("kind", "u1")], align=True)
_RUN = np.dtype(
    [
        ("params", named_integers(PlannerParams._fields)),
        *((name, "i8") for name in ("unseen", "root_progress", "nodes", "queued", "spent", "level", "last_level")),
        ("max_positions", "i8"),  # If the budget brings no plan.
        ("stage", "i8"),  # Of a greedy search, counted from the first state's.
        ("stage_began", "i8"),  # What had been spent by then.
        *((name, "?") for name in ("has_unseen_stock", "is_greedy")),
        ("buckets", "i4", _LEVELS),  # The newest entry of each level.
        ("moves", "i4", MAX_MOVES),
        ("children", "i4", MAX_MOVES),
        ("plan", "i4", MAX_PLAN_MOVES),
        ("line", "i4", MAX_PLAN_MOVES + MAX_CARDS),  # The plan with its automatic moves.
        ("features", "u2", MAX_FEATURES),
    ],
    align=True,
)


def workspace_layout(state: np.dtype[np.void]) -> np.dtype[np.void]:
    """The planner's memory. `states[0]` is the position to plan from."""
    nodes, slots = MAX_POSITIONS + MAX_MOVES + 2, 2 << MAX_POSITIONS.bit_length()
    return record(
        run=_RUN,
        states=(state, nodes),
        nodes=(_NODE, nodes),
        queue=("i4", (nodes, 2)),  # A node, and the entry before it in its level.
        keys=("u8", slots),  # The transposition table.
        node_of_key=("i4", slots),
    )


@inlined
def make_plan_move(context: Packed, state: Packed, unseen: int, move: int) -> int:
    """Makes a move, and returns the automatic one that follows, unless a card has turned up."""
    game.make_move(context, state, move)
    return NO_MOVE if planner.reveals_card(context, state, unseen) else planner.automatic_move(context, state)


@inlined
def find_plan(context: Packed, weights: Packed, work: Packed, budget: int, is_greedy: int) -> int:
    """Writes `run.plan`, without the automatic moves, and returns its length: 0 to draw, or NO_PLAN."""
    run, nodes = work.run, work.nodes
    run.is_greedy = is_greedy
    _begin(context, weights, work)
    best = (signed(nodes[0].value) if nodes[0].kind == _GOAL else _NO_SCORE, 0, NO_MOVE)
    found, level = best, 0
    while best[0] < _WON // 2:
        node = _pop_in_stage(work) if is_greedy else _pop(work)
        # Only levels that are finished within the budget count, unless there is no plan without this one.
        if node == NONE or run.level > level or is_greedy:
            best, level = found, run.level
        if node == NONE or best[0] >= _WON // 2:
            break
        found = _expand(context, weights, work, node, found)
        if run.spent > (run.max_positions if best[0] == _NO_SCORE or not level else budget):
            best = found if best[0] == _NO_SCORE else best
            break
    return NO_PLAN if best[0] == _NO_SCORE else write_plan(work, best[1], best[2])


@inlined
def _begin(context: Packed, weights: Packed, work: Packed) -> None:
    run = work.run
    for node in range(run.nodes):
        work.keys[work.nodes[node].slot] = 0
    clear(run.buckets[: run.last_level + 1])
    run.nodes = run.queued = run.spent = run.level = run.last_level = run.stage = run.stage_began = 0
    run.has_unseen_stock = planner.has_unseen_stock(context, work.states[0], run.unseen)
    _find_or_add_node(context, weights, work)
    _push(work, 0, 0)


@inlined
def _find_or_add_node(context: Packed, weights: Packed, work: Packed) -> int:
    """For the state that has been written after the last node's. A new one is valued and kept."""
    run = work.run
    state, node = work.states[run.nodes], work.nodes[run.nodes]
    key = game.hash_state(context, state)[0]
    slot = find_slot(work.keys, key)
    if work.keys[slot]:
        return signed(work.node_of_key[slot])
    work.keys[slot], work.node_of_key[slot], node.slot, node.level = key, run.nodes, slot, UNREACHED
    count, progress, heuristic = planner.list_features(context, state, run.unseen, run.features)
    if not run.nodes:
        run.root_progress = progress
    noise = (signed(mix_bits(signed(key) + run.params.seed)) >> 63 - _NOISE_BITS) * run.params.noise >> _NOISE_BITS
    log_odds = evaluate(weights, run.features, count) >> 2 * WEIGHT_BITS - VALUE_BITS
    node.value = log_odds + run.params.heuristic_weight * heuristic + noise
    if game.is_won(context, state):
        node.value, node.kind = _WON, TERMINAL
    elif planner.reveals_card(context, state, run.unseen):
        node.kind = TERMINAL
    else:
        is_goal = planner.may_draw(context, state) if run.has_unseen_stock else progress > run.root_progress
        node.kind = _GOAL if is_goal else _INNER
    run.nodes += 1
    return run.nodes - 1


@inlined
def _push(work: Packed, node: int, level: int) -> None:
    run = work.run
    run.queued += 1
    work.nodes[node].level = level
    work.queue[run.queued, 0], work.queue[run.queued, 1] = node, run.buckets[level]
    run.buckets[level], run.level, run.last_level = run.queued, min(run.level, level), max(run.last_level, level)


@inlined
def _pop(work: Packed) -> int:
    """A node of the lowest level, or NONE."""
    run = work.run
    while run.level <= run.last_level:
        entry = run.buckets[run.level]
        if not entry:
            run.level += 1
            continue
        node, run.buckets[run.level] = signed(work.queue[entry, 0]), work.queue[entry, 1]
        if work.nodes[node].level == run.level:
            return node
    return NONE


@inlined
def _pop_in_stage(work: Packed) -> int:
    """Gives each stage its budget, or the search would never look far into the stock."""
    run, next_stage = work.run, _STAGE_LEVELS * (work.run.stage + 1)
    if run.spent - run.stage_began >= run.params.stage_budget and run.last_level >= next_stage:
        run.level = max(run.level, next_stage)
    node = _pop(work)
    if run.level // _STAGE_LEVELS > run.stage:
        run.stage, run.stage_began = run.level // _STAGE_LEVELS, run.spent
    return node


@inlined
def _expand(context: Packed, weights: Packed, work: Packed, parent: int, best: Packed) -> Packed:
    """Returns `best` or a better plan: its score, its last node but one, and its last move."""
    run, nodes = work.run, work.nodes
    if parent:  # The best path to it may leave interchangeable columns in another order than the first path did.
        _write_state(context, work, parent, signed(nodes[parent].parent), signed(nodes[parent].move))
    count, highest = planner.list_known_moves(context, work.states[parent], run.unseen, run.moves), _NO_SCORE
    run.spent += count
    for index in range(count):
        _write_state(context, work, run.nodes, parent, signed(run.moves[index]))
        run.children[index] = _find_or_add_node(context, weights, work)
        highest = max(highest, nodes[run.children[index]].value)
    depth = nodes[parent].depth + 1
    for index in range(count):
        child, move = nodes[run.children[index]], signed(run.moves[index])
        score = child.value - run.params.move_cost * depth
        if child.kind != _INNER and score > best[0] and game.move_signature(context, work.states[parent], move):
            best = (score, parent, move)
        level = nodes[parent].level + min(1 + (highest - child.value) // run.params.level_width, _MOST_LEVELS)
        if run.is_greedy:
            if child.level != UNREACHED:
                continue
            level = _greedy_level(context, work, signed(run.children[index]), score)
        if depth < MAX_PLAN_MOVES and (level, depth) < (child.level, child.depth):
            child.parent, child.move, child.depth = parent, move, depth
            if child.kind == TERMINAL:
                child.level = level
            elif level < child.level:
                _push(work, signed(run.children[index]), level)
    return best


@inlined
def _greedy_level(context: Packed, work: Packed, node: int, score: int) -> int:
    stage = game.stage_of(context, work.states[node]) - game.stage_of(context, work.states[0])
    shortfall = (work.nodes[0].value - score) // work.run.params.level_width
    return int(_STAGE_LEVELS * stage + min(max(_STAGE_LEVELS // 2 + shortfall, 1), _STAGE_LEVELS - 1))


@inlined
def _write_state(context: Packed, work: Packed, node: int, parent: int, move: int) -> None:
    copy(work.states[node], work.states[parent])
    while move != NO_MOVE:
        move = make_plan_move(context, work.states[node], work.run.unseen, move)


@inlined
def write_plan(work: Packed, last: int, move: int) -> int:
    """The moves to a node, and one more. Returns their count."""
    if move == NO_MOVE:
        return 0
    length, node = 1, last
    while node:
        length, node = length + 1, signed(work.nodes[node].parent)
    for place in range(length - 1, -1, -1):
        work.run.plan[place] = move
        move, last = signed(work.nodes[last].move), signed(work.nodes[last].parent)
    return length
