"""What we keep of each mail that can be answered, to make sense of the replies to it.

Its text shows which lines of a reply are only quoted. Its ids lead to its reply token when a client
ignores Reply-To.
"""

import hashlib
import zlib
from datetime import timedelta
from email.utils import parseaddr

from django.core.mail import EmailMessage, EmailMultiAlternatives
from django.utils import timezone

from mailroom import addresses, tokens
from mailroom.models import ReplyToken, SentId, SentWording
from mailroom.outbound import signed_ids
from mailroom.parsing import quote_diff

KEPT_FOR = timedelta(days=14)
_MAX_TEXTS = 5
# Some providers only number their mail, and a number can be guessed.
_MIN_ID_LENGTH = 24


def save_text(message: EmailMultiAlternatives) -> None:
    if token := _reply_token(message):
        parts = quote_diff.sent_letters(str(message.body), str(message.alternatives[0][0]))
        letters = zlib.compress("\n".join(parts).encode())
        sent_to = _address_digest(message.to[0])
        SentWording.objects.create(token=token, letters=letters, sent_to=sent_to)


def texts_for(token_id: int) -> list[str]:
    """The letters and digits of each part of the latest mails that carried this token."""
    rows = SentWording.objects.filter(token_id=token_id).order_by("-pk")[:_MAX_TEXTS]
    return [part for row in rows for part in zlib.decompress(row.letters).decode().split("\n")]


def went_to(token_id: int, address: str) -> bool:
    return SentWording.objects.filter(token_id=token_id, sent_to=_address_digest(address)).exists()


def delete_expired() -> None:
    SentWording.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()


def save_id(message: EmailMessage, message_id: str) -> None:
    """A reply that names this id will count as one to the message's Reply-To."""
    local_part = message_id.strip("<> ").partition("@")[0]
    if len(local_part) >= _MIN_ID_LENGTH and (token := _reply_token(message)):
        SentId.objects.bulk_create(
            [SentId(digest=id_digest(local_part), token=token)],
            update_conflicts=True,  # A mail that is sent again has a new token.
            unique_fields=["digest"],
            update_fields=["token"],
        )


def id_digest(local_part: str) -> str:
    plain = local_part.lower().removeprefix(signed_ids.REFERENCE_PREFIX)
    return hashlib.sha256(plain.encode()).hexdigest()


def _reply_token(message: EmailMessage) -> ReplyToken | None:
    return tokens.find(message.reply_to[0]) if message.reply_to else None


def _address_digest(address: str) -> str:
    mailbox = addresses.canonical(parseaddr(address)[1])
    return hashlib.sha256(mailbox.encode(errors="replace")).hexdigest()
