"""Hand one message to a mail server, a provider or the local mailbox, and name what went wrong."""

import re
import smtplib
from contextlib import suppress
from typing import Any

from anymail import exceptions as anymail
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage, get_connection
from django.core.validators import validate_email

from mailroom import network
from mailroom.models import LocalMail

# Answers that are about the site's own login or quota, whichever mail drew them.
_ABOUT_THE_SITE = re.compile(
    r"^(421|53[0458]) |5\.4\.5 |relay(ing)? (access )?(is )?(denied|not permitted|not allowed)"
    r"|unable to relay|authentication (is )?required|sending (limit|quota)|sender address rejected",
    re.IGNORECASE,
)
_LONGEST_NOTE = 400


class Rejected(Exception):
    """This mail will never be accepted."""


class Deferred(Exception):
    """This mail may be accepted later."""


class ServerRefusing(Deferred):
    """The server turned this mail away for a reason that is likely to hold for all."""


class ServerUnavailable(Exception):
    """The server was never shown this mail."""


def is_placeholder(address: str) -> bool:
    """Whether mail to this address has nowhere to go.

    The local mailbox takes the owner's placeholder, but a guest's would show the owner their hand.
    """
    nowhere = "@guest.invalid" if settings.RALLY_LOCAL_MAILBOX else ".invalid"
    return address.lower().endswith(nowhere)


def deliver(message: EmailMessage) -> None:
    try:
        validate_email(message.to[0])
    except ValidationError:
        raise Rejected("The recipient is not a valid address. Correct it at its source.") from None
    if settings.RALLY_LOCAL_MAILBOX:
        _store(message)
    elif settings.EMAIL_BACKEND.startswith("anymail."):
        _send_to_provider(message)
    else:
        send_by_smtp(message, get_connection(timeout=network.TIMEOUT_SECONDS))


def providers_id(message: EmailMessage) -> str:
    """What a provider called a message that it has taken, and may have made its Message-ID."""
    status = getattr(message, "anymail_status", None)
    return str(status.message_id or "") if status else ""


def _store(message: EmailMessage) -> None:
    LocalMail.objects.create(
        to=message.to[0].lower(),
        subject=str(message.subject),
        kind=message.extra_headers["X-Rally-Kind"],
        raw=message.message().as_bytes(),
    )


def send_by_smtp(message: EmailMessage, connection: Any) -> None:
    try:
        _open(connection)
        connection.send_messages([message])
    except smtplib.SMTPRecipientsRefused as error:
        raise _refusal(*next(iter(error.recipients.values()))) from error
    except smtplib.SMTPDataError as error:
        raise _refusal(error.smtp_code, error.smtp_error) from error
    except smtplib.SMTPSenderRefused as error:
        # Even a 5xx here is about the site's settings, and the mail can go once they are mended.
        raise ServerRefusing(
            f"The mail server refused the sender ({_answer(error.smtp_code, error.smtp_error)}). "
            "Check that the login may send from that address."
        ) from error
    except OSError as error:
        raise ServerRefusing(f"The mail server broke off: {error}") from error
    finally:
        # A failed goodbye must not make an accepted mail look unsent.
        with suppress(OSError):
            connection.close()


def _open(connection: Any) -> None:
    try:
        connection.open()
    except smtplib.SMTPAuthenticationError as error:
        answer = _answer(error.smtp_code, error.smtp_error).replace(connection.password, "...")
        raise ServerUnavailable(
            f"The SMTP server refused the login of {connection.username} ({answer}). "
            "Check the password; most mailboxes want an app password."
        ) from None
    except OSError as error:
        words = network.explain(error, "SMTP", connection.host, connection.port)
        raise ServerUnavailable(words) from error


def _answer(code: int, words: bytes | str) -> str:
    text = words.decode(errors="replace") if isinstance(words, bytes) else words
    return f"{code} {' '.join(text.split())}"[:_LONGEST_NOTE]


def _refusal(code: int, words: bytes | str) -> Exception:
    answer = _answer(code, words)
    if _ABOUT_THE_SITE.search(answer):
        return ServerRefusing(f"The mail server answered {answer}. Check its login and quota.")
    return (Rejected if code >= 500 else Deferred)(f"The mail server answered {answer}")


def _send_to_provider(message: EmailMessage) -> None:
    # Providers write these themselves, and some refuse a mail that has them.
    for name in ("Date", "Message-ID"):
        message.extra_headers.pop(name, None)
    try:
        get_connection(timeout=network.TIMEOUT_SECONDS).send_messages([message])
    except (anymail.AnymailRecipientsRefused, anymail.AnymailInvalidAddress) as error:
        raise Rejected(
            "The mail provider refuses this address, as invalid or after an earlier bounce."
        ) from error
    except anymail.AnymailAPIError as error:
        answer = " ".join(str(error).split())[:_LONGEST_NOTE]
        status = error.status_code
        if status is None or status in (401, 402, 403, 404, 429) or status >= 500:
            raise ServerUnavailable(
                f"The mail provider takes no mail: {answer}. Check its key, quota and status."
            ) from error
        # Often an unverified sender, so the mail can go once that is mended.
        raise Deferred(f"The mail provider refused it: {answer}") from error
