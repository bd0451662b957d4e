"""A PostgreSQL database, which any number of processes may share. Its driver is an extra."""

import json
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from time import monotonic
from typing import Any, TypeVar

import psycopg
import sqlalchemy as sa
from psycopg.abc import PQGen
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy.pool import ConnectionPoolEntry

from pasyans.rules.errors import PasyansError
from pasyans.store.backend import PATIENCE_SECONDS, Backend
from pasyans.store.rows import now
from pasyans.store.schema import REVISION, metadata, players
from pasyans.store.step_queries import StepQueries, Values

CONNECTIONS = 8  # For each process.
_TRUSTED_SECONDS = 0.05  # A connection that has lain idle for longer is tried before use.
_MIGRATION_LOCK = int.from_bytes(b"pasyans")
_OUR_TABLES = frozenset([*metadata.tables, "alembic_version"])

_SETTINGS = f"""
    SELECT set_config('lock_timeout', '{PATIENCE_SECONDS - 1}s', false),
        -- A process that hangs, or loses its network, gives up its locks.
        set_config('idle_in_transaction_session_timeout', '30s', false),
        set_config('default_transaction_isolation', 'read committed', false),
        -- Compiling the statistics takes longer than running them.
        set_config('jit', 'off', false),
        -- Every query has an index. A plan that was prepared while a table was small would go on scanning it.
        set_config('enable_seqscan', 'off', false),
        -- A move is answered only once it is on disk. A stricter choice stands.
        set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), false)
"""

ResultT = TypeVar("ResultT")


class _Connection(psycopg.Connection[Any]):
    """Gives up on a server that has frozen, which no setting of the server or of TCP would notice."""

    patience: float | None = PATIENCE_SECONDS

    def wait(self, gen: PQGen[ResultT], interval: float = 0.1, timeout: float | None = None) -> ResultT:
        try:
            return super().wait(gen, interval, timeout or self.patience)
        except psycopg.Error as error:
            # The server's own refusal of one row in many comes while the others are still under way.
            if error.sqlstate or self.pgconn.transaction_status != psycopg.pq.TransactionStatus.ACTIVE:
                raise
            self.close()
            raise psycopg.OperationalError("the server did not answer in time") from error


class _StepQueries(StepQueries):
    """Each has the same text for any number of games, so that it is prepared once, and all is written by one."""

    @staticmethod
    def among(column: sa.Column[str], parameter: str) -> sa.ColumnElement[bool]:
        return column == sa.any_(sa.bindparam(parameter, type_=sa.ARRAY(sa.Text)))

    def write(self, connection: sa.Connection, changes: dict[str, Values], made: Sequence[Values]) -> None:
        columns = ", ".join(f'"{name}" = changed."{name}"' for name in next(iter(changes.values())))
        # Without the last condition the planner, which cannot count rows in JSON, may read every game.
        statement = f"""
            WITH made AS (INSERT INTO requests SELECT * FROM json_populate_recordset(NULL::requests, %s::json))
            UPDATE games SET {columns} FROM json_populate_recordset(NULL::games, %s::json) AS changed
            WHERE games.id = changed.id AND games.id = ANY(%s::text[])
        """
        rows = [values | {"id": game_id} for game_id, values in changes.items()]
        parameters = (json.dumps(made), json.dumps(rows, default=datetime.isoformat), list(changes))
        connection.exec_driver_sql(statement, parameters)


class PostgresServer(Backend):
    step_queries = _StepQueries()

    def __init__(self, url: str) -> None:
        try:
            given = conninfo_to_dict(url)
        except (psycopg.Error, UnicodeError):  # Its message may quote the password.
            raise PasyansError("unavailable", "bad_database_url") from None
        port = f":{given['port']}" if "port" in given else ""
        self.name = f"postgresql://{given.get('host', '')}{port}/{given.get('dbname', '')}"
        usual = {"connect_timeout": PATIENCE_SECONDS - 2, "application_name": "pasyans"}
        self._parameters: dict[str, Any] = usual | given | {"client_encoding": "utf8"}
        self.engine = sa.create_engine(
            "postgresql+psycopg://",
            creator=self._connect,
            isolation_level="AUTOCOMMIT",
            use_native_hstore=False,
            pool_size=CONNECTIONS,
            max_overflow=0,
            pool_timeout=PATIENCE_SECONDS,
            pool_use_lifo=True,
        )
        sa.event.listen(self.engine, "checkin", _note_time)
        sa.event.listen(self.engine, "checkout", _try_if_idle)

    def damage(self) -> PasyansError:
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
    def transaction(self, player_ids: Collection[str]) -> Iterator[sa.Connection]:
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
        with self.transaction(()) as connection:
            driver: Any = connection.connection.driver_connection
            driver.patience = None
            try:
                connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
                yield connection
            finally:
                del driver.patience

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


def _try_if_idle(connection: _Connection, entry: ConnectionPoolEntry, _proxy: object) -> None:
    """After a restart of the server, no player is refused over a dead connection. Under load it costs nothing."""
    if monotonic() - entry.info.get("used_at", monotonic()) > _TRUSTED_SECONDS:
        connection.patience = 1
        try:
            connection.execute("")
        except psycopg.Error as error:
            raise sa.exc.InvalidatePoolError from error
        finally:
            del connection.patience


def _first_line(error: object) -> str:
    """The rest may quote rows."""
    return str(error).strip().partition("\n")[0].rstrip(".")
