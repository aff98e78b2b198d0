"""The app's own notifications: a test, and the news that a destination has stopped."""

from datetime import datetime

from django.urls import reverse

from mailroom.models import OutgoingMail
from mailroom.outbound.letters import Letter
from notifications import channels, group_pages, recording
from notifications.messages import Line, Message
from notifications.models import Destination, Notification

STOPPED = "stopped"


def test(notification: Notification) -> Message:
    return Message(Line("Rally Post: this is a test"), (Line("It works."),), tag="test")


def tell_owner(destination: Destination, now: datetime) -> None:
    """By mail, and by their other destinations."""
    owner = destination.owner
    recording.record(
        recording.Owed(
            kind=STOPPED,
            cause=f"{STOPPED}:{destination.pk}:{now:%F}",
            facts={"player": owner.pk, "destination": destination.pk},
            player=owner,
            mail_to=owner.email,
        )
    )


def stopped(notification: Notification) -> Message | None:
    return _stopped(notification.facts["destination"])


def stopped_mail(row: OutgoingMail) -> Letter | None:
    if (message := _stopped(row.facts["destination"])) is None:
        return None
    context = {"text": message.body, "link": message.path}
    return Letter(str(message.title), "mail/stopped", context, kind="account", topic="games")


def _stopped(destination_id: int) -> Message | None:
    still = Destination.objects.filter(pk=destination_id).exclude(stopped_at=None)
    if (destination := still.first()) is None:
        return None
    channel = channels.by_name()[destination.channel].label
    page = group_pages.find(destination.group)
    if page:
        where = "We no longer post the news of {group} to {name}."
    elif destination.group:
        where = "We no longer post a table's or an event's news to {name}."
    else:
        where = "We no longer send your notifications to {name}."
    return Message(
        Line("Notifications have stopped: {channel}", channel=channel),
        (
            Line(where, name=destination.label or channel, group=page.name if page else ""),
            Line("{why}", why=destination.trouble),
        ),
        path=reverse("notifications"),
        tag=f"{STOPPED}:{destination.pk}",
    )
