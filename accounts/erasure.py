"""Empty an account for good. Its row stays, nameless, so that what it shared with others holds."""

import secrets

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.db.models import Q
from django.utils import timezone

from accounts import players
from accounts.models import DELETED_DOMAIN, Player
from mailroom import consent, trouble
from mailroom.models import (
    Answer,
    IncomingMail,
    LocalMail,
    OutgoingMail,
    ReplyToken,
    SentId,
    SentWording,
)

NAME = "Former player"


def erase(player: Player) -> None:
    """Call this in the transaction that takes the player out of their games."""
    _forget_mail(player.pk, players.addresses(player))
    EmailAddress.objects.filter(user=player).delete()
    player.trusted_senders.all().delete()
    player.api_tokens.all().delete()
    player.groups.clear()
    player.user_permissions.clear()
    in_admin = LogEntry.objects.filter(content_type__model="player", object_id=str(player.pk))
    in_admin.update(object_repr=NAME)
    # Saving a new row over the old one resets every field, and its password ends every session.
    address = f"{secrets.token_hex(10)}@{DELETED_DOMAIN}"
    Player(pk=player.pk, email=address, name=NAME, is_active=False).save()


def _forget_mail(player_id: int, addresses: list[str]) -> None:
    now = timezone.now()
    # The rows stay: the day's allowance counts them, and they keep a cause from being sent twice.
    mail = OutgoingMail.objects.filter(Q(to__in=addresses) | Q(facts__player=player_id))
    mail.exclude(status=OutgoingMail.Status.SENT).update(
        status=OutgoingMail.Status.DROPPED, finished_at=now
    )
    mail.update(to="", facts={}, note="Its reader deleted their account.")
    theirs = Q(facts__player=player_id) | Q(facts__facts__player=player_id)
    for address in addresses:
        theirs |= Q(facts__invited=address) | Q(facts__facts__invited=address)
        theirs |= Q(facts__address=address)
        trouble.clear(address)
        # A wish not to be invited outlives the account.
        consent.resume(address, "games")
    tokens = ReplyToken.objects.filter(theirs)
    IncomingMail.objects.filter(token__in=tokens).delete()
    SentWording.objects.filter(token__in=tokens).delete()
    SentId.objects.filter(token__in=tokens).delete()
    tokens.update(revoked_at=now, target="", facts={})
    LocalMail.objects.filter(to__in=addresses).delete()
    Answer.objects.filter(address__in=addresses).delete()
