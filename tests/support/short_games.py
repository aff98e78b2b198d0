"""Fixtures that end games early. A pytest plugin."""

import json
from dataclasses import replace

import pytest

from games.engines import registry


@pytest.fixture
def short_races(monkeypatch):
    """Call it with a number of rounds, in a test that needs games to end but not to be long."""
    cap = "games.engines.steampunk_rally.rules.resolution.ROUND_CAP"
    return lambda rounds: monkeypatch.setattr(cap, rounds)


@pytest.fixture
def short_works(monkeypatch):
    """The same for Steam Works, whose limit on rounds is part of its content."""

    def cut(rounds):
        title = registry.find("steam-works")
        content = json.loads(title.content(title.check({}, 2)))
        content["board"]["round_cap"] = rounds
        document = json.dumps(content, separators=(",", ":")).encode()
        monkeypatch.setitem(registry.TITLES, title.id, replace(title, content=lambda _: document))

    return cut
