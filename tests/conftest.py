import pytest
from hypothesis import settings

from tests.support.server import quiet_server

pytest.register_assert_rewrite("tests.browser.player")

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=8)
settings.load_profile("seeded")


@pytest.fixture
def server(tmp_path):
    with quiet_server(tmp_path / "data") as running:
        yield running
