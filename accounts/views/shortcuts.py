"""What the account pages share."""

from typing import cast
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.urls import Resolver404, resolve, reverse
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.models import Player


def current_player(request: HttpRequest) -> Player:
    """The visitor, in a view that has already required a sign-in."""
    return cast(Player, request.user)


def post_data(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def next_url(request: HttpRequest) -> str | None:
    """Where the visitor was going, if that is a page of this site."""
    url = request.POST.get("next") or request.GET.get("next", "")
    hosts = {request.get_host(), urlsplit(settings.RALLY_BASE_URL).netloc}
    # `redirect` would take anything else for the name of a view.
    is_url = url.startswith(("/", "http://", "https://"))
    return url if is_url and url_has_allowed_host_and_scheme(url, hosts) else None


def next_link_key(request: HttpRequest) -> str:
    """The key in the link that the visitor was following, which may be an invitation's."""
    try:
        return str(resolve(urlsplit(next_url(request) or "").path).kwargs.get("key", ""))
    except Resolver404:
        return ""


def url_with_next(request: HttpRequest, name: str) -> str:
    """The URL of this name, keeping the request's `next`."""
    then = next_url(request)
    return reverse(name, query={"next": then} if then else None)


def redirect_to_next(request: HttpRequest, default: str = "home") -> HttpResponse:
    return HttpResponseRedirect(next_url(request) or reverse(default))
