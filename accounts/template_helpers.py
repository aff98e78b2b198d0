"""The context processor and the globals that every page's template may use."""

from django.conf import settings
from django.http import HttpRequest

from accounts import admission
from accounts.auth import owner
from accounts.forms import NameForm
from accounts.models import Player
from accounts.players import NAME_LOCKED
from accounts.views import themes
from mailroom import status
from mailroom.consent import bounce_status
from mailroom.models import Trouble


def context(request: HttpRequest) -> dict[str, object]:
    return {
        "sends_mail": not settings.RALLY_LOCAL_MAILBOX,
        "can_open_mailbox": owner.can_open_mailbox(request),
        "theme": themes.current(request),
        "themes": themes.THEMES,
    }


def find_mail_trouble(user: object) -> Trouble | None:
    if isinstance(user, Player) and user.has_real_address:
        return bounce_status.of(user.email)
    return None


GLOBALS = {
    "NAME_LOCKED": NAME_LOCKED,
    "admits_newcomer": admission.admits,
    "find_mail_trouble": find_mail_trouble,
    "is_invitation_only": admission.is_invitation_only,
    "mail_status": status.cached,
    "blank_name_form": NameForm,
}
