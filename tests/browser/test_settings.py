"""Each setting does what it says, and stays with the player."""

import re
from itertools import combinations
from typing import get_args

from playwright.sync_api import expect

from pasyans import Fate, Harp, deal
from pasyans.server.bodies import SettingsBody
from tests.browser.navigation import go_to
from tests.browser.player import PHONE, eventually
from tests.support.games import WINS, opening_of

_COLOURS = """() => Object.fromEntries([...document.querySelectorAll("#table .card.up[data-card]")]
  .map((card) => [card.dataset.card[1], getComputedStyle(card.querySelector(".suit")).color]))"""
_CHANGE = """async (settings) => {
  const main = document.querySelector("script[src*=main]").src;
  const { changeSetting } = await import(main.replace("main.js", "sync/settings.js"));
  for (const name in settings) changeSetting(name, settings[name]);
}"""
# Each suit in plain black, at the size of a phone's index.
_SHAPES = """async () => {
  const { SUITS } = await import(new URL("art/suits.js", document.querySelector("script[src*=main]").src));
  return Object.values(SUITS).map((outline) => {
    const pen = new OffscreenCanvas(12, 12).getContext("2d");
    pen.setTransform(0.12, 0, 0, 0.12, 6, 6);
    pen.fill(new Path2D(outline));
    return [...pen.getImageData(0, 0, 12, 12).data].filter((_, index) => index % 4 === 3);
  });
}"""


def choose(player, *labels):
    player.act("settings")
    for label in labels:
        player.dialog.get_by_label(label).click()
    player.keys("Escape")


def change(player, **settings):
    """As the dialog does, without its cost."""
    player.page.evaluate(_CHANGE, settings)


def test_the_page_and_the_server_know_the_same_settings(player):
    module = "new URL('sync/settings.js', document.querySelector('script[src*=main]').src)"
    offered = player.visit("/").page.evaluate(f"async () => (await import({module})).SETTINGS")
    kinds = {name: get_args(field.annotation)[0] for name, field in SettingsBody.model_fields.items()}
    del kinds["request_id"], kinds["figures_from"]
    known = {name: set(get_args(kind) or (False, True)) for name, kind in kinds.items()}
    assert {name: set(values) for name, values in offered.items()} == known


def test_the_left_handed_switch_moves_the_stock_in_mid_game_and_stays_with_the_player(device):
    player = device(**PHONE).visit("/harp/617")
    player.play("2-f")
    assert player.pile("stock").bounding_box()["x"] > 390 / 2
    choose(player, "Left-handed layout")
    assert player.pile("stock").bounding_box()["x"] < 390 / 4
    player.play("d", "9-1")
    player.expect_stored(["2-f", "d", "9-1"])
    assert player.reload().pile("stock").bounding_box()["x"] < 390 / 4
    assert device().visit("/").pile("stock").bounding_box()["x"] > 1366 / 2


def test_a_setting_changed_with_the_server_away_arrives_later(player, server):
    player.visit("/harp/617").page.route("**/sync", lambda route: route.abort())
    choose(player, "Show the timer", "Dark", "Wine")
    expect(player.reload().page.locator("#timer")).to_be_hidden()
    assert server.settings() == {}
    player.page.unroute("**/sync")
    eventually(server.settings, {"timer": False, "theme": "dark", "felt": "wine"})


def test_the_language_that_the_first_release_kept_in_the_browser_is_taken_over(player, server):
    player.visit("/").page.evaluate("""localStorage["pasyans.language"] = '"ru"'""")
    expect(player.reload().page).to_have_title("Пасьянс")
    eventually(server.settings, {"language": "ru"})


def test_the_theme_follows_the_device_until_it_is_chosen(player):
    player.page.emulate_media(color_scheme="dark")
    player.visit("/fate/1")

    def look():
        return player.page.evaluate(
            "[document.body, document.querySelector('.tools')].map((node) => getComputedStyle(node).background)"
        )

    looks = [look()]
    for label in ("Light", "Wine"):
        choose(player, re.compile(f"^{label}$"))
        looks.append(look())
    assert len({felt for felt, _ in looks}) == 3
    assert looks[0][1] != looks[1][1]


def test_four_colours_are_distinct_and_in_harp_they_stay_two_pairs(player):
    def hues():
        colours = player.page.evaluate(_COLOURS)
        assert len(colours) == 4
        return {suit: [int(part) / 255 for part in re.findall(r"\d+", rgb)] for suit, rgb in colours.items()}

    player.visit("/fate/3")
    assert len({tuple(colour) for colour in hues().values()}) == 2
    change(player, four_colours=True)
    for a, b in combinations(hues().values(), 2):
        assert sum(abs(x - y) for x, y in zip(a, b, strict=True)) > 0.5
    go_to(player, "/harp/3").expect_table(deal(Harp(), 3))
    harp = hues()
    assert len({tuple(colour) for colour in harp.values()}) == 4
    warm = {suit for suit, (red, _, blue) in harp.items() if red > blue + 0.5}
    light = {suit: 0.21 * red**2.2 + 0.72 * green**2.2 + 0.07 * blue**2.2 for suit, (red, green, blue) in harp.items()}
    assert warm == set(sorted(light, key=light.get)[2:]) == {"D", "H"}


def test_the_suits_differ_by_shape_alone(player):
    for a, b in combinations(player.visit("/").page.evaluate(_SHAPES), 2):
        differing = sum(abs(x - y) for x, y in zip(a, b, strict=True))
        assert differing > 0.15 * max(sum(a), sum(b))


def test_indices_follow_the_language_until_they_are_chosen_and_large_print_doubles_them(player):
    player.visit("/harp/617?lang=ru")
    ace = player.card(2).locator(".rank")
    te, usual = ace.get_attribute("d"), ace.bounding_box()["height"]
    player.visit("/?lang=en")
    latin = ace.get_attribute("d")
    assert latin != te
    change(player, indices="russian")
    expect(ace).to_have_attribute("d", te)
    change(player.visit("/?lang=ru"), indices="latin")
    expect(ace).to_have_attribute("d", latin)
    change(player, large_print=True)
    assert ace.bounding_box()["height"] > 2 * usual


def test_the_speed_sets_a_flight_s_length_and_reduced_motion_overrides_it(player):
    def flight():
        player.wait().keys("Space")
        return max(player.page.evaluate("lengths"), default=0)

    player.visit("/harp/617").with_motion().fast_forward().page.evaluate(
        """addEventListener("keydown", () => {
          window.lengths = document.getAnimations().map((animation) => animation.effect.getTiming().duration) })"""
    )
    lengths = []
    for speed in ("off", "fast", "normal", "slow"):
        change(player, speed=speed)
        lengths.append(flight())
    assert 0 == lengths[0] < lengths[1] < lengths[2] < lengths[3]
    player.page.emulate_media(reduced_motion="reduce")
    assert flight() == 0


# As the cards appear: on a busy machine, they may be at rest by the time that the test looks.
_NOTE_MOTION = """(node) => new MutationObserver(() => {
  window.itMoved ||= node.getAnimations({ subtree: true }).length > 0;
}).observe(node, { childList: true, subtree: true })"""


def test_a_win_is_celebrated_and_with_reduced_motion_it_stands_still(player):
    win = WINS[Fate()]
    for motion, moves in (("no-preference", True), ("reduce", False)):
        player.page.emulate_media(reduced_motion=motion)
        player.open(opening_of(win, -1)).victory.evaluate(_NOTE_MOTION)
        player.keys("e")
        expect(player.victory.locator(".face")).to_have_count(12)
        assert player.page.evaluate("window.itMoved") is moves


def test_sounds_are_off_until_asked_for(player):
    player.visit("/harp/617").page.evaluate(
        """window.sounds = 0;
        for (const { prototype } of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
          const { start } = prototype;
          prototype.start = function (time) { sounds++; start.call(this, time) };
        }; 0"""
    )
    player.keys("Space")
    assert player.page.evaluate("sounds") == 0
    choose(player, "Sounds")
    before = player.page.evaluate("sounds")
    player.keys("Space")
    assert player.page.evaluate("sounds") == before + 1


def test_select_then_place(player, server):
    server.set(select_first=True)
    player.visit("/harp/617").click(2)
    assert (player.marked("selected"), player.marked("option")) == (["AC"], ["5", "f1"])
    player.click(2)
    assert player.marked("selected") == []
    player.click(2)
    player.click(7)
    assert player.marked("selected") == ["6H"], "a card that can move is a change of mind"
    player.click(8)
    expect(player.note).to_contain_text("alternating colours")
    player.expect_table(deal(Harp(), 617))
    player.click(2)
    player.pile("f8").click()
    player.click(7)
    player.click(3, 2)
    player.play("9-1")
    player.expect_stored(["2-f", "7-3", "9-1"])


def test_a_finger_that_rests_on_a_card_lights_those_that_fit_and_plays_nothing(device, server):
    server.set(light_fits=True)
    player = device(**PHONE).visit("/harp/617")
    x, y = player.grip(7)
    player.touch("Start", (x, y + 15))
    eventually(lambda: player.marked("fits"), ["7C"])
    player.touch("End", after=2)
    player.keys("Space")
    player.expect_stored(["d"])


def test_the_cards_that_fit_the_one_under_the_pointer_are_lit_only_by_choice(player):
    player.visit("/harp/617").page.mouse.move(*player.grip(2))
    assert player.marked("fits") == []
    change(player, light_fits=True)
    for column, fits in ((5, ["AC"]), (1, ["9C"]), (4, [])):
        player.page.mouse.move(*player.grip(column))
        assert player.marked("fits") == fits
    player.page.mouse.move(*player.grip(5))
    player.page.mouse.move(*player.grip(5, 2))
    assert player.marked("fits") == []
