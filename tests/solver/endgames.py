"""Seeded late positions, and a search of them that knows only the plain rules."""

import heapq
import random
from functools import lru_cache
from itertools import count, pairwise

from pasyans import VARIANTS, Harp, Position
from pasyans.core.cards import RANK, RANKS, SUITS, follows_in_suit
from pasyans.core.position import Column

SPITE = 0.8  # How often a column has its high cards on top. Left to chance, few endgames are lost.


def plain_verdict(start, most_positions=400, is_barred=lambda position, move: False):
    """Tries every legal move of every position. Columns in another order count as the same where no deal is to come."""
    rules, is_harp = start.rules, isinstance(start.rules, Harp)
    weight, stock_weight = (_harp_weight, 1) if is_harp else (_fate_weight, 3)

    def identity(position):
        columns = position.columns if position.stock and not is_harp else tuple(sorted(position.columns))
        return columns, position.stock, position.waste, position.redeals_left

    def distance(position):
        """Cards left, and their disorder. It only decides what is tried first."""
        talon = stock_weight * len(position.stock) + len(position.waste) - position.redeals_left
        return talon + sum(map(weight, position.columns))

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


def _harp_weight(column):
    return 2 * len(column.down) + len(column.up)


@lru_cache(4096)
def _fate_weight(column):
    down, up = column
    breaks = len(down) + sum(not follows_in_suit(*pair) for pair in pairwise(up))
    return len(down + up) + 3 * breaks + bool(up)


def endgame(rules, seed):
    chance = random.Random(seed)
    position = (_harp if isinstance(rules, Harp) else _fate)(rules, chance)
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


def _harp(rules, chance):
    heights, cards = [13] * 8, []
    for index in chance.choices(chance.sample(range(8), chance.randint(2, 5)), k=chance.randint(9, 20)):
        if heights[index]:
            heights[index] -= 1
            cards.append(RANKS[heights[index]] + SUITS[index // 2])
    chance.shuffle(cards)
    talon = [cards.pop() for _ in range(chance.randint(0, min(5, len(cards))))]
    piles = [[] for _ in range(9)]
    used = chance.sample(piles, chance.randint(3, 9))
    for card in cards:
        chance.choice([pile for pile in used if len(pile) < 9]).append(card)
    for pile in piles:
        if chance.random() < SPITE:
            pile.sort(key=RANK.get)
    drawn = chance.randint(0, len(talon))
    return Position(
        rules,
        tuple(Column(tuple(pile[:-1]), tuple(pile[-1:])) for pile in piles),
        tuple(talon[drawn:]),
        tuple(talon[:drawn]),
        tuple(RANKS[height - 1] + SUITS[index // 2] if height else None for index, height in enumerate(heights)),
        chance.randint(0, rules.redeals),
    )


def _fate(rules, chance):
    suits = chance.sample({4: "CDHS", 2: "HHSS", 1: "SSSS"}[rules.suits], 4)
    gone, pieces = chance.choice([1, 2, 2]), []
    for suit in suits[gone:]:
        cuts = [0, *sorted(chance.sample(range(1, 13), chance.randint(6, 11))), 13]
        pieces += [[rank + suit for rank in RANKS[::-1][first:end]] for first, end in pairwise(cuts)]
    stock = []
    for _ in range(chance.choice([0, 0, 0, 3, 3, 3, 10])):
        stock.append(chance.choice([piece for piece in pieces if piece]).pop())
    pieces = [piece for piece in pieces if piece]
    chance.shuffle(pieces)
    stacks = [pieces[column::7] for column in range(7)]
    for stack in stacks:
        if chance.random() < SPITE:
            stack.sort(key=lambda piece: RANK[piece[0]])
    piles = [[card for piece in stack for card in piece] for stack in stacks]
    columns = []
    for pile in chance.sample(piles, 7):
        hidden = chance.randint(0, min(2, max(len(pile) - 1, 0)))
        columns.append(Column(tuple(pile[:hidden]), tuple(pile[hidden:])))
    return Position(rules, tuple(columns), tuple(stock), (), tuple("K" + suit for suit in suits[:gone]))
