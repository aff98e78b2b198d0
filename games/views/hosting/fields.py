"""The fields that the form for a new game shares with a game's settings."""

from datetime import time

from django import forms

from games.engines.core.contract import Title
from games.pace import USUAL_HOURS, Pace, zone_in_words

HOURS = (2, 4, 8, 12, 24, 48, 72, 168)
USUAL_TIME = time(18)
RELIABILITIES = (70, 80, 90, 95)


def reliability_choices(present: int = 0) -> list[tuple[int, str]]:
    """A game that the API made may have any figure."""
    figures = sorted({0, present, *RELIABILITIES})
    return [(least, f"{least}% or more" if least else "Any") for least in figures]


class ListingForm(forms.Form):
    least_reliability = forms.TypedChoiceField(
        label="Reliability for an open seat",
        coerce=int,
        required=False,
        choices=reliability_choices(),
        help_text="The share of their recent turns that a player made themselves. Newcomers with "
        "no record yet, and anyone you invite, can always sit down.",
    )
    listing = forms.ChoiceField(
        label="Who can find it",
        initial="private",
        required=False,
        choices=[("private", "Private"), ("listed", "Listed")],
        widget=forms.RadioSelect,
        help_text="A private game opens only to those whom you invite or give its link. A listed "
        "one is on the Tables page: any player can take an open seat, or watch and read the chat.",
    )


class PaceForm(forms.Form):
    pace = forms.ChoiceField(label="Deadline", required=False)
    daily_at = forms.TimeField(
        initial=USUAL_TIME, required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M")
    )
    skip_weekends = forms.BooleanField(label="Stop the clock at weekends", required=False)

    def offer_paces(self, title: Title, zone: str, present: Pace | None = None) -> None:
        self.title, self._zone = title, zone
        present = Pace(USUAL_HOURS) if present is None else present
        spans = sorted({*HOURS, present.hours or USUAL_HOURS})
        paces = [(str(hours), Pace(hours, in_turns=title.in_turns).in_words()) for hours in spans]
        paces += [("daily", "A time each day"), ("none", "No deadlines")]
        self.fields["pace"].choices = paces  # type: ignore[attr-defined]
        self.fields["pace"].initial = "daily" if present.daily_at else str(present.hours or "none")
        self.fields["daily_at"].label = f"At ({zone_in_words(zone)})"
        self.fields["daily_at"].initial = present.daily_at or USUAL_TIME
        self.fields["skip_weekends"].initial = present.skip_weekends

    def chosen_pace(self) -> Pace:
        data = self.cleaned_data if self.is_bound else {}
        if (pace := data.get("pace") or self.fields["pace"].initial) == "none":
            return Pace(in_turns=self.title.in_turns)
        return Pace(
            hours=None if pace == "daily" else int(pace),
            daily_at=(data.get("daily_at") or USUAL_TIME) if pace == "daily" else None,
            time_zone=self._zone,
            skip_weekends=data.get("skip_weekends", False),
            in_turns=self.title.in_turns,
        )
