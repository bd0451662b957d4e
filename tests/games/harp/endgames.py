"""Seeded late positions of Harp, and what the reference search needs to know of them."""

from pasyans import Position
from pasyans.core.cards import RANK, RANKS, SUITS
from pasyans.core.position import Column

HIGH_ON_TOP = 0.8  # How often a column has its high cards on top. Left to chance, few endgames are lost.


def identity(position):
    return tuple(sorted(position.columns)), position.stock, position.waste, position.redeals_left


def distance(position):
    talon = len(position.stock) + len(position.waste) - position.redeals_left
    return talon + sum(2 * len(down) + len(up) for down, up in position.columns)


def random_position(rules, chance):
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
        if chance.random() < HIGH_ON_TOP:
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
