"""A careless player, who leaves the kind of positions that people ask a solver about."""

import random
from dataclasses import replace
from itertools import pairwise

from pasyans import Position, Record
from pasyans.core.cards import RANK, follows_in_suit

BLUNDERS = 0.15
# With this much, the baseline solver wins about half of Harp's positions and proves most of Finger of Fate's lost.
NOISE = 8


def careless(record: Record, moves: int, seed: int) -> Record:
    """The record with that many more moves, or fewer if the game ends. A seed always gives the same ones."""
    chance = random.Random(seed)
    position, line = record.opening, list(record.moves)
    for move in line:
        position = position.play(move)
    for _ in range(moves):
        if not (legal := sorted(position.legal())):
            break
        # Only random() is used, because Python keeps its sequence from release to release.
        if chance.random() < BLUNDERS:
            move = legal[int(chance.random() * len(legal))]
        else:
            scores = {move: looks(position.play(move)) + NOISE * chance.random() for move in legal}
            move = max(scores, key=scores.__getitem__)
        position = position.play(move)
        line.append(move)
    return replace(record, moves=tuple(line))


def looks(position: Position) -> float:
    """How good the table looks at a glance."""
    hidden = sum(len(down) for down, _ in position.columns)
    if position.rules.game == "harp":
        return 2 * position.home - 3 * hidden - len(position.stock) - len(position.waste)
    pairs = [pair for _, up in position.columns for pair in pairwise(up)]
    in_suit = sum(follows_in_suit(*pair) for pair in pairs)
    in_order = sum(RANK[upper] == RANK[lower] + 1 for upper, lower in pairs)
    breaks = len(pairs) - in_order
    return 4 * position.home - 3 * hidden + 2 * in_suit - breaks / 2
