"""The listener is closed under a running server, as asyncio does on Windows after a reset connection."""

import signal

import httpx
import pytest

from tests.faults.processes import wait_until
from tests.support.server import Host, forked_pasyans, quiet_server

CLOSES_ON_A_SIGNAL = """
import asyncio, signal, sys
from pasyans.cli import instance

sys.modules.update(uvloop=None)
listen, listeners = instance.listen, []

def noted(host, port):
    if listeners and {is_taken}:
        listeners.append(listen(host, port))
    listeners.append(listen(host, port))
    return listeners[-1]

def close():
    asyncio.get_running_loop().remove_reader(listeners[-1])
    listeners[-1].close()
    print("closed", flush=True)

instance.listen = noted
signal.signal(signal.SIGUSR1, lambda *_: asyncio.get_running_loop().call_soon_threadsafe(close))
"""


def close_listener(server):
    server.process.send_signal(signal.SIGUSR1)
    assert "closed\n" in iter(server.process.stdout.readline, "")


def answers(server):
    try:
        with server._client() as client:
            return client.get("/api/health").is_success
    except httpx.ConnectError:
        return False


@pytest.mark.parametrize("kind", [quiet_server, Host])
def test_it_listens_again(tmp_path, kind):
    with kind(tmp_path / "data", command=forked_pasyans(CLOSES_ON_A_SIGNAL.format(is_taken=False))) as server:
        for _ in range(2):
            close_listener(server)
            wait_until(lambda: answers(server))
        server.process.terminate()
        assert server.process.wait(30) == 0


def test_if_the_port_is_taken_meanwhile_it_exits_and_says_why(tmp_path):
    command = forked_pasyans(CLOSES_ON_A_SIGNAL.format(is_taken=True))
    with quiet_server(tmp_path / "data", command=command) as server:
        close_listener(server)
        assert server.process.wait(30) == 1
        assert "is in use" in server.process.stderr.read()
