"""Health checks: one for load balancers and start-up probes, and one for monitors."""

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from mailroom import status
from mailroom.outbound import allowance
from operations import heartbeats
from operations.staff import mail_problems, metrics
from rally.celery import QUEUES

# A busy site's allowance is low most days, and its mail still goes.
_WORKING = {"ok", "low"}


@require_safe
@never_cache
def database_only(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return _no_database()
    return HttpResponse("ok\n", "text/plain")


@require_safe
@never_cache
def all_parts(request: HttpRequest) -> HttpResponse:
    """Kept apart from `/healthz`, since restarting the pages would mend no worker."""
    try:
        running = heartbeats.seen_since(timezone.now() - metrics.longest_normal_wait())
        mail = _mail_states()
    except Error:
        return _no_database()
    # With no clock, a sound worker may have nothing to do.
    silent = "stopped" if heartbeats.CLOCK in running else "unknown"
    states = {heartbeats.CLOCK: "ok" if heartbeats.CLOCK in running else "stopped"}
    states |= {f"{queue} worker": "ok" if queue in running else silent for queue in QUEUES}
    states |= mail
    if heartbeats.RECEIVER in heartbeats.expected_parts():
        states[heartbeats.RECEIVER] = "ok" if heartbeats.RECEIVER in running else "stopped"
    return HttpResponse(
        "".join(f"{part}: {state}\n" for part, state in states.items()),
        "text/plain",
        status=200 if set(states.values()) <= _WORKING else 503,
    )


def _mail_states() -> dict[str, str]:
    """Anyone may read these, so they quote no server."""
    if not status.is_watched():
        return {}
    mail = status.current()
    states = {mail_problems.OUT: "blocked or unreachable" if mail.sending_note else "ok"}
    if settings.RALLY_IMAP:
        states[mail_problems.IN] = "mailbox cannot be read" if mail.reading_note else "ok"
    if allowance.budgets():
        states[mail_problems.ALLOWANCE] = _allowance_state(mail)
    return states


def _allowance_state(mail: status.Status) -> str:
    if mail.spent_until:
        return "spent"
    if mail.codes_wait_until or mail.new_codes_wait_until:
        return "spent for sign-in codes"
    return "low" if mail.low else "ok"


def _no_database() -> HttpResponse:
    return HttpResponse("The database does not answer.\n", "text/plain", status=503)
