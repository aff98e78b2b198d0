"""The two oldest tables have the names that stored databases and backups know them by."""

from django.db import models

from accounts.models import Player
from games.models import Game
from ratings.skill import NEWCOMER, Skill


class Rating(models.Model):
    """A player's skill at one title, after their latest game."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings")
    title = models.CharField(max_length=40)
    mu = models.FloatField()
    sigma = models.FloatField()
    figure = models.IntegerField(help_text="What is shown and ranked by.")
    games = models.PositiveIntegerField(default=0)

    class Meta:
        db_table = "tournaments_rating"
        constraints = [
            models.UniqueConstraint(fields=["player", "title"], name="one_rating_a_title")
        ]
        indexes = [models.Index(name="leaderboard", fields=["title", "-figure"])]

    def __str__(self) -> str:
        return f"{self.player} at {self.title}"


class RatedGame(models.Model):
    """A finished game that has been taken in. With no `RatedSeat`, it was found not to count."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="rating_record")
    finished_at = models.DateTimeField(db_index=True)
    changes = models.JSONField(default=dict)  # by seat number: the figure before and after
    rulings = models.PositiveIntegerField(db_default=0, help_text="The game's, when last read.")
    stale = models.BooleanField(db_default=False, help_text="It is to be worked out again.")

    class Meta:
        db_table = "tournaments_ratedgame"
        indexes = [
            models.Index(
                name="stale_ratings", fields=["finished_at", "game"], condition=models.Q(stale=True)
            )
        ]

    def __str__(self) -> str:
        return f"rating of {self.game}"


class RatedSeat(models.Model):
    """A player's part in a rated game, with the skill that they brought to it.

    Like the seat, it outlives a deleted account without a name, as rivals' ratings rest on it.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    title = models.CharField(max_length=40)
    finished_at = models.DateTimeField()
    mu = models.FloatField(default=NEWCOMER.mu)
    sigma = models.FloatField(default=NEWCOMER.sigma)
    games = models.PositiveIntegerField(default=0)
    forfeited = models.BooleanField(help_text="They resigned, or missed too many turns.")
    rank = models.PositiveSmallIntegerField(null=True, help_text="None while the game is void.")

    class Meta:
        indexes = [
            models.Index(name="rating_history", fields=["player", "title", "finished_at", "game"])
        ]

    def __str__(self) -> str:
        return f"rating of {self.player} in {self.game}"

    @property
    def key(self) -> tuple[int, str]:
        return self.player_id, self.title

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma, self.games)

    def bring(self, skill: Skill) -> bool:
        """Set the skill, without saving it, and say whether that changed it."""
        changed = skill != self.skill
        self.mu, self.sigma, self.games = skill
        return changed


class Lock(models.Model):
    """One row, locked by whoever writes ratings."""

    def __str__(self) -> str:
        return "lock on ratings"
