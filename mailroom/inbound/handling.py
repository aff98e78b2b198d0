"""Empty the inbox: give each reply to its handler, once and in order of arrival."""

import logging
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from mailroom import enqueue
from mailroom.consent import bounce_status, unsubscribing
from mailroom.inbound import inbox, intake
from mailroom.models import IncomingMail, ReplyToken
from mailroom.notes import NO_NOTE, Kind, Note
from mailroom.outbound import sent_records
from mailroom.parsing import reader

logger = logging.getLogger(__name__)
Status = IncomingMail.Status

# Short, because a phase waits for its unread replies.
RETRIES = (timedelta(seconds=10), timedelta(seconds=30), timedelta(minutes=2))
BATCH = 25


def read_due() -> None:
    for _ in range(BATCH):
        row = _next_due()
        if row is None:
            return
        try:
            _read(row)
        except Exception as error:
            logger.exception("Could not handle incoming mail %s", row.pk)
            _record_failure(row, error)
    # Go to the back of the queue, so that a long inbox does not keep sign-in codes waiting.
    enqueue.after_commit("mailroom.read")


def try_again(rows: QuerySet[IncomingMail]) -> int:
    """Put mail that was set aside back in the inbox, and say how many."""
    count = rows.filter(status=Status.SET_ASIDE).update(
        status=Status.UNREAD, due_at=timezone.now(), failures=0, finished_at=None
    )
    enqueue.after_commit("mailroom.read")
    return count


def _next_due() -> IncomingMail | None:
    unread = IncomingMail.objects.filter(status=Status.UNREAD)
    arrival = OuterRef("received_at")
    earlier = unread.filter(
        Q(received_at__lt=arrival) | Q(received_at=arrival, pk__lt=OuterRef("pk")),
        target=OuterRef("target"),
    )
    first_in_line = unread.filter(~Exists(earlier), due_at__lte=timezone.now())
    return first_in_line.order_by("received_at", "pk").first()


def _if_unchanged(row: IncomingMail) -> QuerySet[IncomingMail]:
    """The row, unless another worker has dealt with it since we read it."""
    return IncomingMail.objects.filter(pk=row.pk, status=Status.UNREAD, failures=row.failures)


def _read(row: IncomingMail) -> None:
    # Before the transaction, which holds SQLite's one lock.
    parsed = reader.read(bytes(row.raw), sent_records.texts_for(row.token_id))
    with transaction.atomic():
        token = ReplyToken.objects.get(pk=row.token_id)
        # A mail client marks the request that it sends for its Unsubscribe button as automatic.
        by_machine = parsed.automatic and token.kind != unsubscribing.KIND
        if by_machine or not row.return_path:
            _finish(row, Status.IGNORED, Note(Kind.AUTOMATIC))
        elif token.revoked_at is not None:
            _finish(row, Status.IGNORED, Note(Kind.TOKEN_REVOKED))
        # Marking first locks the row: a second worker waits here, then finds nothing to mark.
        elif _finish(row, Status.READ):
            _call_handler(row, token, parsed)


def _call_handler(row: IncomingMail, token: ReplyToken, parsed: reader.ParsedMail) -> None:
    # Anyone can write any address in From.
    from_addressee = not parsed.failed_dmarc and sent_records.went_to(token.pk, parsed.sender)
    if from_addressee:
        bounce_status.record_reply(parsed.sender, sent_at=token.created_at)
    # A mail to an unsubscribe address needs no words.
    if not parsed.problem or token.kind == unsubscribing.KIND:
        inbox.handle(token.kind, _reply(row, token, parsed))
    elif parsed.sender:
        intake.post_rejection(
            parsed.sender,
            parsed.problem,
            message_id=parsed.message_id,
            cause=row.fingerprint,
            token=token.token if from_addressee else "",
        )


def _reply(row: IncomingMail, token: ReplyToken, parsed: reader.ParsedMail) -> inbox.Reply:
    return inbox.Reply(
        id=row.pk,
        token=token.token,
        target=token.target,
        facts=token.facts,
        sender=parsed.sender,
        sender_name=parsed.sender_name,
        text=parsed.text,
        message_id=parsed.message_id,
        received_at=row.received_at,
        written_at=min(parsed.written_at or row.received_at, row.received_at),
        failed_dmarc=parsed.failed_dmarc,
        reaction=parsed.reaction,
    )


def _finish(row: IncomingMail, status: Status, note: Note | None = None) -> bool:
    now, noted = timezone.now(), note.fields() if note else NO_NOTE
    return bool(_if_unchanged(row).update(status=status, raw=b"", finished_at=now, **noted))


def _record_failure(row: IncomingMail, error: Exception) -> None:
    now = timezone.now()
    # Staff read the note, and the error's message may hold a player's orders.
    note = Note(Kind.HANDLER_CRASHED, error=type(error).__name__).fields()
    failures, unchanged = row.failures + 1, _if_unchanged(row)
    if failures > len(RETRIES):
        unchanged.update(failures=failures, status=Status.SET_ASIDE, finished_at=now, **note)
    else:
        unchanged.update(failures=failures, due_at=now + RETRIES[row.failures], **note)
