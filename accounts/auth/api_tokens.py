"""API tokens. Only a hash is kept, so a copy of the database cannot act for anyone."""

import hashlib
import secrets

from accounts.models import ApiToken, Player

MAX_PER_PLAYER = 20  # checked by the profile page


def issue(player: Player) -> str:
    token = f"rally_{secrets.token_hex(24)}"
    ApiToken.objects.create(player=player, digest=digest(token), ending=token[-4:])
    return token


def authenticate(token: str) -> Player | None:
    return Player.objects.filter(api_tokens__digest=digest(token), is_active=True).first()


def is_barred(token: str) -> bool:
    """Whether it would work, but for a bar on its player. A deleted account has no tokens."""
    return ApiToken.objects.filter(digest=digest(token), player__is_active=False).exists()


def digest(token: str) -> str:
    # 192 random bits need no salt and no slow hash.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
