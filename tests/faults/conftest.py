import pytest


@pytest.fixture(params=["sqlite", "postgresql"])
def host(request):
    """The shared `serve` on each database. A test may kill it."""
    return request.getfixturevalue(f"shared_{request.param}_host").emptied()


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request):
    """An empty one, as `Host` takes it."""
    return request.getfixturevalue("postgres").new_database() if request.param == "postgresql" else None


@pytest.fixture
def own_folder(quick_folder, tmp_path):
    return quick_folder / tmp_path.name
