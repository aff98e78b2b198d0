"""The forms that make a game."""

import json
from collections.abc import Mapping
from email.utils import getaddresses
from typing import Any

from django import forms
from django.conf import settings
from django.http import QueryDict

from accounts.models import Player
from games import bot_levels
from games.engines.core.contract import Title
from games.engines.core.errors import OptionError
from games.engines.core.options import Options
from games.errors import RequestError
from games.lobby import chat_channel
from games.lobby.joining import SeatRequest
from games.models import Pack
from games.packs.uploads import PackCards
from games.queries.hosting import acquaintances
from games.views.helpers import number_in
from games.views.hosting.fields import ListingForm, PaceForm
from games.views.option_fields import OptionsForm
from notifications.chat_addresses import Address

LISTED_SEATS = 2


def read_addresses(text: str) -> list[str]:
    """Addresses as people paste them: by lines, commas or spaces, with or without names."""
    found = []
    for line in text.replace(";", "\n").splitlines():
        if "<" in line:
            found += [address for _, address in getaddresses([line]) if "@" in address] or [line]
        else:
            found += line.replace(",", " ").split()
    return list(dict.fromkeys(address.strip().removeprefix("mailto:").lower() for address in found))


def one_address(text: str) -> str:
    if len(addresses := read_addresses(text[:500])) != 1:
        raise RequestError("Give one email address for this seat.")
    return addresses[0]


def posted_invitee(fields: QueryDict, inviter: Player) -> Player | str:
    """Someone whom they chose by name, or else the address that they typed."""
    if "friend" not in fields:
        return one_address(fields.get("email", ""))
    for people in (acquaintances.of(inviter), acquaintances.removed_by(inviter)):
        if friend := people.filter(pk=number_in(fields, "friend") or 0).first():
            return friend
    raise RequestError("Choose someone whom you have played with, or give an address.")


class GameForm(OptionsForm):
    """The title's options and the cards. It is the whole form for a solo game."""

    pack = forms.TypedChoiceField(
        label="Cards",
        coerce=int,
        required=False,
        help_text="A game with a pack is private and unrated, and sets no personal best.",
        error_messages={"invalid_choice": "That pack is gone. Choose other cards."},
    )

    def __init__(
        self, title: Title, host: Player, data: QueryDict | None, *, solo: bool = False
    ) -> None:
        super().__init__(data, label_suffix="")
        self.host = host
        self.packs: dict[int, Pack] = {pack.pk: pack for pack in host.packs.filter(title=title.id)}
        own = [(pk, pack.name) for pk, pack in self.packs.items()]
        self.fields["pack"].choices = [("", "The built-in cards"), *own]  # type: ignore[attr-defined]
        fixes = {pk: pack.options for pk, pack in self.packs.items()}
        self.fields["pack"].widget.attrs["data-fixes"] = json.dumps(fixes)
        self.offer_options(title, solo=solo)

    def start_from(self, asked: QueryDict) -> None:
        """A link may name a pack, a preset or options."""
        options = self.options_in(asked)
        for pk, pack in self.packs.items():
            if str(pk) == asked.get("pack"):
                self.initial = {**self.initial, "pack": pk}
                options |= pack.options
        if options:
            self.start_options_from(options)

    def cards(self) -> PackCards | None:
        pack = self.packs.get(self.cleaned_data["pack"])
        return PackCards.of(pack) if pack else None


class NewGameForm(GameForm, ListingForm, PaceForm):
    known = forms.TypedMultipleChoiceField(
        label="Invite people you have played with",
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": "One of those players can no longer be invited by name."},
    )
    friends = forms.CharField(
        label="Invite by email",
        required=False,
        max_length=2000,
        widget=forms.Textarea(attrs={"rows": 2, "autocapitalize": "off", "inputmode": "email"}),
        help_text="One address a line. They need no account, and can play just by replying.",
    )
    open_seats = forms.TypedChoiceField(
        label="Open seats", coerce=int, help_text="The next page has a link to share for these."
    )
    bots = forms.TypedChoiceField(label="Bots", coerce=int)
    bot = forms.ChoiceField(initial=bot_levels.DEFAULT)
    webhook = forms.CharField(required=False)

    def __init__(
        self, title: Title, host: Player, data: QueryDict | None, *, listed: bool = False
    ) -> None:
        super().__init__(title, host, data)
        self.suggest_kind()
        self.offer_paces(title, host.time_zone)
        if listed:
            self.initial = {**self.initial, "listing": "listed", "open_seats": LISTED_SEATS}
        if settings.RALLY_LOCAL_MAILBOX:
            self.fields["friends"].help_text = (
                "One address a line. This site sends no mail yet, so they must find it on their "
                "own page here. For anyone new, leave a seat open and share the link."
            )
        numbers = [(n, str(n)) for n in range(title.seats[-1])]
        self.levels = bot_levels.of(title)
        kinds = [(level.name, level.name) for level in self.levels]
        offered: dict[str, list[Any]] = {"open_seats": numbers, "bots": numbers, "bot": kinds}
        offered["known"] = acquaintances.choices(host)
        for name, choices in offered.items():
            self.fields[name].choices = choices  # type: ignore[attr-defined]

    def clean_webhook(self) -> Address | None:
        typed = self.cleaned_data["webhook"]
        try:
            return chat_channel.read(self.host, typed) if typed else None
        except RequestError as error:
            raise forms.ValidationError(str(error)) from None

    def clean(self) -> dict[str, Any] | None:
        if not self.errors and len(self.seats()) < self.title.seats[0]:
            raise forms.ValidationError(
                "Nobody to play with yet. Invite a friend, or add a seat or a bot."
                + " Or play solo, by the link above." * self.title.solo
            )
        return self.cleaned_data

    def likely_length(self) -> str:
        try:
            options, people, bots = self._game_so_far()
        except OptionError as error:
            return str(error)
        waits = self.title.typical_waits(options, people + bots)
        length = self.chosen_pace().length_in_words(waits, people, bots)
        if self._players_so_far() == (1, 0):
            return f"With three people: {length[0].lower()}{length[1:]}"
        return length

    def kind_lengths(self) -> dict[str, str]:
        """How long each kind of game would take."""
        try:
            options, people, bots = self._game_so_far()
        except OptionError:
            return {}
        pace, typical_waits = self.chosen_pace(), self.title.typical_waits
        return {
            kind: pace.length_in_brief(typical_waits(its, people + bots), people, bots)
            for kind, its in self.each_kind(options).items()
        }

    def _so_far(self) -> Mapping[str, Any]:
        """The fields that are valid, however incomplete the form is."""
        return self.cleaned_data if self.is_bound and self.errors is not None else self.initial

    def _players_so_far(self) -> tuple[int, int]:
        """The people and the bots."""
        data = self._so_far()
        people = {self.host.email, *read_addresses(data.get("friends", ""))}
        return len(people) + len(data.get("known", ())) + data.get("open_seats", 0), data.get(
            "bots", 0
        )

    def _game_so_far(self) -> tuple[Options, int, int]:
        """Its options, people and bots. A form with no players yet is taken as three friends."""
        people, bots = self._players_so_far()
        people = 3 if people + bots == 1 else people
        return self.title.check(self.options(self._so_far()), people + bots), people, bots

    def seats(self) -> list[SeatRequest]:
        """People before bots: when two want the same character, the earlier seat has it."""
        data = self.cleaned_data
        people = dict.fromkeys([self.host.email, *read_addresses(data["friends"])])
        friends = Player.objects.filter(pk__in=data["known"]).order_by("pk")
        return [
            *map(SeatRequest, people),
            *(SeatRequest(friend=friend) for friend in friends),
            *[SeatRequest()] * data["open_seats"],
            *[SeatRequest(bot=data["bot"])] * data["bots"],
        ]
