"""The page's routes for winnable, graded and daily deals."""

import json
from datetime import date, datetime, timedelta

import pytest

from pasyans import Fate, Harp, Record
from pasyans.coach.deals.catalogue import winnable
from pasyans.coach.deals.daily import CYCLE, deal_of
from tests.support.past import Past, step

DAY = date(2026, 3, 8)
NOON = datetime(2026, 3, 8, 12)


def test_deals_already_met_are_skipped_until_none_is_left(server):
    rules, past = Harp(redeals=0), Past(server)
    first, second, *others, last = winnable(rules)
    for number in (first, second, *others, first):
        past.add("lost", rules, number)
    past.add("won", Harp(), last)  # Under other rules it is another game.
    dealt = [server.post("/api/page/winnable", game="harp", rules=rules.options) for _ in range(2)]
    assert [(game["number"], game["rules"]) for game in dealt] == [(str(n), rules.options) for n in (last, second)]


def test_spare_deals_come_with_their_cards_skip_those_met_and_store_nothing(server):
    rules, past = Harp(redeals=0), Past(server)
    *met, fresh = winnable(rules)
    for number in met:
        past.add("lost", rules, number)
    games = server.sql("SELECT count(*) FROM games")
    for pick in ("any", "winnable"):
        spares = server.http.get("/api/page/spares/harp", params={"rules": json.dumps(rules.options), "pick": pick})
        records = [Record.from_json(spare) for spare in spares.json() if spare["layout"]]
        assert (len({record.number for record in records}), {record.rules for record in records}) == (5, {rules})
    assert [record.number for record in records] == [fresh, *met[:4]]
    assert server.sql("SELECT count(*) FROM games") == games
    for query in ("pick=simple", "rules={", "rules=[]", 'rules={"redeals":1}&pick=hard'):
        assert server.http.get(f"/api/page/spares/harp?{query}").status_code == 422


def test_a_graded_deal_asked_for_twice_is_dealt_once(server):
    first, again = (server.post("/api/page/winnable", game="fate", grade="hard", request_id="1") for _ in range(2))
    assert first == again
    assert int(first["number"]) in winnable(Fate(), "hard")


def test_a_days_deal_is_resumed_and_marked_once_a_move_is_made(server):
    today = date.today()
    game = server.post("/api/page/daily/fate", day=str(today))
    assert (game["number"], game["rules"]) == (str(deal_of(Fate(), today)), Fate().options)
    assert server.get("/api/page/daily/fate") == []
    moved = step(server, game, "d")
    assert server.post("/api/page/daily/fate", day=str(today)) == moved
    assert server.get("/api/page/daily/fate") == [{"day": str(today), "won_at": None}]
    assert server.get("/api/page/daily/harp") == []


def test_a_day_keeps_its_first_win_and_the_next_round_starts_afresh(server):
    past, number = Past(server), deal_of(Fate(), DAY)
    for outcome, later in (("lost", 0), ("won", 1), ("won", 2), ("lost", 3), ("lost", CYCLE)):
        past.add(outcome, number=number, at=NOON + timedelta(later))
    assert server.get("/api/page/daily/fate") == [
        {"day": "2026-03-08", "won_at": "2026-03-09T12:00:00Z"},
        {"day": "2031-03-09", "won_at": None},
    ]


def test_a_day_begins_in_the_east_before_it_does_in_utc(server):
    Past(server).add("won", number=deal_of(Fate(), DAY), at=NOON - timedelta(hours=25))
    assert [played["day"] for played in server.get("/api/page/daily/fate")] == ["2026-03-08"]


def test_other_rules_other_deals_and_files_mark_no_day(server):
    past, number = Past(server), deal_of(Fate(), DAY)
    past.add("won", Fate(suits=1), number, NOON)
    past.add("won", number=number, at=NOON, origin="import")
    past.add("won", number=617, at=NOON)
    server.sql("UPDATE games SET number = 'damaged' WHERE id = ?", past.add("won", at=NOON))
    assert server.get("/api/page/daily/fate") == []
    assert server.post("/api/page/winnable", game="fate")["status"] == "playing"


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("winnable", {"game": "harp", "grade": "brutal"}, "unknown_grade"),
        ("winnable", {"game": "harp", "grade": "easy", "rules": {"redeals": 1}}, "grade_needs_default_rules"),
        ("winnable", {"game": "harp", "number": "617"}, "unknown_key"),
        ("winnable", {"game": "harp", "rules": []}, "not_an_object"),
        ("daily/spider", {"day": "2026-03-08"}, "unknown_game"),
        ("daily/harp", {"day": "2026-W10-7"}, "bad_date"),
        ("daily/harp", {"day": "2026-13-01"}, "bad_date"),
        ("daily/harp", {}, "missing_key"),
    ],
)
def test_a_bad_request_says_why_and_deals_nothing(server, route, body, cause):
    reply = server.http.post(f"/api/page/{route}", json=body)
    assert (reply.status_code, reply.json()["error"]["cause"], server.current()) == (422, cause, [])
