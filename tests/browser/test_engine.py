"""The real engine in its worker: the first hint, a cancel, and each way in which it can fail to load."""

import re

import pytest
from playwright.sync_api import expect

from pasyans import Fate, Harp, Record, deal, hint
from pasyans.core.history import positions_along
from tests.browser.coach import SMALL, Coach, change_module, without_simd
from tests.browser.player import eventually
from tests.browser.review import Review
from tests.support.games import WINS, opening_of
from tests.support.server import LIGHT_PASYANS, quiet_server
from tests.support.spoilt import UNDECIDED

_NOTE_ANSWERS = """{
  window.answers = [];
  window.Worker = class extends Worker {
    constructor(...settings) {
      super(...settings);
      this.addEventListener("message", ({ data }) => data.answer && answers.push(data.answer));
    }
  };
}"""
_NO_MEMORY = """const { grow } = WebAssembly.Memory.prototype;
WebAssembly.Memory.prototype.grow = function () { grow.call(this, 65_536) };"""
_LOG_HINTS = """const { hint } = Engine.prototype;
Engine.prototype.hint = async function (position) {
  const found = await hint.call(this, position);
  console.log(found.move);
  return found;
};"""
_TRAP = "Engine.prototype.hint = () => { throw new WebAssembly.RuntimeError('unreachable') };"


def engine_files(page):
    """The names of those that are fetched from now on."""
    names = []
    page.on(
        "request", lambda sent: names.extend(map("/".join, re.findall(r"(\w+)-\w+-(\w+\.(?:wasm|bin))$", sent.url)))
    )
    return names


def test_a_new_install_hints_with_nothing_compiled_and_the_engine_follows_the_table(new_player, tmp_path):
    cache = tmp_path / "cache"
    with quiet_server(tmp_path / "data", command=LIGHT_PASYANS, PASYANS_CACHE=str(cache)) as server:
        player = new_player(at=server).sized(*SMALL)
        fetched = engine_files(player.page)
        player.page.clock.install()
        player.stop_clock()
        player.visit("/harp/617").expect_table(deal(Harp(), 617))
        assert (fetched, player.page.workers) == ([], [])
        player.page.clock.run_for(2000)
        player.expect_collected(fetched, 3)
        assert sorted(fetched) == ["harp/coach.bin", "harp/simd.wasm", "harp/solver.bin"]
        player.keys("h")
        assert Coach(player).shown_move() == hint(deal(Harp(), 617)).move
        assert not cache.exists()


@pytest.mark.parametrize("rules", [Harp(), Fate()], ids=["harp", "fate"])
def test_with_no_simd_the_plain_build_gives_the_same_hint(new_player, rules):
    player = new_player().sized(*SMALL)
    fetched = engine_files(player.page)
    change_module(player.page, "binding.js", without_simd)
    player.visit(f"/{rules.game}/3").keys("h")
    assert Coach(player).shown_move() == hint(deal(rules, 3)).move
    assert [name for name in fetched if name.endswith(".wasm")] == [f"{rules.game}/plain.wasm"]


def test_the_hint_after_a_plan_is_worked_out_ahead_and_not_sent(new_player):
    player, logged = new_player(), []
    change_module(player.page, "binding.js", lambda source: source + _LOG_HINTS)
    player.page.on("console", lambda message: logged.append(message.text))
    player.page.add_init_script(_NOTE_ANSWERS)
    coach = Coach(player.sized(*SMALL).open(Record.deal(Harp(), 617).to_json()))
    coach.ask("hint")
    first = hint(deal(Harp(), 617))
    following = hint(positions_along(deal(Harp(), 617), first.plan)[-1])
    assert coach.shown_move() == first.move != following.move
    eventually(lambda: player.page.evaluate("answers.length") == 1 and logged, [first.move, following.move])


def test_a_move_or_an_undo_ends_a_search_that_has_no_end_of_its_own(new_player):
    player = new_player()
    change_module(player.page, "budgets.js", lambda source: source.replace("SECONDS = ", "SECONDS = 1e6 * "))
    player.page.add_init_script(_NOTE_ANSWERS)
    coach = Coach(player.sized(*SMALL).open(UNDECIDED.to_json()))
    for step, position in (("Space", UNDECIDED.opening.play("d")), ("z", UNDECIDED.opening)):
        coach.ask("verdict")
        coach.expect_words("Looking for a win")
        player.keys(step, "h")
        assert coach.shown_move() == hint(position).move
    assert player.page.evaluate("answers.map((answer) => 'move' in answer)") == [True, True]
    assert list(player.saved().stored_document()["help"]) == ["hint"]
    player.keys("y")
    coach.ask("review")
    Review(player).press("Check the game")
    expect(player.page.locator(".band")).to_be_visible()
    player.keys("Escape", "z", "h")
    assert coach.shown_move() == hint(UNDECIDED.opening).move


def test_the_page_says_why_the_engine_gives_no_answer_play_goes_on_and_a_retry_works(new_player):
    player = new_player()
    page, coach = player.page, Coach(player)
    page.clock.install()
    change_module(page, "binding.js", lambda source: f"delete self.WebAssembly; {source}")
    player.sized(*SMALL).visit("/harp/617")
    page.clock.fast_forward(2000)  # Or the engine would load of itself between two of the faults below.
    player.keys("h")
    coach.expect_words("WebAssembly is turned off in this browser")
    expect(coach.bar.get_by_role("button", name="Ask again")).to_be_hidden()
    player.play("d")
    player.expect_stored(["d"])

    for index, (spoil, words) in enumerate(
        (
            (lambda: page.route("**/engine/worker.js", lambda route: route.abort()), "could not be loaded"),
            (lambda: change_module(page, "binding.js", lambda source: _NO_MEMORY + source), "too little free memory"),
            (lambda: page.route("**/*coach.bin", lambda route: route.abort()), "could not be loaded"),
            (lambda: change_module(page, "binding.js", lambda source: source + _TRAP), "The coach stopped"),
            (
                lambda: page.route("**/*.wasm", lambda route: route.fulfill(body="Sign in to Wi-Fi")),
                "could not be loaded",
            ),
        )
    ):
        page.unroute_all()
        spoil()
        coach.press("Ask again") if index else player.keys("h")
        coach.expect_words(words)
    assert player.saved().stored_document()["help"] == {}
    page.unroute_all()
    coach.press("Ask again")
    assert coach.shown_move() == hint(deal(Harp(), 617).play("d")).move


def test_a_hint_does_not_wait_for_the_weights_of_a_question_that_it_cancelled(player):
    coach, held = Coach(player), []
    player.page.route("**/*solver.bin", lambda route: held.append(route))
    player.sized(*SMALL).visit("/harp/617")
    coach.ask("verdict")
    coach.expect_words("The coach is loading")
    player.expect_collected(held, 1)
    player.keys("h")
    assert coach.shown_move() == hint(deal(Harp(), 617)).move
    held[0].continue_()


def test_watching_that_fails_to_begin_does_not_take_the_next_tap(player):
    player.page.route("**/*coach.bin", lambda route: route.abort())
    coach = Coach(player.sized(*SMALL).visit("/harp/617"))
    coach.ask("watch")
    coach.expect_words("could not be loaded")
    player.play("d")
    player.expect_stored(["d"])


def test_the_page_says_why_it_offers_no_finish(player):
    change_module(player.page, "binding.js", lambda source: f"delete self.WebAssembly; {source}")
    player.sized(*SMALL).open(opening_of(WINS[Fate()], -4))
    expect(player.page.locator("#note")).to_contain_text("cannot be finished for you: WebAssembly is turned off")
