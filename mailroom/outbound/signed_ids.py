"""A stamp names one outgoing mail, and only its recipient or a report about it can quote it."""

import re

from django.utils.crypto import constant_time_compare, salted_hmac

from mailroom.models import OutgoingMail

REFERENCE_PREFIX = "ref."  # before the stamp in References, where a mail may not name itself

_STAMP = re.compile(r"rally\.(\d{1,18})\.[0-9a-f]{24}")


def for_mail(row: OutgoingMail) -> str:
    return f"rally.{row.pk or 0}.{digest(f'mail {row.cause} {row.created_at.timestamp()}')}"


def find_mail(text: str) -> OutgoingMail | None:
    match = _STAMP.search(text)
    row = OutgoingMail.objects.filter(pk=match[1]).first() if match else None
    return row if match and row and constant_time_compare(match[0], for_mail(row)) else None


def digest(key: str) -> str:
    return salted_hmac("mailroom.letters", key, algorithm="sha256").hexdigest()[:24]
