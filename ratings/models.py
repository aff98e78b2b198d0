"""The tables have the names that stored databases and backups know them by."""

from django.db import models

from accounts.models import Player
from games.models import Game


class Rating(models.Model):
    """A player's skill at one title: OpenSkill's estimate `mu`, and its uncertainty `sigma`."""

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
    """A finished game that has been rated, or found not to count."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="rating_record")
    finished_at = models.DateTimeField(db_index=True)
    changes = models.JSONField(default=dict)  # by seat number: the figure before and after

    class Meta:
        db_table = "tournaments_ratedgame"

    def __str__(self) -> str:
        return f"rating of {self.game}"
