"""One player's games: reading them, and merging others in."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import sqlalchemy as sa

from pasyans.core.errors import PasyansError
from pasyans.formats.document import Document, Stored
from pasyans.formats.merge import current_line
from pasyans.store.batch import Sender, read_rows, write_one
from pasyans.store.database import Database
from pasyans.store.rows import GameRow, game_of_row
from pasyans.store.schema import games, metas
from pasyans.store.writes import Copy, MergeCopies, MergeOutcome

_READ_AT_ONCE = 200
_BYTES_AT_ONCE = 1_000_000
_BAD_PAGE = ("database_damaged", "database_failed")  # How SQLite reports a damaged page.


class GameWithMeta(NamedTuple):
    document: Stored
    meta: str | None  # JSON. Parsed, it can take 25 times the room.


@dataclass(frozen=True, slots=True)
class DamagedGame:
    id: str
    remains: dict[str, Any]  # Empty if the row cannot be read at all.


@dataclass(frozen=True, slots=True)
class Games:
    database: Database
    player_id: str
    quota: int | None = None  # Bytes.

    @property
    def sender(self) -> Sender:
        return Sender(self.player_id, None, self.quota)

    def count(self) -> int:
        query = sa.select(sa.func.count()).where(games.c.player_id == self.player_id, ~games.c.deleted)
        with self.database.reading() as connection:
            return connection.scalar(query) or 0

    def row(self, game_id: str) -> GameRow | None:
        with self.database.reading() as connection:
            return read_rows(connection, self.player_id, [game_id]).get(game_id)

    def get(self, game_id: str) -> Document:
        return game_of_row(self.row(game_id))

    def last_unfinished(self) -> str | None:
        """The id of the game that changed last, unless it is won."""
        own = sa.select(games.c.id).where(games.c.player_id == self.player_id, ~games.c.deleted)
        with self.database.reading() as connection:
            game_id = connection.scalar(own.order_by(games.c.change.desc()).limit(1))
        with suppress(PasyansError):  # A damaged game must not prevent a link.
            return game_id if game_id and not current_line(self.get(game_id))["won"] else None
        return None

    def meta(self, game_id: str) -> object:
        with self.database.reading() as connection:
            text = connection.scalar(sa.select(metas.c.meta).filter_by(player_id=self.player_id, game_id=game_id))
        try:
            return json.loads(text or "null")
        except ValueError as error:
            raise PasyansError("unavailable", "game_damaged") from error

    def read_all(self) -> Iterator[GameWithMeta | DamagedGame]:
        """Deletions too, the longest unchanged first. No lock or connection is held between batches.

        It asks the database before it returns, so that a failure comes before the reply has begun.
        """
        query = sa.select(games.c.id).where(games.c.player_id == self.player_id).order_by(games.c.change)
        with self.database.reading() as connection:
            return map(self._with_meta, self.read_each(connection.scalars(query).all()))

    def merge(self, copies: Sequence[Copy]) -> list[MergeOutcome | PasyansError]:
        """In one transaction, so up to a few hundred at a time. A copy that is refused spoils no other."""
        merged = write_one(self.database, MergeCopies(self.sender, copies)).games
        return [one if isinstance(one, PasyansError) else one.outcome for one in merged]

    def read_some(self, ids: Sequence[str]) -> dict[str, GameRow | None]:
        """The first of `ids`: at least one, and as many as are worth holding at once.

        A row that cannot be read comes as an empty one, and spoils no other. One that is gone is None.
        """
        ids = ids[:_READ_AT_ONCE]
        try:
            return self._rows_that_fit(ids)
        except PasyansError as error:
            if error.cause not in _BAD_PAGE:
                raise
            if len(ids) > 1:
                return self.read_some(ids[: len(ids) // 2])
            return {ids[0]: GameRow(self.player_id, ids[0])}

    def read_each(self, ids: Sequence[str]) -> Iterator[GameRow | None]:
        done = 0
        while done < len(ids):
            rows = self.read_some(ids[done : done + _READ_AT_ONCE])
            done += len(rows)
            yield from rows.values()

    def _rows_that_fit(self, ids: Sequence[str]) -> dict[str, GameRow | None]:
        query = sa.select(games.c.id, games.c.size).where(games.c.player_id == self.player_id, games.c.id.in_(ids))
        with self.database.reading() as connection:
            sizes, chosen, total = dict(connection.execute(query).all()), [], 0
            for game_id in ids:
                if total < _BYTES_AT_ONCE:
                    chosen.append(game_id)
                    total += sizes.get(game_id, 0)
            rows = read_rows(connection, self.player_id, chosen)
        return {game_id: rows.get(game_id) for game_id in chosen}

    def _with_meta(self, row: GameRow | None) -> GameWithMeta | DamagedGame:
        if not row:  # Everything is being deleted.
            raise PasyansError("not_found", "no_such_game")
        try:
            meta = self.meta(row.id) if row.meta_size else None
        except PasyansError as error:
            if error.cause not in (*_BAD_PAGE, "game_damaged"):
                raise
            return DamagedGame(row.id, row.remains())
        if stored := row.stored():
            return GameWithMeta(stored, None if meta is None else json.dumps(meta, separators=(",", ":")))
        return DamagedGame(row.id, (row.remains() if row.document else {}) | ({} if meta is None else {"meta": meta}))
