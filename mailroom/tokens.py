"""Reply tokens: the random part of a reply address, which says what a reply is about."""

import re
import secrets
from collections.abc import Iterable
from datetime import datetime
from email.message import Message
from typing import Any

from django.conf import settings
from django.utils import timezone

from mailroom.models import ReplyToken

# 32 symbols, so 120 bits; one case, because some clients change the case of an address.
_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"
_LENGTH = 24
_ADDRESS = re.compile(rf"(?:[^@]*\+)?([{_ALPHABET}]{{{_LENGTH}}})@[^@]+")
_IN_HEADER = re.compile(rf"(?<![a-z0-9])[{_ALPHABET}]{{{_LENGTH}}}@[a-z0-9.-]+")
_MAX_IN_HEADERS = 100

RECIPIENT_HEADERS = ("To", "Cc", "Bcc", "Delivered-To", "X-Original-To", "Envelope-To")


def make() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))


def issue(*, kind: str, target: str, facts: dict[str, Any]) -> str:
    """A new token, good for any number of replies until it is revoked."""
    token = make()
    ReplyToken.objects.create(token=token, kind=kind, target=target, facts=facts)
    return token


def revoke(*, kind: str, target: str) -> None:
    """Revoke every token issued so far for a target. Its unread replies will be ignored too."""
    live = ReplyToken.objects.filter(kind=kind, target=target, revoked_at=None)
    live.update(revoked_at=timezone.now())


def address(token: str) -> str:
    return settings.RALLY_REPLY_ADDRESS.replace("@", f"+{token}@")


def addresses_in(message: Message) -> list[str]:
    """Each TOKEN@DOMAIN that a mail says it is for, where there is no envelope to go by."""
    names = {name.lower() for name in RECIPIENT_HEADERS}
    values = " ".join(str(value) for name, value in message.raw_items() if name.lower() in names)
    return list(dict.fromkeys(_IN_HEADER.findall(values.lower())))[:_MAX_IN_HEADERS]


def find(recipient: str) -> ReplyToken | None:
    """The live token in an address. The domain is ignored, since forwarding may change it."""
    return ReplyToken.objects.filter(token__in=_tokens_in([recipient]), revoked_at=None).first()


def ever_issued(recipients: Iterable[str]) -> bool:
    """Whether one of these addresses holds a token of ours, live or revoked."""
    return ReplyToken.objects.filter(token__in=_tokens_in(recipients)).exists()


def issued_at(token: str) -> datetime:
    return ReplyToken.objects.values_list("created_at", flat=True).get(token=token)


def _tokens_in(recipients: Iterable[str]) -> list[str]:
    matches = (_ADDRESS.fullmatch(recipient.strip("<> ").lower()) for recipient in recipients)
    return [match[1] for match in matches if match]
