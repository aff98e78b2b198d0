"""What the games app keeps about a player, apart from their seats."""

from django.db import models

from accounts.models import Player
from games.models.game import Game
from mailroom.models import OutgoingMail


class Mention(models.Model):
    """A mail included this lesson or tip. A player is sent each one twice at most."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="mentions", db_index=False)
    key = models.CharField(max_length=120)
    # Null once the mail is so old that the outbox has forgotten it.
    mail = models.ForeignKey(OutgoingMail, models.SET_NULL, null=True, related_name="+")

    class Meta:
        indexes = [models.Index(name="mentions_by_key", fields=["player", "key"])]

    def __str__(self) -> str:
        return f"{self.key}, to {self.player}"


class GuideProgress(models.Model):
    """What a player has read of a title's guide on the page, as `queries.guide.Progress`.

    A guest who merges into an account can bring a second row for a title. The oldest counts.
    """

    player = models.ForeignKey(Player, models.CASCADE, related_name="guide_progress")
    title = models.CharField(max_length=40)
    progress = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"guide to {self.title}, for {self.player}"


class Note(models.Model):
    """What a player has written for their own eyes about a game."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="notes")
    game = models.ForeignKey(Game, models.CASCADE, related_name="notes")
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "game"], name="one_note_a_game")]

    def __str__(self) -> str:
        return f"note on {self.game}"


class Absence(models.Model):
    """A time for which a player is away. It may be booked ahead."""

    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    applied = models.BooleanField(default=False, help_text="The clock has seen it begin.")

    class Meta:
        abstract = True
        indexes = [
            models.Index(
                name="%(class)ss_to_begin", fields=["starts_at"], condition=models.Q(applied=False)
            )
        ]


class Vacation(Absence):
    """A time in which none of a player's deadlines run."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="vacations")

    def __str__(self) -> str:
        return f"vacation of {self.player}"


class Cover(Absence):
    """A time in which a bot plays for a player: in one game or, with none named, in all."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="covers")
    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True, related_name="+")
    except_in = models.JSONField(default=list, blank=True)  # the names of games taken back early

    def __str__(self) -> str:
        return f"cover for {self.player}"


class Deletion(models.Model):
    """A closed account whose data has yet to be erased."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="deletion")

    def __str__(self) -> str:
        return f"deletion of player {self.player_id}"
