"""Take and give up seats before a game starts. It starts when the last one is filled."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from accounts import blocks, limits
from accounts.models import Player
from games.announcements import Announcement, Kind
from games.engines import registry
from games.errors import RequestError
from games.lobby import invitations
from games.models import Channel, Game, Seat, new_key
from games.notices import notify
from games.play import absences, control, orders, phases
from games.play.hosting import succession
from games.play.locking import locked
from games.play.messages import Message
from games.queries import access, reliability
from games.queries.hosting import exclusions
from games.queries.names import named_invitee
from games.queries.table import read_orders

LEFT_NOTICES_A_DAY = 5  # to one host, about one player


@dataclass(frozen=True)
class SeatRequest:
    """A player's address, a bot's name, or neither for a seat that is left open."""

    email: str = ""
    bot: str = ""
    player: Player | None = None  # seated without being asked, having entered a tournament
    friend: Player | None = None  # invited by name, so that the host never sees their address

    @classmethod
    def inviting(cls, invitee: Player | str) -> "SeatRequest":
        return cls(friend=invitee) if isinstance(invitee, Player) else cls(invitee)

    @property
    def invitee(self) -> Player | str:
        return self.friend or self.email


def why_kept_out(game: Game, player: Player) -> str:
    """Only a block's maker is told of it."""
    if not exclusions.is_kept_from(game, player):
        return ""
    there = {game.host_id, *game.seats.values_list("player", flat=True)}
    if there & blocks.blocked_ids(player):
        return f"You have blocked someone at {game}. To join it, unblock them on your profile."
    return f"{game} has no seat free for you. Try another table."


def join(game: Game, player: Player, *, key: str = "", now: datetime) -> Seat:
    """Take the seat that the player or the key was invited to, or else an open one."""
    with locked(game.pk) as game:
        if seat := access.seat_of(game, player):
            return seat
        if game.removals.filter(player=player).exists():
            raise RequestError(f"The host removed you from {game}. Only they can invite you back.")
        offered = game.seats.filter(access.VACANT, key=key).first()
        offered = offered or access.invitation_of(game, player)
        if (offered or game.status == Game.Status.OPEN) and (why := why_kept_out(game, player)):
            raise RequestError(why)
        if offered and offered.is_left:
            if invitations.holds_or_owns_seat(game, player):
                raise RequestError(f"You have a seat of your own in {game}. Take that one back.")
            control.substitute(game, offered, player, now)
            return offered
        _check_open(game)
        seat = offered
        if seat is None and (game.public or key == game.key or game.host_id == player.pk):
            reliability.require_reliability(player, game.least_reliability, game.name)
            seat = game.seats.filter(access.VACANT, invited="").first()
        if seat is None:
            raise RequestError(f"{game} has no seat free for you. Ask its host to invite you.")
        if seat.invited:
            invitations.refund_rate_limit(game)
        seat.player, seat.invited = player, ""
        seat.save(update_fields=["player", "invited"])
        start_if_full(game, now)
        return seat


def leave(game: Game, leaver: Player, now: datetime) -> None:
    """Give up a seat before the game starts."""
    with locked(game.pk) as game:
        _check_open(game)
        if (seat := access.seat_of(game, leaver)) is None:
            raise RequestError(f"You have no seat in {game}.")
        if game.host and game.host != leaver:
            # Sitting down and leaving again and again must not fill the host's mailbox.
            key = f"left:{leaver.pk}:{game.host_id}"
            if limits.allow(key, limit=LEFT_NOTICES_A_DAY, per=timedelta(days=1)):
                news = Announcement(Kind.LEFT, leaver)
                notify.notice(game.host, game, f"free:{seat.key}", news)
        vacate(seat)
        succession.hand_on(game, leaver, now)


def decline(game: Game, seat: Seat) -> None:
    with locked(game.pk) as game:
        if not game.seats.filter(pk=seat.pk, key=seat.key).exclude(invited="").exists():
            raise RequestError(f"Your invitation to {game} has lapsed already.")
        if game.host and game.status == Game.Status.OPEN:
            news = Announcement(Kind.ADDRESS_DECLINED, address=seat.invited)
            if player := named_invitee(seat):
                news = Announcement(Kind.DECLINED, player)
            elif seat.address_hidden:
                news = Announcement(Kind.SEAT_FREED)
            notify.notice(game.host, game, f"free:{seat.key}", news)
        invitations.withdraw(seat)


def save_early_orders(seat: Seat, lines: Sequence[str]) -> bool:
    """Save order lines to be played in the first phase. False if the game has begun."""
    with locked(seat.game_id) as game:
        waiting = game.seats.filter(pk=seat.pk, player=seat.player, game__status=Game.Status.OPEN)
        return bool(waiting.update(early_orders="\n".join(lines)))


def fill(game: Game, host: Player, number: int, request: SeatRequest, now: datetime) -> None:
    """Let the host give a seat that nobody has taken to another address or to a bot."""
    with locked(game.pk) as game:
        check_host(game, host)
        seat = game.seats.filter(number=number, player=None).first()
        if seat is None:
            raise RequestError("That seat has been taken meanwhile.")
        vacate(seat, bot=request.bot)
        if request.invitee:
            invitations.offer(game, seat, host, request.invitee)
        start_if_full(game, now)


def start_if_full(game: Game, now: datetime) -> None:
    if game.seats.filter(player=None, bot="").exists():
        return
    phases.start(game, now)
    for seat in game.seats.exclude(early_orders="").select_related("player"):
        reading = read_orders(game, seat.early_orders)
        message = Message(reading=reading, channel=Channel.MAIL, phase=1, arrived_at=now)
        if seat.player:
            outcome = orders.submit(seat, message, now)
            if not notify.add_to_turn_mail(seat, seat.player, outcome, now):
                notify.receipt_without_reply(seat, seat.player, outcome, now)
    game.seats.exclude(early_orders="").update(early_orders="")
    # Last, so that a player's own early orders come before a bot's.
    absences.apply_at_start(game, now)


def check_host(game: Game, player: Player) -> None:
    if game.host_id != player.pk:
        raise RequestError("Only the host can do that.")
    _check_open(game)


def _check_open(game: Game) -> None:
    control.check_not_called_off(game)
    if game.status != Game.Status.OPEN:
        raise RequestError(f"{game.name} has already started.")


def vacate(seat: Seat, bot: str = "") -> None:
    if bot and bot not in (bots := registry.find(seat.game.title).bots):
        raise RequestError(f"There is no bot '{bot}'. Choose from: {', '.join(bots)}.")
    seat.player, seat.invited, seat.bot, seat.key, seat.seen_at = None, "", bot, new_key(), None
    seat.early_orders = ""
    seat.save(update_fields=["player", "invited", "bot", "key", "seen_at", "early_orders"])
    control.revoke_tokens(seat)
