"""What the figures mean, from documents to numbers."""

import random
from datetime import datetime
from itertools import groupby

import pytest

from pasyans import Fate, Harp
from tests.support.figures import reports
from tests.support.node import run_js
from tests.support.past import HOUR, Past, document, line, long_history, milliseconds, win

NOON = milliseconds(datetime(2026, 3, 1, 12))


@pytest.fixture
def past():
    return Past()


def figures(documents, **choice):
    """Those that differ from a new player's."""
    return {name: value for name, value in reports(documents, choice)[0]["figures"].items() if value}


def results(documents):
    """In the order in which the games were begun."""
    return [game["result"] for game in reports(documents, {"imported": True})[0]["games"]]


def test_a_streak_follows_the_order_of_play_and_not_of_arrival(past):
    for outcome in ("won", None, "won", None, "won"):
        past.add(outcome)
    arrived = [past.documents[index] for index in (0, 2, 4, 1, 3)]
    assert figures(arrived).items() >= {"played": 5, "won": 3, "given_up": 2, "streak": 1, "best_streak": 1}.items()


def test_a_clock_that_was_set_back_does_not_reorder_games(past):
    past.add("lost")
    past.add("won", at=datetime(2001, 1, 1), order=NOON)
    assert figures(past.documents)["streak"] == 1


def test_a_win_that_arrives_late_leaves_the_desks_game_under_way(past):
    past.add("won")
    past.add(None, moves="d d d d d")
    assert results(past.documents[::-1]) == ["won", "under_way"]


def test_a_new_deal_another_kind_and_someone_elses_game_give_nothing_up(past):
    past.add("won")
    past.add(None)
    before = figures(past.documents)
    past.add(None, moves="")
    past.add(None, Harp())
    past.add(None, origin="import")
    past.add(None, origin="import")
    assert figures(past.documents) == before
    assert results(past.documents) == ["won", "under_way", "given_up", "under_way"]


def test_a_game_is_given_up_until_it_is_moved_again_and_keeps_its_place_in_a_streak(past):
    for outcome in ("won", None, "won", "won"):
        past.add(outcome)
    assert figures(past.documents).items() >= {"given_up": 1, "streak": 2, "best_streak": 2}.items()
    past.documents[1]["lines"] = [line(NOON, "d d")]
    assert figures(past.documents).items() >= {"played": 3, "under_way": 1, "streak": 3}.items()
    past.documents[1]["lines"] = [line(NOON, "d d d", dead_end=3)]
    assert figures(past.documents).items() >= {"lost": 1, "streak": 2, "best_streak": 2}.items()


def test_undoing_every_move_does_not_undo_a_loss_and_a_later_review_does_not_relabel_it():
    reviewed = document(Fate(), 6, line(NOON, "d d d", dead_end=3, cursor=0), help={"solver": NOON + 1})
    assert results([reviewed]) == ["lost"]
    source = 'import { resultsOf } from "./history/results.js";\nimport { summaryOf } from "./history/summary.js";'
    assert run_js(f"{source}\nreturn resultsOf([summaryOf(data)])[0].main.help;", reviewed) is None


def test_a_game_that_the_first_release_imported_under_a_new_id_counts_once_after_a_join():
    game = document(Fate(), 6, win(NOON, steps={"r77": 121}))
    again = document(Fate(), 6, win(NOON + HOUR, steps={"r77": 121}))
    assert results([game, game | {"id": "f" * 20}, again]) == ["won", "won"]


def test_a_retry_that_is_left_unfinished_does_not_undo_a_loss():
    retried = document(Fate(), 6, line(NOON, "d d d", dead_end=3), line(NOON + 1, "d 1-2"))
    assert results([retried]) == ["under_way"]
    assert results([retried, document(Fate(), 7, line(NOON + HOUR))]) == ["lost", "under_way"]


def test_a_retry_in_the_review_of_a_win_gives_no_other_game_up():
    retried = document(Fate(), 6, win(NOON), line(NOON + 2 * HOUR, "1-2"))
    assert results([retried, document(Fate(), 7, line(NOON + HOUR))]) == ["won", "under_way"]


def test_a_dead_end_is_a_loss_at_once_and_undone_too_until_the_game_goes_another_way():
    dead = line(NOON, "d d d", dead_end=3)
    assert results([document(Fate(), 6, dead)]) == ["lost"]
    assert results([document(Fate(), 6, dead | {"cursor": 2}), document(Fate(), 7, line(NOON + HOUR))])[0] == "lost"
    assert results([document(Fate(), 6, dead, line(NOON + 1, "d 1-2"))]) == ["under_way"]


def test_a_game_with_every_move_undone_is_no_game_and_gives_none_up(past):
    past.add(None)
    past.add(None, moves="d d d", cursor=0, helped=["hint"])
    past.add("lost", cursor=0, helped=["autoplay"])
    assert results(past.documents) == ["under_way"]


def test_the_first_win_stands_whatever_came_after_it():
    first = win(NOON, ["d", "d"], elapsed_ms=5000)
    undone = line(NOON + 1, "d 1-2", steps=first["steps"] | {"later": 2}, undos=1, dead_end=2)
    game = document(Fate(), 1, first, undone, win(NOON + 2, ["1-3"], elapsed_ms=1000, undos=3))
    assert figures([game]) == dict.fromkeys(
        ["played", "won", "streak", "best_streak", "won_without_undo", "won_without_help"], 1
    ) | {"best_time_ms": 5000, "fewest_moves": 2}


def test_a_fork_of_the_first_release_adds_no_game_whichever_line_wins():
    parent = document(Fate(), 1, line(NOON))
    between = document(Fate(), 2, line(NOON + HOUR, dead_end=1))
    fork = document(Fate(), 1, win(NOON + 2 * HOUR), origin="fork", fork_of=parent["id"])
    found = figures([fork, between, parent])
    assert found.items() >= {"played": 2, "won": 1, "lost": 1}.items()
    assert not {"streak", "won_without_undo"} & found.keys(), "it was begun before the loss, and went back"
    assert figures([fork, parent | {"origin": "import"}]) == {}


def test_a_friends_file_is_in_no_figure_unless_asked_for(past):
    for _ in range(2):
        past.add("won", number=617, origin="import", move_count=70)
    assert figures(past.documents) == {}
    wins = dict.fromkeys(["played", "won", "streak", "best_streak"], 2)
    assert figures(past.documents, imported=True) == wins | {"fewest_moves": 70}


@pytest.mark.parametrize(("kind", "figure"), [("solver", "won_with_solver"), ("hint", "won_with_hints")])
def test_help_belongs_to_the_deal_so_a_restart_does_not_wash_it_off(past, kind, figure):
    past.add(None, number=617, moves="", helped=[kind])
    past.add("won", Fate(collect="manual"), 617, origin="restart")
    assert figures(past.documents) == dict.fromkeys(
        ["played", "won", "streak", "best_streak", "won_without_undo", figure], 1
    )


def test_help_after_a_win_or_on_other_cards_leaves_it_unhelped(past):
    past.add("lost", Harp(), 617, helped=["solver"])
    past.add("won", number=617)
    past.documents[-1]["help"] = {"solver": past.documents[-1]["lines"][0]["order"] + 1}
    past.add("won", number=617, elapsed_ms=1000, move_count=60)
    wanted = {"won_without_help": 1, "won_with_solver": 1, "best_time_ms": 600_000, "fewest_moves": 120}
    assert figures(past.documents).items() >= wanted.items()


def test_a_removed_game_leaves_the_figures_and_they_can_start_afresh(past):
    for outcome in (None, "won", None, "won", "won"):
        past.add(outcome)
    assert figures(past.documents).items() >= {"played": 5, "streak": 2}.items()
    assert figures(past.documents[:2] + past.documents[3:]).items() >= {"played": 4, "streak": 3}.items()
    afresh = figures(past.documents, **{"from": past.documents[4]["began"]["order"]})
    assert afresh.items() >= {"played": 1, "won": 1, "best_streak": 1}.items()


def test_a_long_history_matches_a_recount_however_it_is_narrowed(past):
    chance = random.Random(3)
    every = [
        {
            "outcome": chance.choice(["won"] * 4 + ["lost", None]),
            "rules": chance.choice([Fate(), Fate(suits=2)]),
            "origin": chance.choice(["deal", "restart", "import"]),
            "elapsed_ms": chance.randrange(3) * chance.randrange(1, 10**6),
            "undos": chance.randrange(3),
            "helped": chance.choice([[], [], ["hint"], ["solver"], ["hint", "solver"]]),
        }
        for _ in range(100)
    ]
    every.append(every[0] | {"outcome": "won", "origin": "deal"})
    for game in every:
        if game["outcome"] == "won":
            game["move_count"] = chance.randrange(60, 900)
        past.add(**game)
    variants = {"": None, "fate-4-true-auto": Fate(), "fate-2-true-auto": Fate(suits=2)}
    choices = [{"variant": variant, "imported": imported} for variant in variants for imported in (True, False)]
    for choice, report in zip(choices, reports(past.documents, *choices), strict=True):
        games = [game for game in every if variants[choice["variant"]] in (None, game["rules"])]
        games = [game for game in games if choice["imported"] or game["origin"] != "import"]
        outcomes = [game["outcome"] for game in games]
        wins = [game for game in games if game["outcome"] == "won"]
        own_wins = [game for game in wins if game["origin"] != "import"]
        streaks = [len(list(run)) if won else 0 for won, run in groupby(outcomes, lambda outcome: outcome == "won")]
        assert report["figures"] == {
            "played": len(games),
            "won": len(wins),
            "lost": outcomes.count("lost"),
            "given_up": outcomes.count(None),
            "under_way": 0,
            "streak": streaks[-1],
            "best_streak": max(streaks),
            "best_time_ms": min(game["elapsed_ms"] for game in own_wins if game["elapsed_ms"] and not game["helped"]),
            "fewest_moves": min(game["move_count"] for game in wins if not game["helped"]),
            "won_without_undo": sum(game["undos"] == 0 for game in own_wins),
            "won_without_help": sum(not game["helped"] for game in own_wins),
            "won_with_hints": sum(game["helped"] == ["hint"] for game in wins),
            "won_with_solver": sum("solver" in game["helped"] for game in wins),
        }


def test_the_order_of_the_summaries_changes_nothing_even_where_times_are_equal():
    chance, documents = random.Random(4), long_history(200, until=datetime(2026, 3, 1))
    for game in documents:
        game["lines"][0]["order"] = game["began"]["order"] = chance.randrange(5)
        game["help"] = chance.choice([{}] * 20 + [{"hint": chance.randrange(5)}, {"solver": chance.randrange(5)}])
        twins = [other["id"] for other in documents if other["rules"] == game["rules"] and other is not game]
        game["fork_of"] = chance.choice([None, None, chance.choice(twins)])
    different = run_js(
        """import { resultsOf } from "./history/results.js";
        import { summaryOf } from "./history/summary.js";
        const of = (order) => JSON.stringify(resultsOf(order.map((index) => summaryOf(data.documents[index]))));
        return new Set(data.orders.map(of)).size;""",
        {"documents": documents, "orders": [chance.sample(range(200), 200) for _ in range(20)]},
    )
    assert different == 1


def test_periods_begin_at_their_edges_and_leave_out_a_game_under_way():
    hours = [(win, -25), (line, -1), (win, 0), (line, 23), (line, 24), (win, 48), (line, 49)]
    documents = [document(Fate(), number, made(NOON + later * HOUR)) for number, (made, later) in enumerate(hours, 1)]
    documents[-1]["lines"][0]["at"] = NOON
    (report,) = reports(documents, {"edges": [NOON + later * HOUR for later in (-24, 0, 24, 48)]})
    assert [(period["played"], period["won"]) for period in report["periods"]] == [(1, 0), (2, 1), (1, 0)]
