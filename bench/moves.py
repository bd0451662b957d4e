"""A move's round trip, early and late in a game."""

import random
import secrets
from collections import defaultdict
from pathlib import Path
from statistics import median
from time import perf_counter

from bench.report import aim, heading, row
from pasyans import Fate, Harp, History, Record, Rules
from tests.support.games import WINS, opening_of
from tests.support.server import Server, quiet_server

ROUNDS = 200
EARLY, LATE = 10, 1000
FRAME = 0.016


def long_game(rules: Rules, length: int) -> Record:
    """The first deal that random moves keep going long enough. Few are draws, so that the stock outlasts them."""
    for number in range(1, 1000):
        chance = random.Random(number)
        history = History.replay(Record.deal(rules, number))
        while history.position.stock and history.cursor < length:
            on_table = [move for move in history.position.legal() if move != "d"]
            history = history.play(chance.choice(on_table or ["d"]))
        if history.position.stock:
            return history.record
    raise RuntimeError("No deal lasts that long")


def _timed(server: Server, path: str, **body: object) -> float:
    began = perf_counter()
    server.post(path, request_id=secrets.token_hex(10), **body)
    return perf_counter() - began


def _early_and_late(server: Server, rules: Rules) -> None:
    record = long_game(rules, LATE)
    games = {ply: server.post("/api/games", **opening_of(record, ply - 1))["id"] for ply in (EARLY, LATE)}
    times: dict[tuple[str, int], list[float]] = defaultdict(list)
    for version in range(0, 2 * ROUNDS, 2):
        for ply, game in games.items():
            path = f"/api/games/{game}"
            times["move", ply].append(_timed(server, f"{path}/moves", move=record.moves[ply - 1], version=version))
            times["undo", ply].append(_timed(server, f"{path}/undo", version=version + 1))
    for kind, ply in sorted(times):
        row(f"{rules.game}: {kind} {ply:,}", times[kind, ply], times[kind, EARLY])
    early, late = median(times["move", EARLY]), median(times["move", LATE])
    aim("late within 1.5 times early, and both under 16 ms", late < 1.5 * early and max(early, late) < FRAME)


def _whole_games(server: Server) -> None:
    """Here the stock runs out, after which each reply includes the search for `stuck`."""
    times: dict[bool, list[float]] = defaultdict(list)
    for record in WINS.values():
        game, position = server.post("/api/games", **opening_of(record))["id"], record.opening
        for version, move in enumerate(record.moves):
            position = position.play(move)
            times[bool(position.stock)].append(_timed(server, f"/api/games/{game}/moves", move=move, version=version))
    row("a win of each variant: with cards in the stock", times[True], times[True])
    row("a win of each variant: with the stock empty", times[False], times[True])
    every = times[True] + times[False]
    slow = sum(seconds >= FRAME for seconds in every)
    print(f"  Of those {len(every):,} moves, {slow} took 16 ms or more; the slowest, {1000 * max(every):.0f} ms")


def run(folder: Path) -> None:
    heading("A round trip over loopback, commit included")
    with quiet_server(folder / "data") as server:
        for rules in (Harp(), Fate()):
            _early_and_late(server, rules)
        _whole_games(server)
