"""Health checks: one for load balancers and start-up probes, and one for monitors."""

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rally import life_signs
from rally.celery import QUEUES
from tournaments import site_health


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return _no_database()
    return HttpResponse("ok\n", "text/plain")


@require_safe
@never_cache
def everything(request: HttpRequest) -> HttpResponse:
    """Kept apart from `healthz`, since restarting the pages would mend no worker."""
    try:
        signs = life_signs.latest()
    except Error:
        return _no_database()
    since = timezone.now() - site_health.patience()
    running = {part for part, at in signs.items() if at > since}
    # With no clock, a sound worker may have nothing to do.
    silent = "stopped" if life_signs.CLOCK in running else "unknown"
    states = {life_signs.CLOCK: "ok" if life_signs.CLOCK in running else "stopped"}
    states |= {f"{queue} worker": "ok" if queue in running else silent for queue in QUEUES}
    if life_signs.RECEIVER in life_signs.needed():
        states[life_signs.RECEIVER] = "ok" if life_signs.RECEIVER in running else "stopped"
    return HttpResponse(
        "".join(f"{part}: {state}\n" for part, state in states.items()),
        "text/plain",
        status=200 if set(states.values()) == {"ok"} else 503,
    )


def _no_database() -> HttpResponse:
    return HttpResponse("The database does not answer.\n", "text/plain", status=503)
