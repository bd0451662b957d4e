import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from pasyans import Fate, Harp, Record, deal
from pasyans.store.request_ids import STEPS_REMEMBERED

HARP = {"game": "harp", "number": "617"}


@pytest.fixture
def game(server):
    return f"/api/games/{server.post('/api/games', **HARP)['id']}"


def refusal(reply):
    return reply.status_code, reply.json()["error"]["reason"]


def test_a_new_game_is_its_view_and_names_no_hidden_card(server):
    reply = server.http.post("/api/games", json=HARP)
    assert reply.status_code == 201
    assert reply.json() == deal(Harp(), 617).view() | HARP | {
        "id": reply.json()["id"],
        "version": 0,
        "rules": {"groups": "king", "redeals": 3},
        "move_count": 0,
        "can_undo": False,
        "can_redo": False,
        "elapsed_ms": 0,
        "futile": False,
    }


def test_a_game_with_no_deal_gets_a_random_one(server):
    assert len({server.post("/api/games", game="fate")["number"] for _ in range(3)}) == 3


def test_the_largest_number_and_a_bare_layout_come_back_whole(server):
    record = Record.deal(Fate(), 10**20 - 1).to_json() | {"meta": {"note": "\ud800 ё"}}
    for sent in (record, {key: value for key, value in record.items() if key != "number"}):
        made = server.http.post("/api/games", content=json.dumps(sent)).json()
        assert made["number"] == sent.get("number")
        assert server.get(f"/api/games/{made['id']}/record") == sent


def test_move_undo_and_redo_each_raise_the_version(server, game):
    moved = server.post(f"{game}/moves", move="2-f", version=0)
    undone = server.post(f"{game}/undo", version=1)
    assert server.get(f"{game}/record")["moves"] == []
    assert server.documents()[0]["lines"][0]["moves"] == "2-f"
    redone = server.post(f"{game}/redo", version=2)
    assert (undone["version"], undone["home"], undone["can_undo"], undone["can_redo"]) == (2, 0, False, True)
    assert (moved["version"], moved["home"]) == (1, 1)
    assert redone == moved | {"version": 3} == server.get(game)


@pytest.mark.parametrize(
    ("route", "body", "status", "reason"),
    [
        ("moves", {"move": "1-2", "version": 0}, 422, "illegal_move"),
        ("moves", {"move": "up", "version": 0}, 422, "bad_move"),
        ("moves", {"move": ["d"], "version": 0}, 422, "bad_move"),
        ("moves", {"move": "\ud800", "version": 0}, 422, "bad_move"),
        ("moves", {"version": 0}, 422, "bad_move"),
        ("moves", {"move": "d"}, 422, "bad_record"),
        ("moves", {"move": "d", "version": False}, 422, "bad_record"),
        ("moves", {"move": "d", "version": 0, "\ud800": 1}, 422, "bad_record"),
        ("moves", {"move": "d", "version": 0, "request_id": "\ud800"}, 422, "bad_record"),
        ("moves", {"move": "d", "version": 0, "elapsed_ms": 10**30}, 422, "bad_record"),
        ("moves", {"move": "d", "version": 10**30}, 409, "stale_version"),
        ("moves", ["d"], 422, "bad_record"),
        ("undo", {"version": 0}, 422, "nothing_to_undo"),
        ("redo", {"version": 0}, 422, "nothing_to_redo"),
    ],
)
def test_a_refused_step_changes_nothing(server, game, route, body, status, reason):
    before = server.get(game)
    assert refusal(server.http.post(f"{game}/{route}", content=json.dumps(body))) == (status, reason)
    assert server.get(game) == before


def test_an_illegal_move_names_its_rule_and_place(server):
    error = server.http.post("/api/games", json=HARP | {"moves": ["d", "1-f"]}).json()["error"]
    assert (error["reason"], error["rule"], error["move"]) == ("illegal_move", "foundation_order", 2)


@pytest.mark.parametrize("route", ["games", "page/files"])
@pytest.mark.parametrize(
    ("content", "status", "reason"),
    [
        (b"", 422, "bad_record"),
        (b"{", 422, "bad_record"),
        (b"\xff\x00\xfe", 422, "bad_record"),
        (b"[" * 50_000, 422, "bad_record"),
        (b'{"game": "\\ud800"}', 422, "bad_record"),
        (b'{"game": "harp", "\\ud800": 1}', 422, "bad_record"),
        (b'{"game": "harp", "moves": ["d"]}', 422, "bad_record"),
        (b'{"game": "harp", "numbr": "1"}', 422, "bad_record"),
        (b'{"game": "harp", "number": "0"}', 422, "bad_number"),
        (b'{"game": "harp", "rules": {"redeals": 9}}', 422, "bad_rules"),
        (b'{"game": "harp", "layout": {}}', 422, "bad_layout"),
        (b" " * 1_000_001, 413, "too_large"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_record_creates_nothing(server, route, content, status, reason):
    server.post("/api/games", **HARP)
    before = server.current()
    assert refusal(server.http.post(f"/api/{route}", content=content)) == (status, reason)
    assert server.current() == before


def test_an_unreadable_move_names_its_place(server, game):
    assert server.http.post(f"{game}/moves", json={"move": "up", "version": 0}).json()["error"]["move"] == 1


def test_a_game_remembers_where_it_came_from(server):
    bare = Record.deal(Harp(), 617).to_json() | {"number": None}
    for record in (HARP, HARP | {"moves": ["d"]}, bare):
        server.post("/api/games", **record)
    stored = [(game["origin"], bool(game["began"]), bool(game["layout"])) for game in server.documents()]
    assert stored == [("import", False, True), ("import", True, False), ("deal", False, False)]


def test_a_damaged_game_is_named_and_bars_no_other(server, game):
    server.sql("UPDATE games SET document = replace(document, ?, ?)", '"moves":""', '"moves":"9-9"')
    other = server.post("/api/games", game="fate")
    for reply in (server.http.get(game), server.http.post(f"{game}/moves", json={"move": "d", "version": 0})):
        assert (*refusal(reply), reply.json()["error"]["cause"]) == (503, "unavailable", "game_damaged")
    assert server.current() == [other]


def test_a_stale_step_gets_the_present_game(server, game):
    present = server.post(f"{game}/moves", move="d", version=0)
    reply = server.http.post(f"{game}/moves", json={"move": "d", "version": 0})
    assert (*refusal(reply), reply.json()["game"]) == (409, "stale_version", present)


def test_of_moves_made_at_once_exactly_one_counts(server, game):
    def draw(_):
        return server.http.post(f"{game}/moves", json={"move": "d", "version": 0}).status_code

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(draw, range(8))) == [200] + [409] * 7
    assert server.get(game)["waste_size"] == 1


def test_a_request_sent_again_counts_once(server):
    created = [server.post("/api/games", game="harp", request_id="a") for _ in range(2)]
    assert created[0] == created[1]
    game = f"/api/games/{created[0]['id']}"
    for _ in range(2):
        server.post(f"{game}/moves", move="d", version=0, request_id="a")
        server.post(f"{game}/moves", move="d", version=1, request_id="b")
        last = server.post(f"{game}/undo", version=2, request_id="c")
        assert (last["version"], last["move_count"]) == (3, 1)


def test_a_request_id_cannot_pass_off_another_step_as_stored(server, game):
    server.post(f"{game}/moves", move="d", version=0, request_id="a")
    reply = server.http.post(f"{game}/moves", json={"move": "2-f", "version": 1, "request_id": "a"})
    assert refusal(reply) == (422, "bad_record")
    server.post("/api/games", **HARP, request_id="first")
    for other in ({"game": "fate"}, HARP | {"number": "618"}):
        assert refusal(server.http.post("/api/games", json=other | {"request_id": "first"})) == (422, "bad_record")


def test_a_refused_request_may_be_sent_again(server, game):
    assert server.http.post(f"{game}/moves", json={"move": "d", "version": 5, "request_id": "a"}).status_code == 409
    assert server.post(f"{game}/moves", move="d", version=0, request_id="a")["move_count"] == 1


def test_a_request_id_is_remembered_for_the_last_steps_and_that_of_the_deal_for_good(server):
    def send(version):
        route, move = ("undo", {}) if version % 2 else ("moves", {"move": "d"})
        return server.http.post(f"{game}/{route}", json=move | {"version": version, "request_id": f"step {version}"})

    made = server.post("/api/games", **HARP, request_id="deal")
    game, sizes = f"/api/games/{made['id']}", []
    for version in range(STEPS_REMEMBERED + 2):
        send(version).raise_for_status()
        sizes += server.sql("SELECT length(recent) FROM requests") if version >= STEPS_REMEMBERED - 1 else []
    assert [send(version).status_code for version in (1, 2)] == [409, 200]
    assert sizes == [(800,)] * 3
    assert server.post("/api/games", **HARP, request_id="deal") == server.get(game)
    assert server.get(game)["version"] == STEPS_REMEMBERED + 2


def test_a_key_given_twice_is_refused(server, game):
    reply = server.http.post(f"{game}/moves", content=b'{"move": "2-f", "move": "d", "version": 0}')
    assert (reply.status_code, reply.json()["error"]["cause"]) == (422, "repeated_key")


def test_a_file_is_read_for_the_page_and_nothing_is_stored(server):
    def read(text):
        return server.http.post("/api/page/files", content=text.encode()).json()

    first = read('{"Game": "Арфа", "number": "№ 617", "moves": "D 2 – F", "meta": 1}\n{"game": "fate", "number": 0}')
    record = Record.deal(Harp(), 617).to_json() | {"moves": ["d", "2-f"], "meta": 1}
    assert (first["record"], first["meta"], first["count"]) == (record, "1", 2)
    assert read(json.dumps(record))["id"] == first["id"] != read(json.dumps(record | {"moves": ["d"]}))["id"]
    assert read(json.dumps(record | {"moves": ["d", "1-f"]}))["error"]["move"] == 2
    assert server.documents() == []
    assert not server.http.cookies


@pytest.mark.parametrize("path", ["/", "/harp", "/harp/617?redeals=1", "/fate/1", "/games/anything"])
def test_getting_a_page_changes_nothing(server, path):
    server.post("/api/games", **HARP)
    before = server.current()
    reply = server.http.get(path)
    assert (reply.status_code, reply.headers["content-type"]) == (200, "text/html; charset=utf-8")
    assert "default-src 'self'" in reply.headers["content-security-policy"]
    assert server.current() == before


@pytest.mark.parametrize(
    "path", ["/api/games/none", "/api/games/%00/record", "/api/nothing", "/static/none.js", "/docs"]
)
def test_what_is_not_there(server, path):
    assert refusal(server.http.get(path)) == (404, "not_found")


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "cards.example"},
        {"Host": "127.0.0.1.cards.example"},
        {"Origin": "https://cards.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(local, headers):
    game = f"/api/games/{local.post('/api/games', **HARP)['id']}"
    reply = local.http.post(f"{game}/moves", json={"move": "d", "version": 0}, headers=headers)
    assert refusal(reply) == refusal(local.http.get(game, headers=headers)) == (403, "forbidden")
    assert local.get(game)["version"] == 0


def test_a_file_is_sent_again_only_if_it_differs(server):
    tag = server.http.get("/service-worker.js").headers["etag"]
    assert server.http.get("/service-worker.js", headers={"If-None-Match": tag}).status_code == 304
    assert server.http.get("/manifests/ru.webmanifest", headers={"If-None-Match": tag}).status_code == 200


def test_localhost_is_not_foreign(server):
    host = f"localhost:{server.port}"
    assert server.http.get("/api/health", headers={"Host": host, "Origin": f"http://{host}"}).status_code == 200


def test_the_openapi_document_describes_a_move_and_its_reply(server, game):
    document = server.get("/api/openapi.json")
    route, schemas = document["paths"]["/api/games/{game_id}/moves"]["post"], document["components"]["schemas"]
    assert (len(document["paths"]), set(route["responses"])) == (7, {"200", "default"})
    assert route["requestBody"]["content"]["application/json"]["schema"]["$ref"].endswith("/MoveBody")
    assert set(schemas["MoveBody"]["required"]) == {"move", "version"}
    assert set(schemas["GameReply"]["required"]) == set(server.post(f"{game}/moves", move="d", version=0))


@pytest.mark.parametrize("kind", [None, "text/plain", "application/x-www-form-urlencoded"])
def test_a_body_is_json_whatever_its_type_is_said_to_be(local, kind):
    headers = {"Content-Type": kind} if kind else {}
    game = local.http.post("/api/games", content=json.dumps(HARP).encode("utf-16"), headers=headers).json()
    moved = local.http.post(f"/api/games/{game['id']}/moves", content='{"move": "d", "version": 0}', headers=headers)
    assert moved.json()["version"] == 1
