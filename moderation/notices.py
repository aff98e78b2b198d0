"""Tell players what staff did, and tell staff that reports wait. Both are worded when sent."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.urls import reverse

from accounts.models import Player
from games.engines.core.phrases import count
from mailroom.models import OutgoingMail
from mailroom.outbound import outbox
from mailroom.outbound.letters import Letter
from moderation import queue, wording
from moderation.models import Notice, StaffAction
from notifications.messages import Line, Message, quoted
from notifications.models import Notification
from notifications.recording import Owed, record

# The kinds of outbox row and of notification.
NOTICE, REPORTS = "staff-notice", "reports"
ALERT_EVERY = timedelta(hours=6)


def tell(action: StaffAction, affected: Iterable[Player]) -> None:
    for player in set(affected) - {action.by}:
        notice = action.notices.create(player=player)
        # The bar's own mail is enough. The rest wait in My games, should it be lifted.
        if player.is_barred and action.kind != "barred":
            continue
        cause, facts = f"{NOTICE}:{notice.pk}", {"notice": notice.pk}
        record(Owed(kind=NOTICE, cause=cause, facts=facts, player=player, mail_to=player.email))


def unread(player: Player) -> QuerySet[Notice]:
    return _with_names(player.staff_notices.filter(is_read=False)).order_by("-pk")


def alert_staff(now: datetime) -> None:
    """Each hears once in a period at most. A report that comes later waits for the next one."""
    seconds = int(ALERT_EVERY.total_seconds())
    period, elapsed = divmod(int(now.timestamp()), seconds)
    for staff in Player.objects.filter(is_staff=True, is_active=True):
        was_told = outbox.finished_at(f"{REPORTS}:{staff.pk}:{period}") is not None
        when = now + timedelta(seconds=seconds - elapsed) if was_told else now
        owed = Owed(
            kind=REPORTS,
            cause=f"{REPORTS}:{staff.pk}:{period + was_told}",
            facts={"player": staff.pk},
            player=staff,
            not_before=when,
            mail_to=staff.email,
            mail_not_before=when,
        )
        record(owed)


def notice_message(row: Notification | OutgoingMail) -> Message | None:
    if (notice := _with_names(Notice.objects.filter(pk=row.facts["notice"])).first()) is None:
        return None
    action = notice.action
    lines = [quoted(wording.notice(action))]
    if action.why:
        lines.append(Line("The reason given: {why}", why=action.why))
    return Message(quoted(wording.subject(action)), tuple(lines), tag=f"{NOTICE}:{notice.pk}")


def reports_message(row: Notification | OutgoingMail) -> Message | None:
    """Only a count, since a report's words are for the staff pages alone."""
    is_staff = Player.objects.filter(pk=row.facts["player"], is_staff=True, is_active=True).exists()
    if not (is_staff and (waiting := queue.count())):
        return None
    return Message(
        Line("{reports} to look at", reports=count(waiting, "report")),
        (Line("Players have reported names, chat or events that nobody has dealt with yet."),),
        path=reverse("staff_reports"),
        tag=REPORTS,
    )


def notice_mail(row: OutgoingMail) -> Letter | None:
    return _letter(notice_message(row), link_label="")


def reports_mail(row: OutgoingMail) -> Letter | None:
    return _letter(reports_message(row), link_label="Open the reports")


def _letter(message: Message | None, *, link_label: str) -> Letter | None:
    if message is None:
        return None
    context = {"message": message, "link_label": link_label}
    return Letter(f"Rally Post: {message.title}", "moderation/mail", context)


def _with_names(notices: QuerySet[Notice]) -> QuerySet[Notice]:
    return notices.select_related("action__player", "action__game", "action__tournament")
