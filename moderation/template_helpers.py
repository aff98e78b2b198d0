"""The globals that put the count of reports in the nav, and staff's notices in My games."""

from moderation import notices, queue, wording

GLOBALS = {
    "count_reports": queue.count,
    "unread_staff_notices": notices.unread,
    "staff_log_line": wording.log_line,
    "staff_notice": wording.notice,
}
