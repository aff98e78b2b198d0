"""Which invitations to games let a newcomer into an invitation-only site."""

from typing import Any

from django.conf import settings

from games.models import Seat
from games.queries import access


def is_invited(email: str, link_key: str, **signal: Any) -> bool:
    """A listed table's link invites nobody in particular, so it does not count."""
    vacant = Seat.objects.filter(access.VACANT)
    if email and vacant.filter(invited=email).exists():
        return True
    if not link_key:
        return False
    unreserved = vacant.filter(invited="")
    # A seat that is kept for an address goes by its link only where the site sends no mail.
    by_own_link = (vacant if settings.RALLY_LOCAL_MAILBOX else unreserved).filter(key=link_key)
    by_tables_link = unreserved.filter(game__key=link_key, game__public=False, player=None)
    return by_own_link.exists() or by_tables_link.exists()
