"""HTTPS behind a proxy that may not say how the visitor came."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse

_HEADER = "HTTP_X_FORWARDED_PROTO"
_ASSUMED = "https, assumed"  # Django reads as far as the comma.


class AssumeHttps:
    """Django's redirect then takes only a request that a proxy says was plain HTTP.

    The site never sees TLS itself, so redirecting any other would loop behind a tunnel that adds
    no header, and would send a local probe or script out to the public address.
    """

    def __init__(self, respond: Callable[[HttpRequest], HttpResponse]) -> None:
        if not settings.SECURE_SSL_REDIRECT:
            raise MiddlewareNotUsed
        self._respond = respond

    def __call__(self, request: HttpRequest) -> HttpResponse:
        request.META.setdefault(_HEADER, _ASSUMED)
        return self._respond(request)

    def process_view(self, request: HttpRequest, *view: Any) -> None:
        # A form sent to http://localhost must meet the CSRF check as the plain request that it is.
        if request.META[_HEADER] == _ASSUMED and request.get_host() != settings.SECURE_SSL_HOST:
            del request.META[_HEADER]
