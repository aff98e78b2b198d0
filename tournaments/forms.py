"""The form that sets a tournament up. The API checks its own input with it too."""

import re
import secrets
from collections.abc import Mapping
from copy import copy
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

from django import forms
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.text import slugify

from accounts import hours
from accounts.models import Player
from games import rate_limits
from games.engines.core.contract import Title
from games.engines.core.errors import OptionError
from games.errors import RequestError
from games.views.option_fields import OptionsForm
from tournaments import schedule
from tournaments.models import Tournament
from tournaments.standings.tiebreaks import TIEBREAKS

MOST_ENTRANTS, MOST_ROUNDS = 2000, 20
TOURNAMENTS_A_DAY = 20
USUAL_TIEBREAKS = ("wins", "opponents", "score")
_NOON = time(12)
# Once play has begun, only these may change, since no result depends on them.
ALWAYS_EDITABLE = {"name", "about", "capacity", "late_entry", "self_starting"}
_COPIED = """name about format table_size round_count has_final at_once deadline_hours skip_weekends
    round_days heeds_vacations aids capacity least_reliability needs_check_in late_entry
    self_starting""".split()  # noqa: SIM905


def _switch(label: str, help_text: str = "", *, on: bool = False) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False, initial=on)


def _day(label: str, help_text: str = "", *, required: bool = True) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    return forms.DateField(label=label, help_text=help_text, required=required, widget=widget)


class TournamentForm(OptionsForm):
    name = forms.CharField(max_length=80)
    about = forms.CharField(
        label="A few words for entrants",
        required=False,
        max_length=2000,
        widget=forms.Textarea({"rows": 3}),
    )
    format = forms.ChoiceField(
        choices=Tournament.Format.choices,
        initial="swiss",
        widget=forms.RadioSelect,
        help_text="Swiss seats like with like. A league is planned whole, so that you meet as many "
        "people as can be. In a knockout the top half of each table goes on.",
    )
    table_size = forms.IntegerField(initial=4)
    round_count = forms.IntegerField(label="Rounds", initial=3, min_value=1, max_value=MOST_ROUNDS)
    has_final = _switch("Then a final table", "The best placed play for first place.", on=True)
    at_once = _switch("Play all rounds at once", "Each entrant then has a game for every round.")
    points = forms.CharField(
        label="Points by place",
        required=False,
        max_length=80,
        help_text="From first to last, such as 5 3 1 0. If empty, a point for each rival beaten.",
    )
    starts_on = _day("Starts on")
    ends_on = _day("Must end by", "Optional. The pace and round length follow.", required=False)
    deadline_hours = forms.TypedChoiceField(coerce=int)
    round_days = forms.IntegerField(
        label="Days a round",
        min_value=1,
        max_value=schedule.LONGEST_ROUND,
        required=False,
        widget=forms.NumberInput({"placeholder": "Automatic"}),
        help_text="Then bots finish its games.",
    )
    skip_weekends = _switch("Stop deadlines at weekends")
    heeds_vacations = _switch("Vacations stop deadlines", "They never move a round's end.", on=True)
    aids = _switch("Allow “auto” and plans", "They let a bot play a turn for its player.", on=True)
    capacity = forms.IntegerField(
        label="Places", initial=32, min_value=2, max_value=MOST_ENTRANTS, help_text="Others wait."
    )
    least_reliability = forms.IntegerField(
        label="Reliability, %",
        initial=0,
        min_value=0,
        max_value=100,
        help_text="At least; 0 for any.",
    )
    needs_check_in = _switch("Check-in", "Asked for two days ahead. No answer gives up the place.")
    late_entry = _switch("Late entry", "From the next round, with no points so far.", on=True)
    self_starting = _switch("Rounds start by themselves", "Or you look over each seating first.")

    def __init__(
        self,
        title: Title,
        player: Player,
        data: Mapping[str, Any] | None,
        tournament: Tournament | None,
    ) -> None:
        super().__init__(data, label_suffix="")
        self.player = player
        self.start_note = ""  # Why the start is not on the day that was asked for.
        self.tournament = tournament or Tournament(title=title.id, time_zone=player.time_zone)
        self._zone = hours.zone(self.tournament.time_zone)
        self.offer_options(title)
        self.fields["table_size"] = forms.IntegerField(
            initial=schedule.usual_table_size(title),
            min_value=title.seats[0],
            max_value=title.seats[-1],
        )
        self._adapt_to(title)
        choices = [(name, tiebreak.label) for name, tiebreak in TIEBREAKS.items()]
        for n, usual in enumerate(USUAL_TIEBREAKS):
            self.fields[f"tiebreak_{n}"] = forms.ChoiceField(
                label=("First tiebreak", "Second", "Third")[n],
                choices=[*choices, ("", "None")],
                initial=usual,
                required=False,
            )
        self.initial["starts_on"] = self._today() + timedelta(days=7)
        if tournament:
            self.start_from(tournament)
            self.initial["starts_on"] = tournament.starts_at.astimezone(self._zone).date()
            if tournament.ends_by:
                self.initial["ends_on"] = tournament.ends_by.astimezone(self._zone).date()
        for name, field in self.fields.items():
            field.disabled = self.tournament.status != "entry" and name not in ALWAYS_EDITABLE

    def _adapt_to(self, title: Title) -> None:
        pace = self.fields["deadline_hours"]
        pace.label, pace.initial = "Time for a turn", self._usual_hours
        pace.choices = [(h, f"{h} hours") for h in schedule.HOURS]  # type: ignore[attr-defined]
        if not title.plans:
            self.fields["aids"].label = "Allow “auto”"
            self.fields["aids"].help_text = "It lets a bot play a turn for its player."

    def _usual_hours(self) -> int:
        """For the options that the form starts from."""
        options = self.title.check(self.options(self.initial), self.title.seats[0])
        return schedule.usual_hours(self.title, options)

    def start_from(self, tournament: Tournament) -> None:
        self.initial.update({name: getattr(tournament, name) for name in _COPIED})
        self.start_options_from(tournament.options)
        self.initial["points"] = " ".join(tournament.points)
        order = [*tournament.tiebreaks, "", "", ""]
        self.initial.update({f"tiebreak_{n}": order[n] for n in range(len(USUAL_TIEBREAKS))})

    def defaults(self) -> dict[str, Any]:
        return {name: self[name].initial for name in self.fields}

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())

    def clean(self) -> dict[str, Any] | None:
        data, tournament = self.cleaned_data, self.tournament
        if set(self.errors) - {"name"}:
            return data
        for name in _COPIED:
            setattr(tournament, name, data.get(name, ""))
        if tournament.status != Tournament.Status.ENTRY:
            return data
        tournament.at_once &= tournament.format == Tournament.Format.LEAGUE
        tournament.has_final &= tournament.format != Tournament.Format.KNOCKOUT
        tournament.points = self._points(data["points"], tournament.table_size)
        order = (data[f"tiebreak_{n}"] for n in range(len(USUAL_TIEBREAKS)))
        tournament.tiebreaks = list(dict.fromkeys(filter(None, order)))
        try:
            tournament.options = self.title.check(self.options(), tournament.table_size)
        except OptionError as error:
            raise forms.ValidationError(str(error)) from error
        tournament.round_days = data["round_days"] or schedule.enough_round_days(tournament)
        tournament.starts_at = self._noon("starts_on", self._today(), "today")
        if tournament.needs_check_in and not tournament.check_in_open:
            self._leave_time_to_check_in()
        tournament.ends_by = None
        if data["ends_on"]:
            end = self._noon(
                "ends_on", data["starts_on"] + timedelta(days=1), "the day after the start"
            )
            schedule.fit(tournament, tournament.capacity, end)
            tournament.ends_by = end
            if schedule.outlook(tournament, tournament.capacity).spans[-1].worst_end > end:
                self.add_error("ends_on", "Each round needs a day. End later, or play fewer.")
        return data

    def _leave_time_to_check_in(self) -> None:
        tournament = self.tournament
        tournament.starts_at = max(tournament.starts_at, schedule.after_check_in(timezone.now()))
        if tournament.starts_at.astimezone(self._zone).date() != self.cleaned_data["starts_on"]:
            day = schedule.date_in_words(tournament, tournament.starts_at)
            self.start_note = f"Check-in takes two days, so the start is put back to {day}."

    def outlook(self) -> schedule.Outlook | None:
        """For the form as it stands, even with no name yet."""
        if set(self.errors) - {"name"}:
            return None
        return schedule.outlook(self.tournament, self.tournament.capacity)

    def kind_lengths(self) -> dict[str, str]:
        """How long a game of each kind would take. An end date gives each a pace of its own."""
        if self.tournament.status != Tournament.Status.ENTRY or not self.outlook():
            return {}
        lengths = {}
        for kind, options in self.each_kind(self.tournament.options).items():
            other = copy(self.tournament)
            other.options = options
            if other.ends_by:
                schedule.fit(other, other.capacity, other.ends_by)
            lengths[kind] = other.pace.length_in_brief(schedule.waits(other), other.table_size)
        return lengths

    @transaction.atomic
    def create(self) -> Tournament:
        if self.player.is_guest:
            raise RequestError("An organiser needs an address. Add one on your profile first.")
        rate_limits.spend(
            f"events:{self.player.pk}",
            limit=TOURNAMENTS_A_DAY,
            per=timedelta(days=1),
            refusal=f"You have made {TOURNAMENTS_A_DAY} events today. Try tomorrow.",
        )
        tournament = self.tournament
        stem = slugify(tournament.name)[:50].strip("-") or "event"
        tournament.slug = stem if stem != "new" else "new-event"
        while not tournament.pk:
            try:
                with transaction.atomic():
                    tournament.save()
            except IntegrityError:
                if not Tournament.objects.filter(slug=tournament.slug).exists():
                    raise
                tournament.slug = f"{stem}-{secrets.token_hex(2)}"
        tournament.organisers.create(player=self.player)
        return tournament

    def _today(self) -> date:
        return timezone.now().astimezone(self._zone).date()

    def _noon(self, name: str, earliest: date, words: str) -> datetime:
        day = self.cleaned_data[name]
        kept = self.tournament.pk and day == self.initial.get(name)
        if not (kept or earliest <= day <= earliest + timedelta(days=3650)):
            raise forms.ValidationError({name: f"Choose a date from {words} to ten years ahead."})
        return hours.at(day, _NOON, self._zone)

    def _points(self, text: str, size: int) -> list[str]:
        words = re.split(r"[\s,;/]+|(?<=\d)-", text.strip(" ,;.")) if text else []
        if not words:
            return [str(n) for n in reversed(range(size))]
        if len(words) != size or not all(
            re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,2})?", w) for w in words
        ):
            problem = f"Give {size} numbers from 0 to 999, one for each place at a table of {size}."
        elif (values := [Decimal(word) for word in words]) != sorted(values, reverse=True):
            problem = "A better place cannot earn less. Start with the points for first."
        else:
            return words
        raise forms.ValidationError({"points": problem})
