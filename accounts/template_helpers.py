"""What every page may say about mail."""

from django.conf import settings
from django.http import HttpRequest

from accounts.models import Player
from mailroom import status
from mailroom.consent import bounce_status
from mailroom.models import Trouble


def mail_context(request: HttpRequest) -> dict[str, bool]:
    return {"sends_mail": not settings.RALLY_LOCAL_MAILBOX}


def find_mail_trouble(user: object) -> Trouble | None:
    if isinstance(user, Player) and user.has_real_address:
        return bounce_status.of(user.email)
    return None


GLOBALS = {"find_mail_trouble": find_mail_trouble, "mail_status": status.cached}
