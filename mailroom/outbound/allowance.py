"""The allowance: how many mails the site may send in any day and in any hour.

So that nobody can spend it all, each mail also counts against a share of it. That is its
recipient's share, unless `charge_to` has named another in the mail's cause.
"""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from mailroom.models import OutgoingMail
from mailroom.notes import Kind

DAY, HOUR = timedelta(hours=24), timedelta(hours=1)
# The part of the allowance that each class of mail may use. The rest is for mail that matters more.
URGENT, ORDINARY, TURNS, INVITATIONS = 1.0, 0.95, 0.9, 0.75
# Once LOW of the allowance or a share is used, optional mail is skipped. From PACED, turn mail
# is spaced out.
LOW, PACED = 1 / 2, 2 / 3

RECIPIENT_SHARE = 0.25
BULK_SHARE = 0.25
# For `charge_to`: each inviter, codes for all unknown addresses, and codes for all players.
SHARES = {"inviter": 0.15, "strangers": 0.15, "players": 0.25}
SMALLEST_SHARE = 20

# These are spaced out by `turn_mail_interval`. No share stops them, since a game waits on each.
TURN_KINDS = ("turn", "reminder", "digest")
INVITATION_KINDS = ("invitation", "event-invitation")
# An organiser sends these to many at once, so each kind has one share and readers pay nothing.
_BULK_KINDS = ("event-invitation", "event")
_SHARE_TAG = ":share="
_AWAITED_TAG = ":awaited"
_CHARGED_TO_RECIPIENT = ~Q(cause__contains=_SHARE_TAG) & ~Q(kind__in=_BULK_KINDS)
_HORIZONS = (1 / 24, 1 / 8, 1 / 4, 1 / 2, 3 / 4, 1)


@dataclass(frozen=True)
class Budget:
    """At most `limit` of the mails that match `counted` may leave in any `span`."""

    span: timedelta
    limit: int
    counted: Q

    def share(self, part: float, counted: Q) -> "Budget":
        return Budget(self.span, max(SMALLEST_SHARE, math.floor(self.limit * part)), counted)

    def sent(self) -> QuerySet[OutgoingMail]:
        recent = Q(status=OutgoingMail.Status.SENT, finished_at__gt=timezone.now() - self.span)
        sent = OutgoingMail.objects.filter(recent, self.counted)
        # A host who tried the site before setting up mail has spent none of their mailbox's.
        return (
            sent if settings.RALLY_LOCAL_MAILBOX else sent.exclude(note_kind=Kind.SENT_LOCALLY.name)
        )

    def reached_until(self, part: float = 1) -> datetime | None:
        """When less than this part will be in use again; None if that is so now."""
        limit = self.limit * part
        # A small allowance keeps nothing back for urgent mail, but always some from invitations.
        count = max(1, math.floor(limit)) if part == INVITATIONS else math.ceil(limit)
        times = self.sent().order_by("-finished_at").values_list("finished_at", flat=True)
        return next((time + self.span for time in times[count - 1 : count] if time), None)

    def interval(self, part: float = 1) -> timedelta:
        """The least time between mails that stays within this part, as older ones stop counting."""
        if not self.reached_until(PACED):
            return timedelta(0)
        start, ahead = timezone.now() - self.span, [self.span * far for far in _HORIZONS]
        still_counted = self.sent().aggregate(
            **{
                str(index): Count("pk", filter=Q(finished_at__gt=start + time))
                for index, time in enumerate(ahead)
            }
        )
        return max(
            time / max(1, self.limit * part - still_counted[str(index)])
            for index, time in enumerate(ahead)
        )


def budgets() -> list[Budget]:
    """The whole site's, the day's first. Empty if it has no allowance."""
    limits = ((DAY, settings.RALLY_MAIL_PER_DAY), (HOUR, settings.RALLY_MAIL_PER_HOUR))
    return [Budget(span, limit, Q()) for span, limit in limits if limit]


def charge_to(cause: str, share: str, holder: int | str = "") -> str:
    """The cause to post a mail with, for it to count against one of SHARES."""
    return f"{cause}{_SHARE_TAG}{share}:{holder}"


def awaited(cause: str) -> str:
    """The cause to post a mail with if a game waits on it, so that no share stops it."""
    return f"{cause}{_AWAITED_TAG}"


def share_budgets(share: str, holder: int | str = "") -> list[Budget]:
    counted = Q(cause__endswith=charge_to("", share, holder))
    return [budget.share(SHARES[share], counted) for budget in budgets()]


def stops_the_queue_at(row: OutgoingMail) -> bool:
    """Whether this mail, which is next, and all behind it must wait."""
    return spent_until(URGENT if row.urgent else ORDINARY) is not None


def waits_until(row: OutgoingMail) -> datetime | None:
    """When this mail may go, if its share is spent. Other mail can go meanwhile."""
    waits = [share.reached_until() for share in _shares_of(row)]
    if row.kind in INVITATION_KINDS:
        waits.append(spent_until(INVITATIONS))
    return _latest(waits)


def spent_until(part: float) -> datetime | None:
    """When mail that may use this part of the allowance can go again; None if it can go now."""
    return _latest([budget.reached_until(part) for budget in budgets()])


def share_spent_until(share: str, holder: int | str = "") -> datetime | None:
    return _latest([budget.reached_until() for budget in share_budgets(share, holder)])


def is_low_for(address: str) -> bool:
    return any(budget.reached_until(LOW) for budget in (*budgets(), *_recipient_shares(address)))


def low_readers() -> set[str]:
    """The addresses that have used LOW of their own share."""
    low: set[str] = set()
    for budget in budgets():
        shares = budget.share(RECIPIENT_SHARE, _CHARGED_TO_RECIPIENT)
        counts = shares.sent().values("to").annotate(used=Count("pk"))
        low.update(
            counts.filter(used__gte=math.ceil(shares.limit * LOW)).values_list("to", flat=True)
        )
    return low


def turn_mail_interval(address: str) -> timedelta:
    """How far apart this reader's turn mails must be, for everyone's to keep coming."""
    intervals = [share.interval() for share in _recipient_shares(address)]
    if site := max((budget.interval(TURNS) for budget in budgets()), default=None):
        owed = OutgoingMail.objects.filter(status=OutgoingMail.Status.WAITING, kind="turn")
        intervals.append(site * max(1, owed.values("to").distinct().count()))
    return max(intervals, default=timedelta(0))


def last_turn_mail(address: str) -> datetime | None:
    """When it left, if that was within a day."""
    sent = Budget(DAY, 0, Q(to=address, kind__in=TURN_KINDS)).sent()
    return sent.order_by("-finished_at").values_list("finished_at", flat=True).first()


def _shares_of(row: OutgoingMail) -> list[Budget]:
    _, marked, name = row.cause.rpartition(_SHARE_TAG)
    share, _, holder = name.partition(":")
    if marked and share in SHARES:
        return share_budgets(share, holder)
    if row.kind in _BULK_KINDS:
        return [budget.share(BULK_SHARE, Q(kind=row.kind)) for budget in budgets()]
    is_awaited = row.kind in TURN_KINDS or row.cause.endswith(_AWAITED_TAG)
    return [] if row.urgent or is_awaited else _recipient_shares(row.to)


def _recipient_shares(address: str) -> list[Budget]:
    theirs = Q(to=address) & _CHARGED_TO_RECIPIENT
    return [budget.share(RECIPIENT_SHARE, theirs) for budget in budgets()]


def _latest(times: list[datetime | None]) -> datetime | None:
    return max(filter(None, times), default=None)
