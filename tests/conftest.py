import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

# Before the next import, which copies the environment for subprocesses.
os.environ["PASYANS_CACHE"] = str(Path(__file__).parents[1] / ".pytest_cache" / "solver")

from tests.support.server import LIGHT_PASYANS, quiet_server

pytest.register_assert_rewrite("tests.browser.player")

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=8)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_server():
    """In memory where it can be: each move waits for the disk, and a busy one can stall it for seconds."""
    memory = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
    with (
        tempfile.TemporaryDirectory(dir=memory) as folder,
        quiet_server(Path(folder, "data"), command=LIGHT_PASYANS) as running,
    ):
        yield running


@pytest.fixture
def server(shared_server):
    """With no games in it. Emptying one server is much quicker than starting another."""
    if not shared_server.process or shared_server.process.poll() is not None:
        shared_server.kill()
        shared_server.start()
    for table in ("requests", "games", "settings"):
        shared_server.sql(f"DELETE FROM {table}")
    return shared_server
