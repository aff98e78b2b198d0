"""Making a tournament, changing it, and choosing who runs it."""

from datetime import datetime, timedelta

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import players
from accounts.models import Player
from games import rate_limits
from games.engines import registry
from games.engines.core.contract import Title
from games.engines.core.phrases import phrase
from games.errors import RequestError
from games.views.forms import one_address
from games.views.helpers import for_player
from notifications import groups
from tournaments import channel, draws, enqueue, entries, log, notices
from tournaments.forms import ALWAYS_EDITABLE, TournamentForm
from tournaments.locking import locked
from tournaments.log import Action
from tournaments.models import Tournament
from tournaments.organiser import cancellation
from tournaments.views.helpers import (
    acting,
    for_organiser,
    posted_ids,
    render_page,
    showing_refusals,
)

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
    title, now = registry.find(tournament.title), timezone.now()
    with locked(tournament) as fresh:
        form = TournamentForm(title, player, request.POST or None, fresh)
        if form.is_valid():
            fresh.look_at = now
            fresh.save()
            _log_changes(form, player, now)
            if entries.promote(fresh):
                draws.mark_outdated(fresh)
            enqueue.sweep()
            messages.success(request, "Saved.")
            return redirect("event_settings", tournament.slug)
    preview = form
    if not form.is_bound:
        copy = Tournament.objects.get(pk=tournament.pk)  # Validating a form changes its tournament.
        preview = TournamentForm(title, player, form.defaults(), copy)
    context = {
        "form": form,
        "preview": preview,
        "channel": groups.find(channel.group(tournament)),
        "organisers": tournament.organisers.select_related("player"),
    }
    return render_page(request, tournament, "tournaments/settings.html", context)


def _log_changes(form: TournamentForm, by: Player, now: datetime) -> None:
    """Entrants are mailed if the terms that they entered on have changed."""
    if not form.changed_data:
        return
    tournament, told = form.tournament, []
    what = phrase("settings-changed", fields=form.changed_data)
    if set(form.changed_data) - ALWAYS_EDITABLE:
        pace = {"hours": tournament.deadline_hours, "skip_weekends": tournament.skip_weekends}
        what["arguments"] |= {"starts_at": tournament.starts_at.isoformat(), "pace": pace}
        if form.kind_option and form.kind_option.name in form.changed_data:
            what["arguments"]["options"] = tournament.options
        told = list(tournament.entered_or_waiting())
    log.record(Action(tournament, by, "", now), what, told, for_everyone=True, own_table=False)


@require_POST
@for_organiser
def organisers(request: HttpRequest, player: Player, tournament: Tournament) -> HttpResponse:
    command = request.POST.get("action")
    with (
        showing_refusals(request),
        acting(request, player, tournament, needs_reason=command == "cancel") as action,
    ):
        if command == "add":
            _add_organiser(action, one_address(request.POST.get("email", "")))
        elif command == "cancel":
            cancellation.cancel(action)
        elif ids := posted_ids(request, "remove"):
            tournament.organisers.filter(pk__in=ids).delete()
            if not tournament.organisers.exists():
                raise RequestError("An event needs an organiser. Add another first.")
            log.record_routine(action, phrase("organiser-removed"))
        else:
            raise Http404
        messages.success(request, "Done.")
    still = tournament.organisers.filter(player=player).exists()
    return redirect("event_settings" if still else "event", tournament.slug)


def _add_organiser(action: Action, email: str) -> None:
    tournament, player = action.tournament, players.find(email)
    if player is None or not player.is_active or player.is_guest:
        raise RequestError(f"{email} has no account here. Ask them to sign in once, then add them.")
    organiser, is_new = tournament.organisers.get_or_create(player=player)
    if is_new:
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


def _title(request: HttpRequest) -> Title:
    return registry.TITLES.get(request.GET.get("title", ""), registry.DEFAULT)
