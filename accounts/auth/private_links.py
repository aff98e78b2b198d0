"""A link that signs in a player whom no mailed code can reach."""

import re

from django.conf import settings
from django.dispatch import Signal
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import Player

# Sent with `player`, and the `request` of the one device that stays signed in.
# A receiver may return a sentence for the player.
replaced = Signal()


def link(player: Player) -> str:
    """Empty for staff, the barred, and a player who can get a code instead."""
    if not (player.is_active and _needs_one(player)):
        return ""
    # The key is in the query, which Django leaves out of its log.
    query = {"key": f"{player.pk}-{_secret(player)}"}
    return settings.RALLY_BASE_URL + reverse("private_sign_in", query=query)


def holder(text: str) -> Player | None:
    """The player whose key or whole link this is, even a barred one. The link's host is ignored."""
    found = re.search(r"(?:^|key=)([0-9]{1,15})-([0-9a-f]{32})\b", text.strip())
    player = Player.objects.filter(pk=found[1]).first() if found else None
    if found and player and _needs_one(player) and constant_time_compare(found[2], _secret(player)):
        return player
    return None


def replace(player: Player) -> None:
    """This also ends every session of the player's, since each is tied to the password field."""
    player.set_unusable_password()
    player.save(update_fields=["password"])


def _needs_one(player: Player) -> bool:
    gets_no_codes = player.is_guest or settings.RALLY_LOCAL_MAILBOX
    return gets_no_codes and not (player.is_deleted or player.is_staff)


def _secret(player: Player) -> str:
    # Nobody has a password, so the field holds a random string. With the site's key mixed in, a
    # copy of the database cannot sign anyone in.
    text = f"{player.pk}:{player.password}"
    return salted_hmac("accounts.private_links", text, algorithm="sha256").hexdigest()[:32]
