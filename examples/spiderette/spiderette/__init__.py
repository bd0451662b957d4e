"""Spiderette: Finger of Fate, dealt as a staircase of one to seven cards."""

from pasyans import Fate, Layout, register


@register
class Spiderette(Fate):
    game = "spiderette"

    def layout(self, number: int) -> Layout:
        cards = iter(self.shuffled_deck(number))
        columns = tuple(tuple(next(cards) for _ in range(size)) for size in range(1, 8))
        return Layout(columns, stock=tuple(cards))
