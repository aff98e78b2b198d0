"""`url` and `csrf_token`, of which a page has dozens."""

from functools import lru_cache
from html import escape
from typing import Any

from django.urls import NoReverseMatch, get_resolver, get_script_prefix, get_urlconf, reverse

from rally_templates.values import Scope


def url(context: Any, optional: bool, name: str, *arguments: object) -> str:
    if (site := context.__dict__.get("_site")) is None:
        # Asking for these costs more than the rest, so it is done once in a drawing.
        site = context._site = get_resolver(get_urlconf()), get_script_prefix()
    try:
        return _reversed(site, name, *map(str, arguments))
    except NoReverseMatch:
        if optional:
            return ""
        raise


@lru_cache(maxsize=4096)
def _reversed(site: object, name: str, *arguments: str) -> str:
    """Every converter in our routes writes its value with `str`."""
    return reverse(name, args=arguments)


def csrf_field(scope: Scope) -> str:
    if (given := scope.get("csrf_token")) is None or (token := str(given)) in ("", "NOTPROVIDED"):
        return ""
    return f'<input type="hidden" name="csrfmiddlewaretoken" value="{escape(token)}">'
