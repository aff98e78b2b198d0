"""A player with a destination on every channel, each at its stand-in. A pytest plugin."""

from collections.abc import Callable
from dataclasses import dataclass

import pytest

from notifications import channels, destinations
from notifications.categories import Category
from tests.support.chat_services import SERVICES
from tests.support.internet import Server


@dataclass
class StandIn:
    server: Server
    texts: Callable[[], list[str]]  # of the messages that it took, as their reader sees them
    documents: Callable[[], list[dict]]  # the same, whole


@pytest.fixture
def every_channel(chat_service, push_service):
    """Call it with a person. Every destination takes every category, at any hour."""

    def connect(person):
        device = push_service.subscribe(person.browser)
        found = {
            "push": StandIn(
                push_service,
                lambda: [f"{push['title']}\n{push['body']}" for push in device.messages],
                lambda: device.messages,
            )
        }
        for name in SERVICES:
            service = chat_service(name, person.player)
            found[name] = StandIn(
                service,
                lambda service=service: service.texts,
                lambda service=service: [post.document for post in service.posts],
            )
        assert set(found) == set(channels.by_name()), "Add a stand-in for the new channel here."
        for destination in destinations.own(person.player):
            destinations.choose(destination, Category.values)
        person.player.quiet_from = None
        person.player.save(update_fields=["quiet_from"])
        return found

    return connect
