"""The store is tested on both databases."""

from contextlib import closing

import pytest

from pasyans.store.games import Games
from pasyans.store.opening import open_database
from pasyans.store.players import local_player


@pytest.fixture
def path(tmp_path):
    return tmp_path / "игры 100%?.sqlite3"


@pytest.fixture(params=["sqlite", "postgresql"])
def place(request, path):
    return path if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()


@pytest.fixture
def database(place):
    with closing(open_database(place)) as opened:
        yield opened


@pytest.fixture
def games(database):
    return Games(database, local_player(database))
