"""Offer a seat to an email address, within limits that stop the site being used for spam."""

from datetime import datetime, timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction

from accounts import blocks, limits, players
from accounts.models import Player
from games import rate_limits
from games.errors import RequestError
from games.models import Game, Seat, new_key
from games.notices import notify
from games.play import control
from games.play.locking import locked
from mailroom import readdressing
from mailroom.consent import opt_outs

# What one player may send in a day: in all, to addresses with no account, and to one of those.
INVITATIONS_A_DAY = 500
TO_STRANGERS = 50
TO_ONE_STRANGER = 10
MAX_ADDRESS_LENGTH = 254

_DAY = timedelta(days=1)


def offer(game: Game, seat: Seat, by: Player, invitee: Player | str) -> None:
    """Invite a player or an address, or seat `by` if it is they. The caller holds the lock.

    A refusal must not tell whose a typed address is. So an invitation to someone who is blocked,
    removed or at the table already is made like any other, and never arrives.
    """
    by_name = isinstance(invitee, Player)
    email = invitee.email if isinstance(invitee, Player) else _checked_address(invitee)
    player = players.find(email)
    alike = game.seats.filter(invited__in=players.addresses(player) if player else [email])
    is_seated = player is not None and holds_or_owns_seat(game, player)
    is_twice = is_seated or alike.exists()
    if by_name:
        is_evident = is_seated or alike.filter(address_hidden=True).exists()
    else:
        is_evident = player == by or alike.filter(invited=email, address_hidden=False).exists()
    # An organiser knows the entrants' addresses.
    if is_twice and (is_evident or game.tournament_name):
        who = str(invitee).strip()
        raise RequestError(f"{who} is named for two seats, and a player can have only one.")
    if player and by == game.host:
        game.removals.filter(player=player).delete()
    if player == by:
        seat.player = by
    else:
        _check_may_invite(game, by, invitee, player)
        seat.invited, seat.address_hidden = email, by_name
        if not (is_twice or (player and player.pk in blocks.kept_apart_ids(by))):
            notify.invitation(seat, by, player)
    seat.save(update_fields=["player", "invited", "address_hidden"])


def _checked_address(typed: str) -> str:
    email = typed.strip().lower()
    if len(email) > MAX_ADDRESS_LENGTH:
        raise RequestError(
            f"An address has at most {MAX_ADDRESS_LENGTH} characters. Check it for a slip."
        )
    try:
        validate_email(email)
    except ValidationError as error:
        raise RequestError(f"'{email}' is not an email address. Check it for a slip.") from error
    return email


def invite_substitute(
    game: Game, by: Player, invitee: Player | str, number: int | None = None
) -> str:
    """Anyone still playing may find a person for a seat that a bot is minding."""
    with locked(game.pk) as game:
        own = control.seat_in_play(game, by)
        control.check_casual_game(game, "bring in a substitute")
        left = [
            seat
            for seat in game.seats.select_related("player").order_by("invited", "number")
            if seat.is_left and number in (None, seat.number) and (seat == own or not own.bot)
        ]
        if not left or (leaver := left[0].player) is None:
            raise RequestError(f"No seat in {game} needs a substitute.")
        withdraw(left[0])
        offer(game, left[0], by, invitee)
        control.note_offer(left[0], arranged=by.pk == left[0].starter_id)
    return f"{invitee} is invited to take over from {leaver.name}."


def replace_player(game: Game, number: int, by: Player, email: str, now: datetime) -> None:
    """For a tournament's organiser. A bot plays the seat until the substitute accepts."""
    with locked(game.pk) as game:
        control.check_running(game)
        seat = game.seats.select_related("player").get(number=number)
        if seat.player and not seat.is_left:
            control.relieve(game, seat, seat.player, now)
        withdraw(seat)
        offer(game, seat, by, email)
        control.note_offer(seat, arranged=True)


def refund_rate_limit(game: Game) -> None:
    """An accepted invitation does not count against its host, who may be starting many games."""
    key = f"invite:{game.host_id}:invitations"
    transaction.on_commit(lambda: limits.refund(key, per=_DAY), robust=True)


def withdraw(seat: Seat) -> None:
    seat.invited, seat.key = "", new_key()
    seat.save(update_fields=["invited", "key"])


def move_to_current_address(player: Player, address: str, **signal: Any) -> None:
    """Move a player's invitations from an address that they have removed to their main one."""
    offers = Seat.objects.filter(invited=address)
    for game_id in sorted(set(offers.values_list("game", flat=True))):
        with locked(game_id) as game:
            for seat in offers.filter(game=game):
                if holds_or_owns_seat(game, player):
                    withdraw(seat)
                    continue
                seat.invited, seat.address_hidden = player.email, True
                seat.save(update_fields=["invited", "address_hidden"])
                readdressing.forward_invitations(seat.target, address, player.email)


def holds_or_owns_seat(game: Game, player: Player) -> bool:
    return game.seats.filter(player=player).exists() or game.seats.filter(owner=player).exists()


def has_opted_out(email: str, player: Player | None) -> bool:
    """`player` is the account that has the address, if one does."""
    return opt_outs.is_stopped(player.email if player else email, "invitations")


def _check_may_invite(game: Game, by: Player, invitee: Player | str, player: Player | None) -> None:
    instead, email = "Leave the seat open and share the game's link", str(invitee).strip().lower()
    if isinstance(invitee, Player):
        if invitee.pk in blocks.blocked_ids(by):
            raise RequestError(f"You have blocked {invitee}. To invite them, unblock them first.")
        if game.removals.filter(player=invitee).exists():
            raise RequestError(f"{invitee} was removed from {game}. Only the host can invite them.")
    elif by.is_guest:
        raise RequestError(f"To invite by mail, first add your own address. Or: {instead.lower()}.")
    # A rematch goes ahead: whoever has opted out gets no mail, and finds it on the site.
    is_rematched = game.rematch_of_id and isinstance(invitee, Player)
    if not is_rematched and has_opted_out(email, player):
        raise RequestError(f"{invitee} has asked not to be invited by mail. {instead}.")
    limits_a_day = {"invitations": INVITATIONS_A_DAY}
    if player is None:
        limits_a_day |= {"invitations to new addresses": TO_STRANGERS}
        limits_a_day |= {f"invitations to {email}": TO_ONE_STRANGER}
    for what, limit in limits_a_day.items():
        refusal = f"You have sent {limit} {what} today. {instead}, or try tomorrow."
        rate_limits.spend(f"invite:{by.pk}:{what}", limit=limit, per=_DAY, refusal=refusal)
