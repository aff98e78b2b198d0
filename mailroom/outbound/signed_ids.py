"""Each outgoing mail has an id with an HMAC in it. Whoever quotes the id has seen the mail."""

import re

from django.utils.crypto import constant_time_compare, salted_hmac

from mailroom.models import OutgoingMail

REFERENCE_PREFIX = "ref."  # before the id in References, where a mail may not name itself

_SIGNED_ID = re.compile(r"rally\.(\d{1,18})\.[0-9a-f]{24}")


def for_mail(row: OutgoingMail) -> str:
    return f"rally.{row.pk or 0}.{digest(f'mail {row.cause} {row.created_at.timestamp()}')}"


def find_mail(text: str) -> OutgoingMail | None:
    match = _SIGNED_ID.search(text)
    row = OutgoingMail.objects.filter(pk=match[1]).first() if match else None
    return row if match and row and constant_time_compare(match[0], for_mail(row)) else None


def digest(key: str) -> str:
    return salted_hmac("mailroom.letters", key, algorithm="sha256").hexdigest()[:24]
