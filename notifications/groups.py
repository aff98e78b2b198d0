"""The one chat channel that a table or an event may have."""

import secrets
from dataclasses import dataclass

from django.db import transaction

from accounts.models import Player
from notifications import channels, destinations, recording
from notifications.chat_addresses import Address
from notifications.models import Destination


@dataclass(frozen=True)
class GroupChannel:
    """What a group's members may know of it. It holds no part of the address."""

    service: str
    owner_id: int
    owner_name: str
    has_posted: bool
    stopped: bool
    trouble: str


def find(group: str) -> GroupChannel | None:
    if (row := destinations.of_group(group).select_related("owner").first()) is None:
        return None
    return GroupChannel(
        service=channels.by_name()[row.channel].label,
        owner_id=row.owner_id,
        owner_name=row.owner.name,
        has_posted=row.last_sent_at is not None,
        stopped=row.stopped_at is not None,
        trouble=row.trouble,
    )


@transaction.atomic
def connect(group: str, owner: Player, address: Address, *, greeting: str, **facts: int) -> None:
    """Replace the group's channel, and post the kind `greeting` there to show that it works.

    The caller holds the group's lock. Raises `DestinationError`.
    """
    new = destinations.add(owner, address.channel, address.url, group=group)
    destinations.remove(destinations.of_group(group).exclude(pk=new.pk))
    cause = f"{greeting}:{secrets.token_hex(12)}"
    recording.record_for(new, recording.Owed(kind=greeting, cause=cause, group=group, facts=facts))


def disconnect(group: str) -> None:
    destinations.remove(destinations.of_group(group))


def copy(group: str, to: str) -> None:
    """It remains its owner's, and so ends with their account."""
    working = destinations.of_group(group).filter(stopped_at=None)
    for row in working.values("owner_id", "channel", "address", "host"):
        Destination.objects.create(group=to, **row)
