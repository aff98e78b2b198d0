"""Changing a tournament's terms."""

from copy import copy
from datetime import datetime
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.utils.datastructures import MultiValueDict
from django.views.decorators.http import require_http_methods

from accounts.models import Player
from games.engines import registry
from games.engines.core.phrases import count, phrase
from games.play import tournament_labels
from notifications import groups
from tournaments import channel, draws, enqueue, entries, log
from tournaments.forms import ALWAYS_EDITABLE, TournamentForm
from tournaments.log import Action
from tournaments.models import Tournament
from tournaments.views.helpers import for_organiser, render_page
from tournaments.views.posting import Typed, acting, answer_form, take_typed


@require_http_methods(["GET", "HEAD", "POST"])
@for_organiser
def settings(request: HttpRequest, player: Player, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        perform = partial(_save, request, player, tournament)
        return answer_form(request, tournament, perform, request.path)
    typed = take_typed(request)
    # Validating a form changes its tournament, so it gets a copy.
    kept = MultiValueDict({k: list(v) for k, v in typed.of(request.path).fields.items()})
    form = TournamentForm(registry.find(tournament.title), player, kept or None, copy(tournament))
    return _settings_page(request, tournament, form, typed)


def _save(request: HttpRequest, player: Player, tournament: Tournament) -> str | HttpResponse:
    with acting(request, player, tournament, needs_reason=False) as action:
        fresh = action.tournament
        form = TournamentForm(registry.find(fresh.title), player, request.POST, fresh)
        if form.is_valid():
            fresh.look_at = action.now
            fresh.save()
            if "name" in form.changed_data:
                tournament_labels.rename(fresh.games(), fresh.name)
            told = _log_changes(form, player, action.now)
            said = f"Saved, and sent to {count(told, 'entrant')}." if told else "Saved."
            if promoted := entries.promote(fresh):
                draws.mark_outdated(fresh)
                said += f" {count(promoted, 'place')} went to the waiting list."
            enqueue.sweep()
            return f"{said} {form.start_note}".rstrip()
    return _settings_page(request, tournament, form, Typed())


def _settings_page(
    request: HttpRequest, tournament: Tournament, form: TournamentForm, typed: Typed
) -> HttpResponse:
    preview = form
    if not form.is_bound:
        preview = TournamentForm(form.title, form.player, form.defaults(), copy(tournament))
    context = {
        "form": form,
        "preview": preview,
        "channel": groups.find(channel.group(tournament)),
        "typed": typed,
        "organisers": tournament.organisers.select_related("player"),
    }
    return render_page(request, tournament, "tournaments/settings.html", context)


def _log_changes(form: TournamentForm, by: Player, now: datetime) -> int:
    """Entrants are mailed if the terms that they entered on have changed. Returns how many."""
    if not form.changed_data:
        return 0
    tournament, told = form.tournament, []
    what = phrase("settings-changed", fields=form.changed_data)
    if set(form.changed_data) - ALWAYS_EDITABLE:
        pace = {"hours": tournament.deadline_hours, "skip_weekends": tournament.skip_weekends}
        what["arguments"] |= {"starts_at": tournament.starts_at.isoformat(), "pace": pace}
        if form.kind_option and form.kind_option.name in form.changed_data:
            what["arguments"]["options"] = tournament.options
        told = list(tournament.entered_or_waiting())
    log.record(Action(tournament, by, "", now), what, told, for_everyone=True, own_table=False)
    return sum(entrant.player != by for entrant in told)
