"""What each visit does for a signed-in player."""

from collections.abc import Callable
from urllib.parse import unquote

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils import timezone

from accounts import hours, preferences, zones
from accounts.models import Player

Handler = Callable[[HttpRequest], HttpResponse]

ZONE_COOKIE = "rally_zone"  # Set by static/js/zone.js.


def local_time(get_response: Handler) -> Handler:
    """Show times in the player's zone, which is their browser's until they choose one."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not isinstance(player := request.user, Player):
            return get_response(request)
        if not player.has_own_zone and ZONE_COOKIE in request.COOKIES:
            name = zones.find(unquote(request.COOKIES[ZONE_COOKIE]))
            # Browsers that hide their zone say UTC. The player's next one may know better.
            if name and name != "UTC":
                preferences.set_zone(player, name)
        with timezone.override(hours.zone(player.time_zone)):
            return get_response(request)

    return middleware


def stay_signed_in(get_response: Handler) -> Handler:
    """Renew the session on the first visit of each month, so that active players stay in."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        month = f"{timezone.now():%Y-%m}"
        if request.user.is_authenticated and request.session.get("rally_month") != month:
            request.session["rally_month"] = month
            get_token(request)  # which renews the CSRF cookie likewise
        return response

    return middleware
