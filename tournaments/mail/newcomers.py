"""Which invitations to tournaments let a newcomer into an invitation-only site."""

from typing import Any

from tournaments import entries
from tournaments.models import Entrant


def is_invited(email: str, **signal: Any) -> bool:
    """Someone who declined may change their mind, unless an organiser took them out."""
    if not email:
        return False
    invitees = Entrant.objects.filter(invited=email, player=None, barred=False)
    return any(entries.takes_entries(e.tournament) for e in invitees.select_related("tournament"))
