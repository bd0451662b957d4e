"""Tells a dead game from a live one when pointless moves are still legal."""

from collections.abc import Callable, Hashable
from heapq import heappop, heappush
from itertools import count

from pasyans.core.cards import Cards
from pasyans.core.notation import HOME, Move
from pasyans.core.position import Position


def search_for_dead_end(
    start: Position, limit: int, cost: Callable[[Cards, int, Cards], int] = lambda up, size, onto: 0
) -> bool | None:
    """Answers `Rules.stuck_within` for a game in which any draw or redeal counts as progress.

    `cost` rates moving `size` cards from the face-up cards `up` onto `onto`. The cheapest lines are searched first,
    which cannot change the answer, but may find it much sooner.
    """
    if start.stock or (start.waste and start.redeals_left) or start.status == "won":
        return False
    rules, position, total = start.rules, start, 0
    seen: set[Hashable] = set()
    # A move is made only when it leaves the queue, which most never do.
    queue: list[tuple[int, int, Position, Move]] = []
    newest_first = count(0, -1)
    while position.foundations == start.foundations:
        if (key := table_key(position)) not in seen:
            seen.add(key)
            if len(seen) > limit:
                return None
            columns, moves = position.columns, []
            gap = next((index for index, (_, up) in enumerate(columns) if not up), None)
            for move in rules.moves(position):
                source, target, size = move
                down, up = columns[source] if source >= 0 else ((), position.waste[-1:])
                if target == HOME or (down and size == len(up)):
                    return False
                # One gap is as good as another, and a whole column gains nothing by moving to one.
                if (onto := columns[target].up) or (target == gap and (source < 0 or size < len(up))):
                    moves.append((move, up, onto))
            for move, up, onto in moves:
                heappush(queue, (total + cost(up, move.size, onto), next(newest_first), position, move))
        if not queue:
            return True
        total, _, position, move = heappop(queue)
        position = rules.after(position, move)
    return False


def table_key(position: Position) -> Hashable:
    """The same for positions that differ only in the order of their columns. The waste follows from the columns."""
    return tuple(sorted([(len(down), up) for down, up in position.columns]))
