"""Whether a notification may go now, and whether its player has been told. Mail obeys it too.

Each kind's own app knows what is still true of its game, and asks here what follows from that.
Every `wait_` function returns if there is no need to, and otherwise raises `outbox.Postpone`.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

from accounts.hours import Hours
from accounts.models import Player
from mailroom.consent import opt_outs
from mailroom.models import OutgoingMail
from mailroom.outbound import outbox
from notifications import kinds
from notifications.categories import Category
from notifications.models import Delivery, Destination, Notification

# A player who has just had a game's page open will see its news there. So a turn's notification
# is delayed, and is dropped if they have played by then.
JUST_LOOKED = timedelta(minutes=2)
LOOKED_DELAY = timedelta(minutes=10)
# How long a game waits for a reminder that only a failing destination could deliver.
PATIENCE = timedelta(hours=1)

# Other mail makes no noise, and can lie in an inbox until morning.
_MAIL_THAT_WAITS = (Category.REMINDER, Category.NUDGE)
# A host that is up only in a player's quiet hours must send then, or never.
_LONGEST_HELD = timedelta(days=1)
# A vacation can be cut short.
_RECHECK_VACATION = timedelta(hours=1)


def is_mailed(player: Player, category: Category | None) -> bool:
    return category not in player.mail_muted


def admits_mail(row: OutgoingMail, player: Player, now: datetime) -> bool:
    """Whether the player takes this mail. It may postpone."""
    category = kinds.find(row.kind).category
    if not (player.is_active and is_mailed(player, category)):
        return False
    if category in _MAIL_THAT_WAITS:
        _wait_for_waking(player, row.created_at, now)
    return True


def takes(destination: Destination, kind: str) -> bool:
    return destination.stopped_at is None and kinds.find(kind).category not in destination.muted


def wait_for_quiet_hours(notification: Notification, now: datetime) -> None:
    """Any destination of a player's own may wake them. A group has no quiet hours."""
    if notification.player:
        _wait_for_waking(notification.player, notification.created_at, now)


def wait_for_return(vacation_until: datetime | None, now: datetime) -> None:
    """For destinations only: mail goes on through a vacation, since it disturbs nobody."""
    if vacation_until and vacation_until > now:
        raise outbox.Postpone(min(vacation_until, now + _RECHECK_VACATION))


def is_looking(seen_at: datetime | None, now: datetime) -> bool:
    return seen_at is not None and now - seen_at < JUST_LOOKED


def wait_while_looking(seen_at: datetime | None, since: datetime, now: datetime) -> None:
    """Someone who has looked at the page `since` the news came has seen it, so waits longer."""
    if seen_at and seen_at <= now:
        until = seen_at + (LOOKED_DELAY if seen_at > since else JUST_LOOKED)
        if until > now:
            raise outbox.Postpone(until)


def _wait_for_waking(player: Player, since: datetime, now: datetime) -> None:
    awake = Hours.of(player).awake_from(now)
    if awake > now and now - since < _LONGEST_HELD:
        raise outbox.Postpone(awake)


@dataclass(frozen=True)
class Warned:
    """With neither field set, the warning is still on its way."""

    at: datetime | None = None  # when the site had done its part
    failed: bool = False  # it could not, and nobody should wait for it or blame the player


def warned(cause: str, player: Player, now: datetime) -> Warned:
    """The first channel to deliver a reminder counts, whatever becomes of the others.

    A player who has chosen no channel counts as warned, or no game of theirs could go on.
    """
    deliveries = list(Delivery.objects.filter(notification_id=cause).select_related("notification"))
    tried = [each for each in deliveries if each.status != Delivery.Status.DROPPED]
    if not tried and is_mailed(player, Category.REMINDER):
        mailed = outbox.finished_at(cause)
        return Warned(mailed, failed=mailed is None and outbox.is_given_up(cause))
    mail = OutgoingMail.objects.filter(cause=cause).first()
    by_mail = mail is not None and not mail.bounced and _reads_reminders(player)
    times = [each.finished_at for each in tried if each.status == Delivery.Status.SENT]
    if told := min(filter(None, [*times, by_mail and outbox.finished_at(cause)]), default=None):
        return Warned(told)
    if by_mail and not outbox.is_given_up(cause):
        return Warned()
    if not tried:
        return Warned(mail.created_at) if mail else Warned(failed=True)
    is_trying = any(each.status == Delivery.Status.WAITING for each in tried)
    could_go_at = Hours.of(player).awake_from(tried[0].notification.created_at)
    return Warned(failed=not is_trying or now >= could_go_at + PATIENCE)


def first_told(cause: str) -> datetime | None:
    """When a destination took it, or else when its mail was sent or found not to be wanted."""
    return min(filter(None, (outbox.finished_at(cause), delivered_at(cause))), default=None)


def delivered_at(cause: str) -> datetime | None:
    sent = Delivery.objects.filter(notification_id=cause, status=Delivery.Status.SENT)
    return sent.order_by("finished_at").values_list("finished_at", flat=True).first()


def _reads_reminders(player: Player) -> bool:
    is_wanted = player.has_real_address and is_mailed(player, Category.REMINDER)
    return is_wanted and not opt_outs.is_stopped(player.email, "games")
