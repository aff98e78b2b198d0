"""Empty the outbox: claim a row, compose it, deliver it, and only then mark it."""

import logging
from collections.abc import Callable
from contextlib import closing
from datetime import timedelta

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.db.models import QuerySet
from django.utils import timezone

from mailroom import enqueue
from mailroom.consent import opt_outs
from mailroom.models import OutgoingMail
from mailroom.notes import NO_NOTE, Kind, Note
from mailroom.outbound import (
    allowance,
    letters,
    outage,
    outbox,
    retries,
    returned_mail,
    sent_records,
    signed_ids,
    transport,
)
from mailroom.outbound.deliveries import Deliveries, Delivery
from mailroom.outbound.retries import if_still_claimed

logger = logging.getLogger(__name__)
Status = OutgoingMail.Status

LEASE = timedelta(minutes=10)


def send_due(is_stopping: Callable[[], bool] = lambda: False) -> None:
    """Returns when nothing is due and nothing is on its way."""
    outage.end_if_probe_succeeded()
    with closing(Deliveries()) as deliveries:
        while True:
            may_start = deliveries.has_room() and not is_stopping() and not outage.is_pausing()
            row = _claim_next(except_to=deliveries.addresses()) if may_start else None
            if row is None and not deliveries.in_flight:
                return
            if row and (message := _prepare(row)):
                deliveries.start(row, message)
            for delivery in deliveries.finished(wait=row is None):
                _record_result(delivery, deliveries)


def try_again(rows: QuerySet[OutgoingMail]) -> int:
    """Put mail that was set aside back in the outbox, and say how many."""
    count = rows.filter(status=Status.SET_ASIDE).update(
        status=Status.WAITING,
        due_at=timezone.now(),
        attempts=0,
        failures=0,
        composer_failures=0,
        failing_since=None,
        bounced=False,
        returns=0,
        finished_at=None,
    )
    enqueue.after_commit("mailroom.send")
    return count


def _claim_next(*, except_to: list[str]) -> OutgoingMail | None:
    """An address gets one mail at a time, which keeps them in order and on one connection."""
    while True:
        now = timezone.now()
        due = OutgoingMail.objects.filter(status=Status.WAITING, due_at__lte=now)
        row = due.exclude(to__in=except_to).order_by("-urgent", "due_at", "pk").first()
        if row is None or allowance.stops_the_queue_at(row):
            return None
        claim = {"attempts": row.attempts + 1, "due_at": now + LEASE, "backing_off": False}
        if if_still_claimed(row).update(**claim):
            row.attempts += 1
            return row


def _prepare(row: OutgoingMail) -> EmailMultiAlternatives | None:
    if transport.is_placeholder(row.to):
        _drop(row, Note(Kind.PLACEHOLDER))
        return None
    if (message := _compose(row)) is None:
        return None
    # A slow composer may have outlasted the lease. Renew it, unless another worker has the row.
    lease = {"due_at": timezone.now() + LEASE, "returnable": not settings.RALLY_LOCAL_MAILBOX}
    if not if_still_claimed(row).update(**lease):
        return None
    sent_records.save_id(message, signed_ids.for_mail(row))
    return message


def _record_result(delivery: Delivery, deliveries: Deliveries) -> None:
    row, failure = delivery.row, delivery.failure
    if failure is None:
        _mark_sent(row, delivery.message)
    elif deliveries.in_flight and transport.affects_all_mail(failure):
        # The server may only be refusing a second connection.
        deliveries.open_no_more()
        retries.put_back(row, failure.note)
    else:
        retries.after_delivery(row, failure)


def _mark_sent(row: OutgoingMail, message: EmailMultiAlternatives) -> None:
    now, provider_id = timezone.now(), transport.provider_message_id(message)
    note = Note(Kind.SENT_LOCALLY).fields() if settings.RALLY_LOCAL_MAILBOX else NO_NOTE
    sent = {"status": Status.SENT, "finished_at": now, **note}
    # A mail that comes back is composed again from its facts, but a sign-in code is not kept.
    wiped: dict[str, object] = {"facts": {}} if row.urgent or settings.RALLY_LOCAL_MAILBOX else {}
    marked = if_still_claimed(row).update(
        **sent, **wiped, provider_id=returned_mail.provider_key(provider_id)
    )
    if marked and (outage.record_accepted(now) or row.failures):
        # The server is back, so nothing need sit out the rest of its wait.
        waiting = OutgoingMail.objects.filter(status=Status.WAITING, backing_off=True)
        waiting.update(due_at=now, backing_off=False)
    sent_records.save_text(message)
    if provider_id:
        sent_records.save_id(message, provider_id)


def _compose(row: OutgoingMail) -> EmailMultiAlternatives | None:
    # Hundreds of invitations may wait at once, and composing each would issue a reply token.
    # Other mail is composed first, since its composer may drop it or merge it with another.
    is_invitation = row.kind in allowance.INVITATION_KINDS
    if is_invitation and _postpone_for_allowance(row):
        return None
    try:
        letter = outbox.compose(row)
        if letter is None:
            _drop(row, Note(Kind.OBSOLETE))
        elif opt_outs.is_stopped(row.to, letter.topic):
            _drop(row, Note(Kind.UNSUBSCRIBED, topic=letter.topic))
        elif is_invitation or not _postpone_for_allowance(row):
            return letters.build(letter, row)
    except outbox.Postpone as postponed:
        if_still_claimed(row).update(due_at=postponed.until)
    except Exception as error:
        logger.exception("Could not compose mail %s", row.pk)
        retries.after_composing(row, error)
    return None


def _postpone_for_allowance(row: OutgoingMail) -> bool:
    if until := allowance.waits_until(row):
        if_still_claimed(row).update(due_at=until, **Note(Kind.OVER_ALLOWANCE).fields())
    return until is not None


def _drop(row: OutgoingMail, note: Note) -> None:
    # A mail that was merged into another keeps its facts, to be sent if that one is returned.
    kept = returned_mail.CARRIED_BY in row.facts and not settings.RALLY_LOCAL_MAILBOX
    wiped: dict[str, object] = {} if kept else {"facts": {}}
    if_still_claimed(row).update(
        status=Status.DROPPED, finished_at=timezone.now(), returnable=kept, **note.fields(), **wiped
    )
