"""Links in mail. None signs in to an existing account, since mail gets forwarded."""

from urllib.parse import urlencode

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import Player


def to_page(player: Player, path: str) -> str:
    """Opens `path` if the player is signed in, and otherwise first asks for a code."""
    return by_code(player.email, path) if player.has_real_address else path


def by_code(email: str, path: str) -> str:
    """The sign-in page with the address filled in, and `path` after it."""
    return f"{reverse('account_login')}?{urlencode({'email': email, 'next': path}, safe='/')}"


def with_proof(key: str, email: str) -> str:
    """Add a signature to an invitation's key. Only a reader of this address can know it."""
    proof = salted_hmac("accounts.mail_links", f"{key}:{email}", algorithm="sha256")
    return f"{key}_{proof.hexdigest()[:24]}"


def without_proof(key: str) -> str:
    return key.partition("_")[0]


def proves(key: str, email: str) -> bool:
    return constant_time_compare(key, with_proof(without_proof(key), email))
