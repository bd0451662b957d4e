"""Seeded late positions, and a search of them that knows only the plain rules.

Each game's tests/games/NAME/endgames.py has `random_position`, an `identity` that equivalent positions share, and a
`distance` from the win, which only decides what is tried first.
"""

import heapq
import importlib
import random
from itertools import count

from pasyans import VARIANTS

SMALL = {"states": 10**6, "memory": 64}  # Enough for the solver to decide an endgame.


def plain_verdict(start, most_positions=400, is_barred=lambda position, move: False):
    """A best-first search that tries every legal move of every position."""
    rules, module = start.rules, _module_of(start.rules)
    identity, distance = module.identity, module.distance
    seen, queue = {identity(start)}, [(0, 0, start)]
    while queue:
        position = heapq.heappop(queue)[2]
        if not (position.stock or position.waste or any(map(any, position.columns))):
            return "winnable"
        if len(seen) > most_positions:
            return "unknown"
        for move in rules.moves(position):
            after = rules.after(position, move)
            if (key := identity(after)) not in seen and not is_barred(position, move):
                seen.add(key)
                heapq.heappush(queue, (distance(after), -len(seen), after))
    return "unwinnable"


def endgame(rules, seed):
    chance = random.Random(seed)
    position = _module_of(rules).random_position(rules, chance)
    for _ in range(chance.randrange(8)):
        if legal := position.legal():
            position = position.play(chance.choice(legal))
    return position


def decided_endgames(rules, wanted):
    """The plain search's verdict by seed, at least a fifth of them with each. Each variant gets its own seeds."""
    found, room = {}, {"winnable": 0.8 * wanted, "unwinnable": 0.8 * wanted, "unknown": 0}
    seeds = count(10**6 * VARIANTS.index(rules))
    while len(found) < wanted:
        seed = next(seeds)
        if room[verdict := plain_verdict(endgame(rules, seed))] >= 1:
            room[verdict] -= 1
            found[seed] = verdict
    return found


def leaves_a_host(position, move):
    """From one card that it fits to another, which looks like no progress."""
    return move.source >= 0 and move.target >= 0 and len(position.columns[move.source].up) > move.size


def _module_of(rules):
    return importlib.import_module(f"tests.games.{rules.game}.endgames")
