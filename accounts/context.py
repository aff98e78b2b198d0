"""What every page may say about mail."""

from functools import cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from accounts.models import Player
from mailroom import status
from mailroom.consent import bounce_status
from mailroom.models import Trouble


def mail(request: HttpRequest) -> dict[str, Any]:
    # Templates call it, so a fragment with no notice in it costs no query.
    @cache
    def mail_trouble() -> Trouble | None:
        # An error page may be drawn before the visitor is known.
        player = getattr(request, "user", None)
        if isinstance(player, Player) and player.has_real_address:
            return bounce_status.of(player.email)
        return None

    return {
        "sends_mail": not settings.RALLY_LOCAL_MAILBOX,
        "mail_trouble": mail_trouble,
        "mail_status": status.cached,
    }
