"""`serve` is given a database that it must not use."""

import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import psycopg
import pytest

from pasyans.store.opening import open_database
from tests.faults.processes import files_in, refusal_to_serve

FROM_THE_FUTURE = "UPDATE alembic_version SET version_num = '9999'"


def cut_short(path):
    path.write_bytes(path.read_bytes()[:9000])


def upgrade(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(FROM_THE_FUTURE)


def empty_beside_its_log(path):
    path.write_bytes(b"")
    path.with_name(f"{path.name}-wal").write_bytes(b"the latest moves")


@pytest.mark.parametrize(
    ("spoil", "words"), [(cut_short, "damaged"), (upgrade, "newer"), (empty_beside_its_log, "missing or empty")]
)
def test_a_sqlite_file_is_named_and_left_untouched(tmp_path, spoil, words):
    path = tmp_path / "pasyans.sqlite3"
    open_database(path).close()
    spoil(path)
    before = files_in(tmp_path)
    refusal = refusal_to_serve("--data", tmp_path)
    assert str(path) in refusal
    assert words in refusal.replace(str(path), "")
    assert files_in(tmp_path) == before


@pytest.mark.parametrize(("change", "words"), [("DROP TABLE requests", "damaged"), (FROM_THE_FUTURE, "newer")])
def test_a_postgresql_database_is_named_without_its_password_and_left_untouched(postgres, change, words):
    url = postgres.new_database()
    open_database(url).close()
    everything = """
        SELECT table_schema, table_name, query_to_xml(format('TABLE %I.%I', table_schema, table_name), true, false, '')
        FROM information_schema.tables WHERE table_schema NOT IN ('pg_catalog', 'information_schema') ORDER BY 1, 2
    """
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(change)
        before = connection.execute(everything).fetchall()
        refusal = refusal_to_serve("--database", url)
        assert connection.execute(everything).fetchall() == before
    assert words in refusal
    assert urlsplit(url).path in refusal
    assert urlsplit(url).password not in refusal
