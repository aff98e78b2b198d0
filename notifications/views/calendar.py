"""The feed that calendar apps fetch."""

from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from notifications.calendar import entries, feeds, ics

_GONE = "There is no calendar at this address. Make a new one on the Notifications page.\n"


@require_safe
@never_cache
def feed(request: HttpRequest) -> HttpResponse:
    if (player := feeds.holder(request.GET.get("key", ""))) is None:
        return HttpResponseNotFound(_GONE, content_type="text/plain; charset=utf-8")
    return HttpResponse(
        ics.write(entries.of(player), timezone.now()),
        content_type="text/calendar; charset=utf-8",
        headers={"X-Robots-Tag": "noindex"},
    )
