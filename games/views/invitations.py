"""The page behind an invitation link."""

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import admission, players
from accounts.auth import guests, mail_links, owner
from accounts.forms import NameForm
from accounts.models import Player
from accounts.views.shortcuts import post_data
from games.errors import RequestError
from games.lobby import joining
from games.models import Game, Seat
from games.queries import access
from games.queries.table import table

_JUST_MADE = "That address has just been given an account. Sign in to take the seat."


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def invitation(request: HttpRequest, key: str) -> HttpResponse:
    """Only a POST takes the seat, because mail scanners open every link."""
    mailed, key = key, mail_links.without_proof(key)
    if (game := access.by_key(key)) is None:
        return render(request, "games/invitation.html", {"table": None, "known": False}, status=404)
    offered = game.seats.filter(access.VACANT, key=key).exclude(invited="").first()
    if offered and mail_links.proves(mailed, offered.invited):
        return _from_the_mail(request, game, offered)
    if email := _joined_by(mailed, game):
        return redirect(mail_links.by_code(email, game.get_absolute_url()))
    player = _visitor(request)
    if player and access.seat_of(game, player):
        return redirect(game)
    # The host has this link too, so it proves no address. A site with no mail accepts it anyway.
    kept_for = offered.invited if offered and not settings.RALLY_LOCAL_MAILBOX else ""
    if kept_for and not (player and players.owns_address(player, kept_for)):
        return _page(request, game, key, kept=True)
    form = NameForm(request.POST if "name" in request.POST else None)
    if request.method == "POST":
        if player is None and not form.is_bound:
            return redirect_to_login(request.path)
        try:
            if player:
                joining.join(game, player, key=key, now=timezone.now())
                return redirect(game)
            if form.is_valid():
                _join_as_guest(request, game, key, form.cleaned_data["name"])
                return redirect(game)
        except (RequestError, guests.GuestError) as error:
            messages.error(request, str(error))
    return _page(request, game, key, form=form)


def _from_the_mail(request: HttpRequest, game: Game, seat: Seat) -> HttpResponse:
    """The mailed link is proof enough to make the address an account, but not to sign in to one."""
    email, visitor = seat.invited, _visitor(request)
    account = players.find(email)
    if account and account != visitor:
        return _page(request, game, seat.key, email=email, needs_code=True)
    guest = visitor if visitor and visitor.is_guest and not access.seat_of(game, visitor) else None
    known = account or guest
    form = NameForm(post_data(request))
    if request.method == "POST" and (known or form.is_valid()):
        try:
            with transaction.atomic():
                player = known or _new_player(email, form.cleaned_data["name"])
                if not players.add_address(player, email):
                    raise RequestError(_JUST_MADE)
                joining.join(game, player, key=seat.key, now=timezone.now())
        except (RequestError, admission.NotInvitedError) as error:
            messages.error(request, str(error))
            return redirect(request.path)
        if player != visitor:
            owner.switch_player(request)
            auth.login(request, player)
        if not account:
            messages.success(request, f"Welcome, {player.name}. Your turns will come to {email}.")
        return redirect(game)
    return _page(request, game, seat.key, email=email, form=None if known else form)


def _joined_by(mailed: str, game: Game) -> str:
    """The address that this link was mailed to, if its player has taken the seat already."""
    seat = game.seats.filter(key=mail_links.without_proof(mailed)).first()
    addresses = players.addresses(seat.player) if seat and seat.player else []
    return next((email for email in addresses if mail_links.proves(mailed, email)), "")


def _new_player(email: str, name: str) -> Player:
    if players.find(email):
        raise RequestError(_JUST_MADE)
    return players.get_or_create_verified(email, name)


def _visitor(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def _page(request: HttpRequest, game: Game, key: str, **context: object) -> HttpResponse:
    shown = table(game, None) if access.is_joinable(game, key) else None
    context = {"email": "", "form": None, "kept": False, "needs_code": False} | context
    context |= {"table": shown, "host": game.host, "known": True, "key": key}
    context["least_reliability"] = game.least_reliability * (key == game.key)
    return render(request, "games/invitation.html", context)


def _join_as_guest(request: HttpRequest, game: Game, key: str, name: str) -> None:
    with transaction.atomic():
        guest = guests.admit(request, name, link=key, taken=table(game, None).names)
        joining.join(game, guest, key=key, now=timezone.now())
    auth.login(request, guest)
    advice = (
        "Your profile has a private link: save it, to get back in from any device."
        if settings.RALLY_LOCAL_MAILBOX
        else "Add an address on your profile, to get your turns by mail and sign in anywhere."
    )
    messages.success(request, f"Welcome, {guest.name}. {advice}")
