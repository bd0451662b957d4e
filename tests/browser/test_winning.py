import pytest
from playwright.sync_api import expect

from pasyans import Fate, Harp
from pasyans.core.notation import HOME, WASTE, parse_move
from tests.browser.player import PHONE
from tests.support.games import WINS, opening_of, positions_of, wander, won_by_the_last_deal


def outcomes(server):
    return [
        ("won", line["won"]["move_count"], line["at"])
        for game in server.documents()
        for line in game["lines"]
        if line["won"]
    ]


# The events of a drag, sent from within the page. A real pointer waits for a frame at each of them.
_DRAG_ALL = """(moves) => {
  const now = performance.now.bind(performance);
  let later = 0;
  performance.now = () => now() + later;
  const pointOn = (pile, size) => {
    const cards = [...document.querySelectorAll(`[data-card][data-in="${pile}"]`)];
    const box = (cards.at(-size) ?? document.querySelector(`[data-pile="${pile}"]`)).getBoundingClientRect();
    return { clientX: box.x + box.width / 2, clientY: box.y + (pile === "stock" ? box.height / 2 : 4) };
  };
  for (const [from, onto, size] of moves) {
    later += 1000;
    const [start, end] = [pointOn(from, size), pointOn(onto, 1)];
    for (const [type, point] of [["pointerdown", start], ["pointermove", end], ["pointerup", end]]) {
      const facts = { bubbles: true, pointerId: 1, pointerType: "mouse", isPrimary: true, ...point };
      document.querySelector("#table").dispatchEvent(new PointerEvent(type, facts));
    }
    for (const animation of document.getAnimations()) animation.finish();
  }
  later += 1000;
}"""


def drag_all(player, moves):
    """The first and the last with the real pointer."""

    def piles_of(move):
        if move in ("d", "r"):
            return "stock", "stock", 1
        source, target, size = parse_move(move)
        return "waste" if source == WASTE else source + 1, "f5" if target == HOME else target + 1, size

    player.play(moves[0])
    player.page.evaluate(_DRAG_ALL, [piles_of(move) for move in moves[1:-1]])
    player.play(moves[-1])


@pytest.mark.parametrize(("rules", "motion"), [(Harp(), "reduce"), (Fate(), "no-preference")], ids=["harp", "fate"])
def test_a_win_by_dragging_with_a_reload_and_the_server_away(player, server, rules, motion):
    win = WINS[rules]
    moves, positions = win.moves, positions_of(win)
    away, back = len(moves) // 2, len(moves) * 3 // 4
    server.set(speed="fast")
    player.page.emulate_media(reduced_motion=motion)
    drag_all(player.sized(800, 600).visit(f"/{rules.game}/{win.number}").fast_forward(), moves[:away])
    player.reload().fast_forward().expect_table(positions[away])
    player.expect_stored(moves[:away])

    drag_all(player.saved().cut_off(), moves[away:back])
    player.expect_table(positions[back])
    expect(player.unsaved).to_have_text("Not saved on the server yet")
    expect(player.unsaved).to_be_visible()
    expect(player.reconnect().unsaved).to_be_hidden()
    player.expect_stored(moves[:back])

    expect(player.victory).to_be_hidden()
    drag_all(player, moves[back:])
    expect(player.victory).to_contain_text(f"You won!\n{len(moves)} moves in", use_inner_text=True)
    player.expect_stored(moves)
    assert [row[:2] for row in outcomes(server)] == [("won", len(moves))]


def test_a_win_by_touch(device, server):
    """A tap for each move whose best place is the one wanted, and a drag for the others."""
    win = WINS[Fate()]
    player = device(**PHONE).visit(f"/fate/{win.number}")
    # A second tap on one spot would be taken for a double click.
    tapped, last_tapped = 0, None
    for move, position in zip(win.moves, positions_of(win), strict=False):
        if move == "d":
            player.pile("stock").tap()
            continue
        source, _, size = parse_move(move)
        rivals = [other for other in position.legal() if other != "d" and parse_move(other)[::2] == (source, size)]
        if rivals == [move] and source != last_tapped:
            player.page.touchscreen.tap(*player.grip(source + 1, size))
            tapped, last_tapped = tapped + 1, source
        else:
            player.swipe(*player.path_of(move))
    expect(player.victory).to_be_visible()
    player.expect_stored(win.moves)
    assert 10 < tapped < len(win.moves) - 10
    assert [row[:2] for row in outcomes(server)] == [("won", len(win.moves))]


def click_last_move(player, move):
    source, _, size = parse_move(move)
    player.click(source + 1, size)


@pytest.mark.parametrize(
    ("win", "finish"),
    [
        (WINS[Fate()], lambda player, move: player.play(move)),
        (WINS[Fate()], click_last_move),
        (won_by_the_last_deal(), lambda player, _: player.click_stock()),
        (WINS[Fate(collect="manual")], lambda player, move: player.play(move)),
        (WINS[Fate(collect="manual")], click_last_move),
    ],
    ids=["drag", "click", "last deal", "collect by drag", "collect by click"],
)
def test_every_way_of_finishing_shows_the_win_and_records_it_once(player, server, win, finish):
    player.with_motion().open(opening_of(win, -1)).fast_forward()
    finish(player, win.moves[-1])
    expect(player.victory).to_be_visible()
    player.expect_table(positions_of(win)[-1])
    player.expect_stored(win.moves)
    recorded = outcomes(server)
    assert [row[:2] for row in recorded] == [("won", len(win.moves))]

    player.keys("z")
    expect(player.victory).to_be_hidden()
    player.expect_stored(win.moves[:-1])
    player.keys("y")
    player.expect_stored(win.moves)
    player.page.reload()
    expect(player.victory).to_be_visible()
    assert outcomes(server) == recorded


@pytest.mark.parametrize(("status", "words"), [("lost", "The game is lost"), ("playing", "The game is stuck")])
def test_a_dead_end_is_announced_and_can_be_undone(player, status, words):
    def first_dead_end(record):
        ply, end = next(((ply, at) for ply, at in enumerate(positions_of(record)) if at.stuck), (0, None))
        return opening_of(record, ply) if end and end.status == status else None

    record = next(filter(None, (first_dead_end(wander(Fate(), seed, 80).record) for seed in range(0, 400, 2))))
    player.open(record | {"moves": record["moves"][:-1]})
    expect(player.ending).to_be_hidden()
    player.play(record["moves"][-1])
    expect(player.ending).to_contain_text(words)
    player.expect_stored(record["moves"])
    assert player.stored_line()["dead_end"] == len(record["moves"])
    expect(player.ending.get_by_role("button")).to_have_text(
        ["Undo", "Show cards", "Review", "Share", "Restart", "New deal"]
    )
    expect(player.reload().ending).to_contain_text(words)
    player.ending.get_by_role("button", name="Undo").click()
    expect(player.ending).to_be_hidden()
