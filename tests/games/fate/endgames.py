"""Seeded late positions of Finger of Fate, and what the reference search needs to know of them."""

from functools import lru_cache
from itertools import pairwise

from pasyans import Position
from pasyans.core.cards import RANK, RANKS, follows_in_suit
from pasyans.core.position import Column

HIGH_ON_TOP = 0.8  # How often a column has its high cards on top. Left to chance, few endgames are lost.


def identity(position):
    """The order of the columns counts while a deal is to come."""
    return position.columns if position.stock else tuple(sorted(position.columns)), position.stock


def distance(position):
    return 3 * len(position.stock) + sum(map(_disorder, position.columns))


@lru_cache(4096)
def _disorder(column):
    down, up = column
    breaks = len(down) + sum(not follows_in_suit(*pair) for pair in pairwise(up))
    return len(down + up) + 3 * breaks + bool(up)


def random_position(rules, chance):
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
        if chance.random() < HIGH_ON_TOP:
            stack.sort(key=lambda piece: RANK[piece[0]])
    piles = [[card for piece in stack for card in piece] for stack in stacks]
    columns = []
    for pile in chance.sample(piles, 7):
        hidden = chance.randint(0, min(2, max(len(pile) - 1, 0)))
        columns.append(Column(tuple(pile[:hidden]), tuple(pile[hidden:])))
    return Position(rules, tuple(columns), tuple(stock), (), tuple("K" + suit for suit in suits[:gone]))
