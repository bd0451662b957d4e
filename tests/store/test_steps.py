"""The steps of many players in one transaction."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from pasyans import Harp, History, PasyansError, Record
from pasyans.store.database import Database
from pasyans.store.games import Games
from pasyans.store.players import new_player
from pasyans.store.steps import Errand, Step, take_all

DEAL = History.replay(Record.deal(Harp(), 617))


def test_errands_count_as_if_one_after_another_and_a_refusal_spoils_no_other(database, games):
    player_id, device = new_player(database)
    hosted = Games(database, player_id)
    ours, theirs = games.create(DEAL, "deal").id, hosted.create(DEAL, "deal").id
    draw = Step("move", 0, "d", "first")
    results = take_all(
        database,
        [
            Errand(ours, [draw], games.player_id),
            Errand(ours, [draw], games.player_id),
            Errand(ours, [Step("move", 0, "2-f")], games.player_id),
            Errand(ours, [Step("move", 1, "d"), Step("move", 2, "1-2")], games.player_id),
            Errand(ours, [Step("move", 1, "d")], device=device),
            Errand(theirs, [draw]),
            Errand(theirs, [draw], device=device),
            Errand(ours, [Step("move", 1, "2-f")], games.player_id),
        ],
    )
    outcomes = [result.reason if isinstance(result, PasyansError) else result.version for result in results]
    assert outcomes == [1, 1, "stale_version", "illegal_move", "not_found", "not_found", 1, 2]
    assert (games.get(ours), hosted.get(theirs)) == (results[-1], results[-2])
    assert games.get(ours).history.line.moves == ("d", "2-f")


def test_a_request_id_counts_once_whatever_its_characters(database, games):
    request_ids = ["NULL", "{a,b}", '"', "'", "\\", "\\u0000", " ", "%s", "007"]
    errands = [
        Errand(games.create(DEAL, "deal").id, [Step("move", 0, "d", request_id)], games.player_id)
        for request_id in request_ids
    ]
    first = take_all(database, errands)
    assert [game.history.line.moves for game in first] == [("d",)] * len(errands)
    assert take_all(database, errands) == first


def test_one_deal_opened_many_times_at_once_is_one_game(games):
    with ThreadPoolExecutor(6) as pool:
        assert len({game.id for game in pool.map(games.resume_or_create, [DEAL] * 12)}) == 1


@pytest.mark.parametrize("column", ["moves", "layout", "joined"])
def test_a_game_with_a_spoilt_byte_fails_alone(tmp_path, column):
    with closing(Database(tmp_path / "games.sqlite3")) as database:
        games = Games(database, new_player(database)[0])
        sound, spoilt = (games.create(DEAL, "deal").id for _ in range(2))
        with database.writing() as connection:
            connection.exec_driver_sql(f"UPDATE games SET {column} = CAST(x'ff' AS TEXT) WHERE id = ?", (spoilt,))
        results = take_all(
            database, [Errand(game, [Step("move", 0, "d")], games.player_id) for game in (spoilt, sound)]
        )
        assert (results[0].cause, results[1].version) == ("game_damaged", 1)
