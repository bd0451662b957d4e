"""A greedy player, for the coach to be measured against. It sees no hidden card either."""

from bench.careless import looks
from pasyans import Position


def greedy_wins(position: Position) -> bool:
    """Makes the move that most improves the look of the table, and draws, deals or redeals when none does."""
    while legal := position.legal():
        options = [position.play(move) for move in legal if move not in "dr"]
        best = max(options, key=looks, default=position)
        if looks(best) > looks(position):
            position = best
        elif legal[-1] in "dr":
            position = position.play(legal[-1])
        else:
            break
    return position.status == "won"
