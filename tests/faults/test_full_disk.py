"""The system really refuses to write. A test's name says how: on a small tmpfs, or past a limit on a file's size."""

import sqlite3
from contextlib import closing

import pytest

from pasyans import PasyansError
from pasyans.store.opening import open_database
from tests.faults.crowd import Crowd, refusal_of
from tests.faults.disks import SizeLimit, can_mount, small_disk
from tests.faults.processes import ending_of, files_in, refusal_to_serve
from tests.support.games import DATA
from tests.support.postgres import Postgres
from tests.support.postgres_plugin import need_postgres
from tests.support.server import LIGHT_PASYANS, NO_RATES, Host

FULL = (503, "unavailable", "disk_full")
CAN_MOUNT = can_mount()

needs_tmpfs = pytest.mark.skipif(not CAN_MOUNT, reason="A tmpfs cannot be mounted here")


@pytest.fixture(params=["tmpfs" if CAN_MOUNT else "size_limit"])
def disk(request, quick_folder):
    if request.param == "size_limit":
        yield SizeLimit(quick_folder)
    else:
        with small_disk(16) as mounted:
            yield mounted


def play_into_a_full_disk(host, disk, crowd):
    with crowd.playing():
        disk.fill(host)
        assert crowd.refusals() == {FULL}
    for mover in crowd:
        mover.expect_stored()
        assert [game["id"] for game in mover.client.current()] == [mover.id]


def test_sqlite_refuses_moves_while_the_disk_is_full_and_loses_none(disk):
    with Host(disk.folder / "filled", *NO_RATES, command=LIGHT_PASYANS) as host:
        crowd = Crowd(host)
        play_into_a_full_disk(host, disk, crowd)
        # In a pause the server empties its log, which may have made room for a few.
        visitor, large = host.visitor(), {"game": "harp", "meta": "." * 50_000}
        replies = (visitor.http.post("/api/games", json=large) for _ in range(400))
        assert refusal_of(next(reply for reply in replies if not reply.is_success)) == FULL
        disk.free(host)
        crowd.recover()

        # Stopped with no room to fold the log into the file.
        play_into_a_full_disk(host, disk, crowd)
        host.process.terminate()
        status, log = ending_of(host)
        assert status == 0
        assert ("error", "disk_full") in [(line["level"], line.get("cause")) for line in log]
        disk.free()
        host.start()
        crowd.recover()

        host.process.terminate()
        ending_of(host)
        before = files_in(host.folder)["pasyans.sqlite3"]
        disk.fill()
        assert "is full" in refusal_to_serve("--data", host.folder, launcher=disk.launcher)
        assert files_in(host.folder)["pasyans.sqlite3"] == before


@needs_tmpfs
def test_an_upgrade_with_no_room_for_its_backup_changes_nothing():
    with small_disk(1) as disk:
        with closing(sqlite3.connect(disk.folder / "pasyans.sqlite3")) as old:
            old.executescript((DATA / "migration-0002/database.sql").read_text())
        before = files_in(disk.folder)
        disk.fill()
        assert "no backup of it could be made" in refusal_to_serve("--data", disk.folder)
        assert files_in(disk.folder) == before


@needs_tmpfs
def test_postgresql_on_a_full_tmpfs_refuses_moves_and_loses_none(own_folder):
    need_postgres()
    with (
        small_disk(96) as disk,
        Postgres(folder=disk.folder) as cluster,
        Host(own_folder, *NO_RATES, database=cluster.new_database(), command=LIGHT_PASYANS) as host,
    ):
        crowd = Crowd(host)
        play_into_a_full_disk(host, disk, crowd)
        disk.free()
        crowd.recover()


def test_postgresql_names_a_full_disk_that_it_meets_among_many_rows(postgres):
    """A real disk fills at that moment only now and then."""
    with closing(open_database(postgres.new_database())) as database:
        with database.writing() as connection:
            connection.exec_driver_sql("CREATE PROCEDURE fill(int) LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'")
        with pytest.raises(PasyansError) as refusal, database.writing() as connection:
            connection.exec_driver_sql("CALL fill(%s)", [(row,) for row in range(2000)])
    assert refusal.value.cause == "disk_full"
