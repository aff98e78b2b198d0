"""What each route answers to whom, and who may change anything by it, a file for each part.

The names in braces are those of `club.Club.names`. Everything named is the host's, except
`other...`, which is the other organiser's.
"""

from django.urls import resolve

from tests.security.routes import accounts, api, events, games, moderation, site

_PARTS = (accounts, site, games, events, moderation, api)
VISITS = [visit for part in _PARTS for visit in part.VISITS]
# django-ninja's own pages, which only read, answer any method alike.
ANY_METHOD = {"api/v1/", "api/v1/docs", "api/v1/openapi.json"}

# These are proven by a token of their own, and never by a cookie.
NO_CSRF = ("/api/", "/unsubscribe/", "/anymail/")


def route_of(path):
    return resolve(path.partition("?")[0]).route
