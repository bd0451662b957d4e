"""The pool's turns and limits, with workers whose every line the test decides."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import wraps

import pytest

from pasyans import PasyansError
from pasyans.server.advice import lanes
from pasyans.server.advice.lanes import SEARCH_PLACES, Advisers
from pasyans.server.advice.turns import ALLOWANCE_SECONDS, MOST_PER_PLAYER, STRETCH_SECONDS, Pace, Room, Turns

MOMENT = 0.01
GAP = "pasyans.server.advice.turns.LONGEST_GAP_SECONDS"


def refusal(turns, player, now=0):
    try:
        turns.admit(player, "trial", now)
    except PasyansError as error:
        return error.reason, error.cause, error.details["seconds"]
    turns.leave(player, "trial")
    return None


def test_players_take_turns_and_none_has_two_workers():
    turns = Turns(Room(2, 24))
    for question in ("a1", "a2", "a3", "b1", "b2", "c1"):
        turns.join(question[0], question)
    order = [turns.begin(), turns.begin()]
    for player in "abca":
        turns.finish(player, 1, 0)
        order.append(turns.begin())
    assert (order, turns.begin()) == (["a1", "b1", "c1", "a2", "b2", "a3"], None)


def test_the_greedy_leave_half_of_the_places_to_others():
    turns = Turns(Room(1, 16))
    for place in range(MOST_PER_PLAYER):
        turns.admit("a", place, 0)
    assert refusal(turns, "a") == ("busy", "too_many_questions", 5)
    for place in range(8 - MOST_PER_PLAYER):
        turns.admit("b", place, 0)
    assert refusal(turns, "b") == ("busy", "coach_busy", 5)
    for player in "cdefghij":
        turns.admit(player, 0, 0)
    assert refusal(turns, "k") == ("busy", "coach_busy", 5)
    turns.leave("a", 0)
    assert refusal(turns, "k") is None


def test_the_busier_the_server_the_longer_a_question_waits():
    pace = Pace()
    # Now, and the processor time used: idle, half busy, busy on two cores, and busy after a long pause.
    starts = [pace.next_start(*times) for times in [(10, 0), (10.01, 0), (10.02, 0.005), (10.09, 0.145), (20, 10)]]
    assert starts == pytest.approx([10, 10.01, 10.085, 10.235, 20])


def search(turns, player, seconds, now):
    turns.admit(player, "search", now)
    turns.join(player, "search")
    assert turns.begin() == "search"
    turns.finish(player, seconds, now + seconds)
    turns.leave(player, "search")
    return now + seconds


def test_an_allowance_runs_out_only_when_others_want_the_workers_and_it_comes_back():
    turns, now = Turns(Room(2, 24)), 0
    for other in "bc":
        turns.admit(other, 0, now)
    while not refusal(turns, "a", now) and now < STRETCH_SECONDS:
        now = search(turns, "a", 3, now)
    earned = now * ALLOWANCE_SECONDS / STRETCH_SECONDS
    assert now == pytest.approx(ALLOWANCE_SECONDS + earned, abs=3)
    assert refusal(turns, "d", now) is None

    turns.leave("c", 0)
    for _ in range(1200):  # An hour of live verdicts that each take all their time.
        now = search(turns, "a", 3, now)
    turns.admit("c", 0, now)
    assert refusal(turns, "a", now) == ("busy", "share_used", 60)
    assert refusal(turns, "a", now + 60) is None


def test_nothing_is_kept_of_players_who_have_gone():
    turns = Turns(Room(1, 12))
    for player in range(1000):
        search(turns, str(player), 1, 10 * player)
    assert [len(kept) for kept in vars(turns).values() if isinstance(kept, dict | set)] == [0, 0, 0, 1]


class Puppet:
    """In place of a `WorkerProcess`."""

    def __init__(self, started):
        self._started, self.is_alive, self.heard = started, False, []

    async def start(self):
        self._started.append(self)
        self.is_alive, self._lines = True, asyncio.Queue()

    async def stop(self):
        self.is_alive = False

    def send(self, message):
        self.heard.append(message.get("player", "cancel"))

    async def receive(self):
        return await self._lines.get()

    async def say(self, *lines):
        for line in lines:
            self._lines.put_nowait(line)
        await settled()


class Asker:
    def __init__(self, advisers, player, question="verdict"):
        self._request, self.lines = ExitStack(), []
        self._reading = asyncio.create_task(self._read(self._request.enter_context(advisers.admit(player, question))))

    async def _read(self, place):
        with self._request:
            async for line in place.ask({}):
                self.lines.append(line)

    async def failure(self):
        await asyncio.wait_for(self._reading, 10)
        return self.lines[-1]["error"]["cause"]

    def go_away(self):
        self._reading.cancel()
        self._request.close()


READY, ANSWER = {"waiting": None}, {"answer": {}}


async def settled():
    for _ in range(10):
        await asyncio.sleep(0)


@pytest.fixture
def started(monkeypatch):
    workers = []
    monkeypatch.setattr(lanes, "WorkerProcess", lambda _: Puppet(workers))
    monkeypatch.setattr(GAP, 0)
    return workers


def in_a_loop(test):
    @wraps(test)
    def run(**fixtures):
        with ThreadPoolExecutor() as pool:  # A browser test may have left a loop running in this thread.
            pool.submit(asyncio.run, test(**fixtures)).result()

    return run


@in_a_loop
async def test_workers_start_one_by_one_as_needed_and_hints_have_their_own(started):
    advisers = Advisers(2)
    a, again, b, c = (Asker(advisers, player) for player in "aabc")
    await settled()
    assert [worker.heard for worker in started] == [["a"]]
    await started[0].say(READY)
    await started[1].say(READY)
    hint = Asker(advisers, "c", "hint")
    await settled()
    await started[2].say(READY, ANSWER)
    assert ([worker.heard for worker in started], hint.lines[-1]) == ([["a"], ["b"], ["c"]], ANSWER)

    await started[1].say({"answer": "for b"}, READY, {"answer": "for c"})
    await started[0].say({"answer": "for a"}, READY, {"answer": "for a again"})
    answers = [[line["answer"] for line in each.lines if "waiting" not in line] for each in (a, again, b, c)]
    assert answers == [["for a"], ["for a again"], ["for b"], ["for c"]]
    Asker(advisers, "c")
    await settled()
    assert [worker.heard for worker in started] == [["a", "a"], ["b", "c", "c"], ["c"]]


@in_a_loop
async def test_whoever_goes_away_at_any_moment_leaves_no_place_taken_and_no_answer_for_the_next(started):
    advisers = Advisers(1)
    running = Asker(advisers, "a")
    await settled()
    for steps in [0, 1, 2, 5] * SEARCH_PLACES:
        asker = Asker(advisers, "a")
        for _ in range(steps):
            await asyncio.sleep(0)
        asker.go_away()
    running.go_away()
    first, *_ = (Asker(advisers, str(player)) for player in range(SEARCH_PLACES))
    with pytest.raises(PasyansError, match="busy with other players"):
        Asker(advisers, "a")
    await started[0].say(READY, {"progress": "of a"}, {"answer": "for a"}, READY, ANSWER)
    assert started[0].heard == ["a", "cancel", "0", "1"]
    assert [line for line in first.lines if "waiting" not in line] == [ANSWER]


@pytest.mark.parametrize(("solvers", "heard"), [(1, []), (None, [["a"]])])
@in_a_loop
async def test_a_host_keeps_to_its_pace_and_play_has_none(started, monkeypatch, solvers, heard):
    monkeypatch.setattr(Pace, "next_start", lambda _, now, __: now + 60)
    Asker(Advisers(solvers), "a", "hint")
    await settled()
    assert [worker.heard for worker in started] == heard


@in_a_loop
async def test_a_wait_is_bounded_except_for_the_first_compile(started, monkeypatch):
    advisers = Advisers(1)
    Asker(advisers, "a")
    await settled()
    monkeypatch.setattr(lanes, "WAIT_SECONDS", MOMENT)
    await started[0].say({"waiting": "compiling"})
    waiting = Asker(advisers, "b")
    await asyncio.sleep(3 * MOMENT)
    assert waiting.lines == [{"waiting": "compiling"}]
    await started[0].say(READY)
    assert await waiting.failure() == "coach_busy"
    await started[0].say(ANSWER)
    assert started[0].heard == ["a"]


@pytest.mark.parametrize(
    ("limit", "lines"), [("LOAD", []), ("COMPILE", [{"waiting": "compiling"}]), ("ANSWER", [READY, {"progress": 0}])]
)
@in_a_loop
async def test_a_worker_stuck_at_any_stage_is_replaced(started, monkeypatch, limit, lines):
    monkeypatch.setattr(lanes, f"{limit}_SECONDS", MOMENT)
    advisers = Advisers(1)
    stuck, _ = Asker(advisers, "a"), Asker(advisers, "b")
    await settled()
    await started[0].say(*lines)
    assert await stuck.failure() == "adviser_stopped"
    await settled()
    assert (len(started), started[0].heard) == (2, ["a", "b"])


@in_a_loop
async def test_the_one_player_of_play_is_never_refused(started, monkeypatch):
    monkeypatch.setattr(lanes, "WAIT_SECONDS", 0)
    advisers = Advisers(None)
    askers = [Asker(advisers, "local") for _ in range(2 * SEARCH_PLACES)]
    await asyncio.sleep(MOMENT)
    for _ in askers:
        await started[0].say(READY, ANSWER)
    assert [asker.lines[-1] for asker in askers] == [ANSWER] * len(askers)
