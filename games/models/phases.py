"""A game's phases, and what each seat holds and orders in one."""

from datetime import timedelta

from django.db import models

from games.models.game import Game
from games.models.seat import Seat


class Phase(models.Model):
    """A stretch of a game that waits for orders. A finished game's last one waits for nobody."""

    # Here and below, a foreign key has `db_index=False` if another index begins with it.
    game = models.ForeignKey(Game, models.CASCADE, related_name="phases", db_index=False)
    number = models.PositiveIntegerField()
    label_phrase = models.JSONField()  # a `Phrase`
    state = models.BinaryField()  # as the phase opened
    events = models.BinaryField(null=True)  # once it is resolved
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

    @property
    def label(self) -> str:
        return self.game.in_words(self.label_phrase)


class MovedBy(models.TextChoices):
    """Why a turn's deadline is not the one that it began with. A mail shows the label."""

    VACATION = "vacation", "The deadline has moved for your vacation."
    RETURN = "return", "The deadline has moved, as your vacation is over."
    PAUSE = "pause", "The deadline has moved for the pause."
    RESUMING = "resuming", "The deadline has moved, as the pause is over."
    PACE = "pace", "The deadline has moved, as the pace has changed."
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
    reminder = models.CharField(max_length=80, blank=True)  # its cause in the outbox, once queued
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
    """How an order came in."""

    PAGE = "page"
    MAIL = "mail"
    API = "api"
    QUEUE = "queue"  # the player's own orders, written ahead
    BOT = "bot"
    COVER = "cover"  # by a bot that the player asked to cover for them
    DEADLINE = "deadline"
    FORCED = "forced"  # by an organiser, before the player's time was up

    @classmethod
    def of_people(cls) -> list["Channel"]:
        return [cls.PAGE, cls.MAIL, cls.API]

    @classmethod
    def of_own_turns(cls) -> list["Channel"]:
        return [*cls.of_people(), cls.QUEUE]


class Order(models.Model):
    """A hand's steps so far, and the turn state that they have led to."""

    hand = models.OneToOneField(Hand, models.CASCADE, related_name="order")
    steps = models.JSONField(default=list)
    turn_state = models.BinaryField()
    checkpoint = models.BinaryField(null=True)  # the turn state after the fixed steps
    fixed = models.PositiveIntegerField(default=0)  # steps up to the last roll: no undoing them
    revision = models.PositiveIntegerField(default=0)  # rises with every change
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
    advice = models.JSONField(null=True)  # a `queries.hints.Advice`, once it is worked out
    mail = models.CharField(max_length=120, blank=True)  # the cause of a mail that waits for it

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
    """A message that changed an order, kept so that a second copy of it is recognised."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="deliveries", db_index=False)
    phase_number = models.PositiveIntegerField()
    revision = models.PositiveIntegerField()  # of the order afterwards
    digest = models.CharField(max_length=32)
    channel = models.CharField(max_length=10, choices=Channel)
    arrived_at = models.DateTimeField()
    written_at = models.DateTimeField()
    idempotency_key = models.CharField(max_length=200, blank=True)
    outcome = models.JSONField(null=True)  # kept only with a key, to answer a retry

    class Meta:
        verbose_name_plural = "deliveries"
        indexes = [models.Index(name="deliveries_by_phase", fields=["seat", "phase_number"])]

    def __str__(self) -> str:
        return f"{self.channel} message for {self.seat}"


class Heartbeat(models.Model):
    """One row: when the clock last ran. A gap is an outage."""

    at = models.DateTimeField()
    # The last outage, which is taken back if it was only the system clock jumping ahead.
    stopped_at = models.DateTimeField(null=True, blank=True)
    resumed_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"clock ran at {self.at}"
