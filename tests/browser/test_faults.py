"""The player is told of a fault on the server, plays on, and loses nothing."""

from playwright.sync_api import expect

from pasyans import Harp, deal
from pasyans.texts import text
from tests.faults.disks import SizeLimit


def test_play_goes_on_while_the_server_s_disk_is_full(device, host):
    host.set()
    player, disk = device(at=host), SizeLimit(host.folder)
    cookies = [{"name": name, "value": value, "url": host.url} for name, value in host.http.cookies.items()]
    player.page.context.add_cookies(cookies)
    player.visit("/harp/617").play("2-f")
    player.expect_stored(["2-f"])

    disk.fill(host)
    try:
        player.play("d")
        expect(player.note).to_contain_text(text("en", "error.disk_full"))
        player.reload().expect_table(deal(Harp(), 617).play("2-f").play("d"))
        player.play("d", "9-1")
        player.press("Undo")
        expect(player.unsaved).to_be_visible()
        assert player.stored_moves() == ["2-f"]
    finally:
        disk.free(host)

    expect(player.note).to_have_text(text("en", "note.saved"))
    expect(player.unsaved).to_be_hidden()
    line = player.stored_line()
    assert (line["moves"], line["cursor"], player.stored()["version"]) == ("2-f d d 9-1", 3, 5)
