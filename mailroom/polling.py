"""Poll an ordinary mailbox, which may also hold its owner's own mail.

A bookmark says how far each folder has been read. The read flag would not do: the owner may open
a reply first, and their own mail must stay unread.
"""

import logging
from dataclasses import asdict, dataclass
from datetime import timedelta

from django.conf import settings
from django.db import DatabaseError
from django.utils import timezone

from mailroom import bounces, imap, intake, mime, threads, tokens
from mailroom.imap_account import ImapAccount
from mailroom.models import PolledMailbox

logger = logging.getLogger(__name__)

LEASE = timedelta(minutes=5)
LONGEST_RETRY = timedelta(minutes=5)
FIRST_LOOK = timedelta(days=30)
BATCH = 200
MAX_TRIES = 4
_REPORT_BYTES = 300_000


@dataclass
class _Bookmark:
    numbering: int
    uid: int
    tries: int = 0  # At the first mail of ours after `uid`.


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
        with imap.connect(account) as session:
            finished = [_read_folder(session, state, folder) for folder in session.folders()]
    except Exception as error:
        retry = min(pause * 2 ** min(state.failures, 12), max(pause, LONGEST_RETRY))
        row.update(due_at=timezone.now() + retry, failures=state.failures + 1, note=_logged(error))
        return
    if all(finished):
        row.update(due_at=began + pause, failures=0, note="", looked_at=began)
    else:
        row.update(due_at=began, failures=0, note="")


def _logged(error: Exception) -> str:
    if isinstance(error, imap.Unavailable):
        logger.warning("Could not look for replies. %s", error)
        return str(error)
    logger.exception("Could not look for replies")
    return f"Polling raised {type(error).__name__}. See the worker's log."


def _read_folder(session: imap.Session, state: PolledMailbox, folder: str) -> bool:
    """Take one batch, and say whether that was all."""
    numbering = session.open(folder)
    mark = _Bookmark(**state.bookmarks.get(folder, {"numbering": -1, "uid": 0}))
    if mark.numbering != numbering:
        since = (state.looked_at or timezone.now()) - FIRST_LOOK
        mark = _Bookmark(numbering, session.last_uid_before(since.date()))

    def save() -> None:
        state.bookmarks[folder] = asdict(mark)
        state.save(update_fields=["bookmarks"])

    uids = session.uids_after(mark.uid)
    for mail in session.listing(uids[:BATCH]):
        recipients = _reply_addresses(mail)
        if recipients or bounces.may_be(mail.headers):
            # Counted first, so that a mail which kills the worker is given up as well.
            mark.tries += 1
            save()
            try:
                _take(session, mail, recipients, tries=mark.tries)
            except DatabaseError:
                mark.tries -= 1  # No fault of the mail's.
                save()
                raise
        mark.uid, mark.tries = mail.uid, 0
    save()
    return len(uids) <= BATCH


def _reply_addresses(mail: imap.Listed) -> list[str]:
    """Empty unless the mail is a reply to one of ours."""
    written = tokens.addresses_in(mail.headers)
    return written if tokens.ever_issued(written) else threads.in_shared_mailbox(mail.headers)


def _take(session: imap.Session, mail: imap.Listed, recipients: list[str], *, tries: int) -> None:
    if tries > MAX_TRIES:
        logger.error("Gave up on the mail with UID %s, and left it unread.", mail.uid)
        intake.decline(mail.headers, recipients, "This mail could not be read. Send it again.")
        return
    if not recipients:
        if not bounces.record(session.peek(mail.uid, at_most=_REPORT_BYTES)):
            return  # It is about a mail of the owner's.
    elif mail.size > mime.MAX_BYTES:
        intake.decline(mail.headers, recipients, str(mime.too_large()))
    elif raw := session.peek(mail.uid):
        intake.take(raw, recipients=recipients, arrived_at=mail.arrived_at)
    session.mark_read(mail.uid)
