"""A migration takes a backup first, and a database that is not ours to change is left alone."""

import sqlite3
from contextlib import closing

import psycopg
import pytest
import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from pasyans import PasyansError
from pasyans.store.opening import MIGRATIONS, open_database
from pasyans.store.schema import REVISION
from tests.support.games import DATA


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def sql(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        done = connection.execute(statement)
        return done.fetchall() if done.description else []


def columns(url):
    return sql(
        url, "SELECT * FROM information_schema.columns WHERE table_schema ~ '^(public|pasyans)' ORDER BY 2, 3, 4"
    )


def backups(path):
    return list(path.parent.glob("*.before-*"))


@pytest.fixture
def old_file(path):
    """Its last change is still in the log, as after a crash."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript((DATA / "migration-0002/database.sql").read_text())
        path.chmod(0o600)
        connection.executescript("PRAGMA journal_mode = WAL; UPDATE games SET undos = 7")
        yield path


@pytest.fixture
def url(postgres):
    return postgres.new_database()


@pytest.fixture
def old_url(url):
    with sa.create_engine(url.replace(":", "+psycopg:", 1), poolclass=sa.NullPool).begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, "0002")
    sql(url, "INSERT INTO players VALUES ('someone', now())")
    return url


def test_a_file_is_copied_whole_before_it_is_migrated_and_only_then(old_file):
    before = dump(old_file)
    open_database(old_file).close()
    (backup,) = backups(old_file)
    assert dump(backup) == before != dump(old_file)
    assert backup.stat().st_mode == old_file.stat().st_mode
    backup.unlink()
    open_database(old_file).close()
    open_database(old_file.with_name("new.sqlite3")).close()
    assert backups(old_file) == []


def test_with_no_backup_there_is_no_migration(old_file, monkeypatch):
    def no_room(*_):
        raise OSError(28, "No space left on device")

    before = dump(old_file)
    monkeypatch.setattr("shutil.copymode", no_room)
    with pytest.raises(PasyansError, match="no backup of it could be made: No space left"):
        open_database(old_file)
    assert (dump(old_file), backups(old_file)) == (before, [])


def test_postgresql_s_tables_are_copied_before_they_are_migrated(old_url):
    open_database(old_url).close()
    ((backup,),) = sql(old_url, f"SELECT nspname FROM pg_namespace WHERE nspname LIKE 'pasyans_before_{REVISION}%'")
    assert sql(old_url, f"SELECT id, version_num FROM {backup}.players, {backup}.alembic_version") == [
        ("someone", "0002")
    ]
    assert sql(old_url, "SELECT id, version_num FROM players, alembic_version") == [("someone", REVISION)]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        ("UPDATE alembic_version SET version_num = '9999'", "database_newer"),
        (f"UPDATE alembic_version SET version_num = '{REVISION}'", "database_not_ours"),
        ("DROP TABLE alembic_version", "database_not_ours"),
        ("CREATE TABLE metas (name TEXT)", "database_failed"),  # The last migration fails.
    ],
)
def test_a_postgresql_database_that_cannot_be_opened_is_left_as_it_is(old_url, spoil, cause):
    sql(old_url, spoil)
    before = columns(old_url)
    with pytest.raises(PasyansError) as refusal:
        open_database(old_url)
    assert (refusal.value.cause, columns(old_url)) == (cause, before)


def test_a_wrong_password_is_named_and_never_shown(url):
    with pytest.raises(PasyansError, match="password authentication failed") as refusal:
        open_database(url.replace("@", "hush@"))
    assert "hush" not in str(refusal.value)


def test_commits_are_synchronous_whatever_the_server_prefers(url):
    sql(url, f"ALTER DATABASE {url.rpartition('/')[2]} SET synchronous_commit = off")
    with closing(open_database(url)) as database, database.reading() as connection:
        assert connection.exec_driver_sql("SHOW synchronous_commit").scalar() == "on"
