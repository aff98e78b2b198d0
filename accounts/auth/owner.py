"""The site's owner, who is whoever can read what `rally serve` or `rally owner_link` prints."""

import secrets
from contextlib import suppress
from datetime import datetime, timedelta

from django.conf import settings
from django.contrib import auth
from django.core import signing
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlencode

from accounts import limits, players
from accounts.models import Player

LINK_HOURS = 24
SESSION_KEY = "rally_owner"

_PLACEHOLDER = "owner@rally.invalid"
_SALT = "accounts.owner"


def link() -> str:
    # The key is in the query, which Django leaves out of its log.
    key = _signer().sign("owner")
    return f"{settings.RALLY_BASE_URL}{reverse('owner_sign_in')}?{urlencode({'key': key})}"


def _is_valid(key: str) -> bool:
    try:
        _signer().unsign(key, timedelta(hours=LINK_HOURS))
    except signing.BadSignature:
        return False
    return True


@transaction.atomic
def sign_in(request: HttpRequest, key: str) -> bool:
    """Returns whether the key was valid. Signing in voids it, and every other made until now."""
    # If two requests bring the same key at once, the rate limit lets only one in.
    once = timedelta(hours=LINK_HOURS)
    if not (_is_valid(key) and limits.allow(f"owner-link:{key}", limit=1, per=once)):
        return False
    auth.login(request, account())
    request.session[SESSION_KEY] = True
    return True


def has_signed_in() -> bool:
    return _last_sign_in() is not None


def _signer() -> signing.TimestampSigner:
    """The salt holds the time of the last sign-in, so each sign-in voids the older keys."""
    return signing.TimestampSigner(salt=f"{_SALT} {_last_sign_in()}", sep=".")


def _last_sign_in() -> datetime | None:
    return Player.objects.filter(is_owner=True).values_list("last_login", flat=True).first()


def account() -> Player:
    """The owner's account, made on first use. The link is the way back in, so it lifts any bar."""
    owners = Player.objects.filter(is_owner=True)
    if not owners.exists():
        # Never promote someone who was given the placeholder first.
        taken = players.find(_PLACEHOLDER)
        email = f"{secrets.token_hex(4)}.{_PLACEHOLDER}" if taken else _PLACEHOLDER
        with suppress(IntegrityError), transaction.atomic():
            player = players.get_or_create_verified(email, "Owner", by_staff=True)
            player.is_owner, player.chose_name = True, False
            player.save()
    owners.update(is_active=True, is_staff=True, is_superuser=True)
    return owners.get()


def can_open_mailbox(request: HttpRequest) -> bool:
    # An error page may be drawn before the session is attached.
    session = getattr(request, "session", {})
    return bool(settings.RALLY_LOCAL_MAILBOX and session.get(SESSION_KEY))


def switch_player(request: HttpRequest) -> None:
    """Sign out, but keep access to the local mailbox, where the next player's code will go."""
    has_mailbox = can_open_mailbox(request)
    auth.logout(request)
    if has_mailbox:
        request.session[SESSION_KEY] = True
