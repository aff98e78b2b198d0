"""A game, its seats, and the cards that it is played with."""

import secrets
from datetime import datetime
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games.announcements import TOURNAMENT_SENTENCES
from games.engines import registry
from games.engines.core.phrases import Phrase, in_words
from games.models.agreement import Agreement, Matter
from games.pace import Pace


def new_key() -> str:
    return secrets.token_hex(12)


def player_target(player_id: int) -> str:
    """A reply token's target, for a mail to a player that is not about one seat."""
    return f"player:{player_id}"


class Content(models.Model):
    """Cards and tracks, kept so that a game ends with the ones that it began with."""

    hash = models.CharField(max_length=64, primary_key=True)
    document = models.BinaryField()

    def __str__(self) -> str:
        return self.hash[:12]


class Pack(models.Model):
    """A player's own cards. A game points at their content, so it outlives the pack."""

    owner = models.ForeignKey(Player, models.CASCADE, related_name="packs")
    title = models.CharField(max_length=40)
    name = models.CharField(max_length=60)
    content = models.ForeignKey(Content, models.PROTECT)
    options = models.JSONField(help_text="Those that it is made for.")
    note_phrases = models.JSONField()  # what the upload's check assumed or ignored
    uploaded_at = models.DateTimeField()

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("pack", args=[self.pk])

    @property
    def summary(self) -> list[tuple[str, int]]:
        packs = registry.find(self.title).packs
        return packs.summary(bytes(self.content.document)) if packs else []

    @property
    def notes(self) -> list[str]:
        return [registry.find(self.title).in_words(note) for note in self.note_phrases]


class Game(models.Model):
    class Status(models.TextChoices):
        OPEN = "open"
        RUNNING = "running"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    name = models.SlugField(unique=True)
    title = models.CharField(max_length=40)
    options = models.JSONField()
    content = models.ForeignKey(Content, models.PROTECT)
    pack_name = models.CharField(max_length=60, blank=True, help_text="If the content is a pack's.")
    pack_owner = models.ForeignKey(
        Player,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="games_with_own_pack",
        help_text="Who named the pack. A rematch has none.",
    )
    solo = models.BooleanField(default=False, help_text="One seat, playing for a score.")
    used_auto = models.BooleanField(
        default=False, help_text="Or a hint. Kept only for a solo game."
    )
    early_orders = models.JSONField(
        default=dict, blank=True, help_text="By seat. The deal may have honoured a wish in them."
    )
    rules_version = models.PositiveIntegerField()
    seed = models.CharField(max_length=64)
    seed_hash = models.CharField(max_length=64)
    status = models.CharField(max_length=12, choices=Status, default=Status.OPEN)
    host = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="hosted_games")
    public = models.BooleanField(default=False, help_text="Anyone may watch or take an open seat.")
    key = models.CharField(max_length=24, unique=True, default=new_key)
    deadline_hours = models.PositiveIntegerField(null=True, blank=True)
    deadline_time = models.TimeField(null=True, blank=True)
    time_zone = models.CharField(max_length=64, blank=True)
    skip_weekends = models.BooleanField(default=False)
    paused_until = models.DateTimeField(null=True, blank=True)
    request = models.JSONField(null=True, blank=True)  # an `Agreement` that is being sought
    # The `pace` from before the host slowed it alone, which their `seat` keeps for that `phase`.
    slowed_from = models.JSONField(null=True, blank=True)
    rematch_of = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="rematches"
    )
    least_reliability = models.PositiveSmallIntegerField(default=0, help_text="For an open seat.")
    rated = models.BooleanField(default=False, help_text="It began with two people, and no pack.")
    # A tournament's game is run by its organisers, who choose `aids` and `heeds_vacations`.
    tournament_name = models.CharField(max_length=120, blank=True)
    tournament_table = models.JSONField(null=True, blank=True)  # a `Phrase`
    tournament_url = models.CharField(max_length=120, blank=True)
    aids = models.BooleanField(
        default=True, help_text="Whether `auto`, plans and hints are allowed."
    )
    heeds_vacations = models.BooleanField(default=True)
    played_out = models.BooleanField(default=False, help_text="By bots, at a round's hard end.")
    phase_number = models.PositiveIntegerField(default=0)
    fault = models.TextField(blank=True, help_text="Why the game is set aside, if it is.")
    result = models.JSONField(null=True, blank=True)  # the engine's `Result`, as it was played
    corrected_places = models.JSONField(null=True, blank=True, help_text="An organiser's, by seat.")
    void = models.BooleanField(default=False, help_text="An organiser has cancelled its result.")
    rulings = models.PositiveIntegerField(
        default=0, help_text="How often its result was corrected, restored or voided."
    )
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(
                name="open_games", fields=["created_at"], condition=models.Q(status="open")
            ),
            models.Index(
                name="rated_games", fields=["finished_at"], condition=models.Q(rated=True)
            ),
            models.Index(name="ruled_games", fields=["id"], condition=models.Q(rulings__gt=0)),
            models.Index(name="games_set_aside", fields=["id"], condition=~models.Q(fault="")),
            models.Index(
                name="listed_games",
                fields=["status", "-created_at", "-id"],
                condition=models.Q(public=True),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.name])

    @property
    def pace(self) -> Pace:
        kept = (self.deadline_hours, self.deadline_time, self.time_zone, self.skip_weekends)
        return Pace(*kept, in_turns=registry.find(self.title).in_turns)

    @property
    def tournament_label(self) -> str:
        """As in "Spring Cup, round 1, table 2". Empty outside a tournament."""
        if not (self.tournament_name and self.tournament_table):
            return self.tournament_name
        table = in_words(TOURNAMENT_SENTENCES, self.tournament_table)
        return f"{self.tournament_name}, {table.lower()}"

    def in_words(self, words: Phrase | str) -> str:
        return registry.find(self.title).in_words(words)

    @property
    def early_orders_by_seat(self) -> dict[int, list[str]]:
        return {int(seat): lines for seat, lines in self.early_orders.items()}

    @property
    def standings(self) -> list[dict[str, Any]]:
        """The result's rows, best first, after any correction. Read every place from here."""
        rows: list[dict[str, Any]] = self.result["standings"] if self.result else []
        if not self.corrected_places:
            return rows
        corrected = [
            row | {"place": self.corrected_places[row["seat"]], "played_place": row["place"]}
            for row in rows
        ]
        return sorted(corrected, key=lambda row: row["place"])

    def result_in_words(self, *, as_played: bool = False) -> dict[str, Any] | None:
        """As the API and the export give it. A record, which must replay, gives it `as_played`."""
        if self.result is None:
            return None
        rows = self.result["standings"] if as_played else self.standings
        standings = [row | {"summary": self.in_words(row["summary"])} for row in rows]
        ruled = self.rulings and not as_played
        ruling = {"corrected": bool(self.corrected_places), "void": self.void} if ruled else {}
        return {**self.result, "standings": standings, **ruling}

    @property
    def has_board(self) -> bool:
        """Whether there is a position to show. A game that is called off shows none."""
        return bool(self.phase_number) and self.status != self.Status.CANCELLED

    def open_request(self, now: datetime) -> Agreement | None:
        if not self.request or self.status != self.Status.RUNNING:
            return None
        request = Agreement.from_json(self.request)
        return request if now < request.lapses_at else None

    def is_paused(self, now: datetime) -> bool:
        return self.paused_until is not None and self.paused_until > now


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
        """Someone whom a bot covers comes back to the new pace. Someone who has lost their seat
        can take it back, and so has a result to lose."""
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
