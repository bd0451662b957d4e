"""The `postgres` fixture, and the last word on the tests that were left out for want of it."""

import os

import pytest

from tests.support.postgres import Postgres, find

MISSING = "PostgreSQL was not found"
REMEDY = (
    "To run them, install it (`sudo apt install postgresql`, `brew install postgresql`), "
    "or set PASYANS_POSTGRES to the folder that holds initdb."
)


def need_postgres():
    if find():
        return
    if os.environ.get("PASYANS_NEEDS_POSTGRES"):
        pytest.fail(f"{MISSING}, and PASYANS_NEEDS_POSTGRES forbids leaving its tests out. {REMEDY}", pytrace=False)
    pytest.skip(MISSING)


@pytest.fixture(scope="session")
def postgres():
    """Shared: take a `new_database()`. A test that stops it must start it again."""
    need_postgres()
    with Postgres() as cluster:
        yield cluster


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_terminal_summary(terminalreporter):
    yield
    if count := sum(MISSING in str(report.longrepr) for report in terminalreporter.stats.get("skipped", [])):
        tests = "1 test was" if count == 1 else f"{count} tests were"
        terminalreporter.section(f"{MISSING}, so {tests} left out", yellow=True, bold=True)
        terminalreporter.line(REMEDY)
