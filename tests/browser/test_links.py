"""Fragments, on a server and on a static site; and what goes to a friend."""

import json
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from pasyans import VARIANTS, Fate, Harp, deal
from pasyans.deal_lists import lists_for_page
from tests.browser.navigation import through_menu
from tests.browser.player import eventually
from tests.browser.relay import HOME_NETWORK
from tests.support.games import WINS, stuck_fate
from tests.support.past import document, line, milliseconds, win

START = deal(Harp(), 617)
POSITION = START.play("2-f").play("d").play("d")


@pytest.mark.parametrize("where", ["server", "site"])
def test_a_position_is_one_imported_game_however_often_it_is_opened(new_player, request, where):
    player = new_player(at=request.getfixturevalue(where)).visit("/#harp/617?moves=2-f,d,d).")
    player.expect_table(POSITION)
    player.reload().expect_table(POSITION)
    player.play("d")
    player.follow("#fate/5?suits=1&si=x").expect_table(deal(Fate(suits=1), 5))
    player.follow("#harp/617?moves=2-f,d,d").expect_table(POSITION.play("d"))
    expect(player.note).to_contain_text("already played on")
    assert len(player.past_games()) == 1
    assert not player.figures().get("played")

    expect(player.follow("#harp/617?moves=d,1-f").note).to_contain_text("Move 2: A foundation starts")
    expect(player.follow("#harp?moves=d").note).to_contain_text("no deal number")
    player.keys("Control+z", "Control+z")
    player.follow("#harp/617?moves=2-f,d,d").expect_table(POSITION)
    player.follow("#harp/617").expect_table(START)


def test_a_site_stays_at_its_own_path_through_back_forward_and_reload(new_player, site):
    player = new_player(at=site).visit("/#harp/617?lang=ru")
    player.play("2-f")
    own = player.page.url
    assert own.startswith(f"{site.url}/?lang=ru#harp/617?game=")
    player.act("restart").expect_table(START)
    player.act("start").wait("#start-screen").reload().wait("#start-screen")
    assert player.page.url == f"{site.url}/?lang=ru"
    player.page.go_back()
    player.expect_table(START)
    player.page.go_back()
    player.expect_table(START.play("2-f"))
    player.reload().expect_table(START.play("2-f"))
    player.page.go_forward()
    player.expect_table(START)

    player.page.goto(own.replace("/617?", "/618?"))
    player.expect_table(deal(Harp(), 618))
    friend = new_player(at=site)
    friend.page.goto(own)
    friend.expect_table(START)
    expect(friend.follow("#spider/1").note).to_be_visible()


_SHEET = """
window.sent = [];
navigator.share = async (message) => {
  sent.push(message);
  if (window.sheetFails) throw new DOMException("", sheetFails);
};"""
_READ_BACK = """async (deals) => {
  const load = (name) => import(new URL(name, document.querySelector("script[src*=main]").src));
  const [{ dealMessage }, { readPasted }, texts] = await Promise.all(
    ["dialogs/share/messages.js", "links/pasted.js", "texts/texts.js"].map(load),
  );
  const write = (deal) => dealMessage(deal, ["d", "d"], null).text.replaceAll("\\n", "");
  const read = (deal) => readPasted(write(deal), texts.everyCatalogue);
  return (await Promise.all(deals.map(read))).map(({ dealRequest, moves }) => [dealRequest, moves.trim()]);
}"""


def sent_by(player, action):
    player.page.evaluate("sent.length = 0")
    player.act(action)
    eventually(lambda: player.page.evaluate("sent.length"), 1)
    return player.page.evaluate("sent[0]")


def enter(player, text):
    player.act("new").page.get_by_label("Deal number").fill(text)
    return player


def test_under_play_a_position_goes_in_words_that_a_friend_can_paste(new_player, player):
    sender = new_player(locale="ru", permissions=["clipboard-read", "clipboard-write"]).visit("/harp/617?redeals=1")
    through_menu(sender, "Эта партия", "Поделиться раскладкой")
    expect(sender.note).to_contain_text("Номер раскладки и правила скопированы")
    words = sender.page.evaluate("navigator.clipboard.readText()")
    assert words.startswith("Пасьянс · Арфа · Раскладка № 617\nПравила: ")
    assert "127.0.0.1" not in words
    sender.play("2-f", "d")
    sender.page.evaluate("delete Navigator.prototype.clipboard")
    through_menu(sender, "Эта партия", "Поделиться позицией")
    position = sender.page.locator("#link").input_value()

    expect(enter(player.visit("/fate/1"), position).dialog).to_contain_text(
        "Harp · Deal 617: groups from a king, one redeal. The position after 2 moves."
    )
    expect(player.dialog.get_by_role("radio")).to_have_count(0)
    player.keys("Enter")
    player.expect_table(deal(Harp(redeals=1), 617).play("2-f").play("d"))
    assert player.saved().stored()["rules"] == Harp(redeals=1).options
    expect(enter(player, "https://example.org/#harp/9?moves=d,d,7-").dialog).to_contain_text("cut short or damaged")
    player.keys("Enter")
    player.expect_table(deal(Harp(), 9))
    enter(player, "Try https://example.org/fate/5?suits=3.").keys("Enter")
    expect(player.page.locator("#deal-problem")).to_contain_text("Its values are 4, 2, 1")
    player.page.get_by_label("Deal number").fill("Try (https://example.org/cards/#fate/5?suits=1).")
    player.keys("Enter")
    player.expect_table(deal(Fate(suits=1), 5))

    deals = [{"game": rules.game, "number": "617", "rules": rules.options} for rules in VARIANTS]
    for each in (sender, player):
        assert each.page.evaluate(_READ_BACK, deals) == [[one, "d d"] for one in deals]


def test_a_public_site_hands_its_links_to_the_share_sheet(new_player, site):
    url = site.url.replace("127.0.0.1", HOME_NETWORK)  # By its name, it could be anyone's to reach.
    player = new_player(at=SimpleNamespace(url=url))
    player.page.add_init_script(_SHEET)
    player.visit("/?lang=en#harp/617").play("2-f", "d")
    assert sent_by(player, "link") == {"text": "Pasyans · Harp · Deal 617", "url": f"{url}/#harp/617"}
    player.page.evaluate("sheetFails = 'AbortError'")
    assert sent_by(player, "share_position")["url"] == f"{url}/#harp/617?moves=2-f,d"
    assert (player.note.inner_text(), player.dialog.count()) == ("", 0)
    player.page.evaluate("sheetFails = 'NotAllowedError'")
    expect(player.act("link").note).to_contain_text("Link copied")

    lost = stuck_fate()
    options = "&".join(f"{name}={json.dumps(value).strip(chr(34))}" for name, value in lost["rules"].items())
    player.follow(f"#fate/{lost['number']}?{options}&moves={','.join(lost['moves'])}")
    expect(player.ending).to_be_visible()
    *_, outcome, help_taken, link = sent_by(player, "share_result")["text"].split("\n")
    assert outcome == "It did not come out. Suits collected: 0 of 4."
    assert help_taken == "Opened from a file or a link with moves in it."
    assert link.startswith(f"{url}/#fate/{lost['number']}")
    assert "moves" not in link


def test_a_result_names_its_day_and_the_help_taken_before_it(new_player, server):
    won, now = WINS[Fate()], datetime(2026, 3, 8, 12, tzinfo=UTC)
    at = milliseconds(now) - 1000
    cycle = [won.number, 1, 1]  # It gives 8 March the deal whose winning line the tests have.
    lists = json.loads(lists_for_page()) | {"daily/fate": cycle, "easy/daily-fate": cycle}
    first = document(Fate(), won.number, win(at - 500_000, won.moves), help={"solver": at - 400_000})
    second = document(Fate(), won.number, win(at, won.moves, undos=2))
    server.send(first, second, document(Fate(), won.number, line(at - 200_000), help={"hint": at - 200_000}))
    player = new_player(timezone_id="UTC")
    player.page.add_init_script(_SHEET)
    player.page.route("**/lists.json", lambda route: route.fulfill(json=lists))
    player.page.clock.set_fixed_time(now)
    expect(player.visit(f"/games/{first['id']}").page.locator("#deal-name")).to_contain_text("Deal of the day")
    assert sent_by(player.saved(), "share_result")["text"].split("\n")[:4] == [
        f"Pasyans · Finger of Fate · Deal of the day, 8\xa0March · Deal {won.number}",
        "Rules: four suits, deals onto gaps, suits leave by themselves.",
        f"Won: {len(won.moves)} moves in 10:00.",
        "No help.",
    ]
    expect(player.follow(f"#games/{second['id']}").page).to_have_url(f"{server.url}/games/{second['id']}")
    expect(player.victory.get_by_role("button", name="Share")).to_be_visible()
    told = sent_by(player, "share_result")["text"].split("\n")[3]
    assert told == "With a look at the hidden cards. With hints. 2 undos. Not my first try."
