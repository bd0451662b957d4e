"""Release 0.1 wrote this database, and gave these figures for it. They were right, so they stay. Never edit either."""

import json
import sqlite3
from contextlib import closing

from tests.support.figures import reports
from tests.support.games import DATA
from tests.support.server import LIGHT_PASYANS, quiet_server

RELEASED = DATA / "release-0.1-figures"


def test_a_released_database_gives_the_figures_that_the_release_gave(tmp_path):
    """It has wins with help, an undo, a fork, a restart and a file; games lost, stuck, given up, and only dealt."""
    with closing(sqlite3.connect(tmp_path / "pasyans.sqlite3")) as database:
        database.executescript((RELEASED / "database.sql").read_text("utf-8"))
    with quiet_server(tmp_path, command=LIGHT_PASYANS) as server:
        documents = server.documents()
    wanted = json.loads((RELEASED / "figures.json").read_bytes())
    found = reports(documents, *(each["choice"] for each in wanted))
    assert [each["figures"] for each in found] == [each["figures"] for each in wanted]
