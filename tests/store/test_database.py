import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from pasyans import Fate, Harp, History, PasyansError, Record, read_records
from pasyans.store import schema
from pasyans.store.database import Database
from pasyans.store.games import Games, Step
from pasyans.store.settings import Settings
from tests.support.games import DATA, WINS, opening_of

FIRST_RELEASE = DATA / "release-0.1"


ON_SQLITE = pytest.mark.parametrize("place", ["sqlite"], indirect=True)


def run_sql(database, statement):
    with database.writing() as connection:
        connection.exec_driver_sql(statement)


def execute(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def score(database, game):
    columns = [schema.games.c[name] for name in ("outcome", "move_count", "undos", "elapsed_ms", "finished_at")]
    with database.reading() as connection:
        return tuple(connection.execute(sa.select(*columns).where(schema.games.c.id == game.id)).one())


def test_the_migrations_build_the_schema(database):
    with database.reading() as connection:
        context = MigrationContext.configure(connection)
        assert compare_metadata(context, schema.metadata) == []
        assert context.get_current_revision() == schema.REVISION


def test_a_rollback_takes_back_a_new_table(database):
    def migrate_and_fail():
        with database.writing() as connection:
            connection.exec_driver_sql("CREATE TABLE half_done (id INTEGER)")
            connection.exec_driver_sql("SELECT * FROM missing")

    with pytest.raises(PasyansError, match="missing"):
        migrate_and_fail()
    with database.reading() as connection:
        assert "half_done" not in sa.inspect(connection).get_table_names()


def test_a_first_win_is_final(database, games):
    win = WINS[Fate()]
    game = games.create(History.replay(Record.from_json(opening_of(win, len(win.moves) - 1))), "deal")
    games.take(game.id, Step("undo", 0, elapsed_ms=100))
    games.take(game.id, Step("redo", 1, elapsed_ms=20))
    assert score(database, game) == (None, len(win.moves) - 1, 1, 120, None)
    games.take(game.id, Step("move", 2, win.moves[-1], elapsed_ms=3))
    won = score(database, game)
    assert won[:4] == ("won", len(win.moves), 1, 123)
    games.take(game.id, Step("undo", 3, elapsed_ms=5000))
    assert score(database, game) == won
    games.take(game.id, Step("redo", 4))
    assert score(database, game) == won


def test_a_player_reaches_no_game_of_another(database, games):
    history = History.replay(Record.deal(Harp(), 1))
    game = games.create(history, "deal")
    stranger = Games(database, "stranger")
    assert stranger.current() == []
    for attempt in (
        lambda: stranger.take(game.id, Step("move", 0, "d")),
        lambda: stranger.offshoot(game.id, history, "fork", game.id),
    ):
        with pytest.raises(PasyansError, match="no such game"):
            attempt()


def test_a_step_that_cannot_be_stored_is_refused_whole(database, games):
    game = games.create(History.replay(Record.deal(Harp(), 1)), "deal")
    step = Step("move", 1, "d", request_id="a")
    games.take(game.id, Step("move", 0, "d", request_id="first"))
    game = games.get(game.id)
    run_sql(database, "CREATE UNIQUE INDEX fault ON requests (game_id)")  # It fails the step's last statement.
    with pytest.raises(PasyansError, match=r"(?i)unique") as refusal:
        games.take(game.id, step)
    assert (refusal.value.reason, games.get(game.id)) == ("unavailable", game)
    run_sql(database, "DROP INDEX fault")
    assert games.take(game.id, step).history.cursor == 2


@pytest.mark.parametrize("cached", [True, False])
def test_the_first_release_s_database_opens_whole(path, cached):
    execute(path, (FIRST_RELEASE / "database.sql").read_text() + ("" if cached else "UPDATE games SET cache = NULL"))
    expected = json.loads((FIRST_RELEASE / "expected.json").read_text())
    with closing(Database(path)) as database:
        games = Games.of_local_player(database)
        for game_id, wanted in expected.items():
            game = games.get(game_id)
            assert game.history.line.to_json() == wanted["line"]
            assert game.history.position.view() == wanted["view"]
            assert [game.version, game.history.cursor, *score(database, game)[:4]] == wanted["figures"]
            assert games.take(game_id, Step("undo", game.version)).history == game.history.undo()


def test_a_fork_from_the_first_release_finds_its_game(path):
    execute(path, (FIRST_RELEASE / "database.sql").read_text())
    execute(
        path,
        """CREATE TEMP TABLE copy AS SELECT * FROM games WHERE origin = 'deal' LIMIT 1;
        UPDATE copy SET id = 'fork of ' || id, origin = 'fork', request_id = NULL;
        INSERT INTO games SELECT * FROM copy""",
    )
    with closing(Database(path)) as database, database.reading() as connection:
        forks = connection.execute(sa.select(schema.games.c["id", "fork_of"]).where(schema.games.c.fork_of != "")).all()
    assert [fork_id == f"fork of {parent}" for fork_id, parent in forks] == [True]


def test_stored_settings_and_joined_moves_open_whole(path):
    execute(path, (DATA / "migration-0002/database.sql").read_text())
    with closing(Database(path)) as database:
        games = Games.of_local_player(database)
        (game,) = games.current()
        assert (game.history.line.moves, game.joined, game.elapsed_ms) == (("d", "2-f", "6-f"), "2", 2000)
        assert Settings(database, games.player_id).chosen() == {"language": "ru", "left_handed": True}


def test_the_first_release_s_records_open_whole():
    records = read_records((FIRST_RELEASE / "records.jsonl").read_bytes())
    expected = json.loads((FIRST_RELEASE / "expected.json").read_text())
    assert [History.replay(record).position.view() for record in records] == [
        game["view"] for game in expected.values()
    ]


def test_a_changed_byte_in_the_cache_changes_no_card(database, games):
    game = games.create(History.replay(Record.deal(Harp(), 617)), "deal")
    run_sql(database, "UPDATE games SET cache = replace(cache, 'TD', 'TH')")
    assert games.get(game.id) == game


@ON_SQLITE
def test_a_damaged_file_is_kept_with_the_log_that_a_crash_left(tmp_path, path, games):
    games.create(History.replay(Record.deal(Harp(), 617)), "deal")
    copies = {tmp_path / f"crashed{end}": Path(f"{path}{end}").read_bytes() for end in ("", "-wal")}
    for copy, content in copies.items():
        copy.write_bytes(content)
    overwrite(tmp_path / "crashed", 4096)
    before = [copy.read_bytes() for copy in copies]
    with pytest.raises(PasyansError, match="damaged"):
        Database(tmp_path / "crashed")
    assert [copy.read_bytes() for copy in copies] == before


@ON_SQLITE
def test_a_read_only_file_is_refused_before_play_begins(path, database, monkeypatch):
    monkeypatch.setattr("os.access", lambda *_: False)  # Permissions themselves would not stop root.
    with pytest.raises(PasyansError, match="read-only"):
        Database(path)


def overwrite(path, offset):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(b"\xa5" * 600)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: overwrite(path, 0), "database_damaged"),
        (lambda path: overwrite(path, 3 * 4096), "database_damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "database_damaged"),
        (lambda path: execute(path, "DROP TABLE alembic_version"), "database_damaged"),
        (lambda path: execute(path, "DROP TABLE settings"), "database_damaged"),
        (lambda path: execute(path, "UPDATE alembic_version SET version_num = '1975ea83b712'"), "database_damaged"),
        (lambda path: execute(path, "UPDATE alembic_version SET version_num = '9999'"), "database_newer"),
    ],
)
def test_a_file_that_cannot_be_opened_is_named_and_kept(path, spoil, cause):
    Database(path).close()
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(PasyansError) as refusal:
        Database(path)
    assert refusal.value.cause == cause
    assert str(path) in str(refusal.value)
    assert path.read_bytes() == before
