"""The site's dashboard, for staff."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import Player
from games.views.helpers import posted_number
from mailroom import status
from moderation.views.helpers import for_staff
from operations.staff import failures, mail_problems, metrics


@require_safe
@never_cache
@for_staff
def dashboard(request: HttpRequest, player: Player) -> HttpResponse:
    now = timezone.now()
    late_count, late = metrics.late_phases(now)
    beat, lags = metrics.since_heartbeat(now), metrics.lags(now)
    mail = status.current()
    # Held mail has a warning of its own, which names the cause.
    slow = [
        lag for lag in lags if lag.is_slow and not (lag.is_mail_to_send and mail.holds_the_outbox)
    ]
    context = {
        "states": metrics.games_by_state(),
        "late_count": late_count,
        "late": late,
        "beat": beat,
        "clock_stopped": beat is None or beat > metrics.longest_normal_wait(),
        "lags": lags,
        "behind": [lag.what.lower() for lag in slow],
        "queues": metrics.queue_lengths(),
        "mail": {"Out": metrics.mail_out(now), "In": metrics.mail_in(now)},
        "mail_held": metrics.mail_held(now),
        "mail_problems": list(mail_problems.problems(mail)),
        "allowance_use": mail_problems.allowance_use(),
        "low_readers": len(mail.low_readers),
        "failures": {name: kind for name, kind in failures.kinds().items() if kind.count},
    }
    return render(request, "operations/staff.html", context)


@require_POST
@for_staff
def retry(request: HttpRequest, player: Player, kind: str) -> HttpResponse:
    if (failed := failures.kinds().get(kind)) is None:
        raise Http404
    rows = failed.rows
    if request.POST.get("id") != "all":
        rows = rows.filter(pk=posted_number(request, "id") or 0)
    if count := failed.retry(rows):
        text = f"{failed.label}: {count} put back. Whatever fails again will return to this page."
        messages.success(request, text)
    else:
        messages.info(request, "That is no longer set aside.")
    return redirect("staff")
