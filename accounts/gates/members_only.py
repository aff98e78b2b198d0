"""An invitation-only site shows strangers no page that names players or what they play."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from accounts import admission

_MEMBERS_ONLY = ("/tables/", "/events/", "/leaderboards/")


class AskStrangerToSignIn(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        # Each POST needs a player anyway, and its view says that nothing was saved.
        is_private = request.method != "POST" and request.path.startswith(_MEMBERS_ONLY)
        if not is_private or request.user.is_authenticated or not admission.is_invitation_only():
            return None
        messages.info(request, "That page is for this site’s players. Sign in to see it.")
        return redirect_to_login(request.get_full_path())
