"""Making a tournament."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import Player
from games.engines import registry
from games.engines.core.contract import Title
from games.views.helpers import for_player
from tournaments.forms import TournamentForm
from tournaments.models import Tournament
from tournaments.views.helpers import showing_refusals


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
            tournament = form.create()
            if form.start_note:
                messages.info(request, form.start_note)
            return redirect("event_entrants", tournament.slug)
    preview = form if form.is_bound else TournamentForm(title, player, form.defaults(), None)
    context = {"form": form, "preview": preview, "titles": registry.TITLES.values()}
    return render(request, "tournaments/new.html", context)


@require_safe
@for_player
def dates(request: HttpRequest, player: Player) -> HttpResponse:
    preview = TournamentForm(_title(request), player, request.GET, None)
    return render(request, "tournaments/likely_dates.html", {"preview": preview})


def _title(request: HttpRequest) -> Title:
    return registry.TITLES.get(request.GET.get("title", ""), registry.DEFAULT)
