"""`pasyans serve` under load, on each database, beside a bare route and beside the released product."""

import asyncio
import gc
import io
import os
import resource
import socket
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median, quantiles

import psutil

from bench.bare import create_table
from bench.crowd import BarePlayer, Page, Player, ReleasedPage, Tally, play, play_seated, seated
from bench.report import aim
from tests.faults.processes import workers_of
from tests.support.postgres import Postgres, find
from tests.support.server import NO_RATES, Host

RELEASE = "27f3117"
ROUNDS = 3
EAGER, EAGER_SECONDS = 64, 4
CROWD, PAUSE, CROWD_SECONDS = 1000, 2, 10


def hosts(folder: Path, postgresql_workers: tuple[int, ...] = (1,)) -> Iterator[tuple[str, Host]]:
    with Host(folder / "hosted", *NO_RATES) as host:
        yield "SQLite", host
    if not find():
        print("\nPostgreSQL was not found, so it is left out.")
        return
    for workers in postgresql_workers:
        flags = (*NO_RATES, "--workers", workers)
        with Postgres(durable=True) as server, Host(folder / "none", *flags, database=server.new_database()) as host:
            yield "PostgreSQL" if workers == 1 else f"PostgreSQL, {workers} workers", host


@contextmanager
def _bare(database: str, workers: int) -> Iterator[tuple[int, list[int]]]:
    """Its port and its processes."""
    create_table(database)
    with socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP) as listener, ExitStack() as running:
        listener.bind(("127.0.0.1", 0))
        listener.listen(socket.SOMAXCONN)
        command = [sys.executable, "-m", "bench.bare", str(listener.fileno())]
        environment = os.environ | {"BARE_DATABASE": database}
        pids = []
        for _ in range(workers):
            process = running.enter_context(subprocess.Popen(command, pass_fds=[listener.fileno()], env=environment))
            running.callback(process.kill)
            pids.append(process.pid)
        yield listener.getsockname()[1], pids


def _megabytes(*pids: int) -> float:
    return sum(map(int, subprocess.check_output(["ps", "-o", "rss=", "-p", ",".join(map(str, pids))]).split())) / 1024


def _worst(tally: Tally) -> float:
    return quantiles(tally.latencies, n=100, method="inclusive")[-1]


def _row(name: str, tally: Tally, pids: list[int], more: str = "") -> None:
    times = f"{1000 * median(tally.latencies):>7.1f} ms{1000 * _worst(tally):>7.1f} ms"
    print(f"  {name:<42}{tally.rate:>9.0f}{times}{tally.errors:>8}{_megabytes(*pids):>6.0f} MB{more}")


async def _measure(name: str, host: Host, pids: list[int], bare_port: int, bare_pids: list[int]) -> None:
    ours: list[Player] = [Page(host.port, seed) for seed in range(CROWD)]
    bare: list[Player] = [BarePlayer(bare_port, seed) for seed in range(CROWD)]
    for players in (ours, bare):
        await play(players, Tally(), PAUSE, PAUSE)
    gc.freeze()

    eager, eager_bare, crowd, crowd_bare = (Tally() for _ in range(4))
    for _ in range(ROUNDS):
        await play(bare[:EAGER], eager_bare, EAGER_SECONDS)
        await play(ours[:EAGER], eager, EAGER_SECONDS)
        await play(bare, crowd_bare, CROWD_SECONDS, PAUSE)
        await play(ours, crowd, CROWD_SECONDS, PAUSE)

    print(f"\n{'Hosting on ' + name:<44}{'moves/s':>9}{'median':>10}{'99%':>10}{'errors':>8}{'memory':>9}")
    _row(f"{EAGER} players with no pause: the bare route", eager_bare, bare_pids)
    _row(f"{EAGER} players with no pause: serve", eager, pids)
    _row(f"{CROWD:,} players, every {PAUSE} s: the bare route", crowd_bare, bare_pids)
    _row(f"{CROWD:,} players, every {PAUSE} s: serve", crowd, pids)
    share = eager.rate / eager_bare.rate
    aim(f"at least half the bare route's throughput ({share:.2f})", share >= 0.5 and not eager.errors)
    aim(f"{CROWD:,} players with no error, and 99% under 100 ms", not crowd.errors and _worst(crowd) < 0.1)


def _unpack_release(folder: Path) -> Path | None:
    """Its sources, or None if this copy of the project has no history."""
    archive = subprocess.run(["git", "archive", RELEASE, "src"], cwd=Path(__file__).parents[1], capture_output=True)
    if archive.returncode:
        return None
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder / RELEASE, filter="data")
    return folder / RELEASE / "src"


async def _compare(name: str, released: Host, ours: Host) -> None:
    """In turns, so that whatever else the machine does falls on both."""
    crowds = {
        f"The page, {RELEASE}": (released, ReleasedPage),
        "The page, now": (ours, Page),
        f"The public routes, {RELEASE}": (released, Player),
        "The public routes, now": (ours, Player),
    }
    players = {label: [kind(host.port, seed) for seed in range(CROWD)] for label, (host, kind) in crowds.items()}
    tallies, used = {label: Tally() for label in crowds}, dict.fromkeys(crowds, 0.0)
    for crowd in players.values():
        await play(crowd, Tally(), PAUSE, PAUSE)
    gc.freeze()
    for _ in range(ROUNDS):
        for label, (host, _) in crowds.items():
            server = psutil.Process(host.process.pid)
            async with seated(players[label]):
                before = sum(server.cpu_times()[:2])
                await play_seated(players[label], tallies[label], CROWD_SECONDS, PAUSE)
                used[label] += sum(server.cpu_times()[:2]) - before

    title = f"{CROWD:,} players, every {PAUSE} s, on {name}"
    print(f"\n{title:<44}{'moves/s':>9}{'median':>10}{'99%':>10}{'errors':>8}{'memory':>9}{'processor a move':>18}")
    each = {label: used[label] / len(tally.latencies) for label, tally in tallies.items()}
    for label, (host, _) in crowds.items():
        _row(label, tallies[label], [host.process.pid], f"{1000 * each[label]:>15.3f} ms")
    for way in ("The page", "The public routes"):
        ratio = each[f"{way}, now"] / each[f"{way}, {RELEASE}"]
        words = f"{way.lower()}, with no error and at most half the processor time of {RELEASE} ({ratio:.2f})"
        aim(words, ratio <= 0.5 and not tallies[f"{way}, now"].errors)


def compare_with_release(folder: Path) -> None:
    _allow_connections()
    if not (sources := _unpack_release(folder)):
        print(f"\nCommit {RELEASE} was not found, so the comparison with it is left out.")
        return
    with ExitStack() as running:
        server = running.enter_context(Postgres(durable=True)) if find() else None
        for name in ("SQLite", "PostgreSQL") if server else ("SQLite",):
            old, new = (server.new_database() if server and name == "PostgreSQL" else None for _ in range(2))
            with (
                Host(folder / "released", *NO_RATES, database=old, PYTHONPATH=str(sources)) as released,
                Host(folder / "ours", *NO_RATES, database=new) as ours,
            ):
                asyncio.run(_compare(name, released, ours))


def _allow_connections() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2 * CROWD), hard))


def run(folder: Path) -> None:
    compare_with_release(folder)
    for name, host in hosts(folder, postgresql_workers=(1, 2)):
        pids = list(workers_of(host)) or [host.process.pid]
        with _bare(host.database or f"sqlite:///{folder / 'bare.sqlite3'}", len(pids)) as (port, bare_pids):
            asyncio.run(_measure(name, host, pids, port, bare_pids))
