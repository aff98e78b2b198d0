"""Mail that a server accepted and later returned. It is sent again, unless it was a bounce."""

import logging
from datetime import timedelta
from typing import Any

from anymail.signals import RejectReason
from django.db import transaction
from django.utils import timezone

from mailroom.consent import bounce_status
from mailroom.models import OutgoingMail
from mailroom.notes import Kind, Note
from mailroom.outbound import outage, retries
from mailroom.parsing import mime, refusals
from mailroom.parsing.refusals import Category

logger = logging.getLogger(__name__)
Status = OutgoingMail.Status

# In the facts of a mail that was merged into another: that mail's id.
CARRIED_BY = "carried_by"
KEPT_FOR = timedelta(days=5)  # Servers try for about as long before they report.
# Long, since each try that is refused as spam harms the site's reputation. About three days in all.
WAITS = tuple(timedelta(hours=hours) for hours in (1, 2, 4, 8, 16, 16, 16, 16))
_MAX_ANSWER = 300


def record(row: OutgoingMail, category: Category, answer: str) -> None:
    if category is Category.RECIPIENT:
        bounce_status.record_bounce(row.to, answer)
        return
    if answer := mime.one_line(answer, _MAX_ANSWER):
        note = Note(Kind.RETURNED, answer=answer, advice=category.advice)
    else:
        note = Note(Kind.RETURNED_UNEXPLAINED, advice=category.advice)
    with transaction.atomic():
        # A report may come twice, or even before its mail has been marked as sent.
        mail = OutgoingMail.objects.filter(pk=row.pk, status__in=(Status.SENT, Status.WAITING))
        if mail.filter(returnable=True).exclude(to="").update(returnable=False):
            row.refresh_from_db()
            _requeue(row, category, note)


def record_event(address: str, event: Any) -> None:
    """For a provider's news that a mail bounced or was rejected, as an Anymail tracking event."""
    answer = str(event.mta_response or event.description or "")
    category = refusals.classify(answer)
    if event.reject_reason == RejectReason.INVALID or (
        event.reject_reason == RejectReason.BOUNCED and category is Category.UNCLEAR
    ):
        category = Category.RECIPIENT
    if category is Category.RECIPIENT:
        bounce_status.record_bounce(address, answer)
    elif name := provider_key(str(event.message_id or "")):
        for row in OutgoingMail.objects.filter(returnable=True, provider_id=name):
            record(row, category, answer)


def provider_key(message_id: str) -> str:
    return mime.clean(message_id).strip("<> ")[:255]


def clear_expired() -> None:
    old = OutgoingMail.objects.filter(returnable=True, finished_at__lt=timezone.now() - KEPT_FOR)
    old.update(returnable=False, facts={}, provider_id="")


def _requeue(row: OutgoingMail, category: Category, note: Note) -> None:
    logger.warning("Mail %s came back. %s", row.pk, note)
    now = timezone.now()
    sent_at = row.finished_at or now
    is_outage = category in (Category.LIMIT, Category.BLOCKED) and _is_credible(row)
    row.status, row.finished_at, row.returned_at = Status.WAITING, None, now
    row.note_kind, row.note_args = note.kind.name, note.fields()["note_args"]
    row.failing_since = row.failing_since or sent_at
    row.attempts += 1  # A worker that still holds it must not mark it as sent.
    if is_outage:
        # Behind mail that is posted meanwhile, so that one address is not always the probe.
        row.due_at = outage.record_report(note, sent_at=sent_at)
    elif row.returns < len(WAITS):
        row.due_at = now + WAITS[row.returns]
        row.returns += 1
    elif retries.nothing_leaves():
        row.due_at = now + WAITS[-1]
    else:
        row.status, row.finished_at = Status.SET_ASIDE, now
    if row.urgent:
        # Its facts, such as a sign-in code, were not kept, and would be stale by the next try.
        row.status, row.finished_at, row.facts = Status.DROPPED, now, {}
    row.save()
    carried = OutgoingMail.objects.filter(
        returnable=True, status=Status.DROPPED, **{f"facts__{CARRIED_BY}": row.pk}
    )
    carried.update(
        status=Status.WAITING,
        due_at=row.due_at,
        finished_at=None,
        returnable=False,
        **note.fields(),
    )
    if not is_outage and retries.several_addresses_fail():
        outage.suspect(note)


def _is_credible(row: OutgoingMail) -> bool:
    """A recipient can forge a report, so one address alone starts a pause only once a day."""
    now = timezone.now()
    returned = OutgoingMail.objects.filter(returned_at__gt=now - timedelta(days=1))
    return (
        outage.exists()
        or not returned.filter(to=row.to).exists()
        or returned.filter(returned_at__gt=now - timedelta(hours=1)).exclude(to=row.to).exists()
    )
