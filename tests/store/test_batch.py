"""The writes of many players in one transaction, and what each may cost."""

import json
from contextlib import closing

import pytest
import sqlalchemy as sa

from pasyans import Harp, PasyansError, Position, Record
from pasyans.formats import position_cache
from pasyans.formats.api_games import Step, new_game
from pasyans.store import request_ids, rows
from pasyans.store.batch import Batch, Postponed, Sender, write_all, write_one
from pasyans.store.games import Games
from pasyans.store.opening import open_database
from pasyans.store.players import key_hash, new_player, record_visit
from pasyans.store.sync_cursor import MAX_GAPS, Cursor
from pasyans.store.writes import Copy, CreateGame, MakeStep, MergeCopies
from tests.support.games import harp_with
from tests.support.past import document, line, long_history

ON_SQLITE = pytest.mark.parametrize("place", ["sqlite"], indirect=True)
DRAW = Step("move", 0, "d", "first")


def add(games, meta=None):
    game = document(Harp(), 617, line(0, "", steps={"0": 1}))
    assert games.merge([Copy(game, meta)]) == ["added"]
    return game["id"]


def to_and_fro(moves, game_id="a" * 20):
    record = Record.from_json(harp_with(["9S", "9C 8H"], moves=["2-1", "1-2"] * (moves // 2)))
    return new_game(game_id, record, {"at": 0, "order": 0}).document


def take(games, game_id, step):
    return write_one(games.database, MakeStep(games.sender, game_id, step))


@pytest.fixture
def plays(monkeypatch):
    """Every move that the rules are asked to make."""
    made, play = [], Position.play
    monkeypatch.setattr(Position, "play", lambda position, move: made.append(move) or play(position, move))
    return made


def test_writes_count_as_if_one_after_another_and_a_refusal_spoils_no_other(database, games):
    player_id, secret = new_player(database)
    hosted, device = Games(database, player_id), Sender(device_hash=key_hash(secret))
    ours, theirs = add(games), add(hosted)
    writes = [
        (games.sender, ours, DRAW),
        (games.sender, ours, DRAW),
        (games.sender, ours, Step("move", 0, "2-f")),
        (games.sender, ours, Step("move", 1, "1-2")),
        (device, ours, Step("move", 1, "d")),
        (Sender(), theirs, DRAW),
        (device, theirs, DRAW),
        (hosted.sender, theirs, Step("undo", 1)),
        (games.sender, ours, Step("move", 1, "2-f")),
    ]
    results = write_all(database, [MakeStep(*write) for write in writes])
    outcomes = [result.reason if isinstance(result, PasyansError) else result.version for result in results]
    assert outcomes == [1, 1, "stale_version", "illegal_move", "not_found", "not_found", 1, 2, 2]
    assert (games.get(ours), hosted.get(theirs)) == (results[-1].document, results[-2].document)
    assert games.get(ours)["lines"][0]["moves"] == "d 2-f"


def test_a_request_id_counts_once_whatever_its_characters(database, games):
    ids = ["NULL", "{a,b}", '"', "'", "\\", "\\u0000", " ", "%s", "007"]

    def deals():
        return [CreateGame(games.sender, document(Harp(), 617, line(0)), None, request_id) for request_id in ids]

    made = write_all(database, deals() + deals())
    assert write_all(database, deals()) == made[: len(ids)] == made[len(ids) :]
    steps = [MakeStep(games.sender, game, Step("undo", 1, "", name)) for game, name in zip(made, ids, strict=False)]
    first = write_all(database, steps)
    assert ([game.version for game in first], games.count()) == ([2] * len(ids), len(ids))
    assert write_all(database, steps) == first


def test_a_step_that_cannot_be_stored_is_refused_whole(database, games):
    first, second = add(games), add(games)
    take(games, first, DRAW)
    before = games.get(second)
    with database.writing() as connection:  # It fails the step's last statement.
        connection.exec_driver_sql("CREATE UNIQUE INDEX fault ON requests (player_id)")
    with pytest.raises(PasyansError, match=r"(?i)unique") as refusal:
        take(games, second, DRAW)
    assert (refusal.value.reason, games.get(second)) == ("unavailable", before)


@ON_SQLITE
@pytest.mark.parametrize("spoilt", ["CAST(x'ff' AS TEXT)", "x'00'", "7", "replace(document, '617', '6I7')"])
def test_a_game_with_a_spoilt_byte_fails_alone(database, games, spoilt):
    sound, damaged = add(games), add(games)
    with database.writing() as connection:
        connection.exec_driver_sql(f"UPDATE games SET document = {spoilt} WHERE id = ?", (damaged,))
    results = write_all(database, [MakeStep(games.sender, game, DRAW) for game in (damaged, sound)])
    assert (results[0].cause, results[1].version) == ("game_damaged", 1)
    assert [type(game).__name__ for game in games.read_all()] == ["DamagedGame", "GameWithMeta"]


def test_meta_costs_a_move_nothing(database, games):
    """The first release took a megabyte of it."""
    game_id, statements = add(games, json.dumps([{}] * 250_000)), []
    with database.reading() as connection:
        sa.event.listen(connection.engine, "before_cursor_execute", lambda *call: statements.append(call[2:4]))
    assert {result.version for result in write_all(database, [MakeStep(games.sender, game_id, DRAW)] * 100)} == {1}
    assert "metas" not in str(statements)
    assert len(str(statements)) < 5000
    assert len(games.meta(game_id)) == 250_000


@ON_SQLITE
def test_a_step_in_a_long_game_does_not_replay_it(games, plays):
    games.merge([Copy(game := to_and_fro(2000))])
    plays.clear()
    for version, move in enumerate(["2-1", "1-2"] * 10):
        take(games, game["id"], Step("move", version, move))
    assert len(plays) == 20
    for version in range(20, 60):
        take(games, game["id"], Step("undo", version))
    assert len(plays) < 20 + 40 * 16


@pytest.mark.parametrize("moves", [1000, 6000], ids=["long to replay", "long to read"])
def test_a_long_replay_is_made_outside_the_lock_and_only_holds_if_nothing_has_changed(database, games, plays, moves):
    games.merge([Copy(game := to_and_fro(moves))])
    short = add(games)
    position_cache._remembered.clear()  # As after a restart.
    plays.clear()
    write = MakeStep(games.sender, game["id"], DRAW)
    postponed, other = write_all(database, [write, MakeStep(games.sender, short, DRAW)])
    assert (type(postponed), other.version, plays) == (Postponed, 1, ["d"])
    write.prepare(database, postponed.player)
    take(games, game["id"], Step("undo", 0))
    with pytest.raises(PasyansError, match="moved on"):
        write_one(database, write)


@ON_SQLITE
def test_a_merge_of_many_lines_is_made_outside_the_lock(database, games):
    game = document(Harp(), 617, *(line(at) for at in range(100)))
    games.merge([Copy(game)])
    write = MergeCopies(games.sender, [Copy(game | {"lines": [line(100, "2-f")]})])
    assert isinstance(write_all(database, [write])[0], Postponed)
    assert write_one(database, write).games[0].outcome == "forked"
    assert len(games.get(game["id"])["lines"]) == 101


def test_past_the_quota_stored_games_grow_only_so_far_and_a_deletion_makes_room(database, games):
    stored = [add(games, json.dumps("." * 1000)) for _ in range(3)]
    full = Games(database, games.player_id, quota=3000)  # The host has lowered it.

    def merged(game):
        (placing,) = full.merge([Copy(game)])
        return getattr(placing, "cause", placing)

    def with_lines(count):
        return full.get(stored[0]) | {"lines": [line(at, "d " * 40 + "d") for at in range(count)]}

    assert merged(new := document(Harp(), 1, line(0))) == "quota_full"
    assert take(full, stored[0], DRAW).version == 1
    assert merged(with_lines(150)) == "updated"
    assert merged(with_lines(150) | {"id": stored[1]}) == "updated"
    assert merged(with_lines(150) | {"id": stored[2]}) == "quota_full"
    assert len(list(full.read_all())) == 3
    unknown = [Copy({"id": f"{number:020}", "deleted": True}) for number in range(200)]
    assert not any(isinstance(placing, PasyansError) for placing in full.merge(unknown))
    assert record_visit(database, games.player_id, None).overdraft <= 100_000
    assert [merged({"id": game_id, "deleted": True}) for game_id in stored] == ["updated"] * 3
    assert (full.count(), merged(full.row(stored[0]).stored())) == (0, "skipped")
    used = record_visit(database, games.player_id, None).bytes_used
    assert used == sum(full.row(game.document["id"]).bytes_used for game in full.read_all())
    assert Games(database, games.player_id, quota=used + 1000).merge([Copy(new)]) == ["added"]


def test_a_game_takes_under_3_kb_with_all_its_requests(path):
    history = long_history(1000)
    with closing(open_database(path)) as database:
        player_id = new_player(database)[0]
        with database.writing() as connection:
            batch = Batch(database.batch_queries, connection, ())
            player = database.batch_queries.lock_players(connection, [player_id], ())[player_id]
            for game in history:
                recent = request_ids.entry_of("", "") * min(request_ids.STEPS_REMEMBERED, game["lines"][0]["cursor"])
                batch.put(player, game, request_id=game["id"], recent=recent)
            batch.write()
    assert path.stat().st_size < 3000 * len(history)


def test_a_restore_is_noticed_though_another_device_has_moved_since(database, games, monkeypatch):
    def last_change():
        add(games)
        return record_visit(database, games.player_id, None).last_change

    backed_up, lost = last_change(), last_change()
    with database.writing() as connection:
        connection.exec_driver_sql(f"UPDATE players SET last_change = {backed_up}")
    monkeypatch.setattr(rows, "_STARTED", lost + 1)
    later = [last_change(), last_change()]
    player = record_visit(database, games.player_id, None)
    assert [player.has_issued(change) for change in (0, backed_up, lost, *later)] == [True, True, False, True, True]


def test_a_cursor_stays_short_and_forgets_no_change():
    cursor = Cursor(0)
    for change in range(10, 200, 10):
        cursor = Cursor.read(str(cursor.advanced(change - 1, change)))
    assert len(cursor.gaps) == MAX_GAPS
    assert all(any(low < change <= high for low, high in cursor.gaps) for change in range(1, 190) if change % 10)
