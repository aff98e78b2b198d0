"""Forward or drop unsent mail when its recipient changes address or removes one."""

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from mailroom import enqueue
from mailroom.inbound import answer_limit, intake, unsubscribe_mail
from mailroom.models import OutgoingMail, ReplyToken
from mailroom.notes import Note

Status = OutgoingMail.Status
UNSENT = (Status.WAITING, Status.SET_ASIDE)  # Staff can send again what was set aside.

# Never forwarded: these are about the address itself, and a code (urgent) must prove that address.
_TIED_TO_ADDRESS = Q(urgent=True) | Q(
    kind__in=(answer_limit.KIND, unsubscribe_mail.KIND, intake.KIND)
)


def forward(old: str, new: str) -> None:
    now, rows = timezone.now(), unsent(old).exclude(_TIED_TO_ADDRESS)
    # A worker may have loaded one with its old address. Raising `attempts` voids its claim.
    claimable = rows.filter(Q(attempts__gt=0) | Q(due_at__lte=now), status=Status.WAITING)
    claimable.filter(due_at__gt=now).update(due_at=now, backing_off=False)
    claimable.update(to=new, attempts=F("attempts") + 1, failing_since=None, returnable=False)
    rows.update(to=new)
    enqueue.after_commit("mailroom.send")


def stop_writing_to(address: str, note: Note) -> None:
    drop(unsent(address), note)
    # If one of these came back, it would be sent again.
    OutgoingMail.objects.filter(to=address, returnable=True).update(returnable=False, facts={})


def drop(rows: QuerySet[OutgoingMail], note: Note) -> None:
    rows.update(status=Status.DROPPED, facts={}, finished_at=timezone.now(), **note.fields())


def may_yet_leave() -> QuerySet[OutgoingMail]:
    return OutgoingMail.objects.filter(Q(status__in=UNSENT) | Q(returnable=True))


def unsent(address: str) -> QuerySet[OutgoingMail]:
    return OutgoingMail.objects.filter(to=address, status__in=UNSENT)


def forward_invitations(target: str, old: str, new: str) -> None:
    """An answer to an invitation that has been sent is now due from the new address."""
    for token in ReplyToken.objects.filter(target=target, revoked_at=None):
        # The token of a held reply wraps the facts of the one that it answered.
        facts = token.facts.get("facts", token.facts)
        if facts.get("invited") == old:
            facts["invited"] = new
            token.save(update_fields=["facts"])
