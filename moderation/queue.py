"""The reports that wait for staff, grouped by what they are about."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.db.models import Min, QuerySet

from accounts.models import Player
from games.models import Remark
from moderation.models import SUBJECT_FIELDS, Report

LINES_BEFORE, LINES_AFTER = 3, 2
REPORTS_SHOWN = 5


def waiting() -> QuerySet[Report]:
    return Report.objects.filter(closed_at=None)


def first_reports() -> QuerySet[Report]:
    """One for each thing, the longest waiting first."""
    ids = waiting().values(*SUBJECT_FIELDS).annotate(first=Min("pk")).values("first")
    firsts = Report.objects.filter(pk__in=ids).order_by("pk")
    return firsts.select_related("author", "remark__game", "tournament")


def count() -> int:
    return first_reports().count()


def close(now: datetime, *, dismissed: bool = False, **which: object) -> int:
    return waiting().filter(**which).update(closed_at=now, dismissed=dismissed)


def is_about(report: Report, player: Player) -> bool:
    if report.tournament:
        return report.tournament.organisers.filter(player=player).exists()
    return report.author == player


@dataclass(frozen=True)
class Case:
    """All the waiting reports of one thing, as one of the staff may see them."""

    first: Report
    viewer: Player

    @cached_property
    def _reports(self) -> list[Report]:
        same = waiting().filter(**self.first.subject)
        return list(same.select_related("reporter").order_by("pk"))

    @property
    def count(self) -> int:
        return len(self._reports)

    @property
    def wordings(self) -> list[str]:
        """A name or an event may have been changed between two reports."""
        return list(dict.fromkeys(report.words for report in self._reports))

    @cached_property
    def shown(self) -> list[Report]:
        """Those with a reason come first. Even staff never learn who reported them."""
        if is_about(self.first, self.viewer):
            return []
        return sorted(self._reports, key=lambda report: not report.why)[:REPORTS_SHOWN]

    @property
    def organisers(self) -> QuerySet[Player]:
        return Player.objects.filter(organising__tournament=self.first.tournament_id or 0)

    @cached_property
    def chat(self) -> list[Remark]:
        """The reported line, among its neighbours."""
        if (remark := self.first.remark) is None:
            return []
        said = Remark.objects.spoken().filter(game=remark.game_id).select_related("speaker")
        before = said.filter(pk__lt=remark.pk).order_by("-pk")[:LINES_BEFORE]
        after = said.filter(pk__gte=remark.pk).order_by("pk")[: LINES_AFTER + 1]
        return [*reversed(before), *after]
