"""The number box and the file picker take what the commands take."""

from playwright.sync_api import expect

from pasyans import Fate, Harp, deal


def open_file(player, content):
    with player.page.expect_file_chooser() as picking:
        player.keys("Shift")  # A page may open the picker only just after a press.
        player.act("open")
    picking.value.set_files({"name": "партия.txt", "mimeType": "text/plain", "buffer": content})


def test_the_number_box_and_the_file_picker(player):
    player.visit("/harp/%23ms1").expect_table(deal(Harp(), 1))
    number, problem = player.act("new").page.get_by_label("Deal number"), player.page.locator("#deal-problem")
    changes = [lambda: number.press_sequentially("617"), player.dialog.get_by_role("radio").nth(1).check]
    for typed, words, change in (
        ("abc", "is not a deal number", changes[0]),
        ("12.345", "If you mean deal 12345, write 12345.", changes[0]),
        ("#ms100000", "is not deal 100000: PySolFC shuffles it another way", changes[1]),
    ):
        number.fill(typed)
        number.press("Enter")
        expect(problem).to_contain_text(words)
        expect(number).to_have_attribute("aria-invalid", "true")
        change()
        expect(player.dialog.locator("#deal-problem:not(:empty), [aria-invalid]")).to_have_count(0)
    number.fill(" No. 12\u202f345 ")
    number.press("Enter")
    player.expect_table(deal(Harp(), 12345))

    open_file(player, '\r\n{"Game": "Перст судьбы", "Number": "№ 1", "Moves": "6 — 1, D"}\r\n'.encode("cp1251"))
    player.expect_table(deal(Fate(), 1).play("6-1").play("d"))
    open_file(player, b'{"tableau piles": [["4D"], ["3C", "10H"]], "stock": ["AS"]}')
    expect(player.note).to_have_text("This file is not a Pasyans record. A deal can be entered by its number.")
    open_file(player, b'{"game": "harp", "number": 1, "meta": "%s"}' % (b"x" * 1_100_000))
    expect(player.note).to_contain_text("the limit is 1 MB")
    open_file(player, b"\xff\xd8\xff\xe0" * 300_000)
    expect(player.note).to_contain_text("not a Pasyans record")
