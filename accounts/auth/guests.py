"""Guests: players who joined a game by its link with only a name."""

import secrets
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.db.models import ManyToOneRel
from django.dispatch import Signal
from django.http import HttpRequest

from accounts import admission, blocks, client_ip, limits, players, preferences
from accounts.models import GUEST_DOMAIN, Player
from mailroom import readdressing
from mailroom.notes import Kind, Note

GUESTS_PER_VISITOR = 30  # Each hour. A whole club may be behind one router.
GUESTS_PER_LINK = 20

# Sent with `guest` and `account`, in the merge's transaction and before any row has moved.
merging = Signal()

_HOUR = timedelta(hours=1)
# A merge moves the guest's rows to the account, except in these apps, which hold credentials.
_UNMERGED_APPS = {"account", "accounts", "admin"}


class GuestError(Exception):
    """Its message is for the visitor."""


def admit(request: HttpRequest, name: str, *, link: str, taken: list[str]) -> Player:
    """Call this in the transaction that seats the guest, so that none is left without a game."""
    if name.casefold() in map(str.casefold, taken):
        raise GuestError(
            f"{name} is already at this table. If that is you, sign in; if not, add an initial."
        )
    visitor = client_ip.network(request)
    if not (
        limits.allow(f"guests-from:{visitor}", limit=GUESTS_PER_VISITOR, per=_HOUR)
        and limits.allow(f"guests-by:{link}", limit=GUESTS_PER_LINK, per=_HOUR)
    ):
        raise GuestError(
            "Too many people have just joined from your network or by this link. "
            "Try again in an hour, or sign in."
        )
    placeholder = f"{secrets.token_hex(10)}@{GUEST_DOMAIN}"
    try:
        return players.get_or_create_verified(placeholder, name, link_key=link)
    except admission.NotInvitedError as error:
        raise GuestError(str(error)) from error


def merge(guest: Player, account: Player) -> None:
    """Give all of a guest's games to the account whose address they have proven, or none."""
    if not account.is_active:
        raise GuestError("That address's account is barred. Ask the people who run this site.")
    try:
        with transaction.atomic():
            # This mail names the guest's row, which is about to be deleted.
            waiting = readdressing.unsent(guest.email).filter(facts__player=guest.pk)
            readdressing.drop(waiting, Note(Kind.ACCOUNT_MERGED))
            _name_account_in_unsent_mail(guest, account)
            merging.send(Player, guest=guest, account=account)
            # With hidden relations, which `related_objects` leaves out.
            for relation in Player._meta.get_fields(include_hidden=True):
                if isinstance(relation, ManyToOneRel):
                    rows, field = relation.field.model._base_manager, relation.field.name
                    if rows.model._meta.app_label not in _UNMERGED_APPS:
                        rows.filter(**{field: guest}).update(**{field: account})
            players.take_over_mail(guest.email, account)
            blocks.hand_over(guest=guest, account=account)
            # Or a guest could shed a locked name by making an account.
            if guest.name_locked and not account.name_locked:
                players.set_name(account, guest.name, locked=True)
            # Nothing shared points at the row any more, so it can really go.
            Player._base_manager.filter(pk=guest.pk).delete()
            account.remember_names(guest.name, *guest.former_names)
            account.save(update_fields=["former_names"])
            # The games that moved now run on the account's hours.
            preferences.changed.send(Player, player=account)
    except IntegrityError as error:
        raise GuestError(
            f"That address belongs to {account.name}, who has a seat in one of your games, and a "
            "player can have only one. Nothing has changed: play on here, or add another address."
        ) from error


def _name_account_in_unsent_mail(guest: Player, account: Player) -> None:
    """A nudge, invitation or notice holds the id of whoever caused it, and is worded when sent."""
    unsent = readdressing.may_yet_leave()
    for pk, facts in list(unsent.filter(facts__by=guest.pk).values_list("pk", "facts")):
        unsent.filter(pk=pk).update(facts=facts | {"by": account.pk})
    notices = unsent.filter(facts__announcement__people__0=guest.pk)
    for pk, facts in list(notices.values_list("pk", "facts")):
        facts["announcement"]["people"][0] = account.pk
        unsent.filter(pk=pk).update(facts=facts)
