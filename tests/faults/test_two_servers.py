"""Two servers on one database, as behind a load balancer or during an upgrade."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import psycopg
import pytest

from pasyans import Harp
from tests.faults.crowd import Mover, PageMover, refusal_of
from tests.faults.processes import wait_until
from tests.support.past import document, line
from tests.support.server import LIGHT_PASYANS, NO_RATES, PASYANS, Host


def at_once(action, *arguments):
    barrier = Barrier(len(arguments))

    def with_the_others(argument):
        barrier.wait()
        return action(*argument)

    with ThreadPoolExecutor(len(arguments)) as threads:
        return list(threads.map(with_the_others, arguments))


def start_in_step(hosts):
    """A table that is being made holds both up at their first migration, and is then taken back."""
    waiting = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
    with ThreadPoolExecutor() as threads, closing(psycopg.connect(hosts[0].database)) as gate:
        gate.execute("CREATE TABLE alembic_version ()")
        started = threads.map(Host.start, hosts)
        wait_until(lambda: hosts[0].sql(waiting) == [(2,)])
    return list(started)


@pytest.fixture
def pair(own_folder, database):
    """Started at the same moment, on an empty database."""
    # Forks keep pace with each other, but hash alike. PostgreSQL holds both in step, so there one is no fork.
    commands = (LIGHT_PASYANS, PASYANS if database else LIGHT_PASYANS)
    hosts = [Host(own_folder, *NO_RATES, database=database, command=command) for command in commands]
    try:
        yield start_in_step(hosts) if database else at_once(Host.start, *zip(hosts))
    finally:
        for host in hosts:
            host.kill()


def test_a_game_goes_back_and_forth_and_two_steps_at_once_never_both_count(pair):
    one, other = pair
    mover = Mover(one)
    for host in (other, one) * 10:
        mover.step(host)

    # Two devices, with a different step each: through both servers, and through one.
    for hosts in ((one, other), (one, other), (other, other)) * 6:
        mover.action = "d"
        mover.step()
        actions = ("d", "undo")
        replies = at_once(mover.send, *zip(hosts, actions, strict=True))
        assert sorted(reply.status_code for reply in replies) == [200, 409]
        winner = 0 if replies[0].is_success else 1
        assert refusal_of(replies[1 - winner]) == (409, "stale_version", "stale_version")
        assert replies[1 - winner].json()["game"] == replies[winner].json()
        mover.acknowledge(replies[winner].json(), actions[winner])

    # One step, which a proxy has sent again to the other server.
    for _ in range(10):
        first, second = (reply.raise_for_status().json() for reply in at_once(mover.send, (one,), (other,)))
        assert first == second
        mover.acknowledge(first)
    mover.expect_stored()

    def deal(host, request_id):
        body = {"game": "fate", "request_id": request_id}
        return mover.client.post(f"{host.url}/api/games", **body)["id"]

    for request_id in "abcde":
        assert len(set(at_once(deal, (one, request_id), (other, request_id)))) == 1

    page = PageMover(one)
    for host in (other, one) * 5:
        page.step(host)
    page.expect_stored()

    # Two devices send their own lines of one game at once, and a third misses no change.
    game, known = document(Harp(), 617, line(0)), {"player": page.client.sync()["player"], "cursor": ""}

    def sync(host, *games):
        return page.client.post(f"{host.url}/api/page/sync", **known, games=games)

    sent = []
    for at in range(10):
        sent += (lines := [line(2 * at, "d"), line(2 * at + 1, "2-f")])
        copies = [(host, game | {"lines": [made]}) for host, made in zip(pair, lines, strict=True)]
        known["cursor"] = (seen := at_once(sync, *copies, (one,))[2])["cursor"]
        known["cursor"] = (rest := sync(other))["cursor"]
        assert next(found for found in rest["games"] + seen["games"] if found["id"] == game["id"])["lines"] == sent
