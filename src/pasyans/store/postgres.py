"""A PostgreSQL database, which any number of processes may share. Its driver is an extra."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any, TypeVar

import psycopg
import sqlalchemy as sa
from psycopg.abc import PQGen
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy.pool import ConnectionPoolEntry

from pasyans.core.errors import PasyansError
from pasyans.store.batch_queries import PostgresQueries
from pasyans.store.database import TIMEOUT_SECONDS, Database
from pasyans.store.rows import now
from pasyans.store.schema import REVISION, metadata, players

CONNECTIONS = 8  # For each process.
TRUSTED_SECONDS = 0.05  # A connection that has lain idle for longer is tried before use.
_MIGRATION_LOCK = int.from_bytes(b"pasyans")
_OUR_TABLES = frozenset([*metadata.tables, "alembic_version"])

_SETTINGS = f"""
    SELECT set_config('lock_timeout', '{TIMEOUT_SECONDS - 1}s', false),
        -- A process that hangs, or loses its network, gives up its locks.
        set_config('idle_in_transaction_session_timeout', '30s', false),
        set_config('default_transaction_isolation', 'read committed', false),
        -- Compiling any of our queries takes longer than running it.
        set_config('jit', 'off', false),
        -- Every query has an index. A plan that was prepared while a table was small would go on scanning it.
        set_config('enable_seqscan', 'off', false),
        -- A move is answered only once it is on disk. A stricter choice stands.
        set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), false)
"""

ResultT = TypeVar("ResultT")


class _Connection(psycopg.Connection[Any]):
    """Gives up on a server that has frozen, which no setting of the server or of TCP would notice."""

    timeout_seconds: float | None = TIMEOUT_SECONDS

    def wait(self, gen: PQGen[ResultT], interval: float = 0.1, timeout: float | None = None) -> ResultT:
        try:
            return super().wait(gen, interval, timeout or self.timeout_seconds)
        except psycopg.Error as error:
            # The server's own refusal of one row in many comes while the others are still under way.
            if error.sqlstate or self.pgconn.transaction_status != psycopg.pq.TransactionStatus.ACTIVE:
                raise
            self.close()
            raise psycopg.OperationalError("the server did not answer in time") from error


class PostgresServer(Database):
    batch_queries = PostgresQueries()

    def __init__(self, url: str) -> None:
        try:
            given = conninfo_to_dict(url)
        except (psycopg.Error, UnicodeError):  # Its message may quote the password.
            raise PasyansError("unavailable", "bad_database_url") from None
        port = f":{given['port']}" if "port" in given else ""
        self.name = f"postgresql://{given.get('host', '')}{port}/{given.get('dbname', '')}"
        usual = {"connect_timeout": TIMEOUT_SECONDS - 2, "application_name": "pasyans"}
        self._parameters: dict[str, Any] = usual | given | {"client_encoding": "utf8"}
        self.engine = sa.create_engine(
            "postgresql+psycopg://",
            creator=self._connect,
            isolation_level="AUTOCOMMIT",
            use_native_hstore=False,
            pool_size=CONNECTIONS,
            max_overflow=0,
            pool_timeout=TIMEOUT_SECONDS,
            pool_use_lifo=True,
        )
        sa.event.listen(self.engine, "checkin", _note_time)
        sa.event.listen(self.engine, "checkout", _ping_if_idle)

    def damage_error(self) -> PasyansError:
        return self.refusal("database_not_ours")

    def explain(self, error: BaseException) -> PasyansError:
        if isinstance(error, psycopg.errors.DiskFull):
            return PasyansError("unavailable", "disk_full")
        if isinstance(error, psycopg.errors.LockNotAvailable | psycopg.errors.DeadlockDetected):
            return PasyansError("busy", "database_busy")
        if isinstance(error, psycopg.OperationalError):
            return PasyansError("unavailable", "database_away")
        return PasyansError("unavailable", "database_failed", detail=_first_line(error))

    @contextmanager
    def writing(self, *player_ids: str) -> Iterator[sa.Connection]:
        with self.connected() as connection:
            connection.exec_driver_sql("BEGIN")
            if player_ids:
                chosen = sa.select(players.c.id).where(players.c.id.in_(player_ids))
                connection.execute(chosen.order_by(players.c.id).with_for_update())
            yield connection
            connection.commit()

    @contextmanager
    def inspecting(self) -> Iterator[sa.Connection]:
        try:
            with self.migrating() as connection:
                yield connection
        except PasyansError as error:
            if error.cause != "database_away" or not isinstance(error.__cause__, sa.exc.DBAPIError):
                raise
            raise self.refusal("database_unreachable", detail=_first_line(error.__cause__.orig)) from error

    def is_blank(self, tables: set[str]) -> bool:
        """Extensions bring tables of their own."""
        return not tables & _OUR_TABLES

    @contextmanager
    def migrating(self) -> Iterator[sa.Connection]:
        """It may take any time, and so may the wait for another's."""
        with self.writing() as connection:
            driver: Any = connection.connection.driver_connection
            driver.timeout_seconds = None
            try:
                connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
                yield connection
            finally:
                del driver.timeout_seconds

    def back_up(self, connection: sa.Connection) -> str:
        """Into a schema beside the tables, so that it needs no `pg_dump` and no disk on this machine."""
        schema = f"pasyans_before_{REVISION}_{now():%Y%m%d_%H%M%S}"
        tables = sorted(_OUR_TABLES.intersection(sa.inspect(connection).get_table_names()))
        try:
            connection.exec_driver_sql(f"LOCK TABLE {', '.join(tables)} IN EXCLUSIVE MODE")
            connection.exec_driver_sql(f"CREATE SCHEMA {schema}")
            for table in tables:
                connection.exec_driver_sql(f"CREATE TABLE {schema}.{table} AS TABLE {table}")
        except sa.exc.DBAPIError as error:
            raise self.refusal("backup_failed", detail=_first_line(error.orig)) from error
        return schema

    def _connect(self) -> _Connection:
        connection = _Connection.connect(autocommit=True, **self._parameters)
        connection.execute(_SETTINGS)
        return connection


def _note_time(_connection: object, entry: ConnectionPoolEntry) -> None:
    entry.info["used_at"] = monotonic()


def _ping_if_idle(connection: _Connection, entry: ConnectionPoolEntry, _proxy: object) -> None:
    """After a restart of the server, no player is refused over a dead connection. Under load it costs nothing."""
    if monotonic() - entry.info.get("used_at", monotonic()) > TRUSTED_SECONDS:
        connection.timeout_seconds = 1
        try:
            connection.execute("")
        except psycopg.Error as error:
            raise sa.exc.InvalidatePoolError from error
        finally:
            del connection.timeout_seconds


def _first_line(error: object) -> str:
    """The rest may quote rows."""
    return str(error).strip().partition("\n")[0].rstrip(".")
