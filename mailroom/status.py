"""Whether mail is getting through, for pages, monitors and the doctor."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import lru_cache

from django.conf import settings
from django.utils import timezone

from mailroom.models import Outage, PolledMailbox
from mailroom.outbound import allowance

CACHE_SECONDS = 30
# A poll that hangs records no failure. This is two of its leases.
_POLL_OVERDUE_AFTER = timedelta(minutes=10)


@dataclass(frozen=True)
class Status:
    """The two notes may quote a mail server, so they are for staff alone."""

    sending_note: str = ""
    reading_note: str = ""
    low: bool = False
    spent_until: datetime | None = None
    codes_wait_until: datetime | None = None
    new_codes_wait_until: datetime | None = None  # for addresses with no account
    low_readers: set[str] = field(default_factory=set)

    @property
    def holds_the_outbox(self) -> bool:
        return bool(self.sending_note or self.spent_until)

    @property
    def holds_codes(self) -> bool:
        """True if only new addresses' codes wait, too: a page must not reveal which are new."""
        return bool(self.sending_note or self.codes_wait_until or self.new_codes_wait_until)

    @property
    def affects_players(self) -> bool:
        return bool(self.sending_note or self.reading_note or self.low or self.low_readers)


def is_watched() -> bool:
    """False if mail only goes to the local mailbox, where nothing can go wrong."""
    return bool(not settings.RALLY_LOCAL_MAILBOX or settings.RALLY_IMAP or allowance.budgets())


def current() -> Status:
    spent = allowance.spent_until(allowance.URGENT)
    return Status(
        sending_note=_sending_note(),
        reading_note=_reading_note(),
        low=allowance.spent_until(allowance.LOW) is not None,
        spent_until=allowance.spent_until(allowance.ORDINARY),
        codes_wait_until=spent or allowance.share_spent_until("players"),
        new_codes_wait_until=allowance.share_spent_until("strangers"),
        low_readers=allowance.low_readers(),
    )


def cached() -> Status:
    """For every page. Each process asks the database twice a minute at most."""
    if not is_watched():
        return Status()
    return _cached_for_period(timezone.now().timestamp() // CACHE_SECONDS)


@lru_cache(maxsize=1)
def _cached_for_period(period: float) -> Status:
    return current()


def _sending_note() -> str:
    outage = Outage.objects.first()
    return "" if outage is None else outage.note or "The server gave no reason."


def _reading_note() -> str:
    if settings.RALLY_IMAP is None:
        return ""
    if (mailbox := PolledMailbox.objects.filter(name=settings.RALLY_IMAP.name).first()) is None:
        return ""
    if mailbox.failures:
        return mailbox.note or "The server gave no reason."
    overdue_after = _POLL_OVERDUE_AFTER + timedelta(seconds=settings.RALLY_IMAP_SECONDS)
    if mailbox.looked_at and timezone.now() - mailbox.looked_at > overdue_after:
        return f"No poll has finished since {mailbox.looked_at:%d %b %H:%M} UTC."
    return ""
