"""The latest bounce or spam complaint of each address, for other apps to show."""

from collections.abc import Collection
from datetime import datetime

from django.utils import timezone

from mailroom import addresses
from mailroom.consent import opt_outs
from mailroom.models import Trouble
from mailroom.notes import Kind, Note, verbatim
from mailroom.parsing import mime

_MAX_ANSWER = 300


def of(address: str) -> Trouble | None:
    return Trouble.objects.filter(address=address.strip().lower()).first()


def among(emails: Collection[str]) -> list[Trouble]:
    return list(Trouble.objects.filter(address__in=list(emails)).order_by("at"))


def clear(address: str) -> None:
    """Forget the warning. Topics that a complaint stopped stay so until `opt_outs.resume`."""
    Trouble.objects.filter(address=address.strip().lower()).delete()


def record_reply(address: str, *, sent_at: datetime) -> None:
    """A mail sent after the bounce was answered, so the address works again."""
    earlier = Trouble.objects.filter(kind=Trouble.Kind.BOUNCE, at__lt=sent_at)
    bouncing = earlier.values_list("address", flat=True)
    if working := [known for known in bouncing if addresses.same(known, address)]:
        earlier.filter(address__in=working).delete()


def record_bounce(address: str, reason: Note | str) -> None:
    """A `reason` that is a string is the server's own words."""
    if isinstance(reason, str):
        answer = mime.one_line(reason, _MAX_ANSWER)
        reason = verbatim(answer) if answer else Note(Kind.BOUNCED_UNEXPLAINED)
    known = of(address)
    # Providers refuse an address that complained, and the complaint is what explains it.
    if known is None or known.kind == Trouble.Kind.BOUNCE:
        _record(address, Trouble.Kind.BOUNCE, reason)


def record_complaint(address: str) -> None:
    """Writing on to someone who reported spam would get the site's mail blocked for everyone."""
    _record(address, Trouble.Kind.COMPLAINT, Note(Kind.REPORTED_AS_SPAM))
    opt_outs.stop_all(address)


def _record(address: str, kind: Trouble.Kind, note: Note) -> None:
    Trouble.objects.update_or_create(
        address=address.strip().lower(),
        defaults={"kind": kind, "at": timezone.now(), **note.fields()},
    )
