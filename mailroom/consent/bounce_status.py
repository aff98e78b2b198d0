"""Bounces and complaints, kept by address so that other apps can show them."""

from collections.abc import Collection
from datetime import datetime

from django.utils import timezone

from mailroom import addresses as spellings
from mailroom.consent import opt_outs
from mailroom.models import Trouble
from mailroom.parsing import mime

_LONGEST_REASON = 300


def of(address: str) -> Trouble | None:
    return Trouble.objects.filter(address=address.strip().lower()).first()


def among(addresses: Collection[str]) -> list[Trouble]:
    return list(Trouble.objects.filter(address__in=list(addresses)).order_by("at"))


def clear(address: str) -> None:
    """Forget the warning. Topics that a complaint stopped stay so until `consent.resume`."""
    Trouble.objects.filter(address=address.strip().lower()).delete()


def record_reply(address: str, *, sent_at: datetime) -> None:
    """A mail sent after the bounce was answered, so the address works again."""
    earlier = Trouble.objects.filter(kind=Trouble.Kind.BOUNCE, at__lt=sent_at)
    bouncing = earlier.values_list("address", flat=True)
    if mended := [known for known in bouncing if spellings.same(known, address)]:
        earlier.filter(address__in=mended).delete()


def record_bounce(address: str, reason: str) -> None:
    known = of(address)
    # Providers refuse an address that complained, and the complaint is what explains it.
    if known is None or known.kind == Trouble.Kind.BOUNCE:
        _record(address, Trouble.Kind.BOUNCE, reason or "The mail came back with no reason given.")


def record_complaint(address: str) -> None:
    """Writing on to someone who reported spam would get the site's mail blocked for everyone."""
    _record(address, Trouble.Kind.COMPLAINT, "A mail from this site was reported as spam.")
    for topic in opt_outs.TOPICS:
        opt_outs.stop(address, topic)


def _record(address: str, kind: Trouble.Kind, reason: str) -> None:
    reason = " ".join(mime.clean(reason).split())[:_LONGEST_REASON]
    Trouble.objects.update_or_create(
        address=address.strip().lower(),
        defaults={"kind": kind, "reason": reason, "at": timezone.now()},
    )
