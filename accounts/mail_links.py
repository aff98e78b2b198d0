"""Links from a mail to a page that needs a sign-in. They hold no secret, as mail gets forwarded."""

from urllib.parse import urlencode

from django.urls import reverse

from accounts.models import Player


def to_page(player: Player, path: str) -> str:
    """Opens `path` if the player is signed in, and otherwise first asks for a code."""
    return by_code(player.email, path) if player.has_real_address else path


def by_code(email: str, path: str) -> str:
    """The sign-in page with the address filled in, and `path` after it."""
    return f"{reverse('account_login')}?{urlencode({'email': email, 'next': path}, safe='/')}"
