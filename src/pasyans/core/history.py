"""Undo, redo and replay, for any game: a record and a cursor."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate

from pasyans.core.errors import PasyansError
from pasyans.core.notation import canonical_move, parse_moves
from pasyans.core.position import Position
from pasyans.core.record import Record

_POSITIONS_KEPT = 32  # An undo past them replays the game from the deal.


@dataclass(frozen=True, slots=True)
class History:
    """Made by `replay`. It never changes: `play`, `undo` and `redo` return the next one."""

    line: Record  # Every move, those that were undone too.
    cursor: int  # How many of them are played, and not undone.
    position: Position
    _recent: tuple[Position, ...] = field(repr=False, compare=False)  # `position` is the last.

    @classmethod
    def replay(cls, record: Record, cursor: int | None = None) -> "History":
        """Checks every move, and stops after `cursor` of them; the rest can be redone."""
        if (moves := parse_moves(record.moves)) != record.moves:
            record = replace(record, moves=moves)
        cursor = len(record.moves) if cursor is None else cursor
        if not 0 <= cursor <= len(record.moves):
            raise PasyansError("bad_record", "bad_cursor", cursor=cursor, moves=len(record.moves))
        recent = _advance((record.opening,), record, 0, cursor)
        _advance(recent, record, cursor, len(record.moves))
        return cls(record, cursor, recent[-1], recent)

    @property
    def record(self) -> Record:
        """The game up to the present position."""
        return replace(self.line, moves=self.line.moves[: self.cursor])

    @property
    def can_undo(self) -> bool:
        return self.cursor > 0

    @property
    def can_redo(self) -> bool:
        return self.cursor < len(self.line.moves)

    def play(self, move: str) -> "History":
        try:
            move = canonical_move(move)
        except PasyansError as error:
            raise error.at_move(self.cursor + 1) from None
        return self._forward(replace(self.line, moves=(*self.line.moves[: self.cursor], move)))

    def redo(self) -> "History":
        if not self.can_redo:
            raise PasyansError("nothing_to_redo", "nothing_to_redo")
        return self._forward(self.line)

    def undo(self) -> "History":
        if not self.can_undo:
            raise PasyansError("nothing_to_undo", "nothing_to_undo")
        recent = self._recent[:-1] or _advance((self.line.opening,), self.line, 0, self.cursor - 1)
        return History(self.line, self.cursor - 1, recent[-1], recent)

    def _forward(self, line: Record) -> "History":
        recent = _advance(self._recent, line, self.cursor, self.cursor + 1)
        return History(line, self.cursor + 1, recent[-1], recent)


def _advance(recent: tuple[Position, ...], record: Record, start: int, stop: int) -> tuple[Position, ...]:
    """Plays those of the record's moves from the last of `recent`, and returns the latest positions."""
    positions = deque(recent, _POSITIONS_KEPT)
    for index in range(start, stop):
        try:
            positions.append(positions[-1].play(record.moves[index]))
        except PasyansError as error:
            raise error.at_move(index + 1) from None
    return tuple(positions)


def positions_along(start: Position, moves: Sequence[str]) -> list[Position]:
    return list(accumulate(moves, Position.play, initial=start))
