"""The solver with a memory, for the questions that follow one another in a game."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from pasyans.rules.notation import Move, parse_move
from pasyans.rules.position import Position
from pasyans.solver import solve
from pasyans.solver.solution import Verdict

_MOST_POSITIONS = 20_000  # About 70 lines of Harp.


def positions_along(start: Position, moves: Sequence[str]) -> list[Position]:
    return list(accumulate(moves, Position.play, initial=start))


def successors(position: Position) -> Iterator[tuple[str, Position]]:
    return ((str(move), position.rules.after(position, move)) for move in position.rules.moves(position))


def _only_swaps_columns(position: Position, move: str) -> bool:
    """A whole column goes to a gap, and no row is still to be dealt that would tell the two apart."""
    source, target, size = parse_move(move)
    if min(source, target) < 0 or (position.rules.game == "fate" and position.stock):
        return False
    down, up = position.columns[source]
    return not down and len(up) == size and not position.columns[target].up


def _without_the_swap(line: tuple[str, ...]) -> tuple[str, ...]:
    """The same win with the column left where it is, as its move would be no lesson to anyone."""
    swap, *rest = map(parse_move, line)
    other = {swap.source: swap.target, swap.target: swap.source}
    return tuple(str(Move(other.get(source, source), other.get(target, target), size)) for source, target, size in rest)


class Verdicts:
    """Each position keeps its shortest line, so whoever asks after every move of one never goes round in a circle."""

    def __init__(self) -> None:
        self._lines: dict[Position, tuple[str, ...]] = {}
        self._lost: set[Position] = set()

    def line(self, position: Position) -> tuple[str, ...]:
        """The win from a position that is known to be winnable, or else no moves."""
        return self._lines.get(position, ())

    def known(self, position: Position) -> Verdict:
        return "winnable" if position in self._lines else "unwinnable" if position in self._lost else "unknown"

    def recall(self, position: Position) -> Verdict:
        """With no search, but a look one move ahead: a player often steps off a line in a way that can be mended."""
        if self.known(position) == "unknown":
            if position.status == "won":
                self._lines[position] = ()
            elif ways := [(move, *self._lines[then]) for move, then in successors(position) if then in self._lines]:
                line = min(ways, key=len)
                if _only_swaps_columns(position, line[0]):
                    self._learn(position, _without_the_swap(line))
                else:
                    self._lines[position] = line
        return self.known(position)

    def search(self, position: Position, seconds: float, states: int | None = None) -> Verdict:
        if self.recall(position) == "unknown" and seconds > 0:
            solution = solve(position, seconds=seconds, states=states)
            if solution.verdict == "winnable":
                self._learn(position, solution.moves)
            elif solution.verdict == "unwinnable":
                self._lost.add(position)
        return self.known(position)

    def at_the_end(self, positions: Sequence[Position], seconds: float) -> Verdict:
        """Of a game's last position. A game once lost stays lost, though that may be harder to prove later."""
        return self.search(positions[-1], seconds) if self._lost.isdisjoint(positions) else "unwinnable"

    def make_room(self) -> None:
        """For between questions, as an answer under way counts on what it has found."""
        if len(self._lines) + len(self._lost) > _MOST_POSITIONS:
            self._lines.clear()
            self._lost.clear()

    def _learn(self, start: Position, moves: tuple[str, ...]) -> None:
        positions = positions_along(start, moves)
        line: tuple[str, ...] = ()
        self._lines[positions.pop()] = line
        for position, move in zip(reversed(positions), reversed(moves), strict=True):
            line = (move, *line)
            line = self._lines[position] = min(self._lines.get(position, line), line, key=len)
