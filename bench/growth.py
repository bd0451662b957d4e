"""How cost grows with the work: a long game, a player with many games, and a large database."""

import secrets
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from statistics import median
from time import perf_counter

from bench.hosting import hosts
from bench.moves import long_game
from bench.report import aim
from pasyans import Harp
from pasyans.cli.locations import DATABASE_FILE
from pasyans.store.batch import Batch
from pasyans.store.database import Database
from pasyans.store.opening import open_database
from pasyans.store.players import new_player, player_of
from pasyans.store.request_ids import STEPS_REMEMBERED, entry_of
from tests.support.games import opening_of
from tests.support.past import long_history
from tests.support.server import Host

ROUNDS = 5
MOVES = (300, 3000)
GAMES = (1000, 10_000)
STORED = (2000, 200_000)
_GAMES_EACH = 1000  # For a player of the large database.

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
        _timed(times, "its record", size, host.get, f"/api/games/{game}/record")
    _report(f"On {name}, a game of so many moves", times, MOVES)


def _store(database: Database, player_id: str, documents: list[dict], recent: bytes | None = None) -> None:
    with database.writing() as connection:
        player = database.batch_queries.lock_players(connection, [player_id], [])[player_id]
        batch = Batch(database.batch_queries, connection, ())
        for document in documents:
            batch.put(player, document | {"id": secrets.token_hex(10)}, recent=recent)
        batch.write()


def _player_with(host: Host, count: int) -> Host:
    player = host.visitor()
    player.post("/api/games", game="fate")
    with closing(open_database(host.database or host.folder / DATABASE_FILE, is_ready=True)) as database:
        _store(database, player_of(database, *player.http.cookies.values()), long_history(count))
    if host.database:
        host.sql("ANALYZE")  # As the server would within a minute.
    return player


def _many_games(name: str, host: Host) -> None:
    players = {size: _player_with(host, size) for size in GAMES}
    times: Times = defaultdict(dict)
    for size in GAMES * ROUNDS:
        player = players[size]
        game = _timed(times, "a new deal", size, player.post, "/api/games", game="fate", request_id=secrets.token_hex())
        _timed(times, "a move", size, player.post, f"/api/games/{game['id']}/moves", move="d", version=0)
        _timed(times, "export everything", size, _export, player)
    _report(f"On {name}, a player of so many games", times, GAMES)


def _export(player: Host) -> None:
    player.http.get("/api/page/account/export").raise_for_status()


def _bytes_a_game(folder: Path, count: int, recent: bytes | None = None) -> float:
    """Makes a database of so many games."""
    folder.mkdir()
    documents = long_history(_GAMES_EACH)
    with closing(open_database(folder / DATABASE_FILE)) as database:
        for _ in range(count // _GAMES_EACH):
            _store(database, new_player(database)[0], documents, recent)
    return (folder / DATABASE_FILE).stat().st_size / count


def _large_database(folder: Path) -> None:
    sizes = [_bytes_a_game(folder / str(count), count) for count in STORED]
    times: Times = defaultdict(dict)
    for count in STORED * ROUNDS:
        host = Host(folder / str(count))
        _timed(times, "from pasyans serve to its first answer", count, host.start)
        host.http.close()
        host.kill()
    _report("On SQLite, a database of so many games", times, STORED)
    print(f"  {'bytes a game':<48}{sizes[0]:>12,.0f}{sizes[1]:>12,.0f}{sizes[1] / sizes[0]:>8.2f}")
    remembered = _bytes_a_game(folder / "programs", STORED[0], entry_of("id", "d") * STEPS_REMEMBERED)
    print(f"  {'bytes a game, with a request_id on every step':<48}{remembered:>12,.0f}")
    ((small, large),) = ([median(taken[count]) for count in STORED] for taken in times.values())
    aim("under 3 KB a game", max(*sizes, remembered) < 3000)
    aim("the same start, within 1.2 times", large < 1.2 * small)


def run(folder: Path) -> None:
    for name, host in hosts(folder):
        _long_games(name, host)
        _many_games(name, host)
    _large_database(folder)
