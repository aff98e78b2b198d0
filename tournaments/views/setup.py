"""Making a tournament, changing it, and choosing who runs it."""

from copy import copy
from datetime import datetime, timedelta
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.datastructures import MultiValueDict
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import blocks, players
from accounts.models import Player
from games import rate_limits
from games.engines import registry
from games.engines.core.contract import Title
from games.engines.core.phrases import count, listed, phrase
from games.errors import RequestError
from games.play import tournament_labels
from games.views.forms import one_address
from games.views.helpers import for_player
from notifications import groups
from tournaments import channel, draws, enqueue, entries, log, notices
from tournaments.forms import ALWAYS_EDITABLE, TournamentForm
from tournaments.log import Action
from tournaments.models import Tournament
from tournaments.organiser import cancellation
from tournaments.views.helpers import for_organiser, posted_ids, render_page, showing_refusals
from tournaments.views.posting import Typed, acting, answer_form, ask_first, take_typed

ORGANISERS_A_DAY = 30


@require_http_methods(["GET", "HEAD", "POST"])
@for_player
def new_tournament(request: HttpRequest, player: Player) -> HttpResponse:
    """With `?like=`, it starts from another tournament's settings, which are public."""
    slug = slugify(request.GET.get("like", ""))
    like = get_object_or_404(Tournament.objects.shown(), slug=slug) if slug else None
    title = registry.find(like.title) if like else _title(request)
    form = TournamentForm(title, player, request.POST or None, None)
    form.suggest_kind()
    if like:
        form.start_from(like)
    elif options := form.options_in(request.GET):
        form.start_options_from(options)
    if form.is_valid():
        with showing_refusals(request):
            return redirect("event_entrants", form.create().slug)
    preview = form if form.is_bound else TournamentForm(title, player, form.defaults(), None)
    context = {"form": form, "preview": preview, "titles": registry.TITLES.values()}
    return render(request, "tournaments/new.html", context)


@require_safe
@for_player
def dates(request: HttpRequest, player: Player) -> HttpResponse:
    preview = TournamentForm(_title(request), player, request.GET, None)
    return render(request, "tournaments/likely_dates.html", {"preview": preview})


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
            return said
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


@require_POST
@for_organiser
def organisers(request: HttpRequest, player: Player, tournament: Tournament) -> HttpResponse:
    page = then = reverse("event_settings", args=[tournament.slug])
    if tournament.organisers.filter(player=player, pk__in=posted_ids(request, "remove")).exists():
        then = tournament.get_absolute_url()

    def perform() -> str:
        command = request.POST.get("action")
        with acting(request, player, tournament, needs_reason=command == "cancel") as action:
            if command == "add":
                return _add_organiser(action, one_address(request.POST.get("email", "")))
            if command == "cancel":
                return _cancel(request, action)
            if ids := posted_ids(request, "remove"):
                return _remove_organisers(request, action, ids)
        raise Http404

    return answer_form(request, tournament, perform, page, then=then)


def _cancel(request: HttpRequest, action: Action) -> str:
    tournament = action.tournament
    cancellation.cancel(action)
    others = tournament.entered_or_waiting().exclude(player=action.by)
    told = count(others.count(), "person is", "people are")
    consequence = f"It ends for good, with no champion, and {told} told why."
    ask_first(request, "cancel", f"Call {tournament} off?", consequence, "Yes, call it off")
    return f"{tournament} is called off, and {told} told."


def _remove_organisers(request: HttpRequest, action: Action, ids: list[int]) -> str:
    organisers = action.tournament.organisers
    leaving = organisers.filter(pk__in=ids)
    if not (who := listed(organiser.player.name for organiser in leaving)):
        raise RequestError("They are not an organiser here.")
    leaving.delete()
    if not organisers.exists():
        raise RequestError("An event needs an organiser. Add another first.")
    consequence = "Only another organiser can add them again."
    ask_first(request, "remove", f"Remove {who} as organiser?", consequence, "Yes, remove")
    log.record_routine(action, phrase("organiser-removed"))
    return f"Removed {who} as organiser."


def _add_organiser(action: Action, email: str) -> str:
    tournament, player = action.tournament, players.find(email)
    # A block gets the same answer, so that it is not given away.
    is_blocked = player and player.pk in blocks.kept_apart_ids(action.by)
    if player is None or not player.is_active or player.is_guest or is_blocked:
        raise RequestError(
            f"{email} cannot be added. If they have no account here, ask them to sign in once."
        )
    organiser, is_new = tournament.organisers.get_or_create(player=player)
    if not is_new:
        raise RequestError(f"{player.name} is an organiser already.")
    # Each is mailed without being asked.
    rate_limits.spend(
        f"organisers:{action.by.pk}",
        limit=ORGANISERS_A_DAY,
        per=timedelta(days=1),
        refusal=f"You have added {ORGANISERS_A_DAY} organisers today. Try tomorrow.",
    )
    notice = phrase("made-organiser", by=action.by.pk)
    notices.to_player(tournament, player, f"organiser:{organiser.pk}", notice)
    log.record_routine(action, phrase("organiser-added"))
    return f"{player.name} is now an organiser, and is told."


def _title(request: HttpRequest) -> Title:
    return registry.TITLES.get(request.GET.get("title", ""), registry.DEFAULT)
