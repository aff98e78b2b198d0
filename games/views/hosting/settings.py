"""The host's page for a game: every setting before the start, and its pace and ending after."""

from collections.abc import Callable

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import Player
from accounts.views.shortcuts import post_data
from games.engines import registry
from games.errors import RequestError
from games.lobby import cancellation, changes, hosts
from games.models import Game
from games.queries.table import table
from games.views.helpers import for_player, game_or_404
from games.views.hosting.fields import ListingForm, PaceForm, reliability_choices
from games.views.option_fields import OptionsForm


class SettingsForm(OptionsForm, ListingForm, PaceForm):
    seats = forms.TypedChoiceField(
        coerce=int, help_text="If that leaves none empty, the game starts when you save."
    )

    def __init__(self, game: Game, host: Player, data: QueryDict | None) -> None:
        super().__init__(data, label_suffix="")
        self.game, title = game, registry.find(game.title)
        self.offer_options(title)
        self.start_options_from(game.options)
        self.offer_paces(title, changes.zone_for_pace(game, host), game.pace)
        offered = {
            "seats": [(number, str(number)) for number in title.seats],
            "least_reliability": reliability_choices(game.least_reliability),
        }
        for name, choices in offered.items():
            self.fields[name].choices = choices  # type: ignore[attr-defined]
        self.initial = {
            **self.initial,
            "seats": game.seats.count(),
            "listing": "listed" if game.public else "private",
            "least_reliability": game.least_reliability,
        }

    def settings(self) -> changes.Settings:
        options, data = self.options(), self.cleaned_data
        if self.game.pack_name:  # The pack was made for the rest.
            beside = {option.name for option in self.title.options if option.beside_presets}
            options = self.game.options | {name: options[name] for name in beside & options.keys()}
        return changes.Settings(
            options=options,
            seats=data["seats"],
            pace=self.chosen_pace(),
            public=data["listing"] == "listed",
            least_reliability=data["least_reliability"] or 0,
        )


@require_http_methods(["GET", "POST"])
@never_cache
@for_player
def page(request: HttpRequest, player: Player, name: str) -> HttpResponse:
    game, seat = game_or_404(name, player)
    try:
        hosts.check_may_ask(game, player, "change its settings")
    except RequestError as error:
        messages.error(request, str(error))
        return redirect(game)
    form: PaceForm
    if game.status == Game.Status.OPEN:
        form = whole = SettingsForm(game, player, post_data(request))
        saved = _save(
            request,
            form,
            lambda: changes.change_settings(game, player, whole.settings(), timezone.now()),
        )
    elif "seats" in request.POST:
        messages.error(request, f"Not saved: {game} has started, so only its pace can change.")
        return redirect("game_settings", game.name)
    else:
        form = PaceForm(post_data(request), label_suffix="")
        form.offer_paces(registry.find(game.title), changes.zone_for_pace(game, player), game.pace)
        saved = _save(
            request,
            form,
            lambda: changes.change_pace(game, player, form.chosen_pace(), timezone.now()),
        )
    if saved:
        return redirect(game)
    context = {"form": form, "table": table(game, seat), **_rights(game, player)}
    return render(request, "games/hosting/settings.html", context)


def _rights(game: Game, player: Player) -> dict[str, object]:
    """What the player can do unasked, and whom they must ask to call the game off."""
    try:
        must_agree, why_not = cancellation.who_must_agree(game, player, timezone.now()), ""
    except RequestError as error:
        must_agree, why_not = [], str(error)
    return {
        "alone": hosts.decides_alone(game, player),
        "may_slow_down": hosts.may_slow_down(game, player),
        "must_agree": must_agree,
        "why_no_call_off": why_not,
    }


def _save(request: HttpRequest, form: forms.Form, change: Callable[[], str]) -> bool:
    if form.is_valid():
        try:
            messages.success(request, change())
        except RequestError as error:
            form.add_error(None, str(error))
    return form.is_valid()
