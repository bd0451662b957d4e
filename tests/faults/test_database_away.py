"""The database goes away under a running server, and comes back."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from time import monotonic

import pytest

from pasyans import PasyansError
from pasyans.store.opening import open_database
from pasyans.store.players import site_id
from pasyans.store.postgres import TRUSTED_SECONDS
from tests.faults.crowd import Crowd, refusal_of
from tests.faults.processes import refusal_to_serve, wait_until
from tests.support.server import LIGHT_PASYANS, NO_RATES, Host

AWAY = (503, "unavailable", "database_away")


@pytest.mark.parametrize("fault", ["stop", "crash", "freeze"])
def test_postgresql_goes_and_comes_back(shared_postgresql_host, postgres, fault):
    host = shared_postgresql_host.emptied()
    crowd, stranger = Crowd(host), host.visitor()
    try:
        with crowd.playing(), ThreadPoolExecutor() as threads:
            getattr(postgres, fault)()
            others = [
                threads.submit(host.http.get, "/api/health"),
                threads.submit(crowd[0].client.http.get, f"/api/games/{crowd[0].id}"),
                threads.submit(stranger.http.post, "/api/games", json={"game": "harp"}),
            ]
            assert crowd.refusals() == {AWAY}
            assert [refusal_of(other.result()) for other in others] == [AWAY] * 3
            assert host.http.get("/").status_code == 200
    finally:
        postgres.start().thaw()
    host.get("/api/health")
    crowd.recover()  # Under their old cookies, which no refusal may have replaced.
    assert not stranger.http.cookies


def test_no_move_goes_into_a_sqlite_file_that_was_taken_away(shared_sqlite_host):
    host = shared_sqlite_host.emptied()
    crowd, path = Crowd(host), host.folder / "pasyans.sqlite3"
    with crowd.playing():
        aside = path.rename(host.folder / "aside")
        try:
            assert crowd.refusals() == {AWAY}
            assert refusal_of(host.http.get("/api/health")) == AWAY
            shutil.copy(aside, path)  # As if a backup were restored under a running server.
            assert refusal_of(crowd[0].send()) == AWAY
        finally:
            aside.replace(path)
    crowd.recover()


def test_neither_a_restart_nor_a_new_worker_drops_the_log_of_a_file_that_was_taken_away(own_folder):
    with Host(own_folder, *NO_RATES, command=LIGHT_PASYANS) as host:
        crowd, path = Crowd(host), own_folder / "pasyans.sqlite3"
        crowd[0].step()
        aside = path.rename(own_folder / "aside")
        with closing(open_database(path, is_ready=True)) as workers, pytest.raises(PasyansError) as refusal:
            site_id(workers)
        assert (refusal.value.cause, path.exists()) == ("database_away", False)
        host.kill()
        assert "missing or empty" in refusal_to_serve("--data", own_folder)
        aside.rename(path)
        host.start()
        crowd[0].expect_stored()


def test_a_restart_of_postgresql_between_two_moves_goes_unnoticed(shared_postgresql_host, postgres):
    crowd = Crowd(shared_postgresql_host.emptied())
    with crowd.playing():
        pass
    trusted_until = monotonic() + TRUSTED_SECONDS  # A connection that has only just been used is not tested.
    postgres.stop()
    postgres.start()
    wait_until(lambda: monotonic() > trusted_until)
    crowd.recover()
