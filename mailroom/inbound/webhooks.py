"""A mail provider's calls to the site: mail that came in, and news of mail that went out."""

import json
import logging
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

import requests
from anymail.exceptions import AnymailConfigurationError, AnymailWebhookValidationFailure
from anymail.signals import EventType, RejectReason
from anymail.utils import get_request_basic_auth
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.utils.crypto import constant_time_compare
from django.utils.http import urlencode
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from mailroom import tokens
from mailroom.consent import bounce_status, opt_outs
from mailroom.inbound import intake, provider_mail, request_body
from mailroom.outbound import providers, returned_mail
from mailroom.parsing import mime

logger = logging.getLogger(__name__)

# Providers send the mail in an encoding of their own, and some send it twice over.
MAX_BYTES = 2 * mime.MAX_BYTES
# What Anymail needs of Mailgun's forms, to check a signature or read an event.
_MAILGUN_FIELDS = (
    *("timestamp", "token", "signature", "event", "sender", "recipient"),
    *("code", "error", "description", "notification"),
)
_MALFORMED = (
    *(ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError),
    AnymailConfigurationError,
)


class _Malformed(Exception):
    """Sending this item again would not help."""


class _AnymailRequest(HttpRequest):
    """A copy of a request for Anymail's views to read. We set its body, past Django's limit."""

    body = b""

    def __init__(self, request: HttpRequest) -> None:
        super().__init__()
        self.method, self.META = request.method, request.META
        self.content_type = request.content_type


@csrf_exempt
@require_http_methods(["HEAD", "POST"])
def receive(request: HttpRequest, provider: str, kind: str) -> HttpResponse:
    if (provider, kind) == ("mailgun", "inbound_mime"):
        kind = "inbound"  # The address only tells Mailgun to send the mail whole.
    if provider != settings.RALLY_MAIL_PROVIDER or kind not in ("inbound", "tracking"):
        raise Http404("This site does not use that provider.")
    if request.method == "HEAD":
        return HttpResponse()  # Providers test a webhook's address this way.
    secret = settings.ANYMAIL["WEBHOOK_SECRET"]
    if not constant_time_compare(get_request_basic_auth(request) or "", secret):
        refusal = _refuse(401, "Put ANYMAIL_WEBHOOK_SECRET in the webhook's address, before an @.")
        refusal["WWW-Authenticate"] = 'Basic realm="mail"'
        return refusal
    name = f"{providers.KNOWN[provider].name}{kind.title()}WebhookView"
    view = getattr(import_module(f"anymail.webhooks.{provider}"), name)()
    copy = _AnymailRequest(request)
    process = (
        partial(_accept_mail, provider) if kind == "inbound" else partial(_track_events, view, copy)
    )
    try:
        return _process_each(_items(request, copy, view, provider), process)
    except request_body.TooLarge:
        return _refuse(413, str(mime.too_large()))
    except AnymailWebhookValidationFailure as error:
        logger.warning("Refused a call from the mail provider: %s", error)
        return _refuse(400, f"{error}. Check the webhook's address and the ANYMAIL_ settings.")
    except (_Malformed, *_MALFORMED) as error:
        logger.warning("Could not read a call from the mail provider: %s", type(error).__name__)
        return _refuse(400, f"This is not the {kind} call of {provider}. Check the webhook's type.")


receive.reads_own_body = True  # type: ignore[attr-defined]


def _refuse(status: int, message: str) -> HttpResponse:
    return HttpResponse(message, status=status, content_type="text/plain")


def _items(request: HttpRequest, copy: _AnymailRequest, view: Any, provider: str) -> list[Any]:
    """The mails or events of a call, once its signature, if it has one, is checked."""
    if provider == "mailgun" and request.content_type != "application/json":
        values, types = request_body.form(request, limit=MAX_BYTES)
        fields = {name: values[name][:1_000] for name in _MAILGUN_FIELDS if name in values}
        copy.POST = QueryDict(urlencode(fields))
        view.run_validators(copy)
        return [(values, types)]
    copy.body = request_body.whole(request, limit=MAX_BYTES)  # type: ignore[assignment]
    view.run_validators(copy)
    call = request_body.as_json(vars(copy).pop("body"))  # Popped, so that its memory is freed.
    if provider == "sparkpost":
        return [item for item in call if item != {"msys": {}}]  # That is its test of an address.
    if isinstance(call, list):
        return call
    return list(call["items"]) if provider == "brevo" and "items" in call else [call]


def _process_each(items: list[Any], process: Callable[[Any], None]) -> HttpResponse:
    """One bad item stops no other. After a 500 the provider calls again, and we skip repeats."""
    malformed = failed = 0
    for item in items:
        try:
            process(item)
        except _Malformed as error:
            malformed += 1
            logger.warning("Left out an item of the mail provider's call: %s", error)
        except Exception as error:
            failed += 1
            _log_failure(error)
    if failed:
        return _refuse(500, "Part of this call could not be stored just now. Send it again.")
    if items and malformed == len(items):
        raise _Malformed
    return HttpResponse()


def _log_failure(error: Exception) -> None:
    if isinstance(error, requests.RequestException):
        # The error's message holds the URL, which is enough to download the mail.
        logger.error(
            "Could not fetch a mail from the provider (%s). Check that the API key may read mail.",
            getattr(error.response, "status_code", type(error).__name__),
        )
    else:
        logger.exception("Could not take an item of the mail provider's call")


def _accept_mail(provider: str, item: Any) -> None:
    try:
        mail = provider_mail.READERS[provider](item)
        envelope = [address.strip() for address in mail.recipients if address]
    except _MALFORMED as error:
        raise _Malformed(type(error).__name__) from error
    recipients = [*envelope, *tokens.addresses_in(mime.headers_only(mail.raw))]
    intake.accept(mail.raw, recipients=recipients, sender=mail.sender, stable_id=False)


def _track_events(view: Any, request: _AnymailRequest, item: Any) -> None:
    try:
        if not isinstance(item, tuple):  # A form is in request.POST.
            # Anymail reads a whole call or nothing, so each event is made a call of its own.
            is_batched = settings.RALLY_MAIL_PROVIDER == "sparkpost"
            request.body = json.dumps([item] if is_batched else item).encode()
        events = view.parse_events(request)
    except _MALFORMED as error:
        raise _Malformed(type(error).__name__) from error
    for event in events:
        _record(event)


def _record(event: Any) -> None:
    address = mime.clean(event.recipient or "")[:320]
    if not address:
        return
    refused = event.event_type in (EventType.BOUNCED, EventType.REJECTED)
    if event.event_type == EventType.COMPLAINED:
        bounce_status.record_complaint(address)
    elif event.event_type == EventType.UNSUBSCRIBED or (
        refused and event.reject_reason == RejectReason.UNSUBSCRIBED
    ):
        opt_outs.stop_all(address)
    elif refused:
        returned_mail.record_event(address, event)
