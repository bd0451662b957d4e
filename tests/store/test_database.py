import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from pasyans import Harp, History, PasyansError, read_records
from pasyans.formats.api_games import Step, state_of
from pasyans.formats.document import deal_of
from pasyans.store import schema
from pasyans.store.batch import write_one
from pasyans.store.games import DamagedGame, Games
from pasyans.store.opening import open_database
from pasyans.store.players import local_player
from pasyans.store.settings import read_settings
from pasyans.store.writes import Copy, MakeStep
from tests.support.games import DATA
from tests.support.past import document, line

FIRST_RELEASE = DATA / "release-0.1"


ON_SQLITE = pytest.mark.parametrize("place", ["sqlite"], indirect=True)


def execute(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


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


def test_the_first_release_s_database_opens_whole(path):
    execute(path, (FIRST_RELEASE / "database.sql").read_text())
    expected = json.loads((FIRST_RELEASE / "expected.json").read_text())
    with closing(open_database(path)) as database:
        games = Games(database, local_player(database))
        for game_id, wanted in expected.items():
            game, made, view = state = state_of(games.get(game_id))
            record = deal_of(game).record().to_json() | {"moves": made["moves"].split(), "meta": games.meta(game_id)}
            assert record == {"meta": None} | wanted["line"]
            assert view.items() >= wanted["view"].items()
            outcome = "won" if made["won"] else made["dead_end"] and view["status"]
            count = made["won"]["move_count"] if made["won"] else made["cursor"]
            assert [state.version, made["cursor"], outcome, count, made["undos"], state.elapsed_ms] == wanted["figures"]
            undone = write_one(database, MakeStep(games.sender, game_id, Step("undo", state.version)))
            assert (undone.version, undone.line["cursor"]) == (state.version + 1, made["cursor"] - 1)


@pytest.mark.parametrize("damage", ["moves = 'd 9-9'", "rules = '{'", "joined = 'x'", "cursor = 999", "visited_at = 7"])
def test_a_damaged_game_of_the_first_release_is_kept_and_bars_no_other(path, damage):
    execute(path, (DATA / "hosting/sqlite.sql").read_text("utf-8"))
    execute(path, f"""UPDATE games SET {damage}, meta = '"note"' WHERE origin = 'fork'""")
    with closing(open_database(path)) as database, database.reading() as connection:
        player_id = connection.scalar(sa.select(schema.games.c.player_id).filter_by(id="fork-of-the-first-game"))
        kept = list(Games(database, player_id).read_all())
    (damaged,) = [game for game in kept if isinstance(game, DamagedGame)]
    assert (len(kept), damaged.remains["number"], damaged.remains["meta"]) == (3, "617", "note")
    assert damaged.remains["moves"].startswith("d ")


def test_a_fork_from_the_first_release_finds_its_game(path):
    execute(path, (FIRST_RELEASE / "database.sql").read_text())
    execute(
        path,
        """CREATE TEMP TABLE copy AS SELECT * FROM games WHERE origin = 'deal' LIMIT 1;
        UPDATE copy SET id = 'fork-of-' || id, origin = 'fork', request_id = NULL;
        INSERT INTO games SELECT * FROM copy""",
    )
    with closing(open_database(path)) as database:
        forks = [game for game, _ in Games(database, local_player(database)).read_all() if game["fork_of"]]
    assert [fork["id"] == f"fork-of-{fork['fork_of']}" for fork in forks] == [True]


def test_stored_settings_and_joined_moves_open_whole(path):
    execute(path, (DATA / "migration-0002/database.sql").read_text())
    with closing(open_database(path)) as database:
        games = Games(database, local_player(database))
        ((game, _),) = games.read_all()
        assert [(one["moves"], one["joined"], one["elapsed_ms"]) for one in game["lines"]] == [("d 2-f 6-f", [2], 2000)]
        assert read_settings(database, games.player_id) == {"language": "ru", "left_handed": True}


def test_the_first_release_s_records_open_whole():
    records = read_records((FIRST_RELEASE / "records.jsonl").read_bytes())
    expected = json.loads((FIRST_RELEASE / "expected.json").read_text())
    assert [History.replay(record).position.view() for record in records] == [
        game["view"] for game in expected.values()
    ]


@ON_SQLITE
def test_a_damaged_file_is_kept_with_the_log_that_a_crash_left(tmp_path, path, games):
    games.merge([Copy(document(Harp(), 617, line(0)))])
    copies = {tmp_path / f"crashed{end}": Path(f"{path}{end}").read_bytes() for end in ("", "-wal")}
    for copy, content in copies.items():
        copy.write_bytes(content)
    overwrite(tmp_path / "crashed", 4096)
    before = [copy.read_bytes() for copy in copies]
    with pytest.raises(PasyansError, match="damaged"):
        open_database(tmp_path / "crashed")
    assert [copy.read_bytes() for copy in copies] == before


@ON_SQLITE
def test_a_read_only_file_is_refused_before_play_begins(path, database, monkeypatch):
    monkeypatch.setattr("os.access", lambda *_: False)  # Permissions themselves would not stop root.
    with pytest.raises(PasyansError, match="read-only"):
        open_database(path)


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
    open_database(path).close()
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(PasyansError) as refusal:
        open_database(path)
    assert refusal.value.cause == cause
    assert str(path) in str(refusal.value)
    assert path.read_bytes() == before
