"""A channel with no network, for tests of what is sent and when. A pytest plugin."""

from collections import defaultdict, deque
from functools import partial

import pytest

from notifications import channels, destinations
from notifications.contract import Channel


class Pager:
    """One destination. `script` holds what its next requests raise, or functions that they call."""

    def __init__(self):
        self.messages, self.script, self.always, self.tries = [], deque(), None, 0
        self.destination = None

    def take(self, message):
        self.tries += 1
        step = self.script.popleft() if self.script else self.always
        if isinstance(step, Exception):
            raise step
        if step:
            step()
        self.messages.append(message)

    @property
    def kinds(self):
        return [message.kind for message in self.messages]

    def row(self):
        self.destination.refresh_from_db()
        return self.destination


@pytest.fixture
def pager(monkeypatch):
    """Call it with a player, to give them a destination."""
    pagers = defaultdict(Pager)

    def add(player, channel="pager", host="pager.example", **more):
        def prepare(destination, message):
            return partial(pagers[destination.address].take, message)

        monkeypatch.setitem(channels.by_name(), channel, Channel(channel, "Pager", prepare))
        address = f"https://{host}/secret-{len(pagers)}"
        pagers[address].destination = destinations.add(player, channel, address, **more)
        return pagers[address]

    return add
