"""The number box and the file picker take what the commands take."""

from playwright.sync_api import expect

from pasyans import Fate, Harp, deal
from tests.browser.test_router import open_file


def test_the_number_box_and_the_file_picker(player, tmp_path):
    player.visit("/harp/№ 1").expect_table(deal(Harp(), 1))
    player.menu("New deal")
    number = player.page.get_by_label("Deal number")
    number.fill("12.345")
    number.press("Enter")
    expect(player.page.locator("#deal-problem")).to_contain_text("If you mean deal 12345, write 12345.")
    number.fill(" No. 12\u202f345 ")
    number.press("Enter")
    player.expect_table(deal(Harp(), 12345))

    file = tmp_path / "партия.txt"
    file.write_bytes('\r\n{"Game": "Перст судьбы", "Number": "№ 1", "Moves": "6 — 1, D"}\r\n'.encode("cp1251"))
    player.press("Menu")
    open_file(player, file)
    player.expect_table(deal(Fate(), 1).play("6-1").play("d"))

    file.write_bytes(bytes(20_000_000))
    player.press("Menu")
    open_file(player, file)
    expect(player.note).to_contain_text("the limit is 1 MB")
