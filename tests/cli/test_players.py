"""`pasyans players`, beside a running server."""

import io
import json
import sqlite3
from contextlib import closing

import pytest

from pasyans import PasyansError
from pasyans.cli.commands import run
from pasyans.cli.flags import UsageError
from tests.support.games import DATA

HARP = {"game": "harp", "number": "617"}


@pytest.fixture(params=["sqlite", "postgresql"])
def host(request):
    return request.getfixturevalue(f"shared_{request.param}_host").emptied()


@pytest.fixture
def players(host, capsys, monkeypatch):
    monkeypatch.setattr("pasyans.cli.output.LANGUAGE", "en")

    def command(*arguments, status=0):
        place = ["--database", host.database] if host.database else ["--data", str(host.folder)]
        assert run(["players", *arguments, *place]) == status
        printed = capsys.readouterr().out
        return [json.loads(line) for line in printed.splitlines()] if "--json" in arguments else printed

    return command


def test_a_host_lists_players_lets_one_back_in_and_removes_another(host, players):
    assert (players(), players("--json")) == ("There are no players yet.\n", [])
    other = host.visitor()
    theirs = other.post("/api/games", **HARP, meta="x" * 5000)
    game, _ = (host.post("/api/games", **HARP) for _ in range(2))
    latest, earlier = players("--json")
    assert [(found["games"], found["devices"]) for found in (latest, earlier)] == [(2, 1), (1, 1)]
    assert 500 < latest["bytes"] < 5000 < earlier["bytes"]
    assert [line.split()[:2] for line in players("list").splitlines()[1:]] == [
        [latest["id"], "2"],
        [earlier["id"], "1"],
    ]

    (made,) = players("recover", latest["id"], "--json", "--url", "https://cards.example/")
    address, secret = made["link"].split("#")
    assert address == "https://cards.example/recover"
    phone = host.visitor()
    phone.post("/api/page/account/claim", secret=secret)
    assert phone.get(f"/api/games/{game['id']}") == game

    sync_id = other.post("/api/page/sync", player=None, cursor="")["player"]
    assert "Games deleted: 1" in players("remove", earlier["id"])
    assert other.http.get(f"/api/games/{theirs['id']}").status_code == 404
    assert other.post("/api/page/sync", player=sync_id, cursor="")["former"] == "deleted"
    assert [(found["id"], found["devices"]) for found in players("--json")] == [(latest["id"], 2)]
    for action in ("recover", "remove"):
        with pytest.raises(PasyansError, match="There is no player"):
            players(action, earlier["id"])


@pytest.mark.parametrize("host", ["sqlite"], indirect=True)
def test_the_link_has_the_server_s_address_and_a_terminal_is_asked_before_a_removal(host, players, monkeypatch):
    host.post("/api/games", **HARP)
    (player,) = players("--json")
    assert players("recover", player["id"]).startswith(f"{host.url}/recover#")
    for answer, status, left in (("\n", 1, 1), ("Да\n", 0, 0)):
        terminal = io.StringIO(answer)
        terminal.isatty = lambda: True
        monkeypatch.setattr("sys.stdin", terminal)
        players("remove", player["id"], status=status)
        assert len(players("--json")) == left


@pytest.mark.parametrize("arguments", [["remove"], ["list", "a"], ["recover", "a", "--url", "cards.example"]])
def test_wrong_usage(tmp_path, arguments):
    with pytest.raises(UsageError):
        run(["players", *arguments, "--data", str(tmp_path)])


def test_it_makes_no_database_and_migrates_none(tmp_path):
    def refusal():
        before = {file: file.read_bytes() for file in tmp_path.iterdir()}
        with pytest.raises(PasyansError) as refused:
            run(["players", "--data", str(tmp_path)])
        assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before
        return refused.value.cause

    assert refusal() == "no_database"
    with closing(sqlite3.connect(tmp_path / "pasyans.sqlite3")) as connection:
        connection.executescript((DATA / "hosting" / "sqlite.sql").read_text())
    assert refusal() == "database_older"
