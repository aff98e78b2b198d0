"""The pages that make a game and fill its seats."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import Player
from accounts.views.shortcuts import post_data
from games import bot_levels
from games.engines import registry
from games.errors import RequestError
from games.lobby import cancellation, creation, joining, seating
from games.lobby.joining import SeatRequest
from games.pace import Pace
from games.queries import access, player_stats, solo
from games.views.forms import GameForm, NewGameForm, posted_invitee
from games.views.helpers import asked_title, for_player, game_or_404, posted_number, title_or_404


@require_POST
@for_player
def play_now(request: HttpRequest, player: Player) -> HttpResponse:
    title = title_or_404(request.POST.get("title") or registry.DEFAULT.id)
    seats, now = [SeatRequest(player.email), *creation.quick_bots(title)], timezone.now()
    options = title.first_game if player_stats.is_newcomer(title.id, player) else {}
    try:
        game = creation.create(
            player, title=title.id, options=options, seats=seats, pace=Pace(), now=now
        )
    except RequestError as error:
        messages.error(request, str(error))
        return redirect("home")
    return redirect(game)


@require_safe
@for_player
def likely_length(request: HttpRequest, player: Player) -> HttpResponse:
    form = NewGameForm(asked_title(request), player, request.GET)
    del form.fields["webhook"]  # Checking it looks its host up, which a GET must not cause.
    return render(request, "games/likely_length.html", {"form": form})


@require_http_methods(["GET", "POST"])
@for_player
def new_game(request: HttpRequest, player: Player) -> HttpResponse:
    title, listed = asked_title(request), "listed" in request.GET
    form = NewGameForm(title, player, request.POST or None, listed=listed)
    form.start_from(request.GET)
    if form.is_valid():
        try:
            game = creation.create(
                player,
                title=title.id,
                options=form.options(),
                cards=form.cards(),
                seats=form.seats(),
                pace=form.chosen_pace(),
                public=form.cleaned_data["listing"] == "listed",
                terms=creation.Terms(least_reliability=form.cleaned_data["least_reliability"] or 0),
                chat=form.cleaned_data["webhook"],
                now=timezone.now(),
            )
            return redirect(game)
        except RequestError as error:
            form.add_error(None, str(error))
    return render(request, "games/new.html", {"form": form, "titles": registry.TITLES.values()})


@require_http_methods(["GET", "POST"])
@for_player
def new_solo(request: HttpRequest, player: Player) -> HttpResponse:
    if not (title := asked_title(request)).solo:
        raise Http404
    form = GameForm(title, player, post_data(request), solo=True)
    form.start_from(request.GET)
    if form.is_valid():
        try:
            game = creation.create(
                player,
                title=title.id,
                options=form.options(),
                cards=form.cards(),
                seats=[SeatRequest(player=player)],
                pace=Pace(),
                on_page=True,
                now=timezone.now(),
            )
            return redirect(game)
        except RequestError as error:
            form.add_error(None, str(error))
    context = {
        "form": form,
        "titles": [other for other in registry.TITLES.values() if other.solo],
        "bests": [best for best in solo.bests(player.pk) if best.title.id == title.id],
        "is_me": True,
    }
    return render(request, "games/solo.html", context)


@require_POST
@for_player
def change_seats(request: HttpRequest, player: Player, name: str) -> HttpResponse:
    game, seat = game_or_404(name, player)
    action, number, now = request.POST.get("action"), posted_number(request, "seat"), timezone.now()
    try:
        if action == "join":
            joining.join(game, player, now=now)
        elif action == "leave" and seat:
            joining.leave(game, player, now)
            request.session["left_game"] = game.name  # They may go back to its page.
            messages.success(request, f"You have left {game}.")
            return redirect("home")
        elif action == "leave" and (invitation := access.invitation_of(game, player)):
            joining.decline(game, invitation)
            return redirect("home")
        elif action == "cancel":
            # Whoever pressed this saw a lobby, and must be asked again if it has started since.
            joining.check_host(game, player)
            messages.success(request, cancellation.call_off(game, player, now))
            return redirect("home")
        elif action in ("start", "start-with-bots"):
            seating.start_now(game, player, now, bot=_level(request) if action != "start" else "")
        elif action == "remove" and number is not None:
            shown = posted_number(request, "player")
            messages.success(request, seating.remove(game, player, number, shown, now))
        elif action == "bot" and number is not None:
            joining.fill(game, player, number, SeatRequest(bot=_level(request)), now)
        elif action == "invite" and number is not None:
            invitee = posted_invitee(request.POST, player)
            joining.fill(game, player, number, SeatRequest.inviting(invitee), now)
            if game.seats.filter(number=number).exclude(invited="").exists():
                messages.success(request, f"{invitee} is invited.")
        else:
            raise Http404
    except RequestError as error:
        messages.error(request, str(error))
    return redirect(game)


def _level(request: HttpRequest) -> str:
    return request.POST.get("bot") or bot_levels.DEFAULT
