"""The Jinja environment of our pages and mail: its options, filters and global functions."""

import re
from collections.abc import Iterable
from datetime import datetime
from itertools import groupby
from operator import attrgetter
from typing import Any

from django.contrib.humanize.templatetags import humanize
from django.http import HttpRequest
from django.template import defaultfilters
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django_htmx.jinja import htmx_script
from jinja2 import Environment, StrictUndefined, select_autoescape
from jinja2.ext import Extension

from accounts import template_helpers as accounts
from games import template_helpers as games
from moderation import template_helpers as moderation
from notifications import template_helpers as notifications
from operations import template_helpers as operations
from ratings import template_helpers as ratings
from tournaments import template_helpers as tournaments


def environment(**options: Any) -> Environment:
    options |= {
        "autoescape": select_autoescape(disabled_extensions=["txt"], default=True),
        "undefined": StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
        "keep_trailing_newline": True,
        "extensions": [ShortIndents],
    }
    env = Environment(**options)
    env.globals |= {
        "htmx_script": htmx_script,
        "querystring": querystring,
        "static": static,
        "url": url,
    }
    env.filters |= {
        "apnumber": humanize.apnumber,
        "capfirst": defaultfilters.capfirst,
        "date": date,
        "floatformat": defaultfilters.floatformat,
        "intcomma": humanize.intcomma,
        "linebreaksbr": defaultfilters.linebreaksbr,
        "naturaltime": humanize.naturaltime,
        "ordinal": humanize.ordinal,
        "pluralize": defaultfilters.pluralize,
        "runs_of": runs_of,
        "timesince": defaultfilters.timesince_filter,
        "timeuntil": defaultfilters.timeuntil_filter,
        "truncatechars": defaultfilters.truncatechars,
        "urlencode": defaultfilters.urlencode,
    }
    env.globals |= accounts.GLOBALS | games.GLOBALS | notifications.GLOBALS | ratings.GLOBALS
    env.globals |= moderation.GLOBALS | tournaments.GLOBALS
    env.filters |= games.FILTERS | operations.FILTERS
    return env


class ShortIndents(Extension):
    """Cut an HTML template's indents to one space, since Gmail clips a mail at 102 kB."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"\n +", "\n ", source) if name and name.endswith(".html") else source


def url(route: str, *args: object) -> str:
    return reverse(route, args=args)


def querystring(request: HttpRequest, **changes: object) -> str:
    """The request's query with some parameters changed. None removes one."""
    query = request.GET.copy()
    for name, value in changes.items():
        if value is None:
            query.pop(name, None)
        else:
            query[name] = str(value)
    return f"?{query.urlencode()}"


def date(when: datetime | None, pattern: str) -> str:
    """Django's `date` filter, in the viewer's time zone."""
    return defaultfilters.date(timezone.localtime(when), pattern) if when else ""


def runs_of(items: Iterable[object], attribute: str) -> list[tuple[object, list[object]]]:
    """Group neighbours that share an attribute. Jinja's `groupby` would sort them first."""
    return [(value, list(run)) for value, run in groupby(items, attrgetter(attribute))]
