"""Processes that end in mid-play, with or without a warning."""

import json
import os
import signal
from contextlib import suppress

import httpx

from pasyans.formats.merge import version_of
from tests.faults.crowd import Crowd, Mover
from tests.faults.processes import descendants_of, ending_of, files_in, is_alive, wait_until, workers_of
from tests.faults.wire import Wire
from tests.support.server import LIGHT_PASYANS, NO_RATES, Host, forked_pasyans

# For the supervisor: a worker that a file names is killed at the worst moment, between being found alive and being
# asked how it is. The wait for its answer has no end, so only seeing the death itself can bring a new worker.
KILLS_AS_IT_ASKS = """
from pathlib import Path
from uvicorn.supervisors.multiprocess import Process

def ping(worker, timeout, ping=Process.ping):
    if Path(f"kill {worker.pid}").exists():
        worker.process.kill()
    return ping(worker, None)

Process.ping = ping
"""
# For the server: it leaves word once its stop has been waiting for a request for two turns of uvicorn's loop.
TELLS_OF_ITS_WAIT = """
import asyncio
from pathlib import Path
from uvicorn import Server

async def wait(server, wait=Server._wait_tasks_to_complete):
    asyncio.get_running_loop().call_later(0.2, Path("waiting").touch)
    await wait(server)

Server._wait_tasks_to_complete = wait
"""


def test_kill_9_again_and_again_loses_no_acknowledged_move(host):
    crowd = Crowd(host, 6)
    for _ in range(3):
        with crowd.playing():
            host.kill()
            assert all(isinstance(failure, httpx.TransportError) for failure in crowd.failures())
        host.start()
        crowd.recover()


def expect_all_to_end(family):
    try:
        wait_until(lambda: not any(map(is_alive, family)))
    except AssertionError:
        for pid in filter(is_alive, family):
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        raise


def expect_a_clean_stop(host, crowd, is_waiting=lambda: True):
    """SIGTERM, with moves pouring in, and one of which the server has only the headers."""
    slow = Mover(host)
    with crowd.playing():
        idle = Wire(slow.client).begin(*slow.request()).finish()
        slow.acknowledge(idle.reply()[1])
        in_flight = Wire(slow.client).begin(*slow.request())
        family = descendants_of(host.process.pid)
        host.process.terminate()
        assert not idle.wait()  # So the stop has begun.
        wait_until(is_waiting)
        status, game = in_flight.finish().reply()
        assert status == 200
        slow.acknowledge(game)
        status, log = ending_of(host)
        assert all(isinstance(failure, httpx.TransportError) for failure in crowd.failures())
    assert (status, log[-1]["event"]) == (0, "stopped")
    expect_all_to_end(family)
    assert list(files_in(host.folder)) == ([] if host.database else ["pasyans.sqlite3"])
    # Every step that was stored was also answered.
    stored = {game_id: version_of(json.loads(text)) for game_id, text in host.sql("SELECT id, document FROM games")}
    assert stored == {mover.id: mover.version for mover in (*crowd, slow)}


def test_sigterm_finishes_what_is_in_flight_and_leaves_nothing_behind(own_folder, database):
    (mark := own_folder.with_name("waiting")).unlink(missing_ok=True)
    with Host(own_folder, *NO_RATES, database=database, command=forked_pasyans(TELLS_OF_ITS_WAIT)) as host:
        expect_a_clean_stop(host, Crowd(host), mark.exists)


def test_play_outlives_a_killed_worker_and_no_worker_outlives_its_supervisor(own_folder, database):
    command = forked_pasyans(KILLS_AS_IT_ASKS)
    with Host(own_folder, "--workers", 2, *NO_RATES, database=database, command=command) as host:
        crowd = Crowd(host)
        first = workers_of(host)
        assert len(first) == 2
        with crowd.playing():
            own_folder.with_name(f"kill {min(first)}").touch()
            wait_until(lambda: not is_alive(min(first)))
        crowd.recover()
        wait_until(lambda: workers_of(host) - first)
        assert workers_of(host) & first == {max(first)}

        with crowd.playing():
            family = descendants_of(host.process.pid)
            host.process.kill()
            expect_all_to_end(family)
        assert [line["worker"] for line in ending_of(host)[1] if line["event"] == "worker_died"] == [min(first)]
        host.start()  # On the same port.
        crowd.recover()
        expect_a_clean_stop(host, crowd)


def test_closing_the_terminal_ends_every_worker(own_folder):
    with Host(own_folder, "--workers", 2, command=LIGHT_PASYANS) as host:
        family = [host.process.pid, *descendants_of(host.process.pid)]
        host.process.send_signal(signal.SIGHUP)
        expect_all_to_end(family)
