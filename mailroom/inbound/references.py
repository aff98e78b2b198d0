"""Find the token for a reply that came to our From address, by the mail that it answers.

Some clients ignore Reply-To. A mail's signed id is as hard to guess as its token. It is the mail's
Message-ID, and also ends its References, which survives where a server replaces the Message-ID.
"""

import re
from collections.abc import Sequence
from email.message import Message
from email.utils import parseaddr

from django.conf import settings

from mailroom import addresses, tokens
from mailroom.models import SentId
from mailroom.outbound import sent_records, signed_ids
from mailroom.parsing import mime, origin

_HEADERS = ("In-Reply-To", "References")
_LOCAL_PART = re.compile(r"(?<![^\s<>,])([^\s<>,@]{1,250})@")
_ADDRESS = re.compile(r"[^\s<>,;:\"']{1,64}@[^\s<>,;:\"']{1,255}")
_FORWARDED = re.compile(r"fwd?:", re.IGNORECASE)
_MAX_REFERENCES = 100


def is_from_address(address: str) -> bool:
    ours = parseaddr(settings.RALLY_FROM_EMAIL)[1]
    return addresses.same(address.strip("<> "), ours)


def recipients(headers: Message, given: Sequence[str]) -> Sequence[str]:
    """`given` if it holds a token, and otherwise the reply address of the mail answered."""
    if not _is_for_us(headers, given) or tokens.ever_issued(given):
        return given
    answered = _mail_answered(headers)
    return [tokens.address(answered.token.token)] if answered else given


def in_shared_mailbox(headers: Message) -> list[str]:
    """Like `recipients`, but stricter: a polled mailbox also holds its owner's own mail."""
    sender = origin.sender_of(headers)[1]
    forwarded = _FORWARDED.match(mime.decode_words(mime.header(headers, "Subject")))
    if forwarded or origin.is_automatic(headers, sender) or not _is_for_us(headers, []):
        return []
    if (answered := _mail_answered(headers)) is None:
        return []
    # A thread that only began with our mail, as when the owner forwarded it, is not for us.
    if _is_parent(answered, headers) or sent_records.went_to(answered.token_id, sender):
        return [tokens.address(answered.token.token)]
    return []


def _is_for_us(headers: Message, given: Sequence[str]) -> bool:
    written = " ".join(mime.header(headers, name) for name in tokens.RECIPIENT_HEADERS)
    return any(map(is_from_address, [*given, *_ADDRESS.findall(written)]))


def _mail_answered(headers: Message) -> SentId | None:
    """The mail in In-Reply-To, or else the one sent last of those in References."""
    for name in _HEADERS:
        digests = map(sent_records.id_digest, _local_parts(headers, name))
        known = SentId.objects.filter(digest__in=digests).select_related("token")
        if latest := known.order_by("-pk").first():
            return latest
    return None


def _is_parent(sent: SentId, headers: Message) -> bool:
    replied_to, references = (_local_parts(headers, name) for name in _HEADERS)
    # Our own reference comes just before the id that a server gave the mail.
    ours = [name for name in references[-2:] if name.startswith(signed_ids.REFERENCE_PREFIX)]
    return sent.digest in map(sent_records.id_digest, [*(replied_to or references[-1:]), *ours])


def _local_parts(headers: Message, name: str) -> list[str]:
    """Each id up to its @, since a provider does not say which domain it will add."""
    return _LOCAL_PART.findall(mime.header(headers, name, whole=True).lower())[-_MAX_REFERENCES:]
