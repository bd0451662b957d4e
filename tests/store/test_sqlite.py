"""What is special to the SQLite file: its log, its checks and its disk."""

import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa

from pasyans import PasyansError
from pasyans.store import idle_task, sqlite
from pasyans.store.opening import open_database
from tests.faults.processes import files_in, wait_until

PAGE = 4096
NOTES = "SELECT count(text) FROM notes WHERE text LIKE '%'"


@pytest.fixture
def place(path, monkeypatch):
    monkeypatch.setattr(idle_task, "QUIET_SECONDS", 0.01)
    return path


def add_notes(database, count):
    with database.writing() as connection:
        connection.exec_driver_sql("CREATE TABLE IF NOT EXISTS notes (text)")
        connection.exec_driver_sql("INSERT INTO notes VALUES (?)", [("x" * 1000,)] * count)


def notes_in_a_copy(path):
    wait_until(lambda: not Path(f"{path}-wal").stat().st_size)
    with closing(sqlite3.connect(shutil.copy(path, path.with_name("copy")))) as copy:
        return copy.execute(NOTES).fetchone()[0]


def test_after_a_pause_the_one_file_has_everything(path, database):
    for count in (1, 2):
        add_notes(database, 1)
        assert notes_in_a_copy(path) == count


def test_a_long_reader_delays_the_checkpoint_and_no_write(path, database):
    add_notes(database, 1)
    with closing(sqlite3.connect(path, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute(NOTES)
        add_notes(database, 1)
        assert not database.checkpoint()
        add_notes(database, 1)
    assert notes_in_a_copy(path) == 3


def test_work_that_never_gets_a_pause_is_still_done(monkeypatch):
    monkeypatch.setattr(idle_task, "MAX_WAITS", 3)
    monkeypatch.setattr(idle_task, "QUIET_SECONDS", 0.1)
    done = threading.Event()
    task = idle_task.IdleTask(lambda: done.set() or True)
    wait_until(lambda: task.schedule() or done.is_set())
    task.cancel()


def test_a_commit_asks_the_drive_itself_to_flush(database):
    with database.reading() as connection:
        assert [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("synchronous", "fullfsync")] == [
            2,
            1,
        ]


@pytest.fixture
def other_start(path):
    """Another server's connection to a file that has its tables, but no log yet."""
    open_database(path).close()
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("PRAGMA journal_mode = DELETE")
        yield connection


def test_a_start_waits_for_another_that_holds_the_new_file(path, other_start):
    def let_go(_):
        other_start.rollback()

    other_start.execute("BEGIN IMMEDIATE")
    sa.event.listen(sa.Engine, "handle_error", let_go)
    try:
        with closing(open_database(path)) as database, database.reading() as connection:
            assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
    finally:
        sa.event.remove(sa.Engine, "handle_error", let_go)


@pytest.mark.parametrize("hold", ["BEGIN IMMEDIATE", "BEGIN; SELECT * FROM players"])
def test_a_start_gives_up_on_a_file_that_is_held_for_good(path, other_start, hold, monkeypatch):
    monkeypatch.setattr(sqlite, "TIMEOUT_SECONDS", 0.05)
    other_start.executescript(hold)
    with pytest.raises(PasyansError, match="database is locked"):
        open_database(path)


def test_a_start_goes_on_when_another_process_closes_the_file_and_its_log_goes(path, monkeypatch):
    other, stat = open_database(path), Path.stat
    add_notes(other, 1)

    def look_as_the_other_closes(file, **options):
        found = stat(file, **options)
        if file.name.endswith("-wal"):
            other.close()
        return found

    monkeypatch.setattr(Path, "stat", look_as_the_other_closes)
    with closing(open_database(path)) as database, database.reading() as connection:
        assert connection.exec_driver_sql(NOTES).scalar() == 1


@pytest.fixture
def large(path, monkeypatch):
    monkeypatch.setattr(sqlite, "_LARGEST_FULL_CHECK", 100 * PAGE)
    with closing(open_database(path)) as database:
        add_notes(database, 1000)
    return path


def spoil(path, page):
    with path.open("r+b") as file:
        file.seek(page * PAGE)
        file.write(b"\xa5" * PAGE)


def refused_start(path):
    before = files_in(path.parent)
    with pytest.raises(PasyansError) as refusal:
        open_database(path)
    assert files_in(path.parent) == before
    assert str(path) in str(refusal.value)
    return refusal.value.cause


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: spoil(path, 0),
        lambda path: spoil(path, 1),
        lambda path: path.write_bytes(path.read_bytes()[:-PAGE]),
    ],
)
def test_a_large_file_that_is_plainly_damaged_is_refused_at_the_start(large, damage):
    damage(large)
    assert refused_start(large) == "database_damaged"


def test_a_start_does_not_read_a_large_file_and_damage_met_later_stops_all_writing(large):
    sound = large.read_bytes()
    spoil(large, 200)
    spoilt = large.read_bytes()
    with closing(open_database(large)) as database:
        with pytest.raises(PasyansError, match="damaged"), database.reading() as connection:
            connection.exec_driver_sql(NOTES)
        with pytest.raises(PasyansError, match="damaged"):
            add_notes(database, 1)
    assert refused_start(large) == "database_damaged"
    assert large.read_bytes() == spoilt

    large.write_bytes(sound)
    with closing(open_database(large)) as database:
        add_notes(database, 1)


def test_a_large_file_is_checked_whole_before_it_is_migrated(large):
    with closing(sqlite3.connect(large, isolation_level=None)) as connection:
        connection.execute("UPDATE alembic_version SET version_num = '0002'")
    spoil(large, 200)
    assert refused_start(large) == "database_damaged"
