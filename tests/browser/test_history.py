"""What the record says after play offline, on two devices, with undos, help and retries."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from pasyans import Fate, Harp, deal
from tests.browser.coach import SMALL, StandIn
from tests.browser.navigation import go_to
from tests.browser.player import eventually
from tests.browser.review import Review, analysis
from tests.support.games import ACES, KINGS, WHOLE_STOCK, WINS, harp_with, opening_of, positions_of
from tests.support.past import LOST_BY_DEALING, document, line, milliseconds
from tests.support.past import win as win_line

WIN = WINS[Fate()]
NOON = datetime(2026, 12, 29, 12, tzinfo=UTC)


def one_redo_from_a_win(server, cursor=0):
    """A game of the player's own whose remaining moves were made as one step, and undone."""
    moves = line(1000, " ".join(WIN.moves), cursor=cursor, joined=list(range(cursor + 1, len(WIN.moves))), elapsed_ms=0)
    game = document(Fate(), WIN.number, moves, began=None)
    server.send(game)
    return game["id"]


def win(player):
    player.page.locator("[data-action=redo]").first.press("Enter")
    expect(player.victory).to_be_visible()


def deal_anew(player):
    before = player.game_id
    player.keys("n")
    player.page.locator("#deal").press("Enter")
    eventually(lambda: player.game_id != before, True)


def results(player):
    return [row.split("\n")[0] for row in player.past_games()]


def test_games_played_offline_keep_their_own_order_and_times(new_player, device, server):
    wins = [one_redo_from_a_win(server) for _ in range(3)]
    phone = new_player()
    phone.page.clock.set_fixed_time(NOON)
    phone.visit(f"/games/{wins[0]}").saved().cut_off()
    for hour, game in enumerate(wins):
        phone.page.clock.set_fixed_time(NOON + timedelta(hours=hour))
        if hour:
            deal_anew(phone)
            phone.keys("Space")
            go_to(phone, f"/games/{game}").expect_table(WIN.opening)
        win(phone)
    wanted = {"played": 5, "won": 3, "given_up": 2, "streak": 1, "best_streak": 1}
    assert phone.figures().items() >= wanted.items()

    phone.page.clock.set_fixed_time(NOON + timedelta(days=2))
    phone.reconnect().saved()
    assert device().visit("/fate").figures().items() >= wanted.items()
    ends = {
        game["id"]: (end["at"], end["won"]["day"]) for game in server.documents() for end in game["lines"] if end["won"]
    }
    assert [ends[game] for game in wins] == [
        (milliseconds(NOON + timedelta(hours=hour)), "2026-12-29") for hour in range(3)
    ]


def test_a_win_has_the_date_of_the_place_where_it_was_made(new_player, server):
    player = new_player(timezone_id="Pacific/Auckland")
    player.page.clock.set_fixed_time(NOON)
    win(player.visit(f"/games/{one_redo_from_a_win(server)}"))
    assert player.saved().stored_line()["won"]["day"] == "2026-12-30"


def test_a_late_win_from_the_phone_and_a_look_at_old_games_leave_the_desk_s_game_under_way(device, server):
    desk = device().visit(f"/fate/{LOST_BY_DEALING}")
    desk.keys(*["Space"] * 5)
    expect(desk.ending).to_be_visible()
    lost = desk.saved().game_id
    phone = device().visit(f"/games/{one_redo_from_a_win(server)}").cut_off()
    win(phone)
    go_to(desk, "/fate/1").expect_table(deal(Fate(), 1))
    desk.keys("Space")
    desk.saved()
    phone.reconnect().saved()
    before = server.documents()

    assert results(desk.visit(f"/games/{lost}")) == ["Under way", "Won", "Lost"]
    desk.reload().act("past")
    desk.dialog.get_by_role("button", name="Resume").last.press("Enter")
    assert results(desk.reload()) == results(phone.reload()) == ["Under way", "Won", "Lost"]
    assert (desk.figures()["streak"], server.documents()) == (1, before)


def test_a_win_outlasts_an_undo_and_another_move_and_can_be_replayed(player, server):
    positions = positions_of(WIN)
    win(player.visit(f"/games/{one_redo_from_a_win(server, cursor=1)}"))
    player.keys("z", "z")
    other = next(move for move in WIN.opening.legal() if move != WIN.moves[0])
    player.play(other)
    player.reload().expect_table(WIN.opening.play(other))
    assert (results(player), player.figures()["won"]) == (["Won"], 1)
    player.act("past").dialog.get_by_role("button", name="Review").first.press("Enter")
    player.page.get_by_role("slider").fill(str(len(WIN.moves)))
    player.expect_table(positions[-1])


def test_a_game_left_at_a_dead_end_is_lost_even_after_an_undo(player):
    player.visit(f"/fate/{LOST_BY_DEALING}").cut_off().keys(*["Space"] * 5)
    expect(player.ending).to_be_visible()
    player.keys("z")
    deal_anew(player)
    player.keys("Space")
    assert results(player) == ["Under way", "Lost"]


def test_harp_in_which_no_pass_can_help_is_lost(player, server):
    record = harp_with([*KINGS, "8D 8D 8H 8H KS", f"{ACES} 9C"], moves=WHOLE_STOCK[1:])
    game = document(Harp(), 1, line(1000, " ".join(record["moves"])), layout=record["layout"]) | {"number": None}
    server.send(game)
    player.visit(f"/games/{game['id']}").cut_off().keys("Space")
    expect(player.ending).to_contain_text("No further pass can help")
    deal_anew(player)
    player.keys("Space")
    assert results(player) == ["Under way", "Lost"]


def test_watching_the_coach_and_undoing_it_all_is_no_game(player, server):
    server.set(speed="fast")
    coach = StandIn(player.visit("/harp/617"))
    coach.ask("watch")
    coach.hint("2-f", "")
    player.expect_table(deal(Harp(), 617).play("2-f"))
    assert player.saved().stored_document()["help"].keys() == {"hint", "autoplay"}
    player.keys("Escape")
    player.note.get_by_role("button").press("Enter")
    player.expect_table(deal(Harp(), 617))
    deal_anew(player)
    player.keys("Space")
    assert results(player) == ["Under way"]


def remove(player, words):
    player.act("past").dialog.locator("li", has_text=words).get_by_role("button", name="Remove this game").press(
        "Enter"
    )
    player.dialog.get_by_role("button", name="Remove", exact=True).press("Enter")
    expect(player.dialog.locator("li", has_text=words)).to_have_count(0)
    player.keys("Escape")


def test_a_friend_s_won_file_opened_twice_is_one_game_and_in_no_figure(player, server):
    record = WIN.to_json() | {"meta": {"id": 2**70 + 1}}
    file = {"name": "won.json", "mimeType": "application/json", "buffer": json.dumps(record).encode()}
    player.visit("/fate/1").keys("Space")
    for turn in range(4):
        player.act("settings")
        with player.page.expect_file_chooser() as picking:
            player.dialog.locator("[data-action=open]").press("Enter")
        picking.value.set_files(file)
        expect(player.victory).to_be_visible()
        assert player.saved().stored("/record")["meta"] == record["meta"]
        go_to(player, "/fate/1").expect_table(deal(Fate(), 1).play("d"))
        if turn % 2:
            assert (sorted(results(player)), player.figures().get("won", 0)) == (["Under way", "Won"], 0)
            remove(player, "Won")


@pytest.mark.parametrize("way", ["restart", "removal"])
def test_help_stays_with_the_deal(player, server, way):
    coach = StandIn(player.visit(f"/fate/{WIN.number}"))
    helped = player.game_id
    player.play(WIN.moves[0])
    coach.ask("verdict")
    coach.expect_question("verdict", WIN.moves[:1])
    coach.expect_words("Looking for a win")
    assert player.saved().stored_document()["help"] == {}
    coach.answer(verdict="winnable", moves=list(WIN.moves[1:]))
    if way == "restart":
        player.act("restart")
    else:
        remove(player, "Under way")
        expect(player.page.locator(".choice .button")).to_have_text(["Play", "Play"])
        player.visit(f"/fate/{WIN.number}")
    eventually(lambda: player.game_id != helped, True)
    player.saved()
    stored = player.stored_document()
    server.send(stored | {"lines": [win_line(stored["lines"][0]["order"] + 1, WIN.moves)]})
    figures = player.reload().figures()
    assert (figures["won"], figures["won_with_solver"], figures["won_without_help"]) == (1, 1, 0)
    assert "fewest_moves" not in figures


def test_a_retry_is_saved_and_timed_from_its_first_move_and_the_lost_line_stays(new_player, server):
    player = new_player().sized(*SMALL)
    player.page.clock.install()
    start = deal(Harp(), 617)
    coach = StandIn(player.visit("/harp/617"))
    player.keys("Space", "Space")
    coach.ask("review")
    coach.answer(**analysis(2, (2, ["2-f"])))
    player.keys("n")
    Review(player).press("Retry")
    player.page.clock.fast_forward(300_000)
    player.keys("2", "2")
    player.reload().expect_table(start.play("d").play("2-f"))
    lost, retried = player.saved().stored_document()["lines"]
    assert (lost["moves"], retried["moves"], retried["undos"]) == ("d d", "d 2-f", 1)
    assert lost["elapsed_ms"] < 300_000 <= retried["elapsed_ms"] - lost["elapsed_ms"]
    assert results(player) == ["Under way"]


def test_a_game_removed_elsewhere_leaves_the_table_and_stays_removed(player, server):
    player.visit("/harp/617").keys("Space")
    removed = {"id": player.saved().game_id, "deleted": True}
    server.send(removed)
    player.keys("Space")
    expect(player.page.locator("#start-problem")).to_have_text("This game has been removed.")
    assert (player.past_games(), [game for game in server.documents() if game != removed]) == ([], [])


def test_a_game_that_a_program_makes_and_moves_shows_in_the_page(player, server):
    player.visit("/fate/1").saved()
    game = server.post("/api/games", **opening_of(WIN))
    for version, move in enumerate(WIN.moves):
        server.post(f"/api/games/{game['id']}/moves", move=move, version=version)
    eventually(lambda: results(player.comes_back()), ["Won"])


def test_a_cleared_browser_gets_a_long_history_back_and_shows_how_far_it_is(player, server):
    oldest, *games = [document(Fate(), number, line(number)) for number in range(1, 451)]
    server.send(oldest)
    for start in range(0, len(games), 100):
        server.send(*games[start : start + 100])
    held = []

    def hold_the_last_page(route):
        reply = route.fetch()
        held.append((route, reply)) if oldest["id"] in reply.text() else route.fulfill(response=reply)

    player.page.route("**/sync", hold_the_last_page)
    player.visit(f"/games/{oldest['id']}")
    expect(player.page.locator("#download")).to_have_text("Bringing your games to this device: 400 of 450")
    player.expect_collected(held, 1)
    held[0][0].fulfill(response=held[0][1])
    player.expect_table(deal(Fate(), 1).play("d"))
    expect(player.page.locator("#download")).to_be_hidden()
    assert player.figures()["given_up"] == 449
