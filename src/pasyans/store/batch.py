"""Changes to games. Those of many players are stored in one transaction, which costs little more than one.

Little is worked out under the lock. A write that needs more is handed back, to be planned outside it and tried again.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

import sqlalchemy as sa

from pasyans.core.errors import PasyansError
from pasyans.formats.document import Stored, is_game, text_of
from pasyans.formats.position_cache import UNLIMITED, Budget, OverBudgetError
from pasyans.store.batch_queries import BatchQueries, GameKey
from pasyans.store.database import Database
from pasyans.store.rows import GameRow, PlayerRow, checksum_of
from pasyans.store.schema import games, metas, requests

MOVES_UNDER_LOCK = 400  # For each write: about 2 ms.

Rows: TypeAlias = dict[str, GameRow]  # One player's, by game.
PlanT = TypeVar("PlanT")
ResultT = TypeVar("ResultT")

_ROWS = sa.select(*games.c, requests.c.recent).outerjoin(requests)
_MIN_OVERDRAFT = 100_000


class Sender(NamedTuple):
    """Names a player, or has the hash of a device's secret: that is looked up in the write's own transaction."""

    player_id: str | None = None
    device_hash: str | None = None
    quota: int | None = None  # Bytes.


class NoPlayerError(PasyansError):
    def __init__(self) -> None:
        super().__init__("not_found", "no_such_game")


class Write(ABC, Generic[PlanT, ResultT]):
    def __init__(self, sender: Sender, game_ids: Collection[str]) -> None:
        self.sender, self.game_ids = sender, game_ids
        self.growth = 0  # In bytes, once it is applied.
        self._planned: tuple[object, PlanT] | None = None

    @abstractmethod
    def plan(self, player: PlayerRow, rows: Rows, budget: Budget) -> PlanT:
        """Works out the change, and changes nothing."""

    @abstractmethod
    def store(self, batch: "Batch", player: PlayerRow, plan: PlanT) -> ResultT: ...

    def prepare(self, database: Database, player: PlayerRow) -> None:
        """Plans with no lock and no budget. The plan holds for as long as these games do not change."""
        with database.reading() as connection:
            rows = read_rows(connection, player.id, self.game_ids)
        self._planned = _state_of(player, rows), self.plan(player, rows, UNLIMITED)

    def apply(self, batch: "Batch", player: PlayerRow) -> ResultT:
        rows = {game_id: row for game_id in self.game_ids if (row := batch.rows.get((player.id, game_id)))}
        if self._planned and self._planned[0] == _state_of(player, rows):
            plan = self._planned[1]
        else:
            plan = self.plan(player, rows, Budget(MOVES_UNDER_LOCK))
        before, result = player.bytes_used, self.store(batch, player, plan)
        self.growth = player.bytes_used - before
        return result


def _state_of(player: PlayerRow, rows: Rows) -> object:
    return player.sync_id, {game_id: row.change for game_id, row in rows.items()}


class Postponed(NamedTuple):
    """Nothing was stored. Call the write's `prepare` with this player, and send it again."""

    player: PlayerRow


class Batch:
    """The games that a transaction works on, with their changes until they are written."""

    def __init__(self, queries: BatchQueries, connection: sa.Connection, keys: Collection[GameKey]) -> None:
        self.connection = connection
        self.rows = {(row.player_id, row.id): row for row in queries.read_games(connection, keys)} if keys else {}
        self._queries = queries
        self._owners: dict[str, PlayerRow] = {}
        self._changed: dict[GameKey, GameRow] = {}
        self._with_request_ids: set[GameKey] = set()
        self._metas: dict[GameKey, str] = {}
        self.deleted: list[GameKey] = []

    def put(
        self,
        player: PlayerRow,
        stored: Stored,
        text: str | None = None,
        *,
        quota: int | None = None,
        meta: str | None = None,
        request_id: str | None = None,
        recent: bytes | None = None,
    ) -> None:
        """Raises `PasyansError`, and changes nothing, if the quota has no room. A game keeps its first `meta`."""
        key, text = (player.id, stored["id"]), text or text_of(stored)
        old, is_deleted = self.rows.get(key), not is_game(stored)
        kept = old if old and not is_deleted else GameRow(*key, request_id=request_id)
        meta = None if kept.meta_size or is_deleted else meta
        sizes = (len(meta) if meta else kept.meta_size, len(text))
        row = GameRow(*key, 0, is_deleted, kept.request_id, *sizes, checksum_of(text), text, recent or kept.recent)
        growth = row.bytes_used - (old.bytes_used if old else 0)
        if not _charge(player, growth, quota, may_overdraw=is_deleted or bool(old and not meta)):
            if is_deleted:  # Deleting a stored game frees room, so this one was never here.
                return
            raise PasyansError("too_large", "quota_full", megabytes=f"{(quota or 0) / 1_000_000:g}")
        self.rows[key] = self._changed[key] = row._replace(change=player.next_change())
        self._owners[player.id] = player
        if is_game(stored):
            player.note_order(max(line["order"] for line in stored["lines"]))
        elif old:
            self.deleted.append(key)
        if meta:
            self._metas[key] = meta
        if recent:
            self._with_request_ids.add(key)

    def write(self) -> None:
        if not self._changed:
            return
        with_request_ids = [row for key in self._with_request_ids if (row := self._changed[key]).recent]
        self._queries.write(self.connection, self._owners.values(), self._changed.values(), with_request_ids)
        if self._metas:
            values = [{"player_id": key[0], "game_id": key[1], "meta": meta} for key, meta in self._metas.items()]
            self.connection.execute(metas.insert(), values)
        if self.deleted:
            keys = [{"player": player_id, "game": game_id} for player_id, game_id in self.deleted]
            for table in (metas, requests):
                of_game = (table.c.player_id == sa.bindparam("player"), table.c.game_id == sa.bindparam("game"))
                self.connection.execute(table.delete().where(*of_game), keys)


def _charge(player: PlayerRow, growth: int, quota: int | None, *, may_overdraw: bool) -> bool:
    """Past the quota, the games that are there can still be played, until they have grown by a tenth of it."""
    if quota is None or player.bytes_used + growth <= quota:
        player.overdraft = 0
    elif growth <= 0 or (may_overdraw and player.overdraft + growth <= max(quota // 10, _MIN_OVERDRAFT)):
        player.overdraft = max(0, player.overdraft + growth)
    else:
        return False
    player.bytes_used += growth
    return True


def write_all(database: Database, writes: Sequence[Write[Any, Any]]) -> list[object]:
    """As if one after another. Each gets its result, a refusal or `Postponed`. A database failure is raised."""
    senders, results = [write.sender for write in writes], list[object]()
    ids = {sender.player_id for sender in senders if sender.player_id}
    hashes = {sender.device_hash for sender in senders if sender.device_hash}
    with database.writing() as connection:
        found = database.batch_queries.lock_players(connection, ids, hashes)
        owners = [found.get(sender.player_id or sender.device_hash or "") for sender in senders]
        pairs = list(zip(writes, owners, strict=True))
        keys = {(owner.id, game_id) for write, owner in pairs if owner for game_id in write.game_ids}
        batch = Batch(database.batch_queries, connection, keys)
        for write, owner in pairs:
            try:
                results.append(write.apply(batch, owner) if owner else NoPlayerError())
            except PasyansError as error:
                results.append(error)
            except OverBudgetError:
                results.append(owner and Postponed(owner))
        batch.write()
    if batch.deleted:
        database.scrub()
    return results


def write_one(database: Database, write: Write[Any, ResultT]) -> ResultT:
    while isinstance(result := write_all(database, [write])[0], Postponed):
        write.prepare(database, result.player)
    if isinstance(result, PasyansError):
        raise result
    return result  # type: ignore[return-value]


def read_rows(connection: sa.Connection, player_id: str, game_ids: Collection[str]) -> Rows:
    """Whole, however long."""
    query = _ROWS.where(games.c.player_id == player_id, games.c.id.in_(game_ids))
    return {row.id: GameRow._make(row) for row in connection.execute(query)}
