import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

# Before the next import, which copies the environment for subprocesses.
os.environ["PASYANS_CACHE"] = str(Path(__file__).parents[1] / ".pytest_cache" / "solver")
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy would start one for each core, and they spin before they sleep.

from tests.support.server import LIGHT_PASYANS, NO_RATES, Host, quiet_server

pytest_plugins = ["tests.support.pace_plugin", "tests.support.postgres_plugin"]

pytest.register_assert_rewrite("tests.browser.player", "tests.faults.crowd", "tests.faults.processes")

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=400)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def quick_folder():
    """In memory where it can be: each move waits for the disk, and a busy one can stall it for seconds."""
    with tempfile.TemporaryDirectory(dir="/dev/shm" if os.access("/dev/shm", os.W_OK) else None) as folder:
        yield Path(folder)


@pytest.fixture(scope="session")
def shared_server(quick_folder):
    with quiet_server(quick_folder / "data", command=LIGHT_PASYANS) as running:
        yield running


@pytest.fixture(scope="session")
def shared_sqlite_host(quick_folder):
    with Host(quick_folder / "hosted", *NO_RATES, command=LIGHT_PASYANS) as running:
        yield running


@pytest.fixture(scope="session")
def shared_postgresql_host(quick_folder, postgres):
    with Host(quick_folder / "unused", *NO_RATES, database=postgres.new_database(), command=LIGHT_PASYANS) as running:
        yield running


@pytest.fixture
def server(shared_server):
    """`pasyans play`, with no games in it."""
    return shared_server.emptied()


@pytest.fixture
def host(shared_sqlite_host):
    """`pasyans serve`, with no players in it."""
    return shared_sqlite_host.emptied()
