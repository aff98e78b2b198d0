"""Django takes a barred player's session for a stranger's, and would only say "sign in"."""

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRefresh

from accounts.models import Player

# Paths that do not depend on the session's player, and the ways to become someone else.
_OPEN_TO_THE_BARRED = (
    *("/api/", "/calendar.ics", "/healthz", "/mailbox/", "/unsubscribe/", "/theme/"),
    *("/manifest.webmanifest", "/service-worker.js", "/offline/"),
    *("/sign-out/", "/sign-in/owner/", "/sign-in/link/"),
)


class TellBarredPlayer(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        if request.user.is_authenticated or request.path.startswith(_OPEN_TO_THE_BARRED):
            return None
        player_id = request.session.get(auth.SESSION_KEY)
        player = Player.objects.filter(pk=player_id).first() if player_id else None
        if not (player and player.is_barred):
            return None
        if getattr(request, "htmx", False):
            return HttpResponseClientRefresh()
        return barred_page(request, has_session=True)


def barred_page(request: HttpRequest, *, has_session: bool = False) -> HttpResponse:
    context = {"has_session": has_session}
    return render(request, "accounts/sign_in/barred.html", context, status=403)
