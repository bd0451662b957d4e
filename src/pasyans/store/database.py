"""Opens, checks and migrates the SQLite file, and hands out transactions."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import sqlalchemy as sa

from pasyans.rules.errors import PasyansError
from pasyans.store.schema import REVISION

MIGRATIONS = Path(__file__).with_name("migrations")
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Database:
    def __init__(self, path: Path) -> None:
        """Raises `PasyansError`, and leaves the file as it was, if it is damaged or from a newer release."""
        self._path = path
        if path.exists() and not os.access(path, os.W_OK):
            raise self._refusal("database_read_only")
        revision = self._inspect()
        self._engine = _engine(path, "rwc")
        try:
            self._prepare(revision)
        except BaseException:
            self.close()
            raise

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """Each statement stands alone."""
        with self._connected(self._engine) as connection:
            yield connection

    @contextmanager
    def _connected(self, engine: sa.Engine) -> Iterator[sa.Connection]:
        try:
            with engine.connect() as connection:
                yield connection
        except sa.exc.DBAPIError as error:
            if getattr(error.orig, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
                raise self._refusal("database_damaged") from error
            raise PasyansError("unavailable", "database_failed", detail=str(error.orig)) from error

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """One transaction, which holds the write lock from its start: what it reads stays true until it commits."""
        with self.reading() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            connection.commit()

    def close(self) -> None:
        self._engine.dispose()

    def _inspect(self) -> str | None:
        """Checks the file, and returns its revision; None for a new one."""
        # A writer would fold the log that a crash left into the file, even into a damaged one.
        engine = _engine(self._path, "ro" if self._path.exists() and Path(f"{self._path}-wal").exists() else "rwc")
        try:
            with self._connected(engine) as connection:
                if connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() != "ok":
                    raise self._refusal("database_damaged")
                return self._revision(connection)
        finally:
            engine.dispose()

    def _prepare(self, revision: str | None) -> None:
        if revision != REVISION:
            self._migrate(revision)
        with self.reading() as connection:
            # Only now, because it rewrites the file's header.
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")

    def _revision(self, connection: sa.Connection) -> str | None:
        tables = sa.inspect(connection).get_table_names()
        if not tables:
            return None
        if "alembic_version" in tables and (found := connection.scalar(sa.text("SELECT * FROM alembic_version"))):
            return str(found)
        raise self._refusal("database_damaged")

    def _migrate(self, revision: str | None) -> None:
        from alembic import command
        from alembic.config import Config
        from alembic.script import ScriptDirectory

        config = Config()
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        if revision and revision not in {
            step.revision for step in ScriptDirectory.from_config(config).walk_revisions()
        }:
            raise self._refusal("database_newer")
        with self.writing() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")

    def _refusal(self, cause: str) -> PasyansError:
        return PasyansError("unavailable", cause, path=str(self._path))


def _engine(path: Path, mode: str) -> sa.Engine:
    url = sa.URL.create("sqlite", database=f"file:{quote(os.fsencode(path))}", query={"mode": mode, "uri": "true"})
    engine = sa.create_engine(url)
    sa.event.listen(engine, "connect", _set_up_connection)
    return engine


def _set_up_connection(connection: sqlite3.Connection, _entry: object) -> None:
    # Left to itself, the driver begins no transaction for CREATE TABLE, which would then survive a rollback.
    connection.isolation_level = None
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")  # A commit outlives a power cut too.
