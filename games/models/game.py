"""A game: its settings, how far it has come, and its result."""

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
from games.models.agreement import Agreement
from games.models.content import Content
from games.pace import Pace


def new_key() -> str:
    return secrets.token_hex(12)


class Game(models.Model):
    class Status(models.TextChoices):
        OPEN = "open"
        RUNNING = "running"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    LIVE = (Status.OPEN, Status.RUNNING)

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
