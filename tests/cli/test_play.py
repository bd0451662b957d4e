import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from pasyans import Fate, Harp
from pasyans.cli.instance import claim
from pasyans.cli.play import page_path
from tests.browser.player import eventually
from tests.support.games import WINS, opening_of
from tests.support.server import LIGHT_PASYANS, Server, quiet_server, run


@pytest.fixture
def browser(tmp_path):
    """A stand-in browser, and a way to read the addresses that it was given."""
    script, log = tmp_path / "browser", tmp_path / "opened"
    script.write_text(f'#!/bin/sh\necho "$1" >> "{log}"\n')
    script.chmod(0o755)
    log.touch()
    return str(script), lambda: log.read_text().split()


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        yield taken.getsockname()[1]


def one_line(done):
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (1, "")
    return line


def test_the_address_has_a_game_by_its_plain_name():
    assert page_path("Арфа", None, {}) == "/harp"
    assert page_path("Finger of Fate", "№ 12 345", {}).startswith("/fate/12345?")


def test_started_twice_it_opens_the_one_that_runs(tmp_path, browser):
    script, opened = browser
    with Server(tmp_path / "data", "harp", "617", "--redeals", "1", BROWSER=script) as server:
        first = f"{server.url}/harp/617?groups=king&redeals=1"
        eventually(opened, [first])
        again = run("--data", server.folder, BROWSER=script)
        assert (again.returncode, again.stdout) == (0, f"Pasyans is already running at {server.url}/\n")
        assert opened() == [first, f"{server.url}/"]


def test_two_starts_at_once_make_one_server(tmp_path):
    servers = [quiet_server(tmp_path / "data", command=LIGHT_PASYANS) for _ in range(2)]
    try:
        with ThreadPoolExecutor() as pool:
            assert len({server.port for server in pool.map(Server.launch, servers)}) == 1
        eventually(lambda: {server.process.poll() for server in servers}, {0, None})
    finally:
        for server in servers:
            server.kill()


def test_it_listens_on_loopback_and_steps_past_a_busy_port(tmp_path, busy_port):
    (tmp_path / "port").write_text(str(busy_port))
    with claim(tmp_path, None) as instance:
        assert instance.listener.getsockname() == ("127.0.0.1", instance.port)
        assert instance.port != busy_port


def test_a_busy_port_that_was_asked_for_is_an_error(tmp_path, busy_port):
    assert f"Port {busy_port} is in use" in one_line(run("play", "--port", busy_port, "--data", tmp_path))
    assert not list(tmp_path.glob("*.sqlite3"))


@pytest.mark.parametrize("folder", ["file", "file/games"])
def test_a_data_folder_that_cannot_be_written(tmp_path, folder):
    (tmp_path / "file").touch()
    assert f"data folder {tmp_path / folder}: Not a directory" in one_line(run("play", "--data", tmp_path / folder))


def test_a_damaged_database_is_named_and_kept(tmp_path):
    file = tmp_path / "pasyans.sqlite3"
    file.write_text("not a database")
    assert f"{file} is damaged" in one_line(run("play", "--data", tmp_path))
    assert file.read_text() == "not a database"


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_stop_is_quiet_and_leaves_the_games_in_one_file(server, stop):
    server.post("/api/games", game="harp")
    server.process.send_signal(stop)
    assert (server.process.wait(10), server.process.stderr.read()) == (0, "")
    assert [file.name for file in server.folder.glob("*.sqlite3*")] == ["pasyans.sqlite3"]


def test_a_kill_loses_no_win_position_or_history(server):
    fate, harp = WINS[Fate()], WINS[Harp()]
    paths = []
    for record, length in ((fate, len(fate.moves)), (harp, 11)):
        paths.append(f"/api/games/{server.post('/api/games', **opening_of(record))['id']}")
        for version, move in enumerate(record.moves[:length]):
            server.post(f"{paths[-1]}/moves", move=move, version=version, request_id=str(version))
    server.post(f"{paths[1]}/undo", version=11)
    before, port = server.current(), server.port

    server.kill()
    server.start()

    assert (server.current(), server.port) == (before, port)
    assert [game["game"] for game in server.documents() if game["lines"][-1]["won"]] == ["fate"]
    assert server.post(f"{paths[1]}/moves", move=harp.moves[10], version=10, request_id="10")["version"] == 12
    assert server.post(f"{paths[1]}/redo", version=12)["move_count"] == 11
    for version in range(13, 24):
        last = server.post(f"{paths[1]}/undo", version=version)
    assert last["columns"] == harp.opening.view()["columns"]
