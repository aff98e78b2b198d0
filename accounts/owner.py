"""The site's owner, who is whoever can read what `rally serve` prints."""

import secrets
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.contrib import auth
from django.core import signing
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlencode

from accounts import players
from accounts.models import Player

LINK_HOURS = 24
SESSION_KEY = "rally_owner"

_PLACEHOLDER = "owner@rally.invalid"
_SALT = "accounts.owner"


def link() -> str:
    # The key is in the query, which Django leaves out of its log.
    key = signing.TimestampSigner(salt=_SALT, sep=".").sign("owner")
    return f"{settings.RALLY_BASE_URL}{reverse('owner_sign_in')}?{urlencode({'key': key})}"


def key_is_good(key: str) -> bool:
    try:
        signing.TimestampSigner(salt=_SALT, sep=".").unsign(key, timedelta(hours=LINK_HOURS))
    except signing.BadSignature:
        return False
    return True


def account() -> Player:
    """The owner's account, made on first use. The link is the way back in, so it lifts any bar."""
    owners = Player.objects.filter(is_owner=True)
    if not owners.exists():
        # Never promote someone who was given the placeholder first.
        taken = players.find(_PLACEHOLDER)
        email = f"{secrets.token_hex(4)}.{_PLACEHOLDER}" if taken else _PLACEHOLDER
        with suppress(IntegrityError), transaction.atomic():
            player = players.get_or_create_verified(email, "Owner")
            player.is_owner = True
            player.save()
    owners.update(is_active=True, is_staff=True, is_superuser=True)
    return owners.get()


def can_open_mailbox(request: HttpRequest) -> bool:
    # An error page may be drawn before the session is attached.
    session = getattr(request, "session", {})
    return bool(settings.RALLY_LOCAL_MAILBOX and session.get(SESSION_KEY))


def mailbox_context(request: HttpRequest) -> dict[str, bool]:
    return {"can_open_mailbox": can_open_mailbox(request)}


def switch_player(request: HttpRequest) -> None:
    """Sign out for another player to sign in. An open mailbox stays so, for their code."""
    has_mailbox = can_open_mailbox(request)
    auth.logout(request)
    if has_mailbox:
        request.session[SESSION_KEY] = True
