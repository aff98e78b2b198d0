"""Who may have an account. On an invitation-only site, a newcomer needs an open invitation."""

from datetime import timedelta

from django.conf import settings
from django.dispatch import Signal

from accounts import limits
from accounts.models import AdmissionSwitch

# Signing in takes no seat, so one open seat could otherwise let in any number of people.
NEWCOMERS_PER_LINK, LINK_PERIOD = 20, timedelta(days=30)

# Sent with a newcomer's proven `email` and the `link_key` that they came by. Either may be empty.
# A receiver returns whether that is invited to something of its own.
invitation_sought = Signal()


class NotInvitedError(Exception):
    """Its message is for the newcomer."""

    message = (
        "This site is by invitation only, and we found no open invitation for you. "
        "Ask someone who plays here to invite you to a game."
    )

    def __init__(self) -> None:
        super().__init__(self.message)


class LinkUsedUpError(NotInvitedError):
    message = "Too many newcomers have come by this link. Ask the host to invite your address."


class SwitchError(Exception):
    """Its message is for staff."""


def is_forced() -> bool:
    """Whether the operator's setting keeps the site invitation-only, whatever staff choose."""
    return bool(settings.RALLY_INVITATION_ONLY)


def is_invitation_only() -> bool:
    return is_forced() or AdmissionSwitch.objects.filter(invitation_only=True).exists()


def set_invitation_only(on: bool) -> None:
    if is_forced() and not on:
        raise SwitchError(
            "RALLY_INVITATION_ONLY keeps this site invitation-only. "
            "Whoever runs its server can unset that and restart it."
        )
    AdmissionSwitch.objects.update_or_create(pk=1, defaults={"invitation_only": on})


def admit(email: str, link_key: str) -> None:
    """Call this in the transaction that makes the account."""
    if admits(email=email):
        return
    if not admits(link_key=link_key):
        raise NotInvitedError
    if not limits.allow(f"newcomers-by:{link_key}", limit=NEWCOMERS_PER_LINK, per=LINK_PERIOD):
        raise LinkUsedUpError


def admits(*, email: str = "", link_key: str = "") -> bool:
    if not is_invitation_only():
        return True
    answers = invitation_sought.send(AdmissionSwitch, email=email, link_key=link_key)
    return any(is_invited for _, is_invited in answers)
