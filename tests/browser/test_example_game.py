"""The game of docs/adding-a-game.md, installed from its own folder and played."""

import os
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.player import eventually
from tests.support.plugins import EXAMPLE
from tests.support.server import quiet_server


@pytest.fixture
def with_spiderette(tmp_path):
    install = ("uv", "pip", "install", "--python", sys.executable, "--no-deps", "--target", tmp_path / "site", EXAMPLE)
    subprocess.run([sys.executable, "-m", *install], check=True)
    path = os.pathsep.join([str(tmp_path / "site"), *sys.path])
    with quiet_server(tmp_path / "data", PYTHONPATH=path) as running:
        yield running


def test_spiderette_is_played_kept_and_counted(new_player, with_spiderette):
    player = new_player(at=with_spiderette).visit("/")
    player.page.locator(".choice", has_text="Spiderette").click()
    expect(player.page.locator("#game-name")).to_have_text("Spiderette")
    assert [len(player.wait().piles()[str(column)]) for column in range(1, 8)] == [1, 2, 3, 4, 5, 6, 7]
    expect(player.page.locator("#screen [data-action=hint]")).to_be_hidden()
    expect(player.act("keys").dialog).to_contain_text("Undo")
    expect(player.dialog).not_to_contain_text("Hint")

    # The server's Python says what is legal, and what the table must then show.
    game = player.visit("/spiderette/3?suits=2").saved().stored()
    for count in range(1, 13):
        move = "d" if count % 3 == 0 or game["legal"] == ["d"] else min(game["legal"])
        if move not in game["legal"]:
            break
        player.play(move)
        eventually(lambda: player.stored()["move_count"], count)
        game = player.stored()
        player.expect_view("spiderette", game)
    assert (game["game"], game["stock"], game["move_count"] > 8) == ("spiderette", 0, True)

    player.visit("/spiderette/4").play("d")
    figures = player.saved().figures()
    assert (figures["played"], figures["won"]) == (1, 0)
    expect(player.act("statistics").dialog).to_contain_text("Spiderette")
    assert not player.visit("/fate/4").figures().get("played")
