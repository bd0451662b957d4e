"""A SQLite file. It has one write lock, which every transaction takes at its start."""

import math
import os
import shutil
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path
from time import monotonic
from urllib.parse import quote

import sqlalchemy as sa

from pasyans.core.errors import PasyansError
from pasyans.store import sqlite_backups
from pasyans.store.database import TIMEOUT_SECONDS, Database
from pasyans.store.idle_task import IdleTask
from pasyans.store.schema import LOCAL_PLAYER, REVISION, games

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
# A quota, or a full disk under the log's index, is reported as a failed write.
_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMOPEN, sqlite3.SQLITE_IOERR_SHMSIZE)
_LARGEST_FULL_CHECK = 10_000_000  # Bytes. A larger file would slow the start, so it is checked only if there is cause.
# Moves wait while the file is rewritten. So a large one waits for the stop, and a slow rewrite is followed by a rest.
_LARGEST_LIVE_VACUUM = 50_000_000
_QUICK_VACUUM_SECONDS, _REST_FACTOR = 0.1, 100
_CHECKPOINT_TIMEOUT_MS = 100  # Moves wait meanwhile, and a host's backup can read for minutes.

_BYTES_IN_USE = (
    "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
)
_DELETED_UNDER_PLAY = sa.select(games.c.id).where(games.c.player_id == LOCAL_PLAYER, games.c.deleted)


class SQLiteFile(Database):
    def __init__(self, path: Path, *, may_create: bool) -> None:
        self._path, self._log, self._may_create = path, Path(f"{path}-wal"), may_create
        self.name = str(path)
        self.engine = _engine(path, "rwc")
        # Threads queue here, because SQLite's own way to wait is to sleep and look again.
        self._write_lock = threading.Lock()
        self._inode = _inode_of(path)
        # Left by whichever process meets damage. It stops all writing, until a start has found the whole file sound.
        self._damage_mark = path.with_suffix(".damaged")
        # Left by a deletion until the file has been rewritten, so that a kill in between does not forget it.
        self._vacuum_mark = path.with_suffix(".rewrite")
        self._is_in_use, self._is_migrated, self._wants_vacuum = not may_create, False, False
        self._rests_until = 0.0
        self._when_idle = IdleTask(self._vacuum_and_checkpoint)

    @contextmanager
    def connected(self, engine: sa.Engine | None = None) -> Iterator[sa.Connection]:
        """SQLite would go on writing to a file that has been deleted or replaced, and those moves would be lost."""
        inode = _inode_of(self._path)
        if (self._inode and inode != self._inode) or (inode is None and not self._may_create):
            raise PasyansError("unavailable", "database_away") from OSError(f"{self._path} was moved or deleted")
        self._inode = inode
        with super().connected(engine) as connection:
            yield connection

    def damage_error(self) -> PasyansError:
        return self.refusal("database_damaged")

    def explain(self, error: BaseException) -> PasyansError:
        code = getattr(error, "sqlite_errorcode", 0)
        if code & 0xFF in _DAMAGE:
            if self._is_in_use:
                with suppress(OSError):
                    self._damage_mark.touch()
            return self.damage_error()
        if code in _NO_ROOM:
            return PasyansError("unavailable", "disk_full")
        return PasyansError("unavailable", "database_failed", detail=str(error))

    @contextmanager
    def writing(self, *player_ids: str) -> Iterator[sa.Connection]:
        if self._damage_mark.exists():
            raise self.damage_error()
        if not self._write_lock.acquire(timeout=TIMEOUT_SECONDS):
            raise PasyansError("busy", "database_busy")
        try:
            with self.connected() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection
                connection.commit()
        finally:
            self._write_lock.release()
        self._when_idle.schedule()

    def scrub(self, *, at_once: bool = False) -> None:
        """`secure_delete` zeroes a row, but not the copies that it left behind as it moved between pages."""
        self._wants_vacuum = True
        with suppress(OSError):
            self._vacuum_mark.touch()
        if not (at_once and self._vacuum_and_checkpoint()):
            self._when_idle.schedule()

    def delete_backups(self) -> None:
        try:
            sqlite_backups.delete_backups(self._path)
        except OSError as error:
            raise PasyansError("unavailable", "backup_stays", path=error.filename, detail=error.strerror) from error

    def close(self) -> None:
        self._when_idle.cancel()
        if self._wants_vacuum and self._vacuum_mark.exists():
            self._vacuum(math.inf)
            self.checkpoint()
        super().close()

    def _vacuum_and_checkpoint(self) -> bool:
        """Whether nothing is left for the next pause."""
        if self._damage_mark.exists():
            return True
        is_vacuumed = not self._wants_vacuum or (
            monotonic() >= self._rests_until and self._vacuum(_LARGEST_LIVE_VACUUM)
        )
        return self.checkpoint() and is_vacuumed

    def _vacuum(self, most_bytes: float) -> bool:
        """False if it failed, as it may on a full disk."""
        began = monotonic()
        try:
            with self._write_lock, self.connected() as connection:
                if self._damage_mark.exists() or connection.exec_driver_sql(_BYTES_IN_USE).scalar_one() > most_bytes:
                    return True
                self._wants_vacuum = False
                connection.exec_driver_sql("VACUUM")
                self._vacuum_mark.unlink(missing_ok=True)
                deleted = connection.scalars(_DELETED_UNDER_PLAY).all()
        except (PasyansError, OSError):
            self._wants_vacuum = True
            return False
        finally:
            self._rests_until = monotonic() + _REST_FACTOR * (monotonic() - began - _QUICK_VACUUM_SECONDS)
        for backup in sqlite_backups.backups_of(self._path) if deleted else ():
            with suppress(sqlite3.Error):  # A damaged backup can only go whole, with Delete everything.
                sqlite_backups.delete_games(backup, deleted)
        return True

    def checkpoint(self) -> bool:
        """Empties the log into the file. A copy of the file is then whole, and deleted rows are in neither.

        False if a reader or another writer was in the way, or the disk was full.
        """
        with suppress(PasyansError), self._write_lock, self.connected() as connection:
            if self._damage_mark.exists():
                return True
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {_CHECKPOINT_TIMEOUT_MS}")
            try:
                return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
            finally:
                connection.exec_driver_sql(f"PRAGMA busy_timeout = {1000 * TIMEOUT_SECONDS}")
        return False

    @contextmanager
    def inspecting(self) -> Iterator[sa.Connection]:
        exists = self._path.exists()
        if exists and not os.access(self._path, os.W_OK):
            raise self.refusal("database_read_only")
        # SQLite would begin a new database, and delete the log, which holds the latest moves of the old one.
        if _size_of(self._log) and not _size_of(self._path):
            raise self.refusal("database_missing")
        # A writer would fold the log that a crash left into the file, even into a damaged one.
        engine = _engine(self._path, "ro" if exists and self._log.exists() else "rwc")
        try:
            with self.connected(engine) as connection:
                connection.exec_driver_sql("BEGIN")  # One view throughout, though another start may be migrating.
                self._check(connection)
                yield connection
        finally:
            engine.dispose()
        self._damage_mark.unlink(missing_ok=True)

    def _check(self, connection: sa.Connection) -> None:
        """A large file shows here if it is cut short, or its header, its schema or the top of a table is spoilt."""
        tables = sa.inspect(connection).get_table_names()
        first_rows = {
            name: connection.execute(sa.select(sa.text("*")).select_from(sa.table(name)).limit(1)).first()
            for name in tables
        }
        is_current = first_rows.get("alembic_version") == (REVISION,)
        if is_current and _size_of(self._path) > _LARGEST_FULL_CHECK and not self._damage_mark.exists():
            return
        if connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() != "ok":
            raise self.damage_error()

    def is_blank(self, tables: set[str]) -> bool:
        return not tables

    def migrating(self) -> AbstractContextManager[sa.Connection]:
        return self.writing()

    def back_up(self, connection: sa.Connection) -> str:
        backup = sqlite_backups.new_backup_path(self._path)
        partial = backup.with_name(f"{backup.name}.part")
        try:
            partial.write_bytes(b"")
            shutil.copymode(self._path, partial)
            # Through a connection of its own: SQLite copies nothing for the one that holds the write lock.
            with closing(sqlite3.connect(self._path)) as reader, closing(sqlite3.connect(partial)) as copy:
                copy.execute("PRAGMA fullfsync = ON")
                reader.backup(copy)
            partial.replace(backup)
        except (OSError, sqlite3.Error) as error:
            with suppress(OSError):
                partial.unlink()
            raise self.refusal("backup_failed", detail=getattr(error, "strerror", str(error))) from error
        self._is_migrated = True
        return str(backup)

    def finish_opening(self) -> None:
        with self.connected() as connection:
            _switch_to_wal(connection)  # Only now, because it rewrites the file's header.
        self._is_in_use, self._wants_vacuum = True, self._vacuum_mark.exists()
        if self._is_migrated:
            self._vacuum(math.inf)  # Gives back the room of the tables that were dropped.
        self._when_idle.schedule()  # For what a kill may have left.


def _switch_to_wal(connection: sa.Connection) -> None:
    """SQLite refuses this at once, whatever the timeout, while another start holds the write lock."""
    deadline = monotonic() + TIMEOUT_SECONDS
    while True:
        try:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            return
        except sa.exc.OperationalError as error:
            if getattr(error.orig, "sqlite_errorcode", 0) & 0xFF != sqlite3.SQLITE_BUSY or monotonic() > deadline:
                raise
        connection.exec_driver_sql("BEGIN IMMEDIATE")  # This does wait for the lock.
        connection.rollback()


def _inode_of(path: Path) -> int | None:
    with suppress(OSError):
        return path.stat().st_ino
    return None


def _size_of(path: Path) -> int:
    with suppress(OSError):  # The log goes whenever another process closes the file.
        return path.stat().st_size
    return 0


def _engine(path: Path, mode: str) -> sa.Engine:
    url = sa.URL.create("sqlite", database=f"file:{quote(os.fsencode(path))}", query={"mode": mode, "uri": "true"})
    engine = sa.create_engine(url, connect_args={"timeout": TIMEOUT_SECONDS}, pool_timeout=TIMEOUT_SECONDS)
    sa.event.listen(engine, "connect", _set_up_connection)
    return engine


def _set_up_connection(connection: sqlite3.Connection, _entry: object) -> None:
    # Left to itself, the driver begins no transaction for CREATE TABLE, which would then survive a rollback.
    connection.isolation_level = None
    # A spoilt byte is then the trouble of one game, and not of every game that is read with it.
    connection.text_factory = lambda text: text.decode(errors="replace")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")  # A commit outlives a power cut too.
    connection.execute("PRAGMA fullfsync = ON")  # On macOS, a plain fsync leaves it in the drive's cache.
    connection.execute("PRAGMA secure_delete = ON")  # What a player deletes is gone from the file.
