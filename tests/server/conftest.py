"""The API is tested on both databases."""

import pytest


@pytest.fixture(params=["shared_server", "shared_postgresql_host"], ids=["sqlite", "postgresql"])
def server(request):
    """As `play` on SQLite, and as one player of `serve` on PostgreSQL."""
    return request.getfixturevalue(request.param).emptied()


@pytest.fixture(params=["sqlite", "postgresql"])
def host(request):
    return request.getfixturevalue(f"shared_{request.param}_host").emptied()


@pytest.fixture
def local(shared_server):
    """`play` alone, for what no database bears on."""
    return shared_server.emptied()
