from collections.abc import Callable
from typing import Any

from django import forms
from django.conf import settings
from django.db import transaction
from django.http import QueryDict

from accounts import names, preferences, zones
from accounts.auth import codes
from accounts.models import Player

_Setter = Callable[[Player, str], str]


class AddressField(forms.EmailField):
    default_error_messages = {
        "required": "Enter an email address.",
        "invalid": "Enter a whole email address, such as ada@example.org.",
    }

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=254, **kwargs)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").lower()


class AddressForm(forms.Form):
    email = AddressField(
        label="Email address", widget=forms.EmailInput(attrs={"autocomplete": "email"})
    )

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        if email.endswith(".invalid") and not settings.RALLY_LOCAL_MAILBOX:
            raise forms.ValidationError("No mail can reach that address. Enter a real one.")
        return email


class CodeForm(forms.Form):
    code = forms.CharField(
        error_messages={"required": "Enter the code from the mail."},
        widget=forms.TextInput(
            attrs={
                "autocomplete": "one-time-code",
                "autocapitalize": "characters",
                "autofocus": True,
                "spellcheck": "false",
                "class": "code",
            }
        ),
    )

    def __init__(self, data: QueryDict | None, *, expected: str) -> None:
        super().__init__(data)
        self._expected = expected

    def clean_code(self) -> str:
        typed: str = self.cleaned_data["code"]
        if not codes.matches(typed, self._expected):
            raise forms.ValidationError("That is not the code. Check it against the newest mail.")
        return typed


class NameForm(forms.Form):
    name = forms.CharField(
        help_text="Other players see this.",
        validators=[names.validate],
        error_messages={"required": "Enter a name."},
        widget=forms.TextInput(attrs={"autocomplete": "nickname", "maxlength": names.MAX_LENGTH}),
    )


class DeletionForm(forms.Form):
    _ADVICE = "Nothing was deleted. To go ahead, type the word delete."

    word = forms.RegexField(
        r"(?i)^delete\.?$",
        strip=True,
        label="Type “delete” to confirm",
        help_text="Then press Delete my account. Enter does nothing here.",
        error_messages={"required": _ADVICE, "invalid": _ADVICE},
        widget=forms.TextInput(attrs={"autocomplete": "off", "autocapitalize": "off"}),
    )


def _text_field(label: str, help_text: str = "", **attrs: Any) -> forms.CharField:
    """The setters do the checking, so that the page and mail accept and say the same."""
    widget = forms.TextInput(attrs)
    return forms.CharField(label=label, help_text=help_text, required=False, widget=widget)


def _checkbox(label: str, help_text: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


class PreferencesForm(forms.Form):
    """The Notifications page's "When" form. It calls the setters that replies by mail call."""

    zone = _text_field(
        "Time zone",
        "A city such as Paris, or an offset such as UTC+2.",
        list="zones",
        placeholder="Not set, so times are in UTC",
        autocomplete="off",
        spellcheck="false",
    )
    quiet = _checkbox(
        "Keep quiet hours",
        "Devices and your chat apps wait until they end. Reminders come before they start.",
    )
    quiet_from = _text_field("From", type="time")
    quiet_until = _text_field("Until", type="time")
    remind_hours = _text_field(
        "Remind me", type="number", min=1, max=preferences.MAX_REMIND_HOURS, inputmode="numeric"
    )
    digest = _checkbox(
        "One digest a day, by mail", "In place of a mail each turn, unless that cannot wait."
    )
    digest_at = _text_field("At", type="time")
    receipts = _checkbox(
        "A receipt for every reply by mail", "A refused or unfinished turn always gets one."
    )

    def __init__(self, player: Player, data: QueryDict | None = None) -> None:
        start, end = preferences.DEFAULT_QUIET
        initial = {
            "zone": player.time_zone and zones.label(player.time_zone),
            "quiet": player.quiet_from is not None,
            "quiet_from": f"{player.quiet_from or start:%H:%M}",
            "quiet_until": f"{player.quiet_until or end:%H:%M}",
            "remind_hours": player.remind_hours,
            "digest": player.digest_at is not None,
            "digest_at": f"{player.digest_at or preferences.DEFAULT_DIGEST:%H:%M}",
            "receipts": player.receipts,
        }
        super().__init__(data, initial=initial)
        self.player = player

    def zone_names(self) -> list[str]:
        return [zones.label(name) for name in zones.places()]

    @transaction.atomic
    def save(self) -> bool:
        """Save every setting or, if one is refused, none. Returns whether they were saved."""
        if not self.is_valid():
            return False
        # Setters change the instance too, and a refused form must leave `self.player` as it was.
        player = Player.objects.get(pk=self.player.pk)
        for field, (setter, text) in self._as_text().items():
            try:
                setter(player, text)
            except preferences.PreferenceError as error:
                self.add_error(field, str(error))
        if self.errors:
            transaction.set_rollback(True)
            return False
        return True

    def _as_text(self) -> dict[str, tuple[_Setter, str]]:
        data = self.cleaned_data
        quiet = f"{data['quiet_from']} to {data['quiet_until']}" if data["quiet"] else "off"
        digest = (data["digest_at"] or "on") if data["digest"] else "off"
        return {
            "zone": (preferences.set_zone, data["zone"]),
            "quiet": (preferences.set_quiet, quiet),
            "remind_hours": (preferences.set_reminder, data["remind_hours"]),
            "digest": (preferences.set_digest, digest),
            "receipts": (preferences.set_receipts, "on" if data["receipts"] else "off"),
        }
