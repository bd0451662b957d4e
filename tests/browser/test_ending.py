"""What a win and a dead end show."""

import json
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from pasyans import Fate, History, Record
from pasyans.deal_lists import lists_for_page
from tests.browser.audit import boxes, expect_accessible, expect_roomy
from tests.browser.player import eventually
from tests.support.figures import reports
from tests.support.games import WINS, stuck_fate
from tests.support.past import LOST_BY_DEALING, Past, document, line, milliseconds

WIN = WINS[Fate()]
NOW = datetime(2026, 3, 8, 12, tzinfo=UTC)


def one_move_from_a_win(server):
    moves = line(milliseconds(NOW) - 1000, " ".join(WIN.moves[:-1]), elapsed_ms=300_000)
    game = document(Fate(), WIN.number, moves)
    server.send(game)
    return game["id"]


def expect_quiet(player):
    expect(player.victory).to_contain_text("This game is won")
    assert player.victory.locator(".face, .spark").count() == 0
    assert player.victory.evaluate("node => node.getAnimations({ subtree: true }).length") == 0


def test_a_win_shows_what_it_earned_and_is_celebrated_only_once(player, server):
    Past(server).add("won", at=NOW - timedelta(1), move_count=50)
    game = one_move_from_a_win(server)
    earned, page = player.page.locator("#earned li"), player.page
    player.with_motion().visit(f"/games/{game}").fast_forward().play(WIN.moves[-1])
    expect(player.victory.locator(".face")).to_have_count(12)
    expect(earned).to_have_text(["2 wins in a row", "Record: your best time"])
    expect(page.locator("#verdict")).to_contain_text("You won!")
    expect(page.locator("#verdict")).to_contain_text("2 wins in a row. Record: your best time.")

    player.keys("z")
    expect(player.victory).to_be_hidden()
    player.keys("y")
    expect_quiet(player)
    expect(earned).to_have_count(2)
    for aside in ("review", "lesson"):
        player.act(aside)
        expect(player.victory).to_be_hidden()
        player.keys("Escape")
        expect_quiet(player)
    expect_quiet(player.reload())
    expect(earned).to_have_count(2)

    player.act("lesson")
    expect(page.locator(".bar.lesson")).to_be_visible()
    page.locator(".bar.lesson button").dispatch_event("click")
    eventually(lambda: player.game_id != game, True)
    expect(page.locator("#move-count")).to_have_text("0 moves")
    player.act("past").dialog.get_by_role("button", name="Open", exact=True).first.press("Enter")
    expect_quiet(player)

    other = player.visit(f"/games/{one_move_from_a_win(server)}").saved().game_id
    server.post(f"/api/games/{other}/moves", move=WIN.moves[-1], version=player.stored()["version"])
    expect_quiet(player.comes_back())
    expect(earned).to_have_text(["You had won this deal before"])


def test_a_daily_win_shows_its_crown_and_the_days_in_a_row(new_player, server):
    # A cycle of three days that gives 8 March the deal whose winning line the tests have.
    cycle = [WIN.number, 1, 1]
    lists = json.loads(lists_for_page()) | {"daily/fate": cycle, "easy/daily-fate": cycle}
    Past(server).add("won", number=WIN.number + 2, at=NOW - timedelta(1), day="2026-03-07", move_count=9, elapsed_ms=9)
    player = new_player(timezone_id="UTC", viewport={"width": 320, "height": 568})
    player.page.route("**/lists.json", lambda route: route.fulfill(json=lists))
    player.page.clock.set_fixed_time(NOW)
    player.visit(f"/games/{one_move_from_a_win(server)}").play(WIN.moves[-1])
    earned = player.page.locator("#earned li")
    expect(earned).to_have_text(["A crown for 8 March", "2 days in a row", "2 wins in a row"])
    expect(earned.locator(".crown")).to_be_visible()
    expect_accessible(player.page)
    expect_roomy(player.page)


def test_a_dead_end_says_how_far_it_got_in_a_low_panel(player):
    record = stuck_fate()
    end = History.replay(Record.from_json(record)).position
    hidden = sum(len(down) for down, _ in end.columns)
    expect(player.open(record).ending).to_contain_text(f"Suits collected: 0 of 4. Face down: {hidden}.")
    player.visit(f"/games/{player.game_id}?lang=ru")
    for size in ((320, 568), (390, 844), (640, 360)):
        for _ in ("face down", "turned up"):
            player.sized(*size).page.locator("#reveal").press("Enter")
            eventually(lambda: boxes(player, "#ending")[0]["height"] <= 100, True)
            assert player.ending.evaluate("node => node.scrollWidth <= node.clientWidth")
            expect_roomy(player.page)


def test_turning_up_the_hidden_cards_is_help_only_for_play_that_follows(player, server):
    def helps():
        player.saved()
        return [game["main"]["help"] for game in reports(server.documents(), {})[0]["games"]]

    player.visit(f"/fate/{LOST_BY_DEALING}").keys(*["Space"] * 5)
    backs = player.page.locator("#table .card[data-in]:not(.up)")
    expect(player.ending).to_contain_text("Face down: 14")
    for name, count in (("Show cards", 0), ("Hide cards", 14), ("Show cards", 0)):
        player.ending.get_by_role("button", name=name).press("Enter")
        expect(backs).to_have_count(count)
    expect(player.ending).to_contain_text("Playing on now counts as help")
    assert helps() == [None]

    player.reload().keys("z")
    player.expect_stored(["d"] * 4)
    first = player.game_id
    player.act("restart")
    eventually(lambda: player.game_id != first, True)
    player.keys("Space")
    assert helps() == ["solver", "solver"]
