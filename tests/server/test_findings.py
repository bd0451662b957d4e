"""What fuzzing the API, and probing beside it, have found; and the routes take the same forms as files do."""

HARP = {"game": "harp", "number": "617"}


def test_a_nul_in_a_query_is_the_clients_fault(server):
    reply = server.http.get("/api/page/past/harp", params={"before": "2026-03-08T12:00:00Z,\0"})
    assert (reply.status_code, reply.json()["error"]["cause"]) == (422, "bad_value")


def test_a_move_is_stored_and_known_again_in_its_canonical_spelling(server):
    typed = '{"Game": "Арфа", "NUMBER": "№ 617", "Moves": "D, d"}'.encode("cp1251")
    game = f"/api/games/{server.http.post('/api/games', content=typed).json()['id']}"
    first = server.post(f"{game}/moves", Move="2 – F", Version=0, request_id="once")
    assert server.post(f"{game}/moves", move="2-f", version=0, request_id="once") == first
    assert server.sql("SELECT moves, action FROM games, requests") == [("d d 2-f", "2-f")]


def test_a_mark_that_is_sent_many_times_is_kept_once(server):
    game = "/api/page/games/" + "a" * 20
    body = {"origin": "fork", "record": HARP | {"moves": "d d d"}, "joined": [2, 1] * 1000}
    server.http.put(game, json=body).raise_for_status()
    assert server.get(game)["joined"] == [1, 2]
