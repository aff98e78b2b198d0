"""Calendar entries as an iCalendar file (RFC 5545)."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

from django.conf import settings

from mailroom.parsing import mime
from notifications.calendar.entries import Entry

NAME = "Rally Post"
# Only a suggestion. Most apps keep to a schedule of their own.
REFRESH = timedelta(hours=1)
_MAX_TITLE = 200


def write(entries: Iterable[Entry], now: datetime) -> bytes:
    # Imported here, since most processes never write a calendar.
    from icalendar import Calendar, Event, Timezone, TimezoneStandard, vDuration

    calendar = Calendar()
    calendar.add("prodid", f"-//{NAME}//Deadlines//EN")
    calendar.add("version", "2.0")
    calendar.add("method", "PUBLISH")
    calendar.add("name", NAME)
    calendar.add("x-wr-calname", NAME)
    calendar.add("refresh-interval", vDuration(REFRESH), parameters={"VALUE": "DURATION"})
    calendar.add("x-published-ttl", vDuration(REFRESH))
    # A calendar must hold a component, even while nothing is due.
    zone, rule = Timezone(tzid="UTC"), TimezoneStandard()
    rule.add("dtstart", datetime(1970, 1, 1))  # noqa: DTZ001 (the RFC wants a local time here)
    rule.add("tzoffsetfrom", timedelta(0))
    rule.add("tzoffsetto", timedelta(0))
    zone.add_component(rule)
    calendar.add_component(zone)
    host = urlsplit(settings.RALLY_BASE_URL).hostname
    for entry in entries:
        link = settings.RALLY_BASE_URL + entry.path
        event = Event()
        event.add("uid", f"{entry.key}@{host}")
        # Of two copies of an entry, an app keeps the one with the later stamp.
        event.add("dtstamp", now.astimezone(UTC))
        event.add("dtstart", entry.at.astimezone(UTC))
        event.add("summary", mime.one_line(entry.title, _MAX_TITLE))
        event.add("description", f"{entry.description}\n{link}")  # Not every app shows `url`.
        event.add("url", link)
        event.add("transp", "TRANSPARENT")  # A deadline does not make anyone busy.
        calendar.add_component(event)
    return bytes(calendar.to_ical())
