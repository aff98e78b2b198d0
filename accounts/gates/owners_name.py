"""The owner is asked for a name before a page from which it would go out in invitations."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from accounts.models import Player

_INVITING = {"new_game", "new_event", "event_entrants", "event_import"}


class AskOwnersName(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        route = request.resolver_match and request.resolver_match.url_name
        is_unnamed = isinstance(request.user, Player) and request.user.is_unnamed_owner
        # A POST goes ahead, so that nothing typed is lost.
        if is_unnamed and route in _INVITING and request.method != "POST":
            return redirect(reverse("account_name", query={"next": request.get_full_path()}))
        return None
