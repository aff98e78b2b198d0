"""Tells a second tap from a form that is sent again on purpose, after Back or a reload.

The two requests differ only in this cookie. The response to a form stores the time that the form
was sent. The next full page adds the time that it was served. A browser whose cookie has both
times has shown the form's outcome, so its user means to send it again.
"""

import re
from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

COOKIE = "rally_sent"
# A browser stores a page's cookies a moment before it shows the page, and a tap can fall between.
PAINT_TIME = timedelta(seconds=2)

_EPOCH, _TICK = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)
_VALUE = re.compile(r"([0-9]{1,17})(?:-([0-9]{1,17}))?")


def seen_up_to(request: HttpRequest) -> datetime | None:
    """The time of the last form whose outcome this browser has shown."""
    sent, shown = _read(request.COOKIES.get(COOKIE, ""))
    return sent if shown and abs(timezone.now() - shown) > PAINT_TIME else None


def note_answer(request: HttpRequest, response: HttpResponse, sent: datetime) -> None:
    if not _is_htmx(request):
        _write(response, sent)


def note_page(request: HttpRequest, response: HttpResponse) -> None:
    if response.status_code != 200 or _is_htmx(request):
        return
    just_set = response.cookies.get(COOKIE)
    sent, shown = _read(just_set.value if just_set else request.COOKIES.get(COOKIE, ""))
    if sent and not shown and response.get("Content-Type", "").startswith("text/html"):
        _write(response, sent, timezone.now())


def _is_htmx(request: HttpRequest) -> bool:
    return "HTTP_HX_REQUEST" in request.META


def _read(value: str) -> list[datetime | None]:
    parts = found.groups() if (found := _VALUE.fullmatch(value)) else (None, None)
    return [_EPOCH + int(part) * _TICK if part else None for part in parts]


def _write(response: HttpResponse, *times: datetime) -> None:
    value = "-".join(str((time - _EPOCH) // _TICK) for time in times)
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(COOKIE, value, secure=secure, httponly=True, samesite="Lax")
