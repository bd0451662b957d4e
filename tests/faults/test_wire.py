"""Connections that break at the worst moment."""

import socket

import pytest

from tests.faults.crowd import Crowd, Mover, PageMover
from tests.faults.wire import Wire
from tests.support.server import NO_RATES, Host, forked_pasyans

BOTH_WAYS = pytest.mark.parametrize("kind", [Mover, PageMover])


def lose_the_reply(client, path, body):
    wire = Wire(client).begin(path, body).finish()
    assert wire.wait()
    wire.cut()


@BOTH_WAYS
def test_a_step_whose_reply_is_lost_counts_once(host, kind):
    mover = kind(host)
    for action in ("d", "d", "undo", "redo"):
        mover.action = action
        lose_the_reply(mover.client, *mover.request())
        assert mover.stored()[0] == mover.version + 1
        mover.step()
        mover.expect_stored()


@BOTH_WAYS
def test_a_step_that_is_cut_off_on_its_way_counts_once(host, kind):
    mover = kind(host)
    Wire(mover.client).begin(*mover.request()).finish(short_by=1).cut()
    mover.expect_stored()
    for _ in range(10):  # The second copy races the first, which nobody waits for.
        Wire(mover.client).begin(*mover.request()).finish().cut()
        mover.step()
    mover.expect_stored()


def test_a_new_game_whose_reply_is_lost_counts_once(host):
    host.set()
    new_deal = {"game": "harp", "request_id": "new"}
    lose_the_reply(host, "/api/games", new_deal)
    game = host.post("/api/games", **new_deal)
    assert host.sql("SELECT id FROM games") == [(game["id"],)]


@pytest.mark.parametrize("start", [b"", b"Transfer-Encoding: chunked\r\n\r\n0\r\n"], ids=["header", "trailer"])
def test_a_header_with_no_end_is_cut_off(shared_sqlite_host, start):
    with socket.create_connection(("127.0.0.1", shared_sqlite_host.port), timeout=10) as wire:
        wire.sendall(b"POST /api/games HTTP/1.1\r\nHost: 127.0.0.1\r\n" + start + b"X-Long: ")
        with pytest.raises(ConnectionError):
            wire.sendall(b"a" * 50_000_000)


@pytest.mark.parametrize(("kilobytes", "status"), [(60, 200), (70, 400)])
def test_the_limit_on_headers(shared_sqlite_host, kilobytes, status):
    reply = shared_sqlite_host.visitor().http.head("/api/health", headers={"X-Long": "a" * 1024 * kilobytes})
    assert reply.status_code == status


def test_requests_that_are_held_for_a_burst_arrive_whole_and_in_order(tmp_path):
    command = forked_pasyans("from pasyans.server.middleware import fast_path; fast_path._EAGER_SECONDS = -1")
    with Host(tmp_path / "data", *NO_RATES, command=command) as host:
        crowd = Crowd(host)
        with crowd.playing():
            for size in (10, 30_000, 90_000):
                meta = "".join(map(str, range(size)))[:size]
                assert (
                    host.get(f"/api/games/{host.post('/api/games', game='harp', meta=meta)['id']}/record")["meta"]
                    == meta
                )
            Wire(host).begin("/api/games", {"game": "fate"}).finish(short_by=1).cut()
        crowd.recover()


def test_a_client_that_offers_http_2_is_answered(shared_sqlite_host):
    client = shared_sqlite_host.visitor()
    client.get("/api/health")  # The offer need not come first on its connection.
    client.http.headers.update({"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": ""})
    game = client.post("/api/games", game="harp", number="617")
    assert client.post(f"/api/games/{game['id']}/moves", move="2-f", version=0)["home"] == 1
