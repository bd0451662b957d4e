"""Opens, checks and migrates the database."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import sqlalchemy as sa

from pasyans.core.errors import PasyansError
from pasyans.store.database import Database
from pasyans.store.schema import REVISION, metadata
from pasyans.store.sqlite import SQLiteFile

MIGRATIONS = Path(__file__).with_name("migrations")

_log = logging.getLogger(__name__)


def open_database(place: Path | str, *, is_ready: bool = False) -> Database:
    """Opens a SQLite file, or PostgreSQL at a URL. `is_ready` means that another process has just done so.

    Raises `PasyansError`, and leaves the database as it was, if it is damaged or from a newer release.
    """
    database = SQLiteFile(place, may_create=not is_ready) if isinstance(place, Path) else _postgres(place)
    try:
        if not is_ready:
            if _inspect(database) != REVISION:
                _migrate(database)
            database.finish_opening()
    except BaseException:
        database.close()
        raise
    return database


@contextmanager
def open_existing(place: Path | str) -> Iterator[Database]:
    """Makes no database, and migrates none: a server of an earlier release may be using it."""
    if isinstance(place, Path) and not place.is_file():
        raise PasyansError("not_found", "no_database", path=str(place))
    with closing(open_database(place, is_ready=True)) as database:
        if (revision := _inspect(database)) != REVISION:
            raise database.refusal("database_older" if revision else "no_database")
        yield database


def _postgres(url: str) -> Database:
    try:
        from pasyans.store.postgres import PostgresServer
    except ImportError:
        raise PasyansError("unavailable", "no_postgresql_driver") from None
    return PostgresServer(url)


def _inspect(database: Database) -> str | None:
    with database.inspecting() as connection:
        return _revision(database, connection)


def _revision(database: Database, connection: sa.Connection) -> str | None:
    """None for a new database."""
    tables = set(sa.inspect(connection).get_table_names())
    if database.is_blank(tables):
        return None
    found = str(connection.scalar(sa.text("SELECT * FROM alembic_version"))) if "alembic_version" in tables else ""
    if not (len(found) == len(REVISION) and found.isdecimal() and int(found)):
        raise database.damage_error()
    if found > REVISION:
        raise database.refusal("database_newer")
    if found == REVISION and not tables.issuperset(metadata.tables):
        raise database.damage_error()
    return found


def _migrate(database: Database) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with database.migrating() as connection:
        # Another process may have been first.
        if (revision := _revision(database, connection)) == REVISION:
            return
        backup = revision and database.back_up(connection)
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
    if backup:
        _log.info("migrated", extra={"from": revision, "to": REVISION, "backup": backup})
