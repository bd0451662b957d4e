"""A game that lacks its optional parts, and one that is no longer installed. Finger of Fate stands in for both."""

import json

from playwright.sync_api import expect

from pasyans import Fate
from tests.browser.test_account import saved
from tests.support.games import WINS

WIN = WINS[Fate()]
NEEDING_PARTS = ("hint", "coach", "watch", "verdict", "review", "finish", "daily", "guide", "lesson", "practice")


def describe_fate(page, change):
    def serve(route):
        response = route.fetch()
        route.fulfill(response=response, body=change(response.text()))

    page.route("**/games/fate/page/index.js", serve)


def offered(page):
    return set(page.locator("[data-action]:visible").evaluate_all("all => all.map((each) => each.dataset.action)"))


def test_a_game_with_no_optional_part_is_played_to_a_win_and_offers_none(new_player, site):
    player, workers = new_player(at=site), []
    page = player.page
    page.on("worker", lambda worker: workers.append(worker))
    page.clock.install()
    describe_fate(page, lambda source: source[: source.index("registerGame({")] + "registerGame(fate);")
    player.visit("/")
    expect(page.locator(".choice")).to_have_count(2)
    for selector in (".lesson-offer:visible", ".daily-card"):
        expect(page.locator(selector)).to_have_attribute("data-for-game", "harp")

    player.follow(f"fate/{WIN.number}?moves={','.join(WIN.moves[:-1])}").wait("#screen")
    page.clock.fast_forward(5000)
    player.keys("h", "e", "a", "s", "m")
    expect(player.dialog).to_contain_text("Statistics")
    assert offered(page).isdisjoint(NEEDING_PARTS)
    player.press("New deal")
    expect(player.dialog.locator("fieldset")).to_have_count(len(Fate.CHOICES))
    player.keys("Escape")

    player.play(WIN.moves[-1])
    expect(player.victory).to_contain_text("An imported game")
    assert offered(page).isdisjoint(NEEDING_PARTS)
    (row,) = player.past_games()
    assert "Review" not in row
    assert workers == []

    page.locator(".tabs [data-game=harp]").click()
    expect(page.locator("[data-action=hint]")).to_be_visible()


def test_the_games_of_one_that_is_removed_are_ignored_exported_and_there_when_it_is_back(new_player, site):
    player = new_player(at=site).visit("/#fate/5")
    page = player.page
    player.play("d")
    own = player.saved("device").game_id
    describe_fate(page, lambda _: "")
    page.goto("about:blank")
    player.visit(f"/#games/{own}", "#start-screen")
    expect(page.locator("#start-problem")).not_to_be_empty()
    expect(page.locator(".choice")).to_have_count(1)
    page.locator(".choice").click()
    assert player.wait("#screen").past_games() == []

    lines = map(json.loads, saved(player.act("account"), "Export").splitlines())
    assert own in [line["document"]["id"] for line in lines if "document" in line]

    describe_fate(page, lambda source: source)
    page.goto("about:blank")
    assert player.visit("/#fate", "#screen").moves_made() == 1
