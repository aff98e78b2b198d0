"""Poll an ordinary mailbox, which may also hold its owner's own mail.

A rule or the owner may file a reply anywhere, so every folder of received mail is read. A bookmark
says how far. The read flag would not do: the owner may open a reply first, and their own mail must
stay unread.
"""

import logging
from datetime import timedelta

from django.conf import settings
from django.db import DatabaseError
from django.utils import timezone

from mailroom import tokens
from mailroom.inbound import bounce_reports, intake, references
from mailroom.inbound.mailbox import imap, sent_copies
from mailroom.inbound.mailbox.bookmarks import Bookmarks, open_folder
from mailroom.inbound.mailbox.imap_account import ImapAccount
from mailroom.models import PolledMailbox
from mailroom.notes import NO_NOTE, Kind, Note
from mailroom.parsing import mime

logger = logging.getLogger(__name__)

LEASE = timedelta(minutes=5)
LONGEST_RETRY = timedelta(minutes=5)
FIRST_LOOK = timedelta(days=30)
BATCH = 200
MAX_TRIES = 4


def poll_if_due() -> None:
    account: ImapAccount | None = settings.RALLY_IMAP
    if account is None:
        return
    state, _ = PolledMailbox.objects.get_or_create(name=account.name)
    row = PolledMailbox.objects.filter(pk=state.pk)
    began = timezone.now()
    if not row.filter(due_at__lte=began).update(due_at=began + LEASE):
        return
    state.refresh_from_db()
    pause = timedelta(seconds=settings.RALLY_IMAP_SECONDS)
    try:
        bookmarks = Bookmarks(state, first_look=FIRST_LOOK)
        with imap.connect(account) as session:
            if finished := _read_all(session, bookmarks):
                bookmarks.catch_up(began, folders=session.folders.replies)
                row.update(looked_at=began)
            # Deadlines wait for the reading, but not for this.
            finished &= sent_copies.remove(session, bookmarks, account)
    except Exception as error:
        retry = min(pause * 2 ** min(state.failures, 12), max(pause, LONGEST_RETRY))
        note = _log_failure(error)
        row.update(due_at=timezone.now() + retry, failures=state.failures + 1, **note.fields())
        return
    row.update(due_at=began + pause if finished else began, failures=0, **NO_NOTE)


def _log_failure(error: Exception) -> Note:
    if isinstance(error, imap.Unavailable):
        logger.warning("Could not look for replies. %s", error)
        return error.note
    logger.exception("Could not look for replies")
    return Note(Kind.POLL_CRASHED, error=type(error).__name__)


def _read_all(session: imap.Session, bookmarks: Bookmarks) -> bool:
    """Take one batch from each folder, and say whether that was all."""
    first, *others = session.folders.replies
    finished = [_read_folder(session, bookmarks, first)]
    for folder in others:
        try:
            finished.append(_read_folder(session, bookmarks, folder))
        except imap.NoFolder:  # Just deleted, or another person's.
            logger.debug("Left out the folder %r, which cannot be opened.", folder)
    return all(finished)


def _read_folder(session: imap.Session, bookmarks: Bookmarks, folder: str) -> bool:
    position = open_folder(session, bookmarks.read, folder, since=bookmarks.since)
    # A mail gets a new UID whenever it is moved, however old it is.
    uids = session.uids_after(position.uid, unread_or_since=bookmarks.since)
    for mail in session.listing(uids[:BATCH]):
        recipients = _reply_addresses(mail)
        may_be_ours = recipients or bounce_reports.looks_like_report(mail.headers)
        if may_be_ours and not _is_unsent(session, mail, folder):
            # Counted first, so that a mail which kills the worker is given up as well.
            position.tries += 1
            bookmarks.save()
            try:
                _take(session, bookmarks, mail, recipients, tries=position.tries)
            except DatabaseError:
                position.tries -= 1  # No fault of the mail's.
                bookmarks.save()
                raise
        position.uid, position.tries = mail.uid, 0
    position.advance(uids, BATCH, newest=session.newest_uid)
    bookmarks.save()
    return len(uids) <= BATCH


def _is_unsent(session: imap.Session, mail: imap.Summary, folder: str) -> bool:
    """An owner who also plays may have a half-written reply here, which is no order yet."""
    if session.is_gmail and folder in session.folders.trash:
        # Mail clients leave discarded drafts there, and Gmail takes their label off.
        return "Delivered-To" not in mail.headers
    return mail.is_draft


def _reply_addresses(mail: imap.Summary) -> list[str]:
    """Empty unless the mail is a reply to one of ours."""
    written = tokens.addresses_in(mail.headers)
    return written if tokens.ever_issued(written) else references.in_shared_mailbox(mail.headers)


def _take(
    session: imap.Session,
    bookmarks: Bookmarks,
    mail: imap.Summary,
    recipients: list[str],
    *,
    tries: int,
) -> None:
    if tries > MAX_TRIES:
        logger.error("Gave up on the mail with UID %s, and left it unread.", mail.uid)
        intake.reject(mail.headers, recipients, Note(Kind.UNREADABLE))
        return
    if recipients and mail.size > mime.MAX_BYTES:
        intake.reject(mail.headers, recipients, mime.too_large().note)
    else:
        at_most = None if recipients else bounce_reports.MAX_REPORT_BYTES
        raw = session.peek(mail.uid, at_most=at_most)
        if not raw:
            return  # It has just been moved, and will be found in its new folder.
        if not bookmarks.has_taken(raw):
            if recipients:
                intake.accept(raw, recipients=recipients, arrived_at=mail.arrived_at)
            elif not bounce_reports.record(raw):
                return  # It is about a mail of the owner's.
            bookmarks.note_taken(raw, mail.arrived_at)
    session.mark_read(mail.uid)
