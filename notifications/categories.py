"""What a player can choose to hear about. Each kind of notification belongs to one category."""

from django.db import models


class Category(models.TextChoices):
    """Players' choices store these values, so none may be renamed."""

    TURN = "turn", "Your move"
    REMINDER = "reminder", "Deadline reminders"
    NUDGE = "nudge", "Nudges"
    RESULT = "result", "Results"
    INVITATION = "invitation", "Invitations"
    CHAT = "chat", "Table talk"
    NOTICE = "notice", "Pauses and seat changes"
    EVENT = "event", "Event news"
