"""Keep the wording of each mail that can be answered, for the reader to compare a quote with."""

import hashlib
import zlib
from datetime import timedelta
from email.utils import parseaddr

from django.core.mail import EmailMultiAlternatives
from django.utils import timezone

from mailroom import addresses, tokens
from mailroom.models import SentWording
from mailroom.parsing import quote_diff

KEPT_FOR = timedelta(days=14)
_MOST = 5


def keep(message: EmailMultiAlternatives) -> None:
    token = tokens.find(message.reply_to[0]) if message.reply_to else None
    if token is not None:
        parts = quote_diff.of(str(message.body), str(message.alternatives[0][0]))
        letters = zlib.compress("\n".join(parts).encode())
        SentWording.objects.create(token=token, letters=letters, sent_to=_hashed(message.to[0]))


def went_to(token_id: int, address: str) -> bool:
    return SentWording.objects.filter(token_id=token_id, sent_to=_hashed(address)).exists()


def _hashed(address: str) -> str:
    mailbox = addresses.canonical(parseaddr(address)[1])
    return hashlib.sha256(mailbox.encode(errors="replace")).hexdigest()


def sent_with(token_id: int) -> list[str]:
    rows = SentWording.objects.filter(token_id=token_id).order_by("-pk")[:_MOST]
    return [part for row in rows for part in zlib.decompress(row.letters).decode().split("\n")]


def forget_old() -> None:
    SentWording.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
