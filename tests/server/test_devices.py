"""Join and recovery links, signing out, and deleting a player."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace
from unittest.mock import ANY

import pytest

from pasyans import Harp
from pasyans.server.routes.account import JoinBody, make_join_link
from pasyans.store.games import Games
from pasyans.store.opening import open_database
from pasyans.store.players import key_hash
from pasyans.store.rows import ROW_OVERHEAD
from tests.support.past import Past, document, line, step

ACCOUNT = "/api/page/account"


def join_link(device):
    return device.post(f"{ACCOUNT}/join", origin="https://cards.example")["link"].partition("#")[2]


def recovery_link(device):
    return device.post(f"{ACCOUNT}/recovery")["secret"]


def claim(device, secret, route="claim"):
    """The cause of the refusal, if there is one."""
    return device.http.post(f"{ACCOUNT}/{route}", json={"secret": secret}).json().get("error", {}).get("cause")


def joined(host, secret):
    device = host.visitor()
    assert claim(device, secret) is None
    return device


def has(device, game):
    return device.http.get(f"/api/games/{game['id']}").status_code == 200


def test_a_join_link_works_once_and_only_its_hash_is_kept(host):
    game = Past(host).begin(1)
    made = host.post(f"{ACCOUNT}/join", origin="https://cards.example")
    address, secret = made["link"].split("#")
    assert (address, made["seconds"], made["is_local"]) == ("https://cards.example/join", 600, False)
    assert host.sql("SELECT hash FROM keys WHERE kind = 'join'") == [(key_hash(secret),)]

    phone = host.visitor()
    look = {"kind": "join", "is_own": False, "is_used": False, "games_there": 1, "games_here": 0}
    assert phone.post(f"{ACCOUNT}/look", secret=secret) == look
    assert phone.http.get(f"{ACCOUNT}/claim", params={"secret": secret}).status_code in (404, 405)
    assert claim(host, secret) is None  # One's own link is not spent.
    assert not has(phone, game)

    assert phone.post(f"{ACCOUNT}/claim", secret=secret) == {"game": game["id"]}
    assert step(phone, game, "d")["version"] == host.get(f"/api/games/{game['id']}")["version"] == 2
    assert host.post(f"{ACCOUNT}/look", secret=secret)["is_used"]
    assert claim(phone, secret) is None
    assert [claim(host.visitor(), secret, route) for route in ("look", "claim")] == ["link_used"] * 2
    assert (host.get(ACCOUNT)["devices"], host.sql("SELECT count(*) FROM players")) == (2, [(1,)])


@pytest.mark.parametrize(
    ("origin", "address", "wanted", "is_local"),
    [
        ("http://localhost:8000", "http://192.168.1.5:8000/", "http://192.168.1.5:8000", False),
        ("http://[::1]:8000", "http://192.168.1.5:8000", "http://192.168.1.5:8000", False),
        ("https://localhost.example", "http://192.168.1.5:8000", "https://localhost.example", False),
        ("http://127.0.0.1:8000", None, "http://127.0.0.1:8000", True),
    ],
)
def test_a_link_made_at_localhost_has_the_address_on_the_home_network(local, origin, address, wanted, is_local):
    """With no server between, as one that listens on loopback has no such address."""
    request = SimpleNamespace(app=SimpleNamespace(state=SimpleNamespace(hosting=SimpleNamespace(address=address))))
    with closing(open_database(local.folder / "pasyans.sqlite3", is_ready=True)) as database:
        made = make_join_link(request, Games(database, "local"), JoinBody(origin=origin))
    local.sql("DELETE FROM keys")
    assert (made["link"].partition("#")[0], made["is_local"]) == (f"{wanted}/join", is_local)


@pytest.mark.parametrize("origin", ["http://[", "http://a:b", "javascript:alert(1)", "https://a.test/path"])
def test_no_link_is_made_to_what_is_no_address(host, origin):
    assert host.http.post(f"{ACCOUNT}/join", json={"origin": origin}).status_code == 422


def test_nothing_but_a_living_link_opens_a_player(host):
    game, secret, stranger = Past(host).begin(1), join_link(host), host.visitor()
    ((name, cookie),) = host.http.cookies.items()
    assert {claim(stranger, wrong) for wrong in ("", secret[:-1], key_hash(secret), cookie, "\0")} == {"link_unknown"}
    for link in (secret, recovery_link(host)):
        assert host.http.get(f"/api/games/{game['id']}", headers={"Cookie": f"{name}={link}"}).status_code == 404
    past = (datetime.now(UTC) - timedelta(seconds=1)).strftime("%Y-%m-%d %H:%M:%S.%f")
    host.sql("UPDATE keys SET expires_at = ? WHERE kind = 'join'", past)
    assert claim(stranger, secret) == "link_expired"
    assert not stranger.http.cookies
    assert host.http.post(f"{ACCOUNT}/join", json={"origin": "javascript:alert(1)"}).status_code == 422


def test_of_claims_at_once_exactly_one_succeeds(host):
    secret, phones = join_link(host), [host.visitor() for _ in range(6)]
    for phone in phones[:3]:
        phone.set(sounds=True)
    with ThreadPoolExecutor(len(phones)) as threads:
        causes = list(threads.map(lambda phone: claim(phone, secret), phones))
    assert (causes.count(None), causes.count("link_used"), host.get(ACCOUNT)["devices"]) == (1, 5, 2)


def test_a_device_that_was_a_player_loses_nothing(host):
    phone, bystander = host.visitor(), host.visitor()
    desks, phones, others = (
        device.post("/api/games", game="fate", number="1", request_id="same") for device in (host, phone, bystander)
    )
    host.set(felt="blue")
    phone.set(felt="wine", sounds=True)
    tablet, handed_out = joined(host, join_link(phone)), join_link(phone)
    recoveries = [recovery_link(host), recovery_link(phone)]

    assert phone.post(f"{ACCOUNT}/claim", secret=join_link(host)) == {"game": desks["id"]}
    for device in (host, phone, tablet, *(joined(host, secret) for secret in recoveries)):
        assert [has(device, game) for game in (desks, phones, others)] == [True, True, False]
        assert device.settings() == {"felt": "blue", "sounds": True}
    assert step(phone, phones, "d")["version"] == 1
    assert claim(bystander, handed_out) == "link_unknown"
    assert (len(host.get(ACCOUNT)["recovery_links"]), host.sql("SELECT count(*) FROM players")) == (2, [(2,)])


def test_a_join_link_names_the_game_that_it_was_made_on(host):
    with_no_game = join_link(host)
    _, last = Past(host).begin(1), Past(host).begin(2)
    for secret, game in ((with_no_game, None), (join_link(host), last["id"])):
        assert host.visitor().post(f"{ACCOUNT}/claim", secret=secret) == {"game": game}


def test_a_game_that_both_players_have_is_one_game_with_every_move(host):
    """As when cookies are cleared in mid-game, a move is made, and the recovery link is opened."""
    phone, tablet = host.visitor(), host.visitor()
    shared, parted, gone, namesake, phones = (document(Harp(), 617, line(1000)) for _ in range(5))
    further = shared["lines"][0] | {"moves": "d d", "cursor": 2, "steps": shared["lines"][0]["steps"] | {"b": 1}}
    host.send(shared, parted, {"id": gone["id"], "deleted": True}, namesake)
    cursor = host.sync()["cursor"]
    theirs = [shared | {"lines": [further]}, parted | {"lines": [line(2000, "2-f")]}, gone, namesake | {"number": "1"}]
    phone.sync(games=[*theirs, phones], meta={shared["id"]: '"kept"', phones["id"]: '"too"'})
    tablet.set()
    earlier = [device.sync()["player"] for device in (tablet, phone)]
    assert claim(tablet, join_link(phone)) is None
    assert claim(phone, recovery_link(host)) is None

    def moves_of(games):
        return sorted([line["moves"] for line in game["lines"]] for game in games if "lines" in game)

    assert moves_of(host.documents()) == [["d"], ["d"], ["d"], ["d", "2-f"], ["d d"]]
    assert moves_of(host.sync(cursor=cursor)["games"]) == [["d"], ["d"], ["d", "2-f"], ["d d"]]
    assert [host.get(f"/api/games/{game['id']}/record")["meta"] for game in (shared, phones)] == ["kept", "too"]
    for player in earlier:
        assert tablet.sync(player=player) == {"player": host.sync()["player"], "former": "renamed", "clock": ANY}
    ((used,),) = host.sql("SELECT sum(size + meta_size + ?) FROM games", ROW_OVERHEAD)
    assert host.sql("SELECT bytes_used FROM players") == [(used,)]


def test_a_device_may_leave_its_own_games_behind(host):
    guest = host.visitor()
    ours, theirs = Past(host).begin(1), Past(guest).begin(2)
    former, way_back = guest.sync()["player"], recovery_link(guest)
    guest.post(f"{ACCOUNT}/claim", secret=join_link(host), merge=False)
    assert [has(device, game) for device in (host, guest) for game in (ours, theirs)] == [True, False] * 2
    assert guest.sync(player=former) == {"player": host.sync()["player"], "former": "other", "clock": ANY}
    guest.post(f"{ACCOUNT}/claim", secret=way_back, merge=False)
    assert (guest.sync()["player"], has(guest, theirs), has(guest, ours)) == (former, True, False)


@pytest.mark.parametrize("plays_meanwhile", [False, True])
def test_a_claim_whose_reply_was_lost_works_when_sent_again(host, plays_meanwhile):
    game, phone = Past(host).begin(1), host.visitor()
    request = {"secret": join_link(host), "request_id": "only the phone knows it"}
    host.visitor().post(f"{ACCOUNT}/claim", **request)  # The cookie is lost with the reply.
    own = [Past(phone).begin(2)] if plays_meanwhile else []
    for route in ("look", "claim"):
        reply = host.visitor().http.post(f"{ACCOUNT}/{route}", json=request | {"request_id": "another"})
        assert reply.json()["error"]["cause"] == "link_used"
    assert not phone.post(f"{ACCOUNT}/look", **request)["is_own"]
    assert phone.post(f"{ACCOUNT}/claim", **request) == {"game": game["id"]}
    assert all(has(device, one) for device in (host, phone) for one in (game, *own))
    assert host.get(ACCOUNT)["devices"] == 2


def test_a_recovery_link_lasts_until_the_next_and_outlives_signing_out(host):
    game, bystander = Past(host).begin(1), host.visitor()
    others, others_link = Past(bystander).begin(1), recovery_link(bystander)
    assert host.get(ACCOUNT) == {"hosted": True, "games": 1, "devices": 1, "recovery_links": []}
    old, secret = recovery_link(host), recovery_link(host)
    (made,) = host.get(ACCOUNT)["recovery_links"]
    assert abs(datetime.fromisoformat(made) - datetime.now(UTC)) < timedelta(minutes=1)
    assert claim(host.visitor(), old) == "link_unknown"

    first, second = joined(host, secret), joined(host, secret)
    way_back = join_link(second)
    host.visitor().post(f"{ACCOUNT}/sign-out-others")
    assert host.get(ACCOUNT)["devices"] == 3
    first.post(f"{ACCOUNT}/sign-out-others")
    assert [has(device, game) for device in (host, first, second)] == [False, True, False]
    assert claim(second, way_back) == "link_unknown"
    assert has(joined(host, secret), game)
    assert has(bystander, others)
    assert has(joined(host, others_link), others)


def test_keys_do_not_pile_up_and_the_oldest_device_stays(host):
    game, secret, latest = Past(host).begin(1), recovery_link(host), host.visitor()
    for _ in range(52):
        latest.http.cookies.clear()
        assert claim(latest, secret) is None
    links = [join_link(host) for _ in range(6)]
    assert dict(host.sql("SELECT kind, count(*) FROM keys GROUP BY kind")) == {"device": 50, "join": 5, "recovery": 1}
    assert has(host, game)
    assert has(latest, game)
    assert [claim(host, link, "look") for link in links] == ["link_unknown", *[None] * 5]


def test_deleting_leaves_no_row_of_one_player_and_every_row_of_another(host):
    def rows():
        tables = ("players", "keys", "settings", "games", "metas", "requests")
        return [sorted(host.sql(f"SELECT * FROM {table}")) for table in tables]

    def furnish(device):
        game = device.post("/api/games", game="fate", number="1", meta="mine")
        device.post(f"/api/games/{game['id']}/moves", move="d", version=0, request_id="first")
        device.set(sounds=True)
        return recovery_link(device)

    furnish(host.visitor())
    before = rows()
    secret = furnish(host)
    host.send(*(document(Harp(), 1, line(0)) for _ in range(127)))  # More than one transaction takes.
    phone = joined(host, secret)
    host.visitor().post(f"{ACCOUNT}/delete")
    assert phone.get(ACCOUNT)["games"] == 128
    for _ in range(2):
        host.post(f"{ACCOUNT}/delete")
        assert (rows(), dict(host.http.cookies)) == (before, {})
    assert (phone.current(), claim(phone, secret)) == ([], "link_unknown")


@pytest.mark.parametrize("route", ["join", "recovery", "look", "claim", "sign-out-others"])
def test_play_has_no_links(local, route):
    reply = local.http.post(f"{ACCOUNT}/{route}", json={})
    assert (reply.status_code, reply.json()["error"]["cause"]) == (404, "not_hosted")
