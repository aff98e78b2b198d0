"""The secret address of a player's calendar. It opens the calendar and nothing else."""

import re
import secrets
from urllib.parse import urlsplit

from django.conf import settings
from django.db import transaction
from django.urls import reverse

from accounts.models import Player
from mailroom.network import is_this_machine
from notifications.models import CalendarFeed


@transaction.atomic
def renew(player: Player) -> CalendarFeed:
    revoke(player)
    return CalendarFeed.objects.create(player=player, key=secrets.token_hex(24))


def revoke(player: Player) -> bool:
    """Returns whether there was one. A merged guest's feed may stand beside the account's own."""
    return bool(player.calendar_feeds.all().delete()[0])


def address(feed: CalendarFeed) -> str:
    # The key is in the query, which Django leaves out of its log.
    return settings.RALLY_BASE_URL + reverse("calendar", query={"key": feed.key})


def webcal_address(feed: CalendarFeed) -> str:
    """The same, as a link that opens a calendar app."""
    return "webcal:" + address(feed).partition(":")[2]


def is_local() -> bool:
    """Whether addresses lead to the reader's own device, which no calendar service can reach."""
    return is_this_machine(urlsplit(settings.RALLY_BASE_URL).hostname or "")


def holder(key: str) -> Player | None:
    if not re.fullmatch(r"[0-9a-f]{48}", key):
        return None
    return Player.objects.filter(calendar_feeds__key=key, is_active=True).first()
