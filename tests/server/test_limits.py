"""No one client fills the disk, or holds the rest up."""

import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from pasyans import Harp, PasyansError
from pasyans.core.limits import MAX_MOVES
from pasyans.formats.document import LARGEST_META
from pasyans.server import thread_pool, write_batcher
from pasyans.store.batch import Sender
from pasyans.store.writes import MergeCopies
from tests.faults.processes import wait_until
from tests.support.games import harp_with
from tests.support.past import document, line, step
from tests.support.server import LIGHT_PASYANS, NO_RATES, Host, forked_pasyans

HARP = {"game": "harp", "number": "617"}

# For the server: a replay of more than a few hundred moves leaves word in its working folder, and never ends.
_ENDLESS = """
import threading
from pasyans.formats import position_cache

def position_at_end(deal, moves, budget=position_cache.UNLIMITED, replay=position_cache.position_at_end):
    position = replay(deal, moves, budget)
    if len(moves) > 2000:
        open(f"replaying {threading.get_ident()}", "w").close()
        threading.Event().wait()
    return position

position_cache.position_at_end = position_at_end
"""


def in_a_new_loop(work):
    with ThreadPoolExecutor() as pool:  # A browser test may have left a loop running in this thread.
        return pool.submit(asyncio.run, work).result()


def refusal(reply):
    return reply.status_code, reply.json()["error"]["reason"], reply.json()["error"]["cause"]


@pytest.mark.parametrize("route", ["/api/games", "/api/page/files"])
def test_meta_has_a_size(local, route):
    def send(meta):
        return local.http.post(route, json=HARP | {"meta": meta})

    assert send("ё" * (LARGEST_META // 2 - 1)).is_success
    for meta in ("ё" * (LARGEST_META // 2), [{}] * 200_000):
        assert refusal(send(meta)) == (413, "too_large", "meta_too_large")


def test_games_posted_in_a_loop_meet_the_quota_and_those_that_are_stored_stay(tmp_path):
    with Host(tmp_path / "data", *NO_RATES, "--quota", 1, command=LIGHT_PASYANS) as host:
        replies = [host.http.post("/api/games", json=HARP | {"meta": "." * 99_300}) for _ in range(12)]
        assert [reply.status_code for reply in replies] == [201] * 10 + [413] * 2
        assert refusal(replies[-1]) == (413, "too_large", "quota_full")
        assert "1 MB" in replies[-1].json()["error"]["message"]
        more = [document(Harp(), 1, line(0)) for _ in range(5)]
        assert {one["error"]["cause"] for one in host.sync(games=more)["refused"]} == {"quota_full"}
        assert host.visitor().post("/api/games", **HARP, meta="." * 99_300)

        game = replies[0].json()
        for _ in range(40):
            game = step(host, game, "d")
        assert json.loads(host.http.get("/api/page/account/export").text.splitlines()[-1])["end"]["games"] >= 10
        host.send({"id": game["id"], "deleted": True}, *more)


def test_others_play_on_while_forty_games_of_the_most_moves_wait_their_turn(tmp_path):
    long_game = harp_with(["9S", "9C 8H"], moves=["2-1", "1-2"] * (MAX_MOVES // 2))
    with ExitStack() as stack:
        threads = stack.enter_context(ThreadPoolExecutor(40))
        host = stack.enter_context(Host(tmp_path / "data", *NO_RATES, command=forked_pasyans(_ENDLESS)))
        host.set()
        posts = [threads.submit(host.http.post, "/api/games", json=long_game) for _ in range(40)]
        wait_until(lambda: list(tmp_path.glob("replaying*")))
        other = host.visitor()
        game = step(other, other.post("/api/games", **HARP), "d")
        other.send(document(Harp(), 1, line(0)))
        assert (other.get(f"/api/games/{game['id']}"), len(other.documents())) == (game, 2)
        assert (len(list(tmp_path.glob("replaying*"))), any(post.done() for post in posts)) == (1, False)


def test_long_work_goes_round_the_devices_of_a_client_and_another_client_does_not_wait():
    async def run():
        work, done, may_go = thread_pool.FairThreadPool(), [], threading.Event()

        def ask(client, device):
            return asyncio.create_task(work.run(client, device, lambda: may_go.wait() and done.append(device)))

        asked = [*(ask("home", "greedy") for _ in range(thread_pool.MAX_WAITING - 1)), ask("home", "modest")]
        with pytest.raises(PasyansError) as refused:
            await ask("home", "greedy")
        assert (refused.value.reason, await work.run("elsewhere", None, lambda: len(done))) == ("busy", 0)
        may_go.set()
        await asyncio.gather(*asked)
        return done

    assert in_a_new_loop(run()).index("modest") == 1


def test_a_move_does_not_wait_behind_another_player_s_hundred(monkeypatch):
    batches = []
    monkeypatch.setattr(write_batcher, "write_all", lambda _, writes: batches.append(writes) or writes)

    async def run():
        batcher = write_batcher.WriteBatcher(None)
        writes = [MergeCopies(Sender(name), []) for name in ["greedy"] * 100 + ["modest"]]
        assert await asyncio.gather(*map(batcher.write, writes)) == writes

    in_a_new_loop(run())
    assert [write.sender.player_id for write in batches[0]] == ["greedy"] * write_batcher.GAMES_OF_ONE_SENDER + [
        "modest"
    ]


def test_a_client_gains_no_room_by_making_more_players(tmp_path):
    with Host(tmp_path, "--quota", 1, command=LIGHT_PASYANS) as host:
        replies = [host.visitor().http.post("/api/games", json=HARP | {"meta": "x" * 90_000}) for _ in range(26)]
        assert [reply.status_code for reply in replies] == [201] * 23 + [429] * 3
        assert replies[-1].json()["error"]["cause"] == "too_many_bytes"


def test_reading_a_large_meta_waits_its_client_s_turn(tmp_path):
    no_turns = forked_pasyans("import pasyans.server.thread_pool as work; work.MAX_WAITING = 0")
    with Host(tmp_path, *NO_RATES, command=LIGHT_PASYANS) as host:
        small, large = (host.post("/api/games", **HARP, meta="x" * size)["id"] for size in (9, 90_000))
        paths, cookies = [f"games/{small}/record", f"games/{large}/record", "page/account/export"], host.http.cookies
        assert all("x" * 9 in host.http.get(f"/api/{path}").text for path in paths)
    with Host(tmp_path, *NO_RATES, command=no_turns) as host:
        host.http.cookies = cookies
        assert [host.http.get(f"/api/{path}").status_code for path in paths] == [200, 503, 503]
