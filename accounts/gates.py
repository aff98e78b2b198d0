"""Middleware that answers in a page's place, for visitors who may not have that page yet."""

from django.contrib import auth, messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRefresh

from accounts import admission
from accounts.models import Player

# Paths that name players, or show what they play, to visitors who are not signed in.
_MEMBERS_ONLY = ("/tables/", "/events/", "/leaderboards/")
# Paths that do not depend on the session's player, and the ways to become someone else.
_OPEN_TO_THE_BARRED = (
    *("/api/", "/calendar.ics", "/healthz", "/mailbox/", "/unsubscribe/", "/theme/"),
    *("/manifest.webmanifest", "/service-worker.js", "/offline/"),
    *("/sign-out/", "/sign-in/owner/", "/sign-in/link/"),
)
# Routes from which a player's name goes out in invitations.
_INVITING = {"new_game", "new_event", "event_entrants", "event_import"}


class Gates(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        if isinstance(request.user, Player):
            return _ask_owners_name(request, request.user)
        return _tell_barred_player(request) or _ask_stranger_to_sign_in(request)


def barred_page(request: HttpRequest, *, has_session: bool = False) -> HttpResponse:
    context = {"has_session": has_session}
    return render(request, "accounts/sign_in/barred.html", context, status=403)


def _ask_owners_name(request: HttpRequest, player: Player) -> HttpResponse | None:
    route = request.resolver_match and request.resolver_match.url_name
    # A POST goes ahead, so that nothing typed is lost.
    if player.is_unnamed_owner and route in _INVITING and request.method != "POST":
        return redirect(reverse("account_name", query={"next": request.get_full_path()}))
    return None


def _tell_barred_player(request: HttpRequest) -> HttpResponse | None:
    """Django takes a barred player's session for a stranger's, and would only say "sign in"."""
    player_id = request.session.get(auth.SESSION_KEY)
    if player_id is None or request.path.startswith(_OPEN_TO_THE_BARRED):
        return None
    player = Player.objects.filter(pk=player_id).first()
    if not (player and player.is_barred):
        return None
    if getattr(request, "htmx", False):
        return HttpResponseClientRefresh()
    return barred_page(request, has_session=True)


def _ask_stranger_to_sign_in(request: HttpRequest) -> HttpResponse | None:
    # Each POST needs a player anyway, and its view says that nothing was saved.
    is_private = request.method != "POST" and request.path.startswith(_MEMBERS_ONLY)
    if not (is_private and admission.is_invitation_only()):
        return None
    messages.info(request, "That page is for this site’s players. Sign in to see it.")
    return redirect_to_login(request.get_full_path())
