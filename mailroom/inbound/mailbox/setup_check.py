"""`rally setup_mail`'s test: send to a plus-address of the mailbox, and find the mail there."""

import time
from collections.abc import Callable
from typing import Any

from django.core.mail import EmailMessage

from mailroom import tokens
from mailroom.inbound.mailbox import imap
from mailroom.inbound.mailbox.imap_account import ImapAccount
from mailroom.outbound import transport

_PAUSE_SECONDS = 1.0


class Failed(Exception):
    """Says what went wrong and what to do next."""


def run(
    *, address: str, smtp: Any, account: ImapAccount, seconds: float, tell: Callable[[str], None]
) -> None:
    """`smtp` is a Django mail connection."""
    token = tokens.make()
    to = address.replace("@", f"+{token}@")
    try:
        with imap.connect(account) as session:
            tell(f"Signed in to {account.host} to read mail.")
            newest_uids = {folder: _newest(session, folder) for folder in session.folders.arrivals}
            _send(address, to, smtp)
            tell(f"Sent a test mail to {to}. Waiting for it ...")
            deadline = time.monotonic() + seconds
            while (folder := _find(session, newest_uids, token)) is None:
                if time.monotonic() >= deadline:
                    raise Failed(
                        f"The test mail did not come back in {seconds:g} s. If it is in another "
                        "folder, remove the rule that moved it. If it bounced, this mailbox has "
                        "no plus-addresses: use another. If it is only slow, raise --wait."
                    )
                time.sleep(_PAUSE_SECONDS)
            tell(f"It came back, in {folder}.")
    except imap.Unavailable as error:
        raise Failed(str(error)) from error


def _newest(session: imap.Session, folder: str) -> int:
    session.open(folder)
    return session.newest_uid


def _send(sender: str, to: str, smtp: Any) -> None:
    message = EmailMessage(
        subject="Rally Post: a test of this mailbox",
        body="`rally setup_mail` sent this to check that replies arrive. You can delete it.\n",
        from_email=f"Rally Post <{sender}>",
        to=[to],
        headers={
            "Auto-Submitted": "auto-generated",
            "Message-ID": f"<{tokens.make()}@{sender.partition('@')[2]}>",
        },
    )
    try:
        transport.send_by_smtp(message, smtp)
    except transport.Rejected as error:
        raise Failed(
            f"{error}. This mailbox seems to have no plus-addresses: turn them on, or use another."
        ) from error
    except (transport.ServerUnavailable, transport.ServerRefusing) as error:
        raise Failed(str(error)) from error
    except transport.Deferred as error:
        raise Failed(f"{error}. Try again in a few minutes.") from error


def _find(session: imap.Session, newest_uids: dict[str, int], token: str) -> str | None:
    for folder, newest_uid in newest_uids.items():
        session.open(folder)
        for mail in session.listing(session.uids_after(newest_uid)):
            if any(found.startswith(token) for found in tokens.addresses_in(mail.headers)):
                session.mark_read(mail.uid)
                return folder
    return None
