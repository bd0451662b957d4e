"""`pasyans serve` as a host meets it: what it prints, its limits and its log."""

import json
import socket
import sys
from contextlib import closing

import ifaddr
import pytest
import segno

from pasyans import PasyansError
from pasyans.cli import network
from pasyans.cli.commands import run as run_here
from pasyans.cli.instance import listen
from pasyans.store.opening import open_database
from tests.support.server import LIGHT_PASYANS, Host

HARP = {"game": "harp", "number": "617"}


def adapter(name, *addresses):
    return ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name) for address in addresses])


ADAPTERS = [
    adapter("lo", "127.0.0.1"),
    adapter("docker0", "172.17.0.1"),
    adapter("eth0", "169.254.3.3", "10.1.2.3", ("fe80::1", 0, 2)),
    adapter("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
    adapter("wlan0", "192.168.1.5"),
]


class Bound:
    def __init__(self, host):
        self.getsockname = lambda: (host, 8480)


@pytest.mark.parametrize(
    ("host", "own", "at_home"),
    [
        ("0.0.0.0", "127.0.0.1", ["192.168.1.5", "10.1.2.3"]),
        ("10.1.2.3", "10.1.2.3", ["10.1.2.3"]),
        ("127.0.0.1", "127.0.0.1", []),
        ("::1", "[::1]", []),
    ],
)
def test_the_address_is_read_from_the_interfaces_with_no_connection(monkeypatch, host, own, at_home):
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: ADAPTERS)
    monkeypatch.delattr(socket, "socket")
    assert network.urls_of(Bound(host)) == (f"http://{own}:8480/", [f"http://{name}:8480/" for name in at_home])


def test_the_printed_code_is_that_of_the_likeliest_address(capsys):
    urls = ["http://192.168.1.5:8480/", "http://10.1.2.3:8480/"]
    network.announce("http://127.0.0.1:8480/", urls, "")
    printed = capsys.readouterr().out
    lines = [line for line in printed.splitlines() if "█" in line]
    dark = [[int(block not in light) for block in line] for line in lines for light in ("█▀", "█▄")]
    code = [list(row) for row in segno.make_qr(urls[0]).matrix_iter(border=2)]
    assert dark[: len(code) - 1] == code[:-1]
    assert all(url in printed for url in urls)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--database", "mysql://me:hush@127.0.0.1/games"], "bad_database_url"),
        (["--database", "postgresql://me:hush@[127.0.0.1/games"], "bad_database_url"),
        (["--database", "postgresql://me:hush%ff@127.0.0.1/games"], "bad_database_url"),
        (["--database", "sqlite:///:memory:"], "bad_database_url"),
        (["--trusted-proxy", "nginx"], "bad_proxy"),
        (["--host", "a" * 64], "no_such_host"),
    ],
)
def test_a_bad_flag_is_named(tmp_path, monkeypatch, flags, cause):
    for process_wide in ("treat_signals_as_ctrl_c", "logging.config.dictConfig"):
        monkeypatch.setattr(f"pasyans.cli.serve.{process_wide}", lambda *_: None)
    with pytest.raises(PasyansError) as refusal:
        run_here(["serve", "--host", "127.0.0.1", "--port", "0", "--data", str(tmp_path), *flags])
    assert refusal.value.cause == cause
    assert "hush" not in str(refusal.value)


def test_a_port_in_use_is_named():
    with closing(listen("127.0.0.1", 0)) as taken, pytest.raises(PasyansError, match="is in use"):
        listen("localhost", taken.getsockname()[1])


def test_without_the_extra_postgresql_says_what_to_install(monkeypatch):
    monkeypatch.delitem(sys.modules, "pasyans.store.postgres", raising=False)
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(PasyansError, match=r"\[postgresql\]"):
        open_database("postgresql:///none")


def deal_as(host, client):
    return host.visitor().http.post("/api/games", json=HARP, headers={"X-Forwarded-For": client})


def log_of(host):
    host.process.terminate()
    _, log = host.process.communicate(timeout=20)
    assert host.process.returncode == 0
    host.process = None
    return [json.loads(line) for line in log.splitlines()]


def test_past_a_rate_the_refusal_says_when_to_come_back_and_no_header_escapes_it(tmp_path):
    with Host(tmp_path / "data", "--requests-per-minute", 5, "--players-per-hour", 2) as host:
        game = host.post("/api/games", **HARP)
        allowed, refused = (deal_as(host, f"203.0.113.{last}") for last in (1, 2))
        assert (allowed.status_code, refused.status_code, refused.headers.get("set-cookie")) == (201, 429, None)
        assert (refused.json()["error"]["reason"], refused.json()["error"]["cause"]) == ("busy", "too_many_players")
        assert 1700 < int(refused.headers["retry-after"]) <= 1800

        path = f"/api/games/{game['id']}/moves"
        replies = [host.http.post(path, json={"move": "d", "version": version}) for version in range(8)]
        assert (replies[0].status_code, replies[-1].status_code) == (200, 429)
        assert replies[-1].json()["error"]["cause"] == "too_many_requests"
        ((stored,),) = host.sql("SELECT document FROM games WHERE id = ?", game["id"])
        assert json.loads(stored)["lines"][0]["cursor"] == sum(reply.is_success for reply in replies)
        assert host.http.get("/").status_code == 200
        events = [(line["event"], line.get("cause")) for line in log_of(host)]
    refusals = [("refused", "too_many_players"), ("refused", "too_many_requests")]
    assert events == [("started", None), ("ready", None), *refusals, ("stopped", None)]


def test_a_trusted_proxy_names_the_client_for_the_rates_and_the_log(tmp_path):
    flags = ("--players-per-hour", 1, "--trusted-proxy", "127.0.0.1,10.0.0.0/8", "--log-requests")
    with Host(tmp_path / "data", *flags, command=LIGHT_PASYANS) as host:
        clients = ["203.0.113.1", "203.0.113.2, 10.0.0.7", "198.51.100.9, 203.0.113.1"]
        replies = [deal_as(host, client) for client in clients]
        log = log_of(host)
    posts = [
        (line["client"], line["status"]) for line in log if line["event"] == "request" and line["method"] == "POST"
    ]
    assert posts == [("203.0.113.1", 201), ("203.0.113.2", 201), ("203.0.113.1", 429)]
    assert next(iter(replies[0].cookies.values())) not in str(log)


def test_a_change_of_address_is_told_once(tmp_path):
    file, first, second = tmp_path / "address", "http://192.168.1.5:8480/", "http://192.168.1.9:8480/"
    starts = [[first], [], [second, first], [second], [second]]
    assert [network.former_address(file, urls) for urls in starts] == [None, None, None, first, None]


def test_serve_says_that_its_address_has_changed_and_what_to_do(tmp_path):
    before, after = (Host(tmp_path / "data", command=LIGHT_PASYANS) for _ in range(2))
    with before, after:
        after.process.terminate()
        printed = after.process.stdout.read()
    assert f"it was {before.url}/ and is now {after.url}/" in printed
    assert "pasyans players recover" in printed
