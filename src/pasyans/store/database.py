"""Opens, checks and migrates the database, of either kind, and hands out transactions."""

import logging
from contextlib import AbstractContextManager
from pathlib import Path

import sqlalchemy as sa

from pasyans.core.errors import PasyansError
from pasyans.store.backend import Backend
from pasyans.store.schema import REVISION, metadata
from pasyans.store.sqlite import SQLiteFile

MIGRATIONS = Path(__file__).with_name("migrations")

_log = logging.getLogger(__name__)


class Database:
    def __init__(self, place: Path | str, *, is_ready: bool = False) -> None:
        """Opens a SQLite file, or PostgreSQL at a URL. `is_ready` means that another process has just done so.

        Raises `PasyansError`, and leaves the database as it was, if it is damaged or from a newer release.
        """
        self._backend = _backend(place, may_create=not is_ready)
        self.name, self.batch_queries = self._backend.name, self._backend.batch_queries
        try:
            if not is_ready:
                self._prepare()
        except BaseException:
            self.close()
            raise

    def reading(self) -> AbstractContextManager[sa.Connection]:
        """Each statement stands alone."""
        return self._backend.connected()

    def writing(self, *player_ids: str) -> AbstractContextManager[sa.Connection]:
        """One transaction, which holds these players' lock from its start: nothing of theirs changes meanwhile."""
        return self._backend.transaction(player_ids)

    def scrub(self, *, at_once: bool = False) -> None:
        """After a deletion: clears what is left of it in the data folder, now or at the next pause."""
        self._backend.scrub(at_once=at_once)

    def delete_backups(self) -> None:
        self._backend.delete_backups()

    def revision(self) -> str | None:
        with self._backend.inspecting() as connection:
            return self._revision(connection)

    def close(self) -> None:
        self._backend.close()

    def _prepare(self) -> None:
        if self.revision() != REVISION:
            self._migrate()
        self._backend.finish_opening()

    def _revision(self, connection: sa.Connection) -> str | None:
        """None for a new database."""
        tables = set(sa.inspect(connection).get_table_names())
        if self._backend.is_blank(tables):
            return None
        found = str(connection.scalar(sa.text("SELECT * FROM alembic_version"))) if "alembic_version" in tables else ""
        if not (len(found) == len(REVISION) and found.isdecimal() and int(found)):
            raise self._backend.damage_error()
        if found > REVISION:
            raise self._backend.refusal("database_newer")
        if found == REVISION and not tables.issuperset(metadata.tables):
            raise self._backend.damage_error()
        return found

    def _migrate(self) -> None:
        from alembic import command
        from alembic.config import Config

        config = Config()
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        with self._backend.migrating() as connection:
            # Another process may have been first.
            if (revision := self._revision(connection)) == REVISION:
                return
            backup = revision and self._backend.back_up(connection)
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
        if backup:
            _log.info("migrated", extra={"from": revision, "to": REVISION, "backup": backup})


def _backend(place: Path | str, *, may_create: bool) -> Backend:
    if isinstance(place, Path):
        return SQLiteFile(place, may_create=may_create)
    try:
        from pasyans.store.postgres import PostgresServer
    except ImportError:
        raise PasyansError("unavailable", "no_postgresql_driver") from None
    return PostgresServer(place)
