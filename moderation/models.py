"""Reports, the staff's log, and what each player is told of it."""

from django.db import models
from django.utils import timezone

from accounts.models import Player
from games.models import Game, Remark
from tournaments.models import Tournament


class Report(models.Model):
    """One player's complaint about a name, a line of chat or an event."""

    class Kind(models.TextChoices):
        NAME = "name"
        CHAT = "chat"
        EVENT = "event"

    kind = models.CharField(max_length=8, choices=Kind)
    reporter = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="reports_made")
    # Whose name or line it is. An event has only organisers.
    author = models.ForeignKey(Player, models.CASCADE, null=True, related_name="reports_against")
    remark = models.ForeignKey(Remark, models.CASCADE, null=True, related_name="reports")
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="reports")
    words = models.TextField()  # as they were when reported
    why = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, db_index=True)
    dismissed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.kind} report {self.pk}"

    @property
    def subject(self) -> dict[str, str | int | None]:
        """The fields that all reports of one thing share."""
        return {name: getattr(self, name) for name in SUBJECT_FIELDS}


SUBJECT_FIELDS = ("kind", "author_id", "remark_id", "tournament_id")


class StaffAction(models.Model):
    """An entry in the staff's log."""

    by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=32)  # a key of `wording.ACTIONS`
    arguments = models.JSONField(default=dict)
    # What it was done to. Their names are read when shown, so none outlives a rename.
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="staff_actions")
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="staff_actions")
    tournament = models.ForeignKey(
        Tournament, models.SET_NULL, null=True, related_name="staff_actions"
    )
    why = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.kind} at {self.at}"


class Notice(models.Model):
    """Tells one player of an action. My games shows it until it is read, as a guest has no mail."""

    action = models.ForeignKey(StaffAction, models.CASCADE, related_name="notices")
    player = models.ForeignKey(Player, models.CASCADE, related_name="staff_notices")
    is_read = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.action}, for {self.player}"
