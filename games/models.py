"""What the site keeps of a game. `play` writes it, and `reading` shows it."""

import secrets
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models.query_utils import DeferredAttribute
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games.announcements import Announcement
from games.engines import registry
from games.pace import Pace
from mailroom.models import OutgoingMail

# How long a player's call for a pause stands.
PAUSE_ASKED_FOR = timedelta(days=3)


def new_key() -> str:
    return secrets.token_hex(12)


class Content(models.Model):
    """Cards and tracks, kept so that a game ends with the ones that it began with."""

    hash = models.CharField(max_length=64, primary_key=True)
    document = models.BinaryField()

    def __str__(self) -> str:
        return self.hash[:12]


class Pack(models.Model):
    """A player's own cards. A game points at their content, so it outlives the pack."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="packs")
    title = models.CharField(max_length=40)
    name = models.CharField(max_length=60)
    content = models.ForeignKey(Content, models.PROTECT)
    options = models.JSONField(help_text="Those that it is made for.")
    summary = models.JSONField()
    notes = models.JSONField()
    uploaded_at = models.DateTimeField()

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("pack", args=[self.pk])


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
    solo = models.BooleanField(default=False, help_text="One seat, playing for a score.")
    used_auto = models.BooleanField(
        default=False, help_text="Or a hint. Kept only for a solo game."
    )
    rules_version = models.PositiveIntegerField()
    seed = models.CharField(max_length=64)
    seed_hash = models.CharField(max_length=64)
    status = models.CharField(max_length=12, choices=Status, default=Status.OPEN)
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="hosted_games"
    )
    public = models.BooleanField(default=False, help_text="Anyone may watch or take an open seat.")
    key = models.CharField(max_length=24, unique=True, default=new_key)
    deadline_hours = models.PositiveIntegerField(null=True, blank=True)
    deadline_time = models.TimeField(null=True, blank=True)
    time_zone = models.CharField(max_length=64, blank=True)
    skip_weekends = models.BooleanField(default=False)
    paused_until = models.DateTimeField(null=True, blank=True)
    rematch_of = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="rematches"
    )
    least_reliability = models.PositiveSmallIntegerField(default=0, help_text="For an open seat.")
    rated = models.BooleanField(default=False, help_text="It began with two people, and no pack.")
    # An event's game is run by its organisers, on its terms.
    event_name = models.CharField(max_length=120, blank=True)
    event_url = models.CharField(max_length=120, blank=True)
    aids = models.BooleanField(
        default=True, help_text="Whether `auto`, plans and hints are allowed."
    )
    heeds_vacations = models.BooleanField(default=True)
    played_out = models.BooleanField(default=False, help_text="By bots, at a round's hard end.")
    phase_number = models.PositiveIntegerField(default=0)
    fault = models.TextField(blank=True, help_text="Why the game is set aside, if it is.")
    result = models.JSONField(null=True, blank=True)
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

    def is_paused(self, now: datetime) -> bool:
        return self.paused_until is not None and self.paused_until > now


class Seat(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()  # as the engine counts, from 0
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="seats"
    )
    invited = models.EmailField(blank=True, db_index=True)
    readdressed = models.BooleanField(
        default=False, help_text="The invitation followed its player to an address of theirs."
    )
    key = models.CharField(max_length=24, unique=True, default=new_key)
    bot = models.CharField(max_length=20, blank=True, help_text="The bot in control, if any.")
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="lent_seats",
        help_text="Who can take the seat back from a substitute.",
    )
    starter = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="started_seats",
        help_text="Who had the seat when the game began, and answers for its result.",
    )
    had_substitute = models.BooleanField(default=False)
    turns = models.PositiveIntegerField(default=0, help_text="Those that count for or against.")
    missed = models.PositiveIntegerField(default=0, help_text="Of those, not made by the starter.")
    misses = models.PositiveSmallIntegerField(default=0, help_text="Deadlines missed in a row.")
    resigned = models.BooleanField(default=False)
    pause_asked_at = models.DateTimeField(null=True, blank=True)
    pause_days = models.PositiveSmallIntegerField(default=0)
    early_orders = models.TextField(blank=True)  # sent before the game began, for its first phase
    seen_at = models.DateTimeField(null=True, blank=True)
    queue = models.JSONField(default=dict, blank=True)  # a `stored.Queue`: its player's secret

    class Meta:
        ordering = ["game_id", "number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_seat_a_number"),
            models.UniqueConstraint(fields=["game", "player"], name="one_seat_a_player"),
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
        """Whether a bot is playing for a person, so that a substitute could."""
        return bool(self.player_id and self.bot)

    @property
    def starter_resigned(self) -> bool:
        return (
            self.resigned if self.player_id == self.starter_id else self.owner_id != self.starter_id
        )

    @property
    def starter_absent(self) -> bool:
        """They missed over a third of their turns."""
        return 3 * self.missed > self.turns

    def wants_pause(self, now: datetime) -> bool:
        return self.pause_asked_at is not None and now - self.pause_asked_at < PAUSE_ASKED_FOR

    @property
    def target(self) -> str:
        """What the mailroom knows this seat by."""
        return f"seat:{self.pk}"

    @property
    def targets(self) -> list[str]:
        """Every target under which a reply could hold orders for this seat."""
        return [self.target, player_target(self.player_id)] if self.player_id else []


class FormerSeat(models.Model):
    """A seat that passed from this player to another."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="former_seats"
    )

    def __str__(self) -> str:
        return f"{self.player} once had {self.seat}"


class Phase(models.Model):
    """One wait. A finished game ends with a phase that waits for nobody."""

    # Here and below, a key has no index of its own where another index begins with it.
    game = models.ForeignKey(Game, models.CASCADE, related_name="phases", db_index=False)
    number = models.PositiveIntegerField()
    label = models.CharField(max_length=40)
    state = models.BinaryField()
    events = models.BinaryField(null=True)
    bots_due = models.BooleanField(default=False)
    opened_at = models.DateTimeField()
    deadline = models.DateTimeField(null=True, blank=True)
    closed_at = models.DateTimeField(null=True, blank=True)
    resolved_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_phase_a_number")
        ]
        # The sweep reads only these, however many games are stored.
        indexes = [
            models.Index(
                name="phases_to_resolve",
                fields=["closed_at"],
                condition=models.Q(closed_at__isnull=False, resolved_at=None),
            ),
            models.Index(
                name="phases_for_bots", fields=["opened_at"], condition=models.Q(bots_due=True)
            ),
        ]

    def __str__(self) -> str:
        return f"{self.game} {self.label}"


class MovedBy(models.TextChoices):
    """Why a turn's deadline is not the one that it began with. A mail shows the label."""

    VACATION = "vacation", "The deadline has moved for your vacation."
    RETURN = "return", "The deadline has moved, as your vacation is over."
    PAUSE = "pause", "The deadline has moved for the pause."
    RESUMING = "resuming", "The deadline has moved, as the pause is over."
    OUTAGE = "outage", "The deadline has moved, as the site was down."
    ORGANISER = "organiser", "An organiser has moved the deadline."
    LAST_CALL = "last-call", "This turn has waited so long that it now has a deadline."
    QUIET_HOURS = "quiet-hours", "The deadline has moved for your quiet hours."
    LATE_REMINDER = "late-reminder", "The deadline has moved, as your reminder left late."


class Hand(models.Model):
    """One seat's part in a phase."""

    phase = models.ForeignKey(Phase, models.CASCADE, related_name="hands", db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="hands")
    cards = models.JSONField(default=list)
    must_act = models.BooleanField()
    awaited = models.BooleanField(help_text="It must act, and its order is not in.")
    asked_at = models.DateTimeField(help_text="When its present player's time began.")
    deadline = models.DateTimeField(null=True, blank=True)
    extra_time = models.DurationField(default=timedelta(0), help_text="Given for outages.")
    extension = models.DurationField(
        default=timedelta(0), help_text="The part of the deadline given for a late reminder."
    )
    moved_by = models.CharField(max_length=16, choices=MovedBy, blank=True)
    due_at = models.DateTimeField(null=True, blank=True, help_text="The clock's next look.")
    reminder = models.CharField(max_length=80, blank=True)  # its cause in the outbox, once posted
    leased_until = models.DateTimeField(null=True, blank=True, help_text="While a bot thinks.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["phase", "seat"], name="one_hand_a_seat")]
        indexes = [
            models.Index(name="awaited_hands", fields=["seat"], condition=models.Q(awaited=True)),
            models.Index(name="timed_hands", fields=["due_at"], condition=models.Q(awaited=True)),
        ]

    def __str__(self) -> str:
        return f"seat {self.seat.number + 1} in {self.phase}"


class Channel(models.TextChoices):
    PAGE = "page"
    MAIL = "mail"
    API = "api"
    QUEUE = "queue"  # the player's own orders, written ahead
    BOT = "bot"
    DEADLINE = "deadline"
    FORCED = "forced"  # by an organiser, before the player's time was up

    @classmethod
    def of_people(cls) -> list["Channel"]:
        return [cls.PAGE, cls.MAIL, cls.API]

    @classmethod
    def of_own_turns(cls) -> list["Channel"]:
        return [*cls.of_people(), cls.QUEUE]


class Order(models.Model):
    """A hand's steps so far, and the draft that they have made."""

    hand = models.OneToOneField(Hand, models.CASCADE, related_name="order")
    steps = models.JSONField(default=list)
    turn_state = models.BinaryField()
    checkpoint = models.BinaryField(null=True)
    fixed = models.PositiveIntegerField(default=0)  # steps up to the last roll
    revision = models.PositiveIntegerField(default=0)
    channel = models.CharField(max_length=10, choices=Channel)
    submitted_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"order of {self.hand}"


class Hint(models.Model):
    """A bot's advice for a hand, at one revision of its order. It is its player's secret."""

    hand = models.ForeignKey(Hand, models.CASCADE, related_name="hints")
    revision = models.PositiveIntegerField()
    asked_at = models.DateTimeField()
    leased_until = models.DateTimeField(null=True, blank=True)
    advice = models.JSONField(null=True)  # a `reading.hints.Advice`, once it is worked out
    mail = models.CharField(max_length=120, blank=True)  # the cause of an answer that waits for it

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["hand", "revision"], name="one_hint_a_revision")
        ]
        indexes = [
            models.Index(
                name="hints_to_give", fields=["asked_at"], condition=models.Q(advice__isnull=True)
            )
        ]

    def __str__(self) -> str:
        return f"hint for {self.hand}"


class Delivery(models.Model):
    """A message that changed an order, kept to know it again if it comes twice."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="deliveries", db_index=False)
    phase_number = models.PositiveIntegerField()
    revision = models.PositiveIntegerField()  # of the order afterwards
    digest = models.CharField(max_length=32)
    channel = models.CharField(max_length=10, choices=Channel)
    arrived_at = models.DateTimeField()
    written_at = models.DateTimeField()
    idempotency_key = models.CharField(max_length=200, blank=True)
    outcome = models.JSONField(null=True)  # only with a key, to be given again

    class Meta:
        verbose_name_plural = "deliveries"
        indexes = [models.Index(name="deliveries_by_phase", fields=["seat", "phase_number"])]

    def __str__(self) -> str:
        return f"{self.channel} message for {self.seat}"


class _WordedWhenRead(DeferredAttribute):
    def __get__(self, remark: Any, cls: Any = None) -> Any:
        if remark is None or not remark.kind:
            return super().__get__(remark, cls)
        return Announcement(remark.kind, remark.about, remark.other, **remark.arguments).in_words()

    def __set__(self, remark: Any, text: str) -> None:
        remark.__dict__[self.field.attname] = text


class RemarkText(models.TextField):
    """Holds a line of chat. For an announcement it holds nothing, and reads as today's words."""

    descriptor_class = _WordedWhenRead

    def pre_save(self, remark: Any, add: bool) -> Any:
        return "" if remark.kind else super().pre_save(remark, add)


class Remark(models.Model):
    """A line of table chat or, with no seat, an announcement."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="remarks")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="remarks")
    # A seat can change hands, and its words must not go with it.
    speaker = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    phase_number = models.PositiveIntegerField()
    text = RemarkText()
    said_at = models.DateTimeField(default=timezone.now)
    digest = models.CharField(max_length=32, blank=True)  # knows its message, if that comes twice
    # An `Announcement`, with the people whom it names.
    kind = models.CharField(max_length=24, blank=True)
    arguments = models.JSONField(default=dict, blank=True)
    about = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="announced_first"
    )
    other = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="announced_second"
    )

    def __str__(self) -> str:
        return f"remark in {self.game}"


class UnmailedRemark(models.Model):
    """A remark that a player's next mail must carry. It is kept until one has left with it."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="unmailed_remarks", db_index=False
    )
    remark = models.ForeignKey(Remark, models.CASCADE, related_name="+")
    # The last mail that was composed with it.
    mail = models.ForeignKey(OutgoingMail, models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "remark"], name="one_mailing")]

    def __str__(self) -> str:
        return f"{self.remark}, for {self.player}"


class Mention(models.Model):
    """A mail was composed with a lesson or a how-to line, which only two mails may carry."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="mentions", db_index=False
    )
    key = models.CharField(max_length=120)
    # Null once the mail is so old that the outbox has forgotten it.
    mail = models.ForeignKey(OutgoingMail, models.SET_NULL, null=True, related_name="+")

    class Meta:
        indexes = [models.Index(name="mentions_by_key", fields=["player", "key"])]

    def __str__(self) -> str:
        return f"{self.key}, to {self.player}"


class Note(models.Model):
    """What a player has written for their own eyes about a game."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notes")
    game = models.ForeignKey(Game, models.CASCADE, related_name="notes")
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "game"], name="one_note_a_game")]

    def __str__(self) -> str:
        return f"note on {self.game}"


class Vacation(models.Model):
    """A time in which none of a player's deadlines run."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="vacations")
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"vacation of {self.player}"


class Deletion(models.Model):
    """An account that is closed, and has yet to be taken out of everything."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="deletion")

    def __str__(self) -> str:
        return f"deletion of player {self.player_id}"


class Heartbeat(models.Model):
    """One row: when the clock last ran. A gap is an outage."""

    at = models.DateTimeField()
    # The last outage, which is taken back if it was only the system clock jumping ahead.
    stopped_at = models.DateTimeField(null=True, blank=True)
    resumed_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"clock ran at {self.at}"


def player_target(player_id: int) -> str:
    """What the mailroom knows a player by, in a token that is not for one seat."""
    return f"player:{player_id}"
