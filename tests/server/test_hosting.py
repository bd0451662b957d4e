"""Players under `serve`: who they are, and that each reaches only their own."""

from hashlib import sha256
from http.cookies import SimpleCookie

import pytest

from tests.support.past import Past

HARP = {"game": "harp", "number": "617"}


def cookie_of(reply):
    (cookie,) = SimpleCookie(reply.headers["set-cookie"]).values()
    return cookie


def test_a_first_post_makes_a_player_whose_cookie_is_stored_only_as_a_hash(host):
    cookie = cookie_of(host.http.post("/api/games", json=HARP))
    assert (cookie["httponly"], cookie["samesite"], cookie["secure"], cookie["path"]) == (True, "Lax", "", "/")
    assert len(cookie.value) == 43
    assert "set-cookie" not in host.http.post("/api/games", json=HARP).headers
    assert host.sql("SELECT hash FROM keys") == [(sha256(cookie.value.encode()).hexdigest(),)]
    assert cookie.value not in str([host.sql(f"SELECT * FROM {table}") for table in ("keys", "players", "games")])


def test_a_refused_first_post_makes_a_player_too(host):
    reply = host.http.post("/api/games/none/moves", json={"move": "d", "version": 0})
    assert (reply.status_code, len(cookie_of(reply).value), len(host.sql("SELECT id FROM players"))) == (404, 43, 1)


def test_a_visit_renews_the_cookie_and_no_cache_may_keep_it(host):
    first = cookie_of(host.http.post("/api/games", json=HARP))
    opening = {"player": host.sync()["player"], "cursor": "", "settings": {}}
    for reply in (host.http.post("/api/page/sync", json=opening), host.http.get("/api/page/account")):
        assert (cookie_of(reply).value, int(cookie_of(reply)["max-age"])) == (first.value, 400 * 86_400)
        assert reply.headers["cache-control"] == "no-store"


@pytest.mark.parametrize("headers", [{"X-Forwarded-Proto": "https"}, {"Host": "a.test", "Origin": "https://a.test"}])
def test_behind_https_the_cookie_is_secure(host, headers):
    assert cookie_of(host.http.post("/api/games", json=HARP, headers=headers))["secure"] is True


def test_looking_makes_no_player(host):
    for path in ("/", "/harp/617", "/api/health", "/api/page/account"):
        reply = host.http.get(path)
        assert (reply.status_code, reply.headers.get("set-cookie")) == (200, None)
    assert host.post("/api/page/sync", player=None, cursor="")["player"] is None
    assert not host.http.cookies
    assert host.sql("SELECT id FROM players") == []


@pytest.mark.parametrize("forge", [lambda player_id, hashed: player_id, lambda player_id, hashed: hashed])
def test_nothing_in_the_database_serves_as_a_cookie(host, forge):
    made = host.http.post("/api/games", json=HARP)
    forged = forge(*host.sql("SELECT player_id, hash FROM keys")[0])
    headers, game = {"Cookie": f"{cookie_of(made).key}={forged}"}, f"/api/games/{made.json()['id']}"
    stranger = host.visitor().http
    assert stranger.get(game, headers=headers).status_code == 404
    reply = stranger.post(f"{game}/moves", json={"move": "d", "version": 0}, headers=headers)
    assert reply.status_code == 404
    assert cookie_of(reply).value != forged


def test_each_database_has_a_cookie_of_its_own(shared_sqlite_host, shared_postgresql_host):
    """Cookies ignore ports, so two installs on one machine would otherwise overwrite each other's players."""
    hosts = [shared.emptied() for shared in (shared_sqlite_host, shared_postgresql_host)]
    assert len({cookie_of(host.http.post("/api/games", json=HARP)).key for host in hosts}) == 2


@pytest.mark.parametrize("is_player", [True, False])
def test_a_player_reaches_nothing_of_another(host, is_player):
    host.set(language="ru")
    Past(host).add("won")
    game = host.post("/api/games", **HARP, moves=["d"], request_id="a")
    game = host.post(f"/api/games/{game['id']}/moves", move="d", version=0, request_id="b")
    before = host.sql("SELECT * FROM games ORDER BY id")
    attempts = [
        ("GET", "games/{}", None),
        ("GET", "games/{}/record", None),
        ("POST", "games/{}/moves", {"move": "d", "version": 1}),
        ("POST", "games/{}/moves", {"move": "d", "version": 0, "request_id": "b"}),
        ("POST", "games/{}/undo", {"version": 1}),
        ("POST", "games/{}/redo", {"version": 7}),
    ]
    for method, route, body in attempts:
        other = host.visitor()
        if is_player:
            other.set(felt="blue")
        reply = other.http.request(method, f"/api/{route.format(game['id'])}", json=body)
        assert (reply.status_code, list(reply.json())) == (404, ["error"]), route
    assert host.sql("SELECT * FROM games ORDER BY id") == before

    assert (other.documents(), "language" in other.settings()) == ([], False)
    ours, forged = host.documents(), {"id": game["id"], "deleted": True}
    assert other.sync(player=host.sync()["player"], games=[forged], settings={"language": "en"})["former"] == "other"
    other.send(forged)  # An id is its player's own.
    assert other.post("/api/games", **HARP, request_id="a")["id"] != game["id"]
    assert (host.documents(), host.settings()) == (ours, {"language": "ru"})


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "192.168.1.5:8480", "Origin": "http://192.168.1.5:8480"}, 201),
        ({"Origin": "https://cards.test", "Sec-Fetch-Site": "same-origin"}, 201),  # A proxy changed the Host.
        ({"Origin": "https://cards.test"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "cards.test", "Origin": "http://cards.test:81"}, 403),
        ({"Host": "cards.test", "Origin": "http://cards.test", "Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_only_the_site_s_own_page_may_call(host, headers, status):
    assert host.http.post("/api/games", json=HARP, headers=headers).status_code == status
    assert len(host.sql("SELECT id FROM players")) == (status == 201)
