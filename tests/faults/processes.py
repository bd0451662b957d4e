"""Watching a server's processes from outside."""

import json
import subprocess
import time

from tests.support.postgres import children_of
from tests.support.server import LIGHT_PASYANS, run


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "It did not happen in time"
        time.sleep(0.02)
    return found


def _column(name, pid):
    return subprocess.run(["ps", "-ww", "-o", f"{name}=", "-p", str(pid)], capture_output=True, text=True).stdout


def is_alive(pid):
    """A zombie is not, and in a container nobody may come to bury it."""
    return _column("stat", pid).strip()[:1] not in ("", "Z")


def descendants_of(pid):
    return [found for child in children_of(pid) for found in (child, *descendants_of(child))]


def workers_of(host):
    return {child for child in children_of(host.process.pid) if "spawn_main" in _column("args", child)}


def ending_of(host):
    """Waits for the server to end. Returns its exit status and its log, every line of which must be JSON."""
    _, errors = host.process.communicate(timeout=30)
    assert "Traceback" not in errors
    status, host.process = host.process.returncode, None
    return status, [json.loads(line) for line in errors.splitlines()]


def refusal_to_serve(*flags, launcher=()):
    """The one line that a start must end in."""
    command = (*launcher, *LIGHT_PASYANS) if launcher else LIGHT_PASYANS
    done = run("serve", "--host", "127.0.0.1", "--port", 0, *flags, command=command)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
    return done.stderr


def files_in(folder):
    """The database's, with any log or backup beside it."""
    return {file.name: file.read_bytes() for file in folder.glob("*.sqlite3*")}
