"""Seed the games that tests make in their own process, so that a test fails always or never.

A game's name seeds its bots, and an event's key its draws. `RALLY_TEST_DEAL=WORD` deals afresh.
"""

import os
from random import Random

import pytest

DRAWN_IN = ("games.lobby.creation", "games.lobby.game_names", "games.models.game")


class Secrets(Random):
    def token_hex(self, size):
        return self.randbytes(size).hex()

    def randbelow(self, limit):
        return self.randrange(limit)

    def start(self, where):
        self.seed(f"{os.environ.get('RALLY_TEST_DEAL', '')}/{where}")


_secrets = Secrets()


def _name(node):
    """Without its folder, so that moving a test does not change its games."""
    return f"{node.path.name}::{node.name}" if node.nodeid else ""


@pytest.fixture(scope="session", autouse=True)
def _seeded_deals():
    with pytest.MonkeyPatch.context() as patch:
        for module in DRAWN_IN:
            patch.setattr(f"{module}.secrets", _secrets)
        yield


@pytest.hookimpl(tryfirst=True)
def pytest_fixture_setup(fixturedef, request):
    """Each fixture has its own seed, since any test may be the first to need a shared one."""
    _secrets.start(f"{_name(request.node)}/{fixturedef.argname}")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call(item):
    _secrets.start(_name(item))
