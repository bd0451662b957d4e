"""Auto-finish: offered only with a line in hand, and safe from whatever the player does meanwhile."""

import pytest
from playwright.sync_api import expect

from pasyans import Fate, Harp, History, Record
from pasyans.core.cards import RANKS
from tests.browser.player import eventually
from tests.support.games import WINS, opening_of

# A route of Playwright's ends with its tab, and lets through a request that it was yet to abort.
_CUT_OFF = """() => {
  const real = fetch;
  window.fetch = (url, options) => (url.endsWith("/sync") ? Promise.reject(new TypeError()) : real(url, options));
}"""


def open_harp(redeals, then):
    """The columns have gone home, and the stock holds the kings, then the rest in the order of need."""
    cards = [rank + suit for rank in RANKS for suit in "CDHS" * 2]
    columns = [[cards.pop(0) for _ in range(size)][::-1] for size in range(1, 10)]
    moves = [f"{size}-f" for size in range(1, 10) for _ in range(size)]
    layout = {"columns": columns, "stock": cards[-8:] + cards[:-8]}
    return {"game": "harp", "rules": {"redeals": redeals}, "layout": layout, "moves": moves + then}


def outcomes(server):
    return ["won" if line["won"] else None for game in server.documents() for line in game["lines"][:1]]


def test_nothing_is_offered_while_a_needed_card_is_buried_or_the_stock_unseen(player):
    buried = open_harp(redeals=0, then=["d"] * 59)
    for record in (buried, open_harp(redeals=3, then=["d"])):
        player.open(record).keys("e")
        expect(player.page.locator("#spoken")).to_contain_text("cannot be finished for you yet")
        assert player.offer.is_hidden()
    expect(player.open(open_harp(redeals=1, then=["d"] * 59)).offer).to_be_visible()


@pytest.mark.parametrize(
    "record",
    [open_harp(1, ["d"] * 59 + ["r"]), opening_of(WINS[Harp()], -55), opening_of(WINS[Fate()], -4)],
    ids=["harp", "harp with cards to move between columns", "fate"],
)
def test_the_offer_ends_in_a_win_that_is_one_step(player, server, record):
    player.open(record).press("Finish")
    expect(player.victory).to_be_visible()
    expect(player.offer).to_be_hidden()
    eventually(lambda: outcomes(server), ["won"])
    assert player.stored_document()["help"] == {}
    player.keys("z")
    player.expect_stored(record["moves"])


@pytest.mark.parametrize("meddling", ["drag", "stock", "undo"])
def test_meddling_with_the_finish_leaves_a_legal_table_and_one_win(player, server, meddling):
    record = open_harp(1, ["d"] * 59)
    player.with_motion().open(record).fast_forward()
    expect(player.offer).to_be_visible()
    waste, elsewhere = player.grip("waste"), (700, 400)
    # The finish is shown by timers, so with those stopped it is sure to be under way.
    player.page.evaluate("() => { const wait = setTimeout; setTimeout = (run, _, ply) => ply ? 1e9 : wait(run, _) }")
    player.keys("e")
    assert player.victory.is_hidden()
    if meddling == "drag":
        player.drag(waste, elsewhere)
    else:
        player.click_stock() if meddling == "stock" else player.keys("z")
    expect(player.offer if meddling == "undo" else player.victory).to_be_visible()
    assert player.note.inner_text() == ""
    eventually(lambda: outcomes(server), ["won"])
    eventually(lambda: player.stored()["move_count"], int(player.page.inner_text("#move-count").split()[0]))
    player.expect_table(History.replay(Record.from_json(player.stored("/record"))).position)


def test_a_tab_closed_at_the_offer_or_during_the_finish_gives_one_win_and_no_loss(new_player, server):
    first = new_player(reduced_motion="no-preference").open(open_harp(1, ["d"] * 59))
    expect(first.offer).to_be_visible()
    second, third = new_player(beside=first), new_player(beside=first)
    first.page.close()
    assert outcomes(server) == [None]
    second.visit("/").page.evaluate(_CUT_OFF)
    second.press("Finish")
    game = second.game_id
    second.page.close()
    assert outcomes(server) == [None]
    third.page.goto(f"{server.url}/games/{game}")
    expect(third.victory).to_be_visible()
    eventually(lambda: outcomes(server), ["won"])
