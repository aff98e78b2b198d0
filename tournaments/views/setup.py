"""Making an event, changing it, and choosing who runs it."""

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
from games.engines.core.phrases import listed
from games.errors import RequestError
from games.views.forms import one_address
from games.views.helpers import for_player
from tournaments import draws, entries, posting
from tournaments.forms import ALWAYS_OPEN, EventForm
from tournaments.models import Tournament
from tournaments.organiser import actions, cancellation
from tournaments.results import locked
from tournaments.schedule import date_in_words
from tournaments.views.access import acting, for_organiser, posted_ids, reported
from tournaments.views.public import frame

ORGANISERS_A_DAY = 30


@require_http_methods(["GET", "HEAD", "POST"])
@for_player
def new_event(request: HttpRequest, player: Player) -> HttpResponse:
    """With `?like=`, it starts from another event's settings, which are public."""
    slug = slugify(request.GET.get("like", ""))
    like = get_object_or_404(Tournament, slug=slug) if slug else None
    title = registry.find(like.title) if like else _title(request)
    form = EventForm(title, player, request.POST or None, None)
    if like:
        form.start_from(like)
    if form.is_valid():
        with reported(request):
            return redirect("event_entrants", form.create().slug)
    preview = form if form.is_bound else EventForm(title, player, form.defaults(), None)
    context = {"form": form, "preview": preview, "titles": registry.TITLES.values()}
    return render(request, "tournaments/new.html", context)


@require_safe
@for_player
def dates(request: HttpRequest, player: Player) -> HttpResponse:
    preview = EventForm(_title(request), player, request.GET, None)
    return render(request, "tournaments/dates.html", {"preview": preview})


@require_http_methods(["GET", "HEAD", "POST"])
@for_organiser
def settings(request: HttpRequest, player: Player, event: Tournament) -> HttpResponse:
    title, now = registry.find(event.title), timezone.now()
    with locked(event) as fresh:
        form = EventForm(title, player, request.POST or None, fresh)
        if form.is_valid():
            fresh.look_at = now
            fresh.save()
            _log_changes(form, player, now)
            if entries.promote(fresh):
                draws.redraw(fresh)
            posting.wake()
            messages.success(request, "Saved.")
            return redirect("event_settings", event.slug)
    preview = (
        form
        if form.is_bound
        else EventForm(title, player, form.defaults(), Tournament.objects.get(pk=event.pk))
    )
    context = {
        "form": form,
        "preview": preview,
        "organisers": event.organisers.select_related("player"),
    }
    return render(request, "tournaments/settings.html", frame(request, event) | context)


def _log_changes(form: EventForm, by: Player, now: datetime) -> None:
    """Entrants are mailed if the terms that they entered on have changed."""
    if not form.changed_data:
        return
    event, changed = form.event, listed(str(form[name].label).lower() for name in form.changed_data)
    why, told = f"Changed: {changed}.", []
    if set(form.changed_data) - ALWAYS_OPEN:
        why += f" It starts on {date_in_words(event, event.starts_at)}, at {event.pace.in_words()}."
        told = list(
            event.entrants.filter(status__in=("entered", "waiting")).select_related("player")
        )
    posting.log(
        event, by, "Settings changed", why, told, now, for_everyone=True, touches_play=False
    )


@require_POST
@for_organiser
def staffing(request: HttpRequest, player: Player, event: Tournament) -> HttpResponse:
    action = request.POST.get("action")
    with (
        reported(request),
        acting(request, player, event, needs_reason=action == "cancel") as order,
    ):
        if action == "add":
            _add_organiser(order, one_address(request.POST.get("email", "")))
        elif action == "cancel":
            cancellation.cancel(order)
        elif posts := posted_ids(request, "remove"):
            event.organisers.filter(pk__in=posts).delete()
            if not event.organisers.exists():
                raise RequestError("An event needs an organiser. Add another first.")
            posting.log(event, player, "Organiser removed", "", [], order.now, for_everyone=True)
        else:
            raise Http404
        messages.success(request, "Done.")
    still = event.organisers.filter(player=player).exists()
    return redirect("event_settings" if still else "event", event.slug)


def _add_organiser(order: actions.Action, email: str) -> None:
    event, helper = order.event, players.find(email)
    if helper is None or not helper.is_active or helper.is_guest:
        raise RequestError(f"{email} has no account here. Ask them to sign in once, then add them.")
    post, is_new = event.organisers.get_or_create(player=helper)
    if is_new:
        # Each is mailed without being asked.
        rate_limits.spend(
            f"organisers:{order.by.pk}",
            limit=ORGANISERS_A_DAY,
            per=timedelta(days=1),
            refusal=f"You have added {ORGANISERS_A_DAY} organisers today. Try tomorrow.",
        )
        text = f"{order.by.name} has made you an organiser of {event}."
        posting.notice(event, helper, f"organiser:{post.pk}", "you are an organiser", text)
        posting.log(event, order.by, "Organiser added", "", [], order.now, for_everyone=True)


def _title(request: HttpRequest) -> Title:
    return registry.TITLES.get(request.GET.get("title", ""), registry.DEFAULT)
