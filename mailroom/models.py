"""The mailroom's tables. Tasks only act on these rows, so a lost task loses nothing."""

from django.db import models
from django.utils import timezone

from mailroom.notes import Note


class Noted(models.Model):
    """A row with a `notes.Note`, which says why it is in its present state."""

    note_kind = models.CharField(max_length=40, blank=True)
    note_args = models.JSONField(default=dict, blank=True)

    class Meta:
        abstract = True

    @property
    def note(self) -> str:
        return str(Note.from_fields(self.note_kind, self.note_args)) if self.note_kind else ""


class OutgoingMail(Noted):
    """A mail in the outbox. Only its facts are stored: its text is composed when it is sent."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        DROPPED = "dropped"
        SET_ASIDE = "set_aside"

    kind = models.CharField(max_length=60)
    # What prompted it, such as "turn:12:7". Posting the same cause again does nothing.
    cause = models.TextField(unique=True)
    to = models.CharField(max_length=320)
    facts = models.JSONField(default=dict)
    urgent = models.BooleanField(default=False)
    status = models.CharField(max_length=12, choices=Status, default=Status.WAITING)
    created_at = models.DateTimeField(default=timezone.now)
    # Also the lease: a worker claims a row by moving this forward and counting an attempt.
    due_at = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveIntegerField(default=0)
    failures = models.PositiveIntegerField(default=0)
    # Whether `due_at` is only a wait after a failure, which a sign of recovery may cut short.
    backing_off = models.BooleanField(default=False)
    composer_failures = models.PositiveIntegerField(default=0)
    # When a server first refused it, or took it only to send it back.
    failing_since = models.DateTimeField(null=True, blank=True)
    # Whether it was set aside for its recipient's fault, and not the site's.
    bounced = models.BooleanField(default=False)
    # Whether a server accepted it and may still return it. Until then its facts are kept.
    returnable = models.BooleanField(default=False)
    provider_id = models.CharField(max_length=255, blank=True, default="")
    # How often a server has returned it after accepting it.
    returns = models.PositiveIntegerField(default=0)
    returned_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "outgoing mail"
        indexes = [
            models.Index(
                name="mailroom_waiting",
                fields=["-urgent", "due_at"],
                condition=models.Q(status="waiting"),
            ),
            models.Index(
                name="mailroom_waiting_for",
                fields=["to", "due_at"],
                condition=models.Q(status="waiting"),
            ),
            models.Index(name="mailroom_out_by_state", fields=["status", "finished_at"]),
            models.Index(
                name="mailroom_returnable",
                fields=["finished_at"],
                condition=models.Q(returnable=True),
            ),
            models.Index(
                name="mailroom_returned",
                fields=["returned_at"],
                condition=models.Q(returned_at__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} to {self.to}"


class ReplyToken(models.Model):
    """The secret part of a reply address. `target` says what replies are about, as "seat:12"."""

    token = models.CharField(max_length=40, unique=True)
    kind = models.CharField(max_length=60)
    target = models.CharField(max_length=200, db_index=True)
    facts = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)
    revoked_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.kind} token for {self.target}"


class SentWording(models.Model):
    """The letters and digits of a mail that carried a token, compressed."""

    token = models.ForeignKey(ReplyToken, on_delete=models.CASCADE, related_name="+")
    letters = models.BinaryField()
    sent_to = models.CharField(max_length=64, default="")  # a hash, as this may outlive an account
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"wording {self.pk}"


class SentId(models.Model):
    """A hash of an id by which a reply may name a mail that carried a token."""

    digest = models.CharField(max_length=64, unique=True)
    token = models.ForeignKey(ReplyToken, on_delete=models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"id {self.pk}"


class IncomingMail(Noted):
    """A mail to a reply address. Its content is kept only until it has been read."""

    class Status(models.TextChoices):
        UNREAD = "unread"
        READ = "read"
        IGNORED = "ignored"
        SET_ASIDE = "set_aside"

    fingerprint = models.CharField(max_length=64, unique=True)
    token = models.ForeignKey(ReplyToken, on_delete=models.CASCADE, related_name="replies")
    # The token's target, copied so that one small index answers "is anything unread?".
    target = models.CharField(max_length=200)
    return_path = models.CharField(max_length=320, blank=True)
    raw = models.BinaryField()
    status = models.CharField(max_length=12, choices=Status, default=Status.UNREAD)
    received_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "incoming mail"
        indexes = [
            models.Index(
                name="mailroom_unread",
                fields=["target", "received_at"],
                condition=models.Q(status="unread"),
            ),
            models.Index(name="mailroom_in_by_state", fields=["status", "finished_at"]),
        ]

    def __str__(self) -> str:
        return f"reply for {self.target}"


class Answer(models.Model):
    """One answer of ours to a reply, counted by `inbound.answer_limit`."""

    address = models.CharField(max_length=320)
    at = models.DateTimeField(default=timezone.now)
    # The mail that says the cap is reached. It does not count against the cap.
    is_cap_notice = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(name="mailroom_answers", fields=["address", "at"])]

    def __str__(self) -> str:
        return f"answer to {self.address}"


class LocalMail(models.Model):
    """A mail delivered to the local mailbox page instead of a mail server."""

    to = models.CharField(max_length=320, db_index=True)
    subject = models.TextField()
    kind = models.CharField(max_length=60)
    raw = models.BinaryField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.kind} to {self.to}"


class OptOut(models.Model):
    """An address that wants no mail on one topic."""

    address = models.CharField(max_length=320)
    topic = models.CharField(max_length=20)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(name="mailroom_once", fields=["address", "topic"])]

    def __str__(self) -> str:
        return f"no {self.topic} for {self.address}"


class Trouble(Noted):
    """The latest bounce or spam complaint from an address."""

    class Kind(models.TextChoices):
        BOUNCE = "bounce"
        COMPLAINT = "complaint"

    address = models.CharField(max_length=320, unique=True)
    kind = models.CharField(max_length=12, choices=Kind)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "bounces and complaints"

    def __str__(self) -> str:
        return f"{self.kind} from {self.address}"


class Outage(Noted):
    """Exists, as the only row, while the outgoing server takes no mail at all."""

    since = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0)
    # Whether the server accepts mail and sends it back, and when it accepted the latest probe.
    by_report = models.BooleanField(default=False)
    probed_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return "outage of the outgoing server"


class PolledMailbox(Noted):
    """How far an IMAP mailbox has been read."""

    name = models.CharField(max_length=700, unique=True)
    # Also the lease: a worker claims a poll by moving this forward.
    due_at = models.DateTimeField(default=timezone.now)
    # When the last poll that left nothing behind began.
    looked_at = models.DateTimeField(null=True, blank=True)
    bookmarks = models.JSONField(default=dict)
    failures = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name_plural = "polled mailboxes"

    def __str__(self) -> str:
        return self.name
