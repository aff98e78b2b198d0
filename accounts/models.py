"""Players, their blocks, trusted senders and API tokens, and the counters behind rate limits.

A player's addresses are allauth's `EmailAddress` rows; `Player.email` is the one that gets mail.
That model is all that we use of allauth. Backups name its migrations, so a restore needs them.
"""

from datetime import time
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.db.models.functions import Lower
from django.dispatch import Signal
from django.utils import timezone

from accounts import names

GUEST_DOMAIN = "guest.invalid"
DELETED_DOMAIN = "deleted.invalid"
FORMER_PLAYER = "Former player"  # the name of every deleted account
FORMER_NAMES_KEPT = 50

# Sent with `player` instead of deleting their row, which games and standings refer to.
deletion_requested = Signal()


class PlayerQuerySet(models.QuerySet["Player"]):
    def delete(self) -> tuple[int, dict[str, int]]:
        for player in self:
            player.delete()
        return 0, {}


class PlayerManager(BaseUserManager["Player"]):
    def get_queryset(self) -> PlayerQuerySet:
        return PlayerQuerySet(self.model, using=self._db)

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(email=(username or "").lower())


class Player(AbstractBaseUser, PermissionsMixin):
    email = models.EmailField(unique=True, help_text="Mail for this player goes here.")
    name = models.CharField(max_length=names.MAX_LENGTH, validators=[names.validate])
    chose_name = models.BooleanField(
        default=False, help_text="Off while the name is only a guess made from the address."
    )
    name_locked = models.BooleanField(default=False, help_text="Only staff may change the name.")
    # For the player's data export. Migrations also find people by these in older stored text.
    former_names = models.JSONField(default=list, editable=False)
    is_active = models.BooleanField("active", default=True, help_text="Off bars this player.")
    is_staff = models.BooleanField("staff", default=False, help_text="May open the admin pages.")
    is_owner = models.BooleanField(
        "owner", default=False, editable=False, help_text="Signed in by the printed link."
    )
    joined = models.DateTimeField(default=timezone.now, editable=False)

    # When and how the player wants mail. Times are on the player's own clock.
    time_zone = models.CharField(max_length=64, blank=True, help_text="Unset counts as UTC.")
    zone_is_guess = models.BooleanField(
        default=False, help_text="The zone is an inviter's, until the player's browser gives one."
    )
    quiet_from = models.TimeField(null=True, blank=True, default=time(22))
    quiet_until = models.TimeField(null=True, blank=True, default=time(7))
    remind_hours = models.PositiveSmallIntegerField(default=4, help_text="Before a deadline.")
    digest_at = models.TimeField(null=True, blank=True, help_text="Unset for a mail each turn.")
    receipts = models.BooleanField(default=True, help_text="For clean, complete turns too.")
    # The categories of notification that are not to come by mail.
    mail_muted = models.JSONField(default=list, blank=True, editable=False)
    # By channel name, what a group's chat mentions the player by.
    chat_handles = models.JSONField(default=dict, blank=True, editable=False)

    declined_push = models.BooleanField(default=False, help_text="Is not offered it again.")

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "email"
    EMAIL_FIELD = "email"

    class Meta:
        constraints = [
            models.UniqueConstraint(Lower("email"), name="player_email_in_any_case"),
            models.UniqueConstraint(
                fields=["is_owner"], condition=models.Q(is_owner=True), name="one_owner"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.email = self.email.lower()
        if not self.password:
            self.set_unusable_password()
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        """Empties the account and keeps its row."""
        deletion_requested.send(Player, player=self)
        return 0, {}

    def remember_names(self, *used: str) -> None:
        """Add to `former_names`, without saving."""
        self.former_names = list(dict.fromkeys([*used, *self.former_names]))[:FORMER_NAMES_KEPT]

    @property
    def has_real_address(self) -> bool:
        return not self.email.endswith(".invalid")

    @property
    def is_deleted(self) -> bool:
        return self.email.endswith(f"@{DELETED_DOMAIN}")

    @property
    def is_barred(self) -> bool:
        return not (self.is_active or self.is_deleted)

    @property
    def is_unnamed_owner(self) -> bool:
        return self.is_owner and not (self.chose_name or self.name_locked)

    @property
    def name_as_inviter(self) -> str:
        """Pages ask the owner for a name before they invite, but the API and mail cannot."""
        return "This site’s owner" if self.is_unnamed_owner else self.name

    @property
    def has_own_zone(self) -> bool:
        return bool(self.time_zone) and not self.zone_is_guess

    @property
    def is_guest(self) -> bool:
        """Joined by a game's link, and has not added an address since."""
        return self.email.endswith(f"@{GUEST_DOMAIN}")


class Block(models.Model):
    """One player's wish to be kept from another, who is never told."""

    blocker = models.ForeignKey(Player, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="+")
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["blocker", "blocked"], name="blocked_once"),
            models.CheckConstraint(
                condition=~models.Q(blocker=models.F("blocked")), name="blocks_another"
            ),
        ]

    def __str__(self) -> str:
        return f"Block {self.pk}"


class FormerAddress(models.Model):
    """An address that its player removed, kept only so that deleting the account finds its mail."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="former_addresses")
    address = models.EmailField()
    removed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "address"], name="removed_once")]

    def __str__(self) -> str:
        return self.address


class TrustedSender(models.Model):
    """A From address whose replies count for a player. It is unverified, so it signs nobody in."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="trusted_senders")
    address = models.CharField(max_length=320)

    class Meta:
        ordering = ["address"]
        constraints = [models.UniqueConstraint(fields=["player", "address"], name="trusted_once")]

    def __str__(self) -> str:
        return self.address


class ApiToken(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="api_tokens")
    digest = models.CharField(max_length=64, unique=True)
    ending = models.CharField(max_length=4, help_text="Tells a player's tokens apart.")
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-created"]

    def __str__(self) -> str:
        return f"Token ending {self.ending}"


class AdmissionSwitch(models.Model):
    """Staff's choice of who may join the site. It has one row, or none until they choose."""

    invitation_only = models.BooleanField()

    def __str__(self) -> str:
        return "By invitation only" if self.invitation_only else "Open to all"


class RateWindow(models.Model):
    """How often one limited thing has been done since its window opened."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField()
    closes = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.count} until {self.closes}"
