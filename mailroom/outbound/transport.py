"""Hand one message to a mail server, a provider or the local mailbox, and classify any failure."""

import smtplib
from contextlib import closing
from typing import Any, TypeGuard, cast

from anymail import exceptions as anymail
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage
from django.core.validators import validate_email
from requests import ReadTimeout

from mailroom import network
from mailroom.models import LocalMail
from mailroom.notes import Kind, MailError, Note
from mailroom.outbound import providers
from mailroom.outbound.connection import Connection
from mailroom.parsing import mime, refusals
from mailroom.parsing.refusals import Category

_AFFECT_ALL_MAIL = (Category.LIMIT, Category.BLOCKED, Category.SETTINGS)
_MAX_ANSWER = 400


class Rejected(MailError):
    """The recipient cannot be written to. Only this is a bounce."""


class Deferred(MailError):
    """This mail may be accepted later."""


class ServerRefusing(Deferred):
    """The server turned this mail away for a reason that is likely to hold for all."""


class UnclearRefusal(ServerRefusing):
    """The reason may hold for all mail, or for this one alone."""


class ServerUnavailable(MailError):
    """The server was never shown this mail."""


def affects_all_mail(failure: Exception) -> TypeGuard[MailError]:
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
        raise Rejected(Note(Kind.INVALID_RECIPIENT)) from None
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
        is_stale = connection.step == "mail" and connection.mails > 1
        connection.close()
        if not is_stale:
            raise _failure_at(connection.step, error) from error
        # Servers end a connection that has been idle, or has carried enough.
        _send_by_smtp(message, connection)


def _open(connection: Connection) -> None:
    backend = connection.backend
    try:
        connection.open()
    except smtplib.SMTPAuthenticationError as error:
        answer = _answer(error.smtp_code, error.smtp_error).replace(backend.password, "...")
        note = Note(Kind.SMTP_LOGIN_REFUSED, user=backend.username, answer=answer)
        raise ServerUnavailable(note) from None
    except OSError as error:
        note = network.explain(error, "SMTP", backend.host, backend.port)
        raise ServerUnavailable(note) from error


def _failure_at(step: str, error: OSError) -> MailError:
    if isinstance(error, smtplib.SMTPSenderRefused):
        # Even a 5xx here is about the site, and the mail can go once that is put right.
        answer = _answer(error.smtp_code, error.smtp_error)
        category = refusals.classify(answer)
        is_barred = category in (Category.LIMIT, Category.BLOCKED)
        advice = category.advice if is_barred else Note(Kind.ADVICE_SENDER)
        return ServerRefusing(Note(Kind.SMTP_SENDER_REFUSED, answer=answer, advice=advice))
    if step == "rcpt":
        return Deferred(Note(Kind.SMTP_RECIPIENT_UNANSWERED, error=str(error)))
    failure = UnclearRefusal if step == "data" else ServerRefusing
    return failure(Note(Kind.SMTP_BROKE_OFF, error=str(error)))


def _answer(code: int, raw_answer: bytes | str) -> str:
    text = raw_answer.decode(errors="replace") if isinstance(raw_answer, bytes) else raw_answer
    return _one_line(f"{code} {text}")


def _one_line(text: str) -> str:
    return mime.one_line(text, _MAX_ANSWER)


def _refusal(code: int, raw_answer: bytes | str) -> MailError:
    answer = _answer(code, raw_answer)
    category, note = refusals.classify(answer), Note(Kind.SMTP_REFUSED, answer=answer)
    if category is Category.RECIPIENT:
        return Deferred(note) if code < 500 else Rejected(note)
    if code < 500 and code != 421 and category not in _AFFECT_ALL_MAIL:
        return Deferred(note)
    return _with_advice(Kind.SMTP_REFUSED_WITH_ADVICE, answer, category)


def _with_advice(kind: Kind, answer: str, category: Category) -> MailError:
    failure = ServerRefusing if category in _AFFECT_ALL_MAIL else UnclearRefusal
    return failure(Note(kind, answer=answer, advice=category.advice))


def _send_to_provider(message: Any, connection: Connection) -> None:
    # Providers write these themselves, and some refuse a mail that has them.
    for name in ("Date", "Message-ID"):
        message.extra_headers.pop(name, None)
    providers.prepare(message)
    connection.open()
    try:
        connection.backend.send_messages([message])
    except anymail.AnymailRecipientsRefused as error:
        raise Rejected(Note(Kind.PROVIDER_SUPPRESSED)) from error
    except anymail.AnymailInvalidAddress as error:
        if message.to[0] in str(error):
            raise Rejected(Note(Kind.PROVIDER_BAD_RECIPIENT)) from error
        raise ServerRefusing(Note(Kind.PROVIDER_BAD_SENDER, error=_one_line(str(error)))) from error
    except anymail.AnymailAPIError as error:
        raise _provider_failure(error) from error
    # Anymail raises nothing when Mailjet refuses a message.
    if "failed" in (message.anymail_status.status or ()):
        response = message.anymail_status.esp_response
        raise _provider_refusal(response.status_code, response.text)


def _provider_failure(error: anymail.AnymailAPIError) -> MailError:
    if error.status_code is not None:
        return _provider_refusal(error.status_code, str(error))
    failure = UnclearRefusal if isinstance(error, ReadTimeout) else ServerUnavailable
    return failure(Note(Kind.PROVIDER_UNREACHABLE, error=_one_line(str(error))))


def _provider_refusal(status: int, raw_answer: str) -> MailError:
    answer, category = _one_line(raw_answer), refusals.classify(raw_answer)
    if status in (401, 402, 403, 404, 429) or status >= 500 or category is Category.SETTINGS:
        return ServerRefusing(Note(Kind.PROVIDER_REFUSES_ALL, answer=answer))
    if category is Category.RECIPIENT:
        return Rejected(Note(Kind.PROVIDER_REFUSED, answer=answer))
    return _with_advice(Kind.PROVIDER_REFUSED_WITH_ADVICE, answer.rstrip("."), category)
