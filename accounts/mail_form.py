"""The profile page's "Mail and time" form, which goes through the same setters as mail does."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.db import transaction
from django.http import QueryDict

from accounts import players, preferences, zones
from accounts.models import Player
from mailroom.consent import opt_outs

_Setter = Callable[[Player, str], str]


def _text(label: str, help_text: str = "", **attrs: Any) -> forms.CharField:
    """The setters do the checking, so that the page and mail accept and say the same."""
    widget = forms.TextInput(attrs)
    return forms.CharField(label=label, help_text=help_text, required=False, widget=widget)


def _switch(label: str, help_text: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


class MailForm(forms.Form):
    zone = _text(
        "Time zone",
        "A city such as Paris, or an offset such as UTC+2.",
        list="zones",
        placeholder="Not set, so times are in UTC",
        autocomplete="off",
        spellcheck="false",
    )
    quiet = _switch("Keep quiet hours", "Reminders come before they start.")
    quiet_from = _text("From", type="time")
    quiet_until = _text("Until", type="time")
    remind_hours = _text(
        "Remind me", type="number", min=1, max=preferences.MOST_REMIND_HOURS, inputmode="numeric"
    )
    games = _switch("Mail about my games", "Deadlines still run while this is off.")
    digest = _switch("One digest a day", "In place of a mail each turn, unless that cannot wait.")
    digest_at = _text("At", type="time")
    receipts = _switch("A receipt for every reply", "A refused or unfinished turn always gets one.")
    invitations = _switch("Invitations to new games")

    def __init__(self, player: Player, data: QueryDict | None = None) -> None:
        start, end = preferences.USUAL_QUIET
        initial = {
            "zone": player.time_zone and zones.label(player.time_zone),
            "quiet": player.quiet_from is not None,
            "quiet_from": f"{player.quiet_from or start:%H:%M}",
            "quiet_until": f"{player.quiet_until or end:%H:%M}",
            "remind_hours": player.remind_hours,
            "digest": player.digest_at is not None,
            "digest_at": f"{player.digest_at or preferences.USUAL_DIGEST:%H:%M}",
            "receipts": player.receipts,
            **{topic: not opt_outs.is_stopped(player.email, topic) for topic in opt_outs.TOPICS},
        }
        super().__init__(data, initial=initial)
        self.player = player

    def zone_names(self) -> list[str]:
        return [zones.label(name) for name in zones.places()]

    @transaction.atomic
    def save(self) -> bool:
        """All of it or, with `errors` to say why, none."""
        if not self.is_valid():
            return False
        # A copy, so that a refused form leaves no trace on the page's player either.
        player = Player.objects.get(pk=self.player.pk)
        for field, (setter, words) in self._in_words().items():
            try:
                setter(player, words)
            except preferences.PreferenceError as error:
                self.add_error(field, str(error))
        if self.errors:
            transaction.set_rollback(True)
            return False
        for topic in opt_outs.TOPICS.keys() & self.changed_data:
            switch = opt_outs.resume if self.cleaned_data[topic] else opt_outs.stop
            for address in players.addresses(player):
                switch(address, topic)
        return True

    def _in_words(self) -> dict[str, tuple[_Setter, str]]:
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
