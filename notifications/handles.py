"""The handles by which a table's channel mentions a player who is awaited."""

import re

from django import forms
from django.http import QueryDict

from accounts.models import Player


class HandleField(forms.CharField):
    """Handles are posted unescaped, so `pattern` must admit nothing but one person's handle."""

    def __init__(self, label: str, pattern: str, help_text: str, refusal: str) -> None:
        attrs = {"autocapitalize": "off", "autocomplete": "off", "spellcheck": "false"}
        super().__init__(
            label=label,
            required=False,
            max_length=80,
            help_text=help_text,
            widget=forms.TextInput(attrs),
        )
        self.pattern, self.refusal = pattern, refusal

    def clean(self, value: object) -> str:
        handle = str(super().clean(value)).strip("<@!> ").removeprefix("https://t.me/")
        if handle and not re.fullmatch(self.pattern, handle, re.ASCII):
            raise forms.ValidationError(self.refusal)
        return handle


class HandlesForm(forms.Form):
    """Each field has its channel's name."""

    discord = HandleField(
        "Discord user ID",
        r"\d{17,20}",
        "Turn on Developer Mode in Discord's advanced settings. Then open your profile and choose "
        "Copy User ID.",
        "Discord mentions people by a number of 17 to 20 digits, not by name. Copy your user ID.",
    )
    slack = HandleField(
        "Slack member ID",
        r"[UW][A-Z\d]{8,14}",
        "Open your Slack profile, then its ⋮ menu, and choose Copy member ID.",
        "Slack mentions people by an ID such as U012AB3CD, not by name. Copy your member ID.",
    )
    telegram = HandleField(
        "Telegram username",
        r"(?i)(?!(?:everyone|here|channel|admins?)$)[a-z]\w{3,31}",
        "It is in Telegram's settings, and starts with @.",
        "That is not a Telegram username. Copy yours from Telegram's settings.",
    )

    def __init__(self, player: Player, data: QueryDict | None = None) -> None:
        super().__init__(data, initial=player.chat_handles, label_suffix="")
        self.player = player

    def save(self) -> None:
        self.player.chat_handles = {name: text for name, text in self.cleaned_data.items() if text}
        self.player.save(update_fields=["chat_handles"])
