"""The rows of players and of games, as the rest of the store handles them."""

import json
import zlib
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from time import time_ns
from typing import Any, NamedTuple, cast

from pydantic_core import from_json

from pasyans.core.errors import PasyansError
from pasyans.formats.document import Document, Stored, Tombstone, check_document, is_game
from pasyans.formats.position_cache import UNLIMITED, Budget, OverBudgetError

ROW_OVERHEAD = 200  # Bytes of keys and indexes, which count towards the quota.

_SKIPS_KEPT = 50
_BYTES_FOR_A_MOVE = 200  # Reading and writing so much of a document costs about as much as replaying a move.
_STARTED = time_ns() // 1000


def now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


def checksum_of(text: str) -> int:
    """SQLite does not notice a changed byte inside a value."""
    return zlib.crc32(text.encode())


@dataclass(slots=True)
class PlayerRow:
    id: str
    sync_id: str
    last_change: int
    skipped: str
    last_order: int
    clock_lead: int
    bytes_used: int
    overdraft: int

    def next_change(self) -> int:
        change = max(self.last_change + 1, time_ns() // 1000)
        if self.last_change < _STARTED <= change:
            # The database may have been restored before this start. If so, some device knows a number in between.
            self.skipped = " ".join([*self.skipped.split(), f"{self.last_change}-{change}"][-_SKIPS_KEPT:])
        self.last_change = change
        return change

    def clock(self) -> int:
        """The time that the player's devices use to order moves. It stays ahead of any device's wrong clock."""
        return time_ns() // 1_000_000 + self.clock_lead

    def note_order(self, order: int) -> None:
        self.last_order = max(self.last_order, order)
        self.clock_lead += max(0, order - self.clock())

    def has_issued(self, change: int) -> bool:
        """False for a number that was given out before the database was restored, and after its backup."""
        if change >= self.last_change:
            return change == self.last_change
        skips = (skip.partition("-") for skip in self.skipped.split())
        return not any(int(low) < change < int(high) for low, _, high in skips)


class GameRow(NamedTuple):
    player_id: str
    id: str
    change: int = 0
    deleted: bool = False
    request_id: str | None = None
    meta_size: int = 0
    size: int = 0
    checksum: int = 0
    document: str | None = None  # None if it is too long to be read while others wait.
    recent: bytes | None = None  # From `requests`.

    @property
    def bytes_used(self) -> int:
        return ROW_OVERHEAD + self.size + self.meta_size + len(self.request_id or "") + len(self.recent or b"")

    @property
    def checksum_matches(self) -> bool:
        return isinstance(self.document, str) and checksum_of(self.document) == self.checksum

    def stored(self, budget: Budget = UNLIMITED) -> Stored | None:
        """None if it is damaged."""
        if self.deleted:
            return Tombstone(id=self.id, deleted=True)
        if self.document is None and budget is not UNLIMITED:
            raise OverBudgetError
        budget.spend(len(self.document or "") // _BYTES_FOR_A_MOVE)
        if self.checksum_matches:
            return cast(Stored, from_json(self.document or ""))
        with suppress(PasyansError, ValueError, TypeError):
            if (found := check_document(from_json(self.document or ""), budget))["id"] == self.id:
                return found
        return None

    def remains(self) -> dict[str, Any]:
        """What can be read of a damaged game."""
        with suppress(ValueError, TypeError, RecursionError):
            return dict(json.loads(self.document or ""))
        return {"document": str(self.document)}


def game_of_row(row: GameRow | None, budget: Budget = UNLIMITED) -> Document:
    if row and not (stored := row.stored(budget)):
        raise PasyansError("unavailable", "game_damaged")
    if not (row and stored and is_game(stored)):
        raise PasyansError("not_found", "no_such_game")
    return stored
