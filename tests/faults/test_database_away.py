"""The database goes away under a running server, and comes back."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.faults.crowd import Crowd, refusal_of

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


def test_a_restart_of_postgresql_between_two_moves_goes_unnoticed(shared_postgresql_host, postgres):
    crowd = Crowd(shared_postgresql_host.emptied())
    with crowd.playing():
        pass
    postgres.stop()
    time.sleep(0.1)  # A connection that has only just been used is taken on trust.
    postgres.start()
    crowd.recover()
