"""What a release with `serve` wrote, every later one must open whole. Never edit these fixtures."""

import json
import sqlite3
from contextlib import closing
from datetime import datetime

import psycopg
import pytest

from pasyans import History, read_records
from tests.support.games import DATA
from tests.support.past import milliseconds
from tests.support.server import LIGHT_PASYANS, Host

HOSTING = DATA / "hosting"
DOCUMENTS = DATA / "database-0004"
RECORDS = (HOSTING / "records.jsonl").read_bytes()


def players_in(kind):
    return json.loads((HOSTING / f"{kind}.json").read_bytes())


def part_of(found, wanted):
    """A later release may add keys."""
    return {key: found[key] for key in wanted}


def restore(dump, place):
    if isinstance(place, str):
        with psycopg.connect(place) as connection:
            connection.execute(dump)
    else:
        with closing(sqlite3.connect(place)) as connection:
            connection.executescript(dump)


def expect_whole(client, player, records):
    assert client.settings() == player["settings"]
    assert [game["id"] for game in client.current()] == player["current"]
    documents = {game["id"]: game for game in client.documents()}
    assert documents.keys() == player["games"].keys()
    for game_id, game in player["games"].items():
        document, past, record = documents[game_id], player["past"][game_id], next(records)
        (line,) = document["lines"]
        public = client.get(f"/api/games/{game_id}")
        whole = public | {"layout": record["layout"], "moves": line["moves"].split(), "joined": line["joined"]}
        assert part_of(whole, game) == game
        assert part_of(client.get(f"/api/games/{game_id}/record"), record) == record
        assert (document["origin"], bool(document["help"])) == (past["origin"], past["helped"])
        assert (bool(line["won"]), bool(line["dead_end"])) == (past["result"] == "won", past["result"] == "lost")
        assert line["at"] == milliseconds(datetime.fromisoformat(past["played_at"]))


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_hosted_database_opens_whole_to_its_old_cookies(request, tmp_path, kind):
    url = request.getfixturevalue("postgres").new_database() if kind == "postgresql" else None
    restore((HOSTING / f"{kind}.sql").read_text("utf-8"), url or tmp_path / "pasyans.sqlite3")
    players = players_in(kind)
    with Host(tmp_path, database=url, command=LIGHT_PASYANS) as host:
        clients = [host.visitor() for _ in players]
        for client, player in zip(clients, players, strict=True):
            client.http.headers["Cookie"] = "=".join(*player["cookie"].items())
        records = map(json.loads, RECORDS.splitlines())
        for client, player in zip(clients, players, strict=True):
            expect_whole(client, player, records)

        owner, other = clients
        game = next(iter(players[0]["games"].values()))
        path = f"/api/games/{game['id']}"
        assert other.http.get(path).status_code == 404
        # Requests whose replies were lost before the upgrade count once after it.
        assert owner.post("/api/games", game="harp", number="617", request_id="first-deal")["id"] == game["id"]
        assert owner.post(f"{path}/redo", version=7, request_id="step-7")["version"] == game["version"]
        assert owner.post(f"{path}/redo", version=game["version"])["move_count"] == len(game["moves"])

        cleared = host.visitor()
        cleared.post("/api/page/account/claim", secret=players[0]["recovery_key"])
        assert cleared.get(path) == owner.get(path)


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_database_of_documents_opens_whole_to_its_old_cookies_and_cursors(request, tmp_path, kind):
    url = request.getfixturevalue("postgres").new_database() if kind == "postgresql" else None
    restore((DOCUMENTS / f"{kind}.sql").read_text("utf-8"), url or tmp_path / "pasyans.sqlite3")
    known, documents = (json.loads((DOCUMENTS / f"{name}.json").read_bytes()) for name in (kind, "documents"))
    with Host(tmp_path, database=url, command=LIGHT_PASYANS) as host:
        host.http.headers["Cookie"] = "=".join(*known["cookie"].items())
        program, *others = host.documents()
        assert (program, others[::-1], host.settings()) == (known["program"], documents, known["settings"])
        reply = host.sync(player=known["player"], cursor=known["cursor"])
        assert reply["games"] == [program]
        assert {former: host.sync(player=player)["former"] for former, player in known["former"].items()} == {
            "renamed": "renamed",
            "deleted": "deleted",
        }
        path = f"/api/games/{program['id']}"
        assert host.get(f"{path}/record")["meta"] == {"note": "ё"}
        assert host.post("/api/games", game="harp", number="617", request_id="deal")["id"] == program["id"]
        assert host.post(f"{path}/moves", move="d", version=0, request_id="first")["version"] == 1
        assert host.post(f"{path}/moves", move="d", version=1)["move_count"] == 2


def test_a_hosted_game_s_record_opens_whole():
    games = [game for player in players_in("sqlite") for game in player["games"].values()]
    for line, record, game in zip(RECORDS.splitlines(), read_records(RECORDS), games, strict=True):
        written = json.loads(line)
        assert part_of(record.to_json(), written) == written
        view = History.replay(record).position.view()
        shared = view.keys() & game.keys()
        assert part_of(view, shared) == part_of(game, shared)
        assert shared >= {"status", "columns", "stock", "waste", "foundations"}
