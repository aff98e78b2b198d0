"""Add, change, test and remove destinations, and choose what comes by mail."""

import secrets
from collections.abc import Collection
from datetime import timedelta
from urllib.parse import urlsplit

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import limits, players
from accounts.models import Player
from notifications import channels, recording
from notifications.categories import Category
from notifications.models import Delivery, Destination

TEST = "test"
MOST_OWN = 10
MOST_FOR_A_GROUP = 3
ADDED_AN_HOUR = 30
CHECKS_AN_HOUR = 120
TESTS_AN_HOUR = 20

# The fields of a destination with nothing against it.
WORKING: dict[str, object] = {
    **dict.fromkeys(("stopped_at", "failing_since", "paused_until")),
    **{"failures": 0, "reason": "", "reason_blanks": {}},
}

_HOUR = timedelta(hours=1)


class DestinationError(Exception):
    """Its message is for the player."""


class TooMany(DestinationError):
    """Refused by an hourly limit, which has room again in `seconds`."""

    def __init__(self, message: str, key: str) -> None:
        super().__init__(message)
        self.seconds = limits.seconds_left(key, per=_HOUR)


def own(player: Player) -> QuerySet[Destination]:
    return Destination.objects.filter(owner=player, group="")


def of_group(group: str) -> QuerySet[Destination]:
    return Destination.objects.filter(group=group)


def count_lookup(player: Player) -> None:
    """Call this before the guard checks an address of theirs, which looks its host up."""
    if not limits.allow(key := f"lookups:{player.pk}", limit=CHECKS_AN_HOUR, per=_HOUR):
        raise TooMany("You have tried too many addresses in the last hour. Try again later.", key)


@transaction.atomic
def add(
    owner: Player,
    channel: str,
    address: str,
    *,
    group: str = "",
    keys: dict[str, str] | None = None,
    label: str = "",
    device: str = "",
) -> Destination:
    """The caller has checked the address. Given again, it keeps its row and starts afresh."""
    players.lock(owner)
    if not limits.allow(key := f"destinations:{owner.pk}", limit=ADDED_AN_HOUR, per=_HOUR):
        raise TooMany("You have added too many addresses in the last hour. Try again later.", key)
    others, most = (of_group(group), MOST_FOR_A_GROUP) if group else (own(owner), MOST_OWN)
    if (destination := others.filter(channel=channel, address=address).first()) is None:
        if others.exclude(address="").count() >= most:
            raise DestinationError(f"There is room for {most} at most. Remove one first.")
        muted = [category.value for category in channels.by_name()[channel].muted_at_first]
        destination = Destination(group=group, channel=channel, address=address, muted=muted)
    destination.owner, destination.host = owner, (urlsplit(address).hostname or "")[:255]
    destination.keys, destination.label, destination.device = keys or {}, label[:80], device
    for field, value in WORKING.items():
        setattr(destination, field, value)
    destination.save()
    # Or its page would go on showing a failure from before.
    destination.deliveries.filter(notification__kind=TEST, status=Delivery.Status.FAILED).delete()
    return destination


@transaction.atomic
def remove(destinations: QuerySet[Destination]) -> None:
    waiting = Delivery.objects.filter(destination__in=destinations, status=Delivery.Status.WAITING)
    waiting.update(status=Delivery.Status.DROPPED, finished_at=timezone.now())
    destinations.delete()


def choose(destination: Destination, wanted: Collection[str]) -> None:
    """Set the categories that it takes."""
    destination.muted = _all_but(wanted)
    Destination.objects.filter(pk=destination.pk).update(muted=destination.muted)


def choose_mail(player: Player, wanted: Collection[str]) -> None:
    """Set the categories that come by mail. Receipts, codes and answers always do."""
    player.mail_muted = _all_but(wanted)
    player.save(update_fields=["mail_muted"])


@transaction.atomic
def send_test(destination: Destination) -> Delivery:
    """Queue one try, at once. If it arrives, a destination that had stopped works again."""
    if not destination.address:
        raise DestinationError("That one no longer exists. Remove it, and add it again.")
    if not limits.allow(f"tests:{destination.owner_id}", limit=TESTS_AN_HOUR, per=_HOUR):
        raise DestinationError("You have sent too many tests in the last hour. Try again later.")
    cause = f"{TEST}:{secrets.token_hex(12)}"
    recording.record_for(destination, recording.Owed(kind=TEST, cause=cause))
    return Delivery.objects.get(notification_id=cause)


def _all_but(wanted: Collection[str]) -> list[str]:
    return [value for value in Category.values if value not in wanted]
