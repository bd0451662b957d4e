"""What fuzzing the API, and probing beside it, have found; and the routes take the same forms as files do."""

HARP = {"game": "harp", "number": "617"}


def test_a_nul_in_a_player_s_id_is_the_clients_fault(server):
    reply = server.http.post("/api/page/sync", json={"player": "\0", "cursor": ""})
    assert (reply.status_code, reply.json()["error"]["cause"]) == (422, "bad_value")


def test_a_move_is_stored_and_known_again_in_its_canonical_spelling(server):
    typed = '{"Game": "Арфа", "NUMBER": "№ 617", "Moves": "D, d"}'.encode("cp1251")
    game = f"/api/games/{server.http.post('/api/games', content=typed).json()['id']}"
    first = server.post(f"{game}/moves", Move="2 – F", Version=0, request_id="once")
    assert server.post(f"{game}/moves", move="2-f", version=0, request_id="once") == first
    assert server.documents()[0]["lines"][0]["moves"] == "d d 2-f"
