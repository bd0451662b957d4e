"""What a player deletes is in no file of the data folder."""

import sqlite3
import subprocess
from contextlib import closing

import pytest

from pasyans import Harp
from pasyans.store import idle_task, sqlite
from pasyans.store.games import Games
from pasyans.store.opening import open_database
from pasyans.store.players import erase, local_player, new_player
from pasyans.store.writes import Copy
from tests.faults.processes import wait_until
from tests.support.games import DATA
from tests.support.past import HOUR, document, line

TRACE = "trace"


@pytest.fixture
def path(quick_folder, tmp_path, monkeypatch):
    monkeypatch.setattr(idle_task, "QUIET_SECONDS", 0.01)
    monkeypatch.setattr(sqlite, "_REST_FACTOR", 0)
    (folder := quick_folder / tmp_path.name).mkdir()
    return folder / "[игры].sqlite3"


def files_with(path, trace):
    """Read by another process: closing a file drops this one's locks on it."""
    found = subprocess.run(["grep", "-rlaF", trace, path.parent], capture_output=True, check=False)
    return found.stdout.splitlines()


def two_players(database):
    """The first one's games have `TRACE`. So has a stray piece, such as one row in hundreds leaves as it moves."""
    first, second = (Games(database, new_player(database)[0]) for _ in range(2))
    traced = [document(Harp(), 1, line(HOUR, steps={TRACE: 1})) for _ in range(20)]
    first.merge(list(map(Copy, traced)))
    second.merge([Copy(document(Harp(), 1, line(HOUR)))])
    with database.writing() as connection:
        connection.exec_driver_sql("PRAGMA secure_delete = OFF")
        connection.exec_driver_sql("CREATE TABLE stray AS SELECT ? AS piece", (TRACE * 10_000,))
    with database.writing() as connection:
        connection.exec_driver_sql("DROP TABLE stray")
        connection.exec_driver_sql("PRAGMA secure_delete = ON")
    return first, second, [game["id"] for game in traced]


def test_a_removed_player(path):
    with closing(open_database(path)) as database:
        first, second, _ = two_players(database)
        count = second.count()
        assert files_with(path, TRACE)
        erase(database, first.player_id)
        assert (files_with(path, TRACE), second.count()) == ([], count)


def test_removed_games(path):
    with closing(open_database(path)) as database:
        first, _, ids = two_players(database)
        first.merge([Copy({"id": game_id, "deleted": True}) for game_id in ids])
        wait_until(lambda: not files_with(path, TRACE))


def test_a_large_file_is_rewritten_at_the_stop_even_if_a_kill_came_first(path, monkeypatch):
    monkeypatch.setattr(sqlite, "_LARGEST_LIVE_VACUUM", 0)
    killed = open_database(path)
    erase(killed, two_players(killed)[0].player_id)
    killed._when_idle.cancel()
    killed.engine.dispose()
    assert path.with_suffix(".rewrite").exists()
    open_database(path).close()
    assert (files_with(path, TRACE), list(path.parent.iterdir())) == ([], [path])


def test_under_play_the_backup_of_a_migration_loses_them_too(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((DATA / "release-0.1" / "database.sql").read_text())
        (removed, moves), *others = connection.execute("SELECT id, moves FROM games ORDER BY length(moves) DESC")
    with closing(open_database(path)) as database:
        (backup,) = path.parent.glob("*.before-*")
        games = Games(database, local_player(database))
        assert len(files_with(path, moves[:60])) >= 2
        games.merge([Copy({"id": removed, "deleted": True})])
        wait_until(lambda: not files_with(path, moves[:60]))
        with closing(sqlite3.connect(backup)) as connection:
            assert connection.execute("SELECT id, moves FROM games ORDER BY length(moves) DESC").fetchall() == others

        erase(database, games.player_id, keep_player=True)
        assert not backup.exists()
        assert [files_with(path, game_id) for game_id, _ in others] == [[]] * len(others)
