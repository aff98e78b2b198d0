"""Closing reports without doing anything about them."""

from django.urls import reverse

from accounts.models import Player
from moderation import log, queue
from moderation.acts.base import Act, Fields, only_superuser_for_staff
from moderation.forms import OptionalReasonForm
from moderation.log import Decision
from moderation.models import Report


class Dismiss(Act[Report]):
    model = Report
    slug, label, done = "dismiss", "Dismiss", "Dismissed."
    consequences = ("Every waiting report of this leaves the queue. Nobody is told.",)
    form_class, is_grave = OptionalReasonForm, False

    @property
    def question(self) -> str:
        return "Dismiss this report?"

    @property
    def quote(self) -> str:
        return self.target.words

    @property
    def back(self) -> str:
        return reverse("staff_reports")

    def fits(self) -> bool:
        return self.target.closed_at is None

    def forbidden(self) -> str:
        organisers = Player.objects.filter(organising__tournament=self.target.tournament_id or 0)
        return only_superuser_for_staff(self.by, self.target.author, *organisers)

    def apply(self, decision: Decision, fields: Fields) -> None:
        report = self.target
        log.record(
            decision,
            f"{report.kind}-report-dismissed",
            player=report.author,
            game=report.remark.game if report.remark else None,
            tournament=report.tournament,
            reports=queue.close(decision.now, dismissed=True, **report.subject),
        )
