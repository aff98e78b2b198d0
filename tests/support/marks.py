"""Mark tests by the fixtures that they use, for `make quick` and `make test-postgres`. A plugin."""

import subprocess

import pytest

# Why a fixture makes a test slow. A test is given the first reason that applies.
SLOW_FIXTURES = {
    "browser": "chromium",
    "visit": "chromium",
    "postgres_server": "postgres",
    "redis_server": "redis",
    "dovecot": "dovecot",
    "make_site": "real site",
    "subprocesses": "subprocess",
}


def pytest_configure(config):
    config.addinivalue_line("markers", "slow(reason): left out of `make quick`")
    config.addinivalue_line("markers", "database: uses the database in the test's own process")
    config.addinivalue_line("markers", "sqlite: reads SQLite's query plan, so runs only there")


def pytest_itemcollected(item):
    fixtures = set(item.fixturenames)
    reasons = (reason for fixture, reason in SLOW_FIXTURES.items() if fixture in fixtures)
    if (reason := next(reasons, None)) and not item.get_closest_marker("slow"):
        item.add_marker(pytest.mark.slow(reason=reason))
    if fixtures & {"db", "transactional_db"} or item.get_closest_marker("django_db"):
        item.add_marker(pytest.mark.database)


@pytest.fixture(scope="session")
def subprocesses():
    """Name it in a test that starts a process by any means but another slow fixture."""


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """Fail a quick test that starts a program, as one can through `getfixturevalue`."""
    if item.get_closest_marker("slow"):
        return (yield)

    def refuse(self, args, *_, **__):
        pytest.fail(f"This test starts {args}. Give it a slow fixture, such as `subprocesses`.")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(subprocess.Popen, "__init__", refuse)
        return (yield)
