"""The globals by which other apps' pages show the count of reports and the staff's notices."""

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest

from moderation import notices, queue, wording
from moderation.models import StaffAction


def reason_for_bar(request: HttpRequest) -> str:
    """Why this browser's player was barred. A guest has no other way to learn it."""
    bars = StaffAction.objects.filter(kind="barred", player=request.session.get(SESSION_KEY, 0))
    return bars.values_list("why", flat=True).first() or ""


GLOBALS = {
    "count_reports": queue.count,
    "reason_for_bar": reason_for_bar,
    "unread_staff_notices": notices.unread,
    "staff_log_line": wording.log_line,
    "staff_notice": wording.notice,
}
