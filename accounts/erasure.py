"""Erase a deleted account. Its row stays, with no name, since games and standings refer to it."""

import secrets
from collections.abc import Iterator

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts import blocks, players
from accounts.batches import batches
from accounts.models import DELETED_DOMAIN, FORMER_PLAYER, Player
from mailroom import readdressing
from mailroom.consent import bounce_status, opt_outs
from mailroom.models import (
    Answer,
    IncomingMail,
    LocalMail,
    OutgoingMail,
    ReplyToken,
    SentId,
    SentWording,
)
from mailroom.notes import Kind, Note

_NOTE = Note(Kind.ACCOUNT_DELETED)


def close(player: Player) -> None:
    """Stop its sign-ins and mail, and drop its name. `erase_mail` still needs its addresses."""
    EmailAddress.objects.update_or_create(
        user=player, email=player.email, defaults={"verified": True}
    )
    for address in players.addresses(player):
        readdressing.stop_writing_to(address, _NOTE)
    player.api_tokens.all().delete()
    # Saving a new row over the old one resets every field, and its password ends every session.
    address = f"{secrets.token_hex(10)}@{DELETED_DOMAIN}"
    Player(pk=player.pk, email=address, name=FORMER_PLAYER, is_active=False).save()


def erase_mail(player: Player) -> Iterator[None]:
    """Yields after each batch. If it is interrupted, the next call does the rest."""
    addresses = players.addresses(player)
    theirs = Q(facts__player=player.pk) | Q(facts__facts__player=player.pk)
    # A former address may have a new owner, so erase only its mail up to the time of removal.
    held_until = [(address, timezone.now()) for address in addresses]
    held_until += player.former_addresses.values_list("address", "removed_at")
    for address, until in held_until:
        # The rows stay: the allowance counts them, and they keep a cause from being sent twice.
        for mail in batches(OutgoingMail.objects.filter(to=address, created_at__lte=until)):
            readdressing.drop(mail.exclude(status=OutgoingMail.Status.SENT), _NOTE)
            mail.update(to="", facts={}, **_NOTE.fields())
            yield
        for local in batches(LocalMail.objects.filter(to=address, created_at__lte=until)):
            local.only("pk").delete()
            yield
        replies = IncomingMail.objects.filter(return_path__iexact=address, received_at__lte=until)
        for read in batches(replies.exclude(status=IncomingMail.Status.UNREAD)):
            read.update(return_path="")
            yield
        invited = Q(facts__invited=address) | Q(facts__facts__invited=address)
        theirs |= invited & Q(created_at__lte=until)
        if players.find(address) in (None, player):
            theirs |= Q(facts__address=address)
            bounce_status.clear(address)
            # A wish not to be invited outlives the account.
            opt_outs.resume(address, "games")
            Answer.objects.filter(address=address).delete()
    for tokens in batches(ReplyToken.objects.filter(theirs)):
        with transaction.atomic():
            for model in (IncomingMail, SentWording, SentId):
                model.objects.filter(token__in=tokens).delete()
            tokens.update(revoked_at=timezone.now(), target="", facts={})
        yield


def erase(player: Player) -> None:
    """The last step, which frees its addresses."""
    EmailAddress.objects.filter(user=player).delete()
    player.former_addresses.all().delete()
    player.trusted_senders.all().delete()
    blocks.erase(player)
    player.groups.clear()
    player.user_permissions.clear()
    in_admin = LogEntry.objects.filter(content_type__model="player", object_id=str(player.pk))
    in_admin.update(object_repr=FORMER_PLAYER)
    # An account that an earlier release closed still holds its names.
    Player.objects.filter(pk=player.pk).update(former_names=[])
