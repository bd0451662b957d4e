from types import SimpleNamespace

import pytest

from pasyans import PasyansError
from pasyans.server import rate_limits
from pasyans.server.rate_limits import RateLimit, client_of


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1e6)
    monkeypatch.setattr(rate_limits, "monotonic", lambda: clock.now)
    return clock


def wait_of(rate, client="a"):
    try:
        rate.spend(client)
    except PasyansError as refusal:
        return refusal.details["seconds"]
    return 0


def test_a_client_spends_its_count_at_once_and_regains_it_evenly(clock):
    rate = RateLimit(3, 60, "too_many_requests")
    assert [wait_of(rate) for _ in range(5)] == [0, 0, 0, 20, 20]
    assert wait_of(rate, "b") == 0
    clock.now += 19
    assert wait_of(rate) == 1
    clock.now += 1
    assert [wait_of(rate) for _ in range(2)] == [0, 20]
    clock.now += 9999
    assert [wait_of(rate) for _ in range(4)] == [0, 0, 0, 20]


def test_the_clients_seen_longest_ago_are_forgotten(monkeypatch, clock):
    monkeypatch.setattr(rate_limits, "MAX_CLIENTS", 2)
    rate = RateLimit(1, 60, "too_many_requests")
    assert [wait_of(rate, client) for client in "abccba"] == [0, 0, 0, 60, 60, 0]


@pytest.mark.parametrize(
    ("host", "client"),
    [
        ("203.0.113.9", "203.0.113.9"),
        ("::ffff:203.0.113.9", "203.0.113.9"),
        ("2001:db8:0:1:aaaa::7", "2001:db8:0:1::/64"),
        ("unknown", "unknown"),
    ],
)
def test_a_client_is_an_address_or_an_ipv6_home(host, client):
    assert client_of({"client": (host, 1)}) == client
