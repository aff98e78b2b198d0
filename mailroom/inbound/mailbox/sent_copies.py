"""Delete the copies of our mail that a mailbox host keeps: they show hands and sign-in codes."""

import logging
import re
from datetime import timedelta
from email.utils import parseaddr

from django.conf import settings
from django.utils import timezone
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError

from mailroom import addresses
from mailroom.inbound import references
from mailroom.inbound.mailbox import imap
from mailroom.inbound.mailbox.bookmarks import Bookmarks, open_folder
from mailroom.inbound.mailbox.imap_account import ImapAccount
from mailroom.outbound import signed_ids
from mailroom.parsing import mime

logger = logging.getLogger(__name__)

BATCH = 200
FIRST_LOOK = timedelta(days=365)


def remove(session: imap.Session, bookmarks: Bookmarks, account: ImapAccount) -> bool:
    """Clear one batch from each folder, and say whether the rest can wait for the next poll."""
    # What is deleted from a Gmail folder stays in All Mail. Only its Trash deletes for good.
    trash = session.folders.trash[:1] if session.is_gmail else []
    finished = True
    for folder in [*session.folders.sent, *trash]:
        try:
            via = trash[0] if trash and folder not in trash else None
            finished &= _clear(session, bookmarks, account, folder, via=via)
        except IMAPClientAbortError:
            raise
        except (IMAPClientError, imap.NoFolder) as error:
            logger.warning(
                "Could not delete the site's own mail from %r (%s). It shows players' hands: "
                "let this login change that folder.",
                folder,
                error,
            )
    return finished


def _clear(
    session: imap.Session,
    bookmarks: Bookmarks,
    account: ImapAccount,
    folder: str,
    *,
    via: str | None,
) -> bool:
    position = open_folder(
        session, bookmarks.cleaned, folder, since=(timezone.now() - FIRST_LOOK).date()
    )
    uids = session.uids_after(position.uid)
    ours = [mail.uid for mail in session.listing(uids[:BATCH]) if _is_our_copy(mail, account)]
    if ours and via:
        session.move(ours, via)
    elif ours:
        session.delete(ours)
    position.advance(uids, BATCH, newest=session.newest_uid)
    bookmarks.save()
    return len(uids) <= BATCH


def _is_our_copy(mail: imap.Summary, account: ImapAccount) -> bool:
    """Whether it has our signed id, and was not sent to the mailbox's owner as a player.

    Gmail keeps a mail that it both sent and delivered only once.
    """
    headers = mail.headers
    if "Delivered-To" in headers or "Resent-From" in headers or "\\Inbox" in mail.labels:
        return False
    if signed_ids.find_mail(mime.header(headers, "X-Rally-Mail")) is None:
        return False
    to = re.sub(r"\+[^@]*@", "@", parseaddr(mime.header(headers, "To"))[1])
    own = (account.user, settings.RALLY_REPLY_ADDRESS)
    return not (references.is_from_address(to) or any(addresses.same(to, each) for each in own))
