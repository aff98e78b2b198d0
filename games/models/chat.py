"""A game's chat, and which of its lines each player has yet to be mailed."""

from django.db import models
from django.utils import timezone

from accounts.models import Block, Player
from games.announcements import Announcement, Kind
from games.engines import registry
from games.models.game import Game
from games.models.seat import Seat
from mailroom.models import OutgoingMail


class RemarkQuerySet(models.QuerySet["Remark"]):
    def spoken(self) -> "RemarkQuerySet":
        """Without announcements."""
        return self.filter(seat__isnull=False)

    def visible_to(self, reader: Player | int) -> "RemarkQuerySet":
        """Without what staff hid, or a block keeps from the reader. `queries.sql` has the same."""
        speaker = models.OuterRef("speaker")
        # A blocker's earlier lines stay, or their vanishing would give the block away.
        since = models.Q(blocker=speaker, blocked=reader, created__lte=models.OuterRef("said_at"))
        between = Block.objects.filter(models.Q(blocker=reader, blocked=speaker) | since)
        return self.filter(~models.Exists(between), hidden_at=None)


class Remark(models.Model):
    """A line of a game's chat: a player's own words or, with no seat, an announcement."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="remarks")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="remarks")
    # Kept apart from the seat, which can pass to another player.
    speaker = models.ForeignKey(Player, models.SET_NULL, null=True)
    phase_number = models.PositiveIntegerField()
    text = models.TextField()  # empty in an announcement
    said_at = models.DateTimeField(default=timezone.now)
    digest = models.CharField(max_length=32, blank=True)  # to spot a message that comes twice
    hidden_at = models.DateTimeField(null=True)  # by staff, from everyone
    # An `Announcement`, with the people whom it names.
    kind = models.CharField(max_length=24, blank=True)
    arguments = models.JSONField(default=dict, blank=True)
    about = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="announced_first")
    other = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="announced_second")

    objects = RemarkQuerySet.as_manager()

    def __str__(self) -> str:
        return f"remark in {self.game}"

    @property
    def announcement(self) -> Announcement | None:
        if not self.kind:
            return None
        return Announcement(Kind(self.kind), self.about, self.other, **self.arguments)

    def in_words(self, reader: Player | None = None) -> str:
        if announcement := self.announcement:
            return announcement.in_words(registry.find(self.game.title).sentences, reader)
        return self.text


class UnmailedRemark(models.Model):
    """A remark that a player's next mail must carry. It is kept until one has left with it."""

    player = models.ForeignKey(
        Player, models.CASCADE, related_name="unmailed_remarks", db_index=False
    )
    remark = models.ForeignKey(Remark, models.CASCADE, related_name="+")
    # The last mail that was composed with it.
    mail = models.ForeignKey(OutgoingMail, models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "remark"], name="one_mailing")]

    def __str__(self) -> str:
        return f"{self.remark}, for {self.player}"
