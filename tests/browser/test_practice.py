"""Practice borrows the table, and the accuracy's trend shares its analyses."""

import json
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from bench.players import careless_game
from pasyans import Fate, Harp, analyse, deal
from pasyans.core.registry import folder_of
from tests.browser.audit import expect_accessible, expect_roomy
from tests.browser.coach import Coach
from tests.browser.navigation import through_menu
from tests.browser.player import eventually
from tests.browser.review import Review
from tests.browser.test_account import follow, from_the_page, recovery_link
from tests.support.past import HOUR, document, line, milliseconds

NOW = datetime(2026, 3, 8, 12, tzinfo=UTC)
_NOTES = "Object.keys(localStorage).filter((key) => key.startsWith('pasyans.notes')).length"


def solutions(game, level):
    rows = json.loads((folder_of(game) / "exercises" / "exercises.json").read_bytes())[level]
    return [row.split("|")[2].split() for row in rows]


def course(player, name):
    return player.dialog.locator(f"[data-course={name}]")


def given_up(server, *numbers):
    """Careless games, an hour apart, and after them one that is under way."""
    records, at = [careless_game(Fate(), number) for number in numbers], milliseconds(NOW) - 99 * HOUR
    games = [document(Fate(), each.number, line(at + n * HOUR, " ".join(each.moves))) for n, each in enumerate(records)]
    under_way = document(Fate(), 999, line(at + 50 * HOUR))
    server.send(*games, under_way)
    return records, f"/games/{under_way['id']}"


def test_exercises_are_solved_shown_and_remembered_and_leave_the_game_as_it_was(player, server):
    first, second, *_ = solutions("harp", "easy")
    player.sized(320, 568).visit("/harp/617").play("d")
    player.expect_stored(["d"])
    before, coach, page = server.current(), Coach(player), player.page
    through_menu(player, "Practice")
    expect(course(player, "mistakes")).to_be_disabled()
    expect_accessible(page)
    expect_roomy(page)
    course(player, "easy").press("Enter")
    expect(page.locator("#spoken")).to_contain_text(f"It can be done in {len(first)} moves.")
    expect_roomy(page)
    start = player.piles()
    player.keys("Space")
    expect(player.note).to_contain_text("No need for the stock")
    player.play(first[0])
    assert player.piles() != start
    player.press("Restart")
    assert player.piles() == start
    player.play(*first)
    coach.expect_words("Solved! And by the shortest way.")

    player.keys("Enter")
    page.locator("body").dispatch_event("keydown", {"key": "n", "code": "KeyN", "repeat": True})
    expect(page).to_have_title("Harp · Easy: 2 of 100")
    player.keys("h")
    for move in second:
        expect(coach.arrow).to_have_attribute("data-move", move)
        player.play(move)
    coach.expect_words("It will come round again")
    page.go_back()
    player.expect_table(deal(Harp(), 617).play("d"))
    assert server.current() == before

    player.reload().act("practice")
    expect(course(player, "easy")).to_contain_text("1 of 100 solved")
    course(player, "easy").press("Enter")
    expect(page).to_have_title("Harp · Easy: 3 of 100")


def test_her_own_mistakes_are_judged_and_only_the_missed_are_back_the_next_day(new_player, server):
    number = next(number for number in range(1, 30) if len(analyse(careless_game(Fate(), number)).mistakes) > 2)
    (record,), address = given_up(server, number)
    solved, missed, shown, *skipped = mistakes = analyse(record).mistakes
    player = new_player()
    coach, page = Coach(player), player.page
    page.clock.set_fixed_time(NOW)
    figures = player.visit(address, "#screen").figures()
    player.act("practice")
    expect(course(player, "mistakes")).to_contain_text(f"{len(mistakes)} positions")
    course(player, "mistakes").press("Enter")
    coach.expect_words("Find a better move. Your move was")
    player.play(solved.better[0])
    coach.expect_words("That’s it!")
    player.keys("Enter")
    expect(page.locator("#deal-name")).to_contain_text("2 of")
    player.play(record.moves[missed.move - 1])
    coach.press("Try again")
    player.play(missed.better[0])
    coach.press("Next")
    coach.expect_words("Find a better move.")
    player.keys("h")
    expect(coach.arrow).to_have_attribute("data-move", shown.better[0])
    for place in range(3, 4 + len(skipped)):
        expect(page.locator("#deal-name")).to_contain_text(f"{place} of")
        player.keys("n")
    expect(course(player, "mistakes")).to_contain_text("That is all for today")
    page.clock.set_fixed_time(NOW + timedelta(1))
    expect(course(player, "mistakes")).to_contain_text(f"{len(mistakes) - 1} positions")

    player.keys("Escape", "Escape")
    player.expect_table(deal(Fate(), 999).play("d"))
    assert player.saved().figures() == figures
    assert {game["number"]: list(game["help"]) for game in server.documents()} == {str(number): ["hint"], "999": []}


def test_past_games_get_their_accuracy_with_no_help_marked_and_it_goes_with_them(player, server):
    records, address = given_up(server, 1, 2, 3)
    accuracies = [analysis.accuracy for analysis in map(analyse, records) if analysis.decisions >= 10]
    before, page = server.documents(), player.page
    player.visit(address, "#screen").act("statistics")
    chart = player.dialog.locator(".accuracy-chart")
    expect(chart).to_contain_text(f"Your average is {int(sum(accuracies) / len(accuracies) + 0.5)} out of 100")
    assert [int(text.split()[-1]) for text in chart.locator("li").all_text_contents()] == accuracies
    expect_accessible(page)
    player.act("past")
    words = [f"Accuracy {accuracy}" for accuracy in reversed(accuracies)]
    expect(player.dialog.locator(".accuracy:not(:empty)")).to_have_text(words)
    assert server.documents() == before

    player.dialog.get_by_role("button", name="Remove this game").last.press("Enter")
    player.dialog.get_by_role("button", name="Remove", exact=True).press("Enter")
    eventually(lambda: page.evaluate(_NOTES), len(records) - 1)


def test_practice_is_forgotten_on_a_device_that_is_signed_out(device, host):
    desk = device(at=host).visit("/fate/1")
    phone = follow(device(at=host), recovery_link(desk))
    course(phone.act("practice"), "hard").press("Enter")
    Coach(phone).press("Skip")
    assert phone.page.evaluate(_NOTES) == 1
    from_the_page(desk, "sign-out-others")
    phone.comes_back()
    eventually(lambda: phone.page.evaluate(_NOTES), 0)


def test_deleting_everything_takes_the_analyses_and_practice_from_every_device(device, host):
    desk = device(at=host).visit("/fate/1")
    desk.play("d")
    phone = follow(device(at=host), recovery_link(desk))
    course(phone.act("practice"), "hard").press("Enter")
    Coach(phone).press("Skip")
    Coach(desk).ask("review")
    Review(desk).expect_complete()
    assert [each.page.evaluate(_NOTES) for each in (desk, phone)] == [1, 1]
    desk.keys("Escape")
    desk.act("account").press("Delete everything")
    desk.dialog.get_by_role("switch").check()
    desk.press("Delete everything")
    expect(desk.page.locator("#start-screen")).to_be_visible()
    phone.comes_back()
    eventually(lambda: [each.page.evaluate(_NOTES) for each in (desk, phone)], [0, 0])
