"""The forms for a vacation, and for a bot's cover in one game or in all."""

from datetime import date, datetime

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from accounts.models import Player
from games.clock import cover, vacations
from games.clock.periods import Period
from games.errors import RequestError
from games.views.helpers import for_player, game_or_404, posted_number, run_and_flash


@require_POST
@for_player
def vacation(request: HttpRequest, player: Player) -> HttpResponse:
    now, action, name = timezone.now(), request.POST.get("action"), request.POST.get("game")
    game = game_or_404(name, player)[0] if name else None

    def stop_the_clock() -> str:
        if action == "back":
            return vacations.end(player, now) or "You were not on vacation."
        if action == "cancel":
            return vacations.cancel(player, now) or "You had no vacation booked."
        if "last" in request.POST:
            return vacations.book(player, posted_period(request, player, now), now)
        return vacations.start(player, posted_number(request, "days") or 0, now)

    def let_a_bot_cover() -> str:
        if action == "back":
            return cover.end(player, now, only=game) or "No bot was covering for you."
        if action == "cancel":
            return cover.cancel(player, game, now) or "You had no cover booked."
        period = posted_period(request, player, now)
        if action == "change":
            return cover.book(player, game, period, now)
        return cover.book_as_vacation(player, period, now)

    def come_back() -> str:
        ended = f"{vacations.end(player, now)} {cover.end(player, now)}"
        return ended.strip() or "You were not away."

    if action == "back-everywhere":
        run_and_flash(request, come_back)
        return redirect(game or "home")
    act = let_a_bot_cover if request.POST.get("how") == "bot" else stop_the_clock
    if run_and_flash(request, act, section="vacation") or action:
        return redirect(reverse("profile", fragment="vacation"))
    # A refused booking comes back with its form still filled in.
    typed = {name: request.POST.get(name, "")[:10] for name in ("first", "last", "how")}
    return redirect(reverse("profile", query=typed, fragment="vacation"))


def posted_period(request: HttpRequest, player: Player, now: datetime) -> Period:
    first, last = (request.POST.get(name, "").strip() for name in ("first", "last"))
    try:
        days = date.fromisoformat(first) if first else None, date.fromisoformat(last)
    except ValueError as error:
        raise RequestError("Choose your days away, or write each like 2027-01-03.") from error
    return Period.of_dates(*days, player, now)
