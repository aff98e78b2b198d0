"""Light or dark pages. The choice belongs to the browser, so it needs no account."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from accounts.views import shortcuts

COOKIE = "rally_theme"  # Also set by static/js/theme.js.
THEMES = ("system", "light", "dark")


def current(request: HttpRequest) -> str:
    return _known(request.COOKIES.get(COOKIE))


@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    response = shortcuts.redirect_to_next(request)
    theme = _known(request.POST.get("theme"))
    response.set_cookie(COOKIE, theme, max_age=settings.SESSION_COOKIE_AGE, samesite="Lax")
    return response


def _known(name: str | None) -> str:
    return name if name and name in THEMES else THEMES[0]
