"""Where messages go, what is owed, and how far each has got. Mail has its own outbox."""

from django.db import models
from django.utils import timezone

from accounts.models import Player
from notifications import failures


class WithReason(models.Model):
    """A row that keeps its latest `failures.Failure`."""

    reason = models.CharField(max_length=40, blank=True)
    reason_blanks = models.JSONField(default=dict, blank=True)

    class Meta:
        abstract = True

    @property
    def trouble(self) -> str:
        return failures.in_words(self.reason, self.reason_blanks)


class Destination(WithReason):
    """One place that messages go: a device's push subscription, a chat room or a webhook."""

    # Who gave the address, and is told if it stops working.
    owner = models.ForeignKey(Player, models.CASCADE, related_name="destinations")
    # Whose news it hears, such as "game:12" or "event:3". Empty for its owner's own.
    group = models.CharField(max_length=40, blank=True, db_index=True)
    channel = models.CharField(max_length=20)
    # These two are secrets.
    address = models.TextField()
    keys = models.JSONField(default=dict, blank=True)
    host = models.CharField(max_length=255, blank=True)  # of the address
    label = models.CharField(max_length=80, blank=True)  # tells it from its owner's others
    device = models.CharField(max_length=64, blank=True)  # so that signing out there can end it
    muted = models.JSONField(default=list, blank=True)  # the categories that it does not take
    created_at = models.DateTimeField(default=timezone.now)
    last_sent_at = models.DateTimeField(null=True, blank=True)
    # Failures since the last success. All that it is owed waits until `paused_until`.
    failures = models.PositiveIntegerField(default=0)
    failing_since = models.DateTimeField(null=True, blank=True)
    paused_until = models.DateTimeField(null=True, blank=True)
    stopped_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.channel} destination {self.pk}"


class Notification(models.Model):
    """One thing that a player or a group is owed. It is worded when it is sent."""

    kind = models.CharField(max_length=60)
    # What prompted it. The mail about the same thing has the same cause in the outbox.
    cause = models.TextField(unique=True)
    player = models.ForeignKey(
        Player, models.CASCADE, null=True, blank=True, related_name="notifications"
    )
    group = models.CharField(max_length=40, blank=True)
    facts = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.kind} notification"


class Delivery(WithReason):
    """One notification, for one destination."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        DROPPED = "dropped"  # no longer relevant, or no longer wanted
        FAILED = "failed"

    # By its cause, so that both rows can be inserted without reading either back.
    notification = models.ForeignKey(
        Notification, models.CASCADE, to_field="cause", related_name="deliveries", db_index=False
    )
    # The row outlives its destination, since it may show that a player was warned.
    destination = models.ForeignKey(
        Destination, models.SET_NULL, null=True, related_name="deliveries"
    )
    status = models.CharField(max_length=12, choices=Status, default=Status.WAITING)
    # Also the lease: a worker claims a row by moving this forward and counting an attempt.
    due_at = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveIntegerField(default=0)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "deliveries"
        constraints = [
            models.UniqueConstraint(fields=["notification", "destination"], name="delivered_once")
        ]
        indexes = [
            models.Index(
                name="deliveries_waiting", fields=["due_at"], condition=models.Q(status="waiting")
            )
        ]

    def __str__(self) -> str:
        return f"delivery {self.pk}"


class PushKey(models.Model):
    """One row: the key that signs pushes. A subscription works only with the key that made it."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    private_key = models.TextField()  # a secret, as PEM

    def __str__(self) -> str:
        return "push key"


class CalendarFeed(models.Model):
    """The secret in the address of a player's calendar."""

    # Not one-to-one, so that a guest's feed keeps working in an account that has its own.
    player = models.ForeignKey(Player, models.CASCADE, related_name="calendar_feeds")
    key = models.CharField(max_length=48, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"calendar feed {self.pk}"
