"""What a player may report, and filing it."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q

from accounts import players
from accounts.models import Player
from games import rate_limits
from games.models import Remark
from games.queries import access
from moderation import notices
from moderation.models import Report
from tournaments.models import Tournament

REPORTS_A_DAY = 20
MESSAGES_QUOTED = 3


def draft(kind: str, pk: int, reporter: Player) -> Report | None:
    """An unsaved report. None if the player cannot see the thing, or it is their own."""
    report = Report(kind=kind, reporter=reporter)
    if kind == Report.Kind.NAME:
        report.author = Player.objects.filter(pk=pk, is_active=True).first()
        report.words = report.author.name if report.author else ""
    elif kind == Report.Kind.CHAT:
        remark = Remark.objects.spoken().visible_to(reporter).filter(pk=pk).first()
        if remark and access.find(remark.game.name, reporter):
            report.remark, report.author, report.words = remark, remark.speaker, remark.text
    elif kind == Report.Kind.EVENT and (event := Tournament.objects.shown().filter(pk=pk).first()):
        report.tournament = event
        report.words = "\n\n".join([event_words(event), *_latest_messages(event)])
    return report if report.words and report.author != reporter else None


def event_words(tournament: Tournament) -> str:
    return f"{tournament.name}\n{tournament.about}".strip()


def _latest_messages(tournament: Tournament) -> list[str]:
    """Only public ones, since a private one could give the reporter away."""
    seen = tournament.log.filter(Q(for_everyone=True) | Q(own_table=True))
    return [f"{act.what}: {act.why}" for act in seen.exclude(why="")[:MESSAGES_QUOTED]]


def earlier(report: Report) -> Report | None:
    """The one that this repeats. Words that staff removed can be reported anew if they return."""
    same = Report.objects.filter(reporter=report.reporter, words=report.words, **report.subject)
    return same.filter(Q(closed_at=None) | Q(dismissed=True)).first()


@transaction.atomic
def file(report: Report, why: str, now: datetime) -> Report:
    assert report.reporter is not None
    players.lock(report.reporter)  # Two tabs may send the same report at once.
    if repeated := earlier(report):
        return repeated
    rate_limits.spend(
        f"report:{report.reporter.pk}",
        limit=REPORTS_A_DAY,
        per=timedelta(days=1),
        refusal=f"Not sent: you have made {REPORTS_A_DAY} reports today. Try again tomorrow.",
    )
    report.why, report.at = why, now
    report.save()
    notices.alert_staff(now)
    return report
