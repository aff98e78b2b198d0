"""A game's seats, and who once had one."""

from django.db import models

from accounts.models import Player
from games.models.agreement import Matter
from games.models.game import Game, new_key


def player_target(player_id: int) -> str:
    """A reply token's target, for a mail to a player that is not about one seat."""
    return f"player:{player_id}"


class Seat(models.Model):
    """For a player, an invited address or a bot. With both a player and a bot, the bot plays."""

    class Substitution(models.TextChoices):
        """One that an organiser or the starter arranged. Its turns are not the starter's misses."""

        OFFERED = "offered", "The seat was left to a bot, whose turns are misses until then"
        IN_FORCE = "in-force", "No turn is a miss until the starter is back"

    # As `is_left`.
    LEFT = models.Q(player__isnull=False, covered_until=None) & ~models.Q(bot="")

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()  # as the engine counts, from 0
    player = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="seats")
    invited = models.EmailField(blank=True, db_index=True)
    address_hidden = models.BooleanField(
        default=False, help_text="The host did not type the invited address, so may not see it."
    )
    key = models.CharField(max_length=24, unique=True, default=new_key)
    bot = models.CharField(max_length=20, blank=True, help_text="The bot in control, if any.")
    owner = models.ForeignKey(
        Player,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="lent_seats",
        help_text="Who can take the seat back from a substitute.",
    )
    starter = models.ForeignKey(
        Player,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="started_seats",
        help_text="Who had the seat when the game began, and answers for its result.",
    )
    namesake_number = models.PositiveSmallIntegerField(
        default=0, help_text="The starter's, if their tournament has another entrant of that name."
    )
    had_substitute = models.BooleanField(default=False)
    substitution = models.CharField(max_length=8, choices=Substitution, blank=True)
    turns = models.PositiveIntegerField(default=0, help_text="Those that count for or against.")
    turns_by_others = models.PositiveIntegerField(
        default=0, help_text="Of those, not made by the starter."
    )
    turns_covered = models.PositiveIntegerField(
        default=0, help_text="Made for the starter by arrangement. Not among `turns`."
    )
    misses_in_a_row = models.PositiveSmallIntegerField(
        default=0, help_text="Deadlines missed in a row."
    )
    resigned = models.BooleanField(default=False)
    # `play.absences` copies these from the player's bookings, so that showing them takes no query.
    vacation_until = models.DateTimeField(null=True, blank=True)
    covered_until = models.DateTimeField(
        null=True, blank=True, help_text="A bot is in control only while another person plays."
    )
    agreed = models.BooleanField(default=False, help_text="To the game's `request`.")
    early_orders = models.TextField(blank=True)  # sent before the game began, for its first phase
    seen_at = models.DateTimeField(null=True, blank=True)  # on a page that somebody attends to
    # The last look before an absence, kept until the player puts away the news of it.
    away_since = models.DateTimeField(null=True, blank=True)
    news_read_to = models.PositiveIntegerField(default=0)  # the number of the first unread phase
    chat_read_to = models.PositiveBigIntegerField(default=0)  # the id of the last remark read
    queue = models.JSONField(default=dict, blank=True)  # a `stored.Queue`, secret from others

    class Meta:
        ordering = ["game_id", "number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_seat_a_number"),
            models.UniqueConstraint(fields=["game", "player"], name="one_seat_a_player"),
        ]
        indexes = [
            models.Index(
                name="covered_seats",
                fields=["covered_until"],
                condition=models.Q(covered_until__isnull=False),
            )
        ]

    def __str__(self) -> str:
        return f"seat {self.number + 1} of {self.game}"

    @property
    def filled(self) -> bool:
        return bool(self.player_id or self.bot)

    @property
    def person(self) -> Player | None:
        """The player, unless a bot is in control."""
        return None if self.bot else self.player

    @property
    def is_left(self) -> bool:
        """Whether its player has left it to a bot, so that a substitute could take it."""
        return bool(self.player_id and self.bot and not self.covered_until)

    @property
    def starter_resigned(self) -> bool:
        return (
            self.resigned if self.player_id == self.starter_id else self.owner_id != self.starter_id
        )

    @property
    def starter_absent(self) -> bool:
        """Whether the starter missed over a third of their turns."""
        return 3 * self.turns_by_others > self.turns + self.turns_covered

    def has_a_say(self, matter: Matter) -> bool:
        """A covered player comes back to the new pace. One who lost the seat still has a result."""
        if not self.player_id or self.resigned:
            return False
        if matter is Matter.CALL_OFF:
            return True
        return not self.bot or (matter is Matter.PACE and bool(self.covered_until))

    @property
    def target(self) -> str:
        """A reply token's target, for a mail about this seat."""
        return f"seat:{self.pk}"

    @property
    def targets(self) -> list[str]:
        """Every target under which a reply could hold orders for this seat."""
        return [self.target, player_target(self.player_id)] if self.player_id else []


class FormerSeat(models.Model):
    """A seat that passed from this player to another."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="former_seats")

    def __str__(self) -> str:
        return f"{self.player} once had {self.seat}"


class Removal(models.Model):
    """The host took this player out of the game, and only an invitation lets them back in."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="removals")
    player = models.ForeignKey(Player, models.CASCADE, related_name="removals")

    def __str__(self) -> str:
        return f"{self.player} was removed from {self.game}"
