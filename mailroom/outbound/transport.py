"""Hand one message to a mail server, a provider or the local mailbox, and name what went wrong."""

import smtplib
from contextlib import closing
from typing import Any, cast

from anymail import exceptions as anymail
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage
from django.core.validators import validate_email
from requests import ReadTimeout

from mailroom import network
from mailroom.models import LocalMail
from mailroom.outbound import providers
from mailroom.outbound.connection import Connection
from mailroom.parsing import mime, refusals
from mailroom.parsing.refusals import Category

_ABOUT_THE_SITE = (Category.LIMIT, Category.BLOCKED, Category.SETTINGS)
_LONGEST_NOTE = 400


class Rejected(Exception):
    """The recipient cannot be written to. Only this is a bounce."""


class Deferred(Exception):
    """This mail may be accepted later."""


class ServerRefusing(Deferred):
    """The server turned this mail away for a reason that is likely to hold for all."""


class UnclearRefusal(ServerRefusing):
    """The reason may hold for all mail, or for this one alone."""


class ServerUnavailable(Exception):
    """The server was never shown this mail."""


def is_about_the_site(failure: Exception) -> bool:
    return type(failure) in (ServerUnavailable, ServerRefusing)


def is_placeholder(address: str) -> bool:
    """Whether mail to this address has nowhere to go.

    The local mailbox takes the owner's placeholder, but a guest's would show the owner their hand.
    """
    nowhere = "@guest.invalid" if settings.RALLY_LOCAL_MAILBOX else ".invalid"
    return address.lower().endswith(nowhere)


def deliver(message: EmailMessage) -> None:
    """Over `message.connection`, which stays open, or else over a connection of its own."""
    try:
        validate_email(message.to[0])
    except ValidationError:
        raise Rejected("The recipient is not a valid address. Correct it at its source.") from None
    if settings.RALLY_LOCAL_MAILBOX:
        _store(message)
        return
    send = _send_to_provider if settings.EMAIL_BACKEND.startswith("anymail.") else _send_by_smtp
    if kept := message.connection:
        send(message, cast(Connection, kept))
    else:
        with closing(Connection()) as connection:
            send(message, connection)


def provider_message_id(message: EmailMessage) -> str:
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


def send_by_smtp(message: EmailMessage, backend: Any) -> None:
    """Through a Django mail backend other than the site's own."""
    with closing(Connection(backend)) as connection:
        _send_by_smtp(message, connection)


def _send_by_smtp(message: EmailMessage, connection: Connection) -> None:
    _open(connection)
    try:
        connection.backend.send_messages([message])
    except smtplib.SMTPRecipientsRefused as error:
        raise _refusal(*next(iter(error.recipients.values()))) from error
    except smtplib.SMTPDataError as error:
        raise _refusal(error.smtp_code, error.smtp_error) from error
    except OSError as error:
        worn_out = connection.step == "mail" and connection.mails > 1
        connection.close()
        if not worn_out:
            raise _failure_at(connection.step, error) from error
        # Servers end a connection that has been idle, or has carried enough.
        _send_by_smtp(message, connection)


def _open(connection: Connection) -> None:
    backend = connection.backend
    try:
        connection.open()
    except smtplib.SMTPAuthenticationError as error:
        answer = _answer(error.smtp_code, error.smtp_error).replace(backend.password, "...")
        raise ServerUnavailable(
            f"The SMTP server refused the login of {backend.username} ({answer}). "
            "Check the password; most mailboxes want an app password."
        ) from None
    except OSError as error:
        words = network.explain(error, "SMTP", backend.host, backend.port)
        raise ServerUnavailable(words) from error


def _failure_at(step: str, error: OSError) -> Exception:
    if isinstance(error, smtplib.SMTPSenderRefused):
        # Even a 5xx here is about the site, and the mail can go once that is mended.
        answer = _answer(error.smtp_code, error.smtp_error)
        cause = refusals.classify(answer)
        advice = (
            cause.value
            if cause in (Category.LIMIT, Category.BLOCKED)
            else "Check that the login may send from that address."
        )
        return ServerRefusing(f"The mail server refused the sender ({answer}). {advice}")
    if step == "rcpt":
        return Deferred(f"The mail server gave no answer about the recipient ({error}).")
    kind = UnclearRefusal if step == "data" else ServerRefusing
    return kind(f"The mail server broke off ({error}). Check its status and this network.")


def _answer(code: int, words: bytes | str) -> str:
    text = words.decode(errors="replace") if isinstance(words, bytes) else words
    return _one_line(f"{code} {text}")


def _one_line(text: str) -> str:
    return " ".join(mime.clean(text).split())[:_LONGEST_NOTE]


def _refusal(code: int, words: bytes | str) -> Exception:
    answer = _answer(code, words)
    cause, said = refusals.classify(answer), f'The mail server answered "{answer}".'
    if code < 500 and code != 421 and cause not in _ABOUT_THE_SITE:
        return Deferred(said)
    if code == 421 and cause is Category.RECIPIENT:
        return Deferred(said)
    return _by_cause(cause, said)


def _by_cause(cause: Category, said: str) -> Exception:
    if cause is Category.RECIPIENT:
        return Rejected(said)
    kind = ServerRefusing if cause in _ABOUT_THE_SITE else UnclearRefusal
    return kind(f"{said.rstrip('.')}. {cause.value}")


def _send_to_provider(message: Any, connection: Connection) -> None:
    # Providers write these themselves, and some refuse a mail that has them.
    for name in ("Date", "Message-ID"):
        message.extra_headers.pop(name, None)
    providers.prepare(message)
    connection.open()
    try:
        connection.backend.send_messages([message])
    except anymail.AnymailRecipientsRefused as error:
        raise Rejected(
            "The mail provider refuses this address, as invalid or after an earlier bounce."
        ) from error
    except anymail.AnymailInvalidAddress as error:
        if message.to[0] in str(error):
            raise Rejected("The mail provider cannot write to such an address.") from error
        raise ServerRefusing(
            f"{_one_line(str(error))} Check RALLY_FROM_EMAIL and RALLY_REPLY_ADDRESS."
        ) from error
    except anymail.AnymailAPIError as error:
        raise _providers_failure(error) from error
    # Anymail raises nothing when Mailjet refuses a message.
    if "failed" in (message.anymail_status.status or ()):
        response = message.anymail_status.esp_response
        raise _providers_refusal(response.status_code, response.text)


def _providers_failure(error: anymail.AnymailAPIError) -> Exception:
    if error.status_code is not None:
        return _providers_refusal(error.status_code, str(error))
    kind = UnclearRefusal if isinstance(error, ReadTimeout) else ServerUnavailable
    return kind(
        f"The mail provider does not answer: {_one_line(str(error))}. "
        "Check its status and this network."
    )


def _providers_refusal(status: int, words: str) -> Exception:
    answer, cause = _one_line(words), refusals.classify(words)
    if status in (401, 402, 403, 404, 429) or status >= 500 or cause is Category.SETTINGS:
        return ServerRefusing(
            f"The mail provider takes no mail: {answer}. "
            "Check its key, quota and status, and that it has verified RALLY_FROM_EMAIL."
        )
    return _by_cause(cause, f"The mail provider refused it: {answer}")
