"""What is kept of a player who merges into an account, takes their data away or leaves."""

from typing import Any

from django.db import transaction

from accounts.batches import batches
from accounts.models import Player
from notifications import destinations
from notifications.categories import Category
from notifications.models import Delivery, Notification


def merge(guest: Player, account: Player, **signal: Any) -> None:
    """Before the guest's rows move. Where both have chosen, the account's choice stands."""
    for held in destinations.own(account):
        same = destinations.own(guest).filter(channel=held.channel, address=held.address)
        destinations.remove(same)
    account.chat_handles = guest.chat_handles | account.chat_handles
    account.save(update_fields=["chat_handles"])
    # A nudge, invitation or notice holds the id of whoever caused it, and is worded when sent.
    waiting = Delivery.objects.filter(status=Delivery.Status.WAITING).values("notification")
    unsent = Notification.objects.filter(cause__in=waiting)
    for row in unsent.filter(facts__by=guest.pk):
        row.facts["by"] = account.pk
        row.save(update_fields=["facts"])
    for row in unsent.filter(facts__announcement__people__0=guest.pk):
        row.facts["announcement"]["people"][0] = account.pk
        row.save(update_fields=["facts"])


def revoke_addresses(player: Player, **signal: Any) -> str:
    """Whoever had their old private link could have set these up. Returns what to tell them."""
    told = []
    if player.calendar_feeds.all().delete()[0]:
        told.append("Your calendar’s address is revoked.")
    if chats := destinations.own(player).filter(device=""):
        destinations.remove(chats)
        told.append("Your chat addresses are removed.")
    return " ".join(told)


def export(player: Player, **signal: Any) -> dict[str, object]:
    """Without any address or key: whoever found the file could post with them."""
    sent = Delivery.objects.filter(notification__player=player).order_by("pk")
    rows = sent.values_list("notification__kind", "destination__channel", "status", "finished_at")
    return {
        "mailed_categories": _all_but(player.mail_muted),
        "declined_push": player.declined_push,
        "chat_handles": player.chat_handles,
        "destinations": [
            {
                "channel": destination.channel,
                "label": destination.label,
                "host": destination.host,
                "group": destination.group or None,
                "categories": None if destination.group else _all_but(destination.muted),
                "created_at": destination.created_at,
                "last_sent_at": destination.last_sent_at,
                "stopped_at": destination.stopped_at,
                "trouble": destination.trouble or None,
            }
            for destination in player.destinations.all()
        ],
        "notifications": [
            {"kind": kind, "channel": channel, "status": status, "finished_at": at}
            for kind, channel, status, at in rows
        ],
        "calendar_feeds": list(player.calendar_feeds.values("created_at")),
    }


def forget(player: Player, **signal: Any) -> None:
    """A table's or an event's destination goes too, since its address was theirs to give."""
    destinations.remove(player.destinations.all())
    player.calendar_feeds.all().delete()
    for batch in batches(player.notifications.all()):
        with transaction.atomic():
            batch.delete()


def _all_but(muted: list[str]) -> list[str]:
    return [value for value in Category.values if value not in muted]
