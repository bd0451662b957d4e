"""Undo, redo and replay, for any game: a record and a cursor."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import NamedTuple

from pasyans.core.errors import PasyansError
from pasyans.core.notation import canonical_move, parse_moves
from pasyans.core.position import Position
from pasyans.core.record import Record

# A checkpoint is kept at least this many moves back. An undo replays from it, or from the deal once it is passed.
_CHECKPOINT_GAP = 32


class _Checkpoint(NamedTuple):
    cursor: int
    position: Position


@dataclass(frozen=True, slots=True)
class History:
    """Made by `replay`. It never changes: `play`, `undo` and `redo` return the next one."""

    line: Record  # Every move, those that were undone too.
    cursor: int  # How many of them are played, and not undone.
    position: Position
    _checkpoint: _Checkpoint = field(repr=False, compare=False)

    @classmethod
    def replay(cls, record: Record, cursor: int | None = None) -> "History":
        """Checks every move, and stops after `cursor` of them; the rest can be redone."""
        if (moves := parse_moves(record.moves)) != record.moves:
            record = replace(record, moves=moves)
        cursor = len(record.moves) if cursor is None else cursor
        if not 0 <= cursor <= len(record.moves):
            raise PasyansError("bad_record", "bad_cursor", cursor=cursor, moves=len(record.moves))
        history = cls._from_the_deal(record, cursor)
        _advance(record, _Checkpoint(cursor, history.position), len(record.moves))
        return history

    @classmethod
    def _from_the_deal(cls, line: Record, cursor: int) -> "History":
        checkpoint = _advance(line, _Checkpoint(0, line.opening), max(0, cursor - _CHECKPOINT_GAP))
        return cls(line, cursor, _advance(line, checkpoint, cursor).position, checkpoint)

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
        cursor = self.cursor - 1
        if cursor < self._checkpoint.cursor:
            return self._from_the_deal(self.line, cursor)
        return History(self.line, cursor, _advance(self.line, self._checkpoint, cursor).position, self._checkpoint)

    def _forward(self, line: Record) -> "History":
        position = _advance(line, _Checkpoint(self.cursor, self.position), self.cursor + 1).position
        checkpoint = self._checkpoint
        if self.cursor - checkpoint.cursor >= 2 * _CHECKPOINT_GAP:
            checkpoint = _advance(line, checkpoint, self.cursor - _CHECKPOINT_GAP)
        return History(line, self.cursor + 1, position, checkpoint)


def _advance(record: Record, start: _Checkpoint, cursor: int) -> _Checkpoint:
    position = start.position
    for index in range(start.cursor, cursor):
        try:
            position = position.play(record.moves[index])
        except PasyansError as error:
            raise error.at_move(index + 1) from None
    return _Checkpoint(cursor, position)


def positions_along(start: Position, moves: Sequence[str]) -> list[Position]:
    return list(accumulate(moves, Position.play, initial=start))
