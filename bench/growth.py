"""How cost grows with the work: a long game, and a player with many games."""

import secrets
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from datetime import datetime, timedelta
from itertools import cycle
from pathlib import Path
from statistics import median
from time import perf_counter

import sqlalchemy as sa

from bench.hosting import hosts
from bench.moves import long_game
from pasyans import Fate, Harp, History
from pasyans.cli.play import DATABASE_FILE
from pasyans.store.database import Database
from pasyans.store.rows import deal_values, line_values, score_values
from pasyans.store.schema import games
from tests.support.games import WINS, opening_of
from tests.support.server import Host

ROUNDS = 9
MOVES = (300, 3000)
GAMES = (1000, 10_000)

Times = dict[str, dict[int, list[float]]]


def _timed(times: Times, name: str, size: int, call: Callable[..., object], *path: str, **body: object) -> object:
    began = perf_counter()
    reply = call(*path, **body)
    times[name].setdefault(size, []).append(perf_counter() - began)
    return reply


def _report(title: str, times: Times, sizes: tuple[int, int]) -> None:
    print(f"\n{title:<50}{sizes[0]:>12,}{sizes[1]:>12,}{'ratio':>8}")
    for name, taken in times.items():
        few, many = (1000 * median(taken[size]) for size in sizes)
        print(f"  {name:<48}{few:>9.1f} ms{many:>9.1f} ms{many / few:>8.2f}")


def _long_games(name: str, host: Host) -> None:
    record = long_game(Harp(), max(MOVES))
    times: Times = defaultdict(dict)
    for size in MOVES * ROUNDS:
        game = _timed(times, "bring it in", size, host.post, "/api/games", **opening_of(record, size - 1))["id"]
        _timed(times, "a move", size, host.post, f"/api/games/{game}/moves", move=record.moves[size - 1], version=0)
        _timed(times, "an undo", size, host.post, f"/api/games/{game}/undo", version=1)
        _timed(times, "open it, with every move", size, host.get, f"/api/page/games/{game}")
    _report(f"On {name}, a game of so many moves", times, MOVES)


def _player_with(host: Host, count: int) -> Host:
    """All of one kind, which is the worst case for statistics. A third are won, and the rest given up."""
    player, win = host.visitor(), WINS[Fate()]
    histories = [History.replay(win, cursor) for cursor in (len(win.moves), 30, 50)]
    kinds = [deal_values(win) | line_values(history) | score_values(history, 0, 300_000) for history in histories]
    own = {"player_id": player.player_id, "origin": "deal", "version": 50, "help_used": ""}
    rows = []
    for hours, kind in zip(range(count), cycle(kinds)):
        time = datetime(2025, 1, 1) + timedelta(hours=hours)
        times = {"created_at": time, "visited_at": time, "finished_at": kind["finished_at"] and time}
        rows.append(kind | own | times | {"id": secrets.token_hex(10)})
    with closing(Database(host.database or host.folder / DATABASE_FILE)) as database, database.writing() as connection:
        connection.execute(games.insert(), rows)
        if host.database:
            connection.execute(sa.text("ANALYZE"))  # As the server would within a minute.
    return player


def _many_games(name: str, host: Host) -> None:
    players = {size: _player_with(host, size) for size in GAMES}
    times: Times = defaultdict(dict)
    for size in GAMES * ROUNDS:
        player = players[size]
        game = _timed(times, "a new deal", size, player.post, "/api/games", game="fate", request_id=secrets.token_hex())
        _timed(times, "a move", size, player.post, f"/api/games/{game['id']}/moves", move="d", version=0)
        _timed(times, "find the games under way", size, player.current)
        _timed(times, "a winnable deal", size, player.post, "/api/page/winnable", game="fate")
        _timed(times, "a page of past games", size, player.get, "/api/page/past/fate")
        _timed(times, "statistics", size, player.get, "/api/page/statistics/fate")
        _timed(times, "export everything", size, _export, player)
    _report(f"On {name}, a player of so many games", times, GAMES)


def _export(player: Host) -> None:
    player.http.get("/api/page/account/export").raise_for_status()


def run(folder: Path) -> None:
    for name, host in hosts(folder):
        _long_games(name, host)
        _many_games(name, host)
