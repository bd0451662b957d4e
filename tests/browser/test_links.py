"""Fragments, on a server and on a static site."""

import pytest
from playwright.sync_api import expect

from pasyans import Fate, Harp, deal
from pasyans.site.folder import write_site
from tests.support.file_server import file_server

START = deal(Harp(), 617)
POSITION = START.play("2-f").play("d").play("d")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """In a folder that is named like a game."""
    root = tmp_path_factory.mktemp("site")
    write_site(root / "fate")
    with file_server(root, "/fate") as served:
        yield served


def paste(player, fragment):
    player.page.evaluate("fragment => { location.hash = fragment }", fragment)
    return player


@pytest.mark.parametrize("where", ["server", "site"])
def test_a_position_is_one_imported_game_however_often_it_is_opened(new_player, request, where):
    player = new_player(at=request.getfixturevalue(where)).visit("/#harp/617?moves=2-f,d,d).")
    player.expect_table(POSITION)
    player.reload().expect_table(POSITION)
    player.play("d")
    paste(player, "#fate/5?suits=1&si=x").expect_table(deal(Fate(suits=1), 5))
    paste(player, "#harp/617?moves=2-f,d,d").expect_table(POSITION.play("d"))
    expect(player.note).to_contain_text("already played on")
    assert len(player.past_games()) == 1
    assert not player.figures().get("played")

    expect(paste(player, "#harp/617?moves=d,1-f").note).to_contain_text("Move 2: A foundation starts")
    expect(paste(player, "#harp?moves=d").note).to_contain_text("no deal number")
    player.keys("Control+z", "Control+z")
    paste(player, "#harp/617?moves=2-f,d,d").expect_table(POSITION)
    paste(player, "#harp/617").expect_table(START)


def test_a_site_stays_at_its_own_path_through_back_forward_and_reload(new_player, site):
    player = new_player(at=site).visit("/#harp/617?lang=ru")
    player.play("2-f")
    own = player.page.url
    assert own.startswith(f"{site.url}/?lang=ru#harp/617?game=")
    player.act("restart").expect_table(START)
    player.act("start").wait("#chooser").reload().wait("#chooser")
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
    expect(paste(friend, "#spider/1").note).to_be_visible()
