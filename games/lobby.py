"""A game before it starts: making it, inviting, joining and leaving."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta

from django.db import IntegrityError, transaction

from accounts import limits
from accounts.models import Player
from games import game_names, invitations, levels, packs, rate_limits
from games.announcements import Announcement, Kind
from games.engines import registry
from games.engines.core import dice
from games.engines.core.contract import Title
from games.engines.core.errors import OptionError
from games.engines.core.options import Options, with_preset
from games.errors import TableError
from games.models import Channel, Game, Seat, new_key
from games.notices import announcing, posting
from games.pace import MOST_HOURS, Pace
from games.packs import Cards
from games.play import control, orders, phases
from games.play.locking import locked
from games.play.messages import Message
from games.queries import access, reliability
from games.queries.names import named_invitee
from games.queries.table import read_orders

OPEN_FOR = timedelta(days=14)
GAMES_AN_HOUR = 600  # for one host. A program that tries out its bot may want hundreds.
LEAVINGS_TOLD = 5  # to one host, of one player, in a day
_QUICK_SEATS = 4


@dataclass(frozen=True)
class SeatRequest:
    """A player's address, a bot's name, or neither for a seat that is left open."""

    email: str = ""
    bot: str = ""
    player: Player | None = None  # seated without being asked, having entered an event


@dataclass(frozen=True)
class Terms:
    """What a table asks beyond the rules. Each is a field of `Game`."""

    least_reliability: int = 0
    event_name: str = ""
    event_url: str = ""
    aids: bool = True
    heeds_vacations: bool = True


def create(
    host: Player | None,
    *,
    title: str,
    options: Mapping[str, object],
    seats: Sequence[SeatRequest],
    pace: Pace,
    public: bool = False,
    rematch_of: Game | None = None,
    terms: Terms | None = None,
    cards: Cards | None = None,
    on_page: bool = False,
    now: datetime,
) -> Game:
    """`on_page` says that the host is about to see the game, so its first mail can wait."""
    seed, solo = secrets.token_hex(32), len(seats) == 1
    try:
        found = registry.find(title)
        checked, document = _rules(found, options, cards, len(seats), seed)
        for request in seats:
            if request.bot:
                found.bot(request.bot)
    except OptionError as error:
        raise TableError(str(error)) from error
    if pace.hours is not None and not 0 < pace.hours <= MOST_HOURS:
        raise TableError(f"A deadline is from 1 to {MOST_HOURS} hours, or none.")
    if cards and public:
        raise TableError("A game with a pack is private. Invite its players, or share its link.")
    if solo:
        pace, public = Pace(), False
    with transaction.atomic():
        if host:
            refusal = f"You have made {GAMES_AN_HOUR} games in an hour, the most. Try again later."
            hour = timedelta(hours=1)
            rate_limits.spend(f"games:{host.pk}", limit=GAMES_AN_HOUR, per=hour, refusal=refusal)
        game = Game(
            title=found.id,
            options=checked,
            content=packs.keep_content(document),
            pack_name=cards.name if cards else "",
            solo=solo,
            rules_version=found.rules_version,
            seed=seed,
            seed_hash=dice.seed_hash(seed),
            host=host,
            public=public,
            deadline_hours=pace.hours,
            deadline_time=pace.daily_at,
            time_zone=pace.time_zone,
            skip_weekends=pace.skip_weekends,
            rematch_of=rematch_of,
            created_at=now,
            **asdict(terms or Terms()),
        )
        _save_under_a_new_name(game)
        for number, request in enumerate(seats):
            seat = Seat.objects.create(
                game=game, number=number, bot=request.bot, player=request.player
            )
            if request.email and host:
                invitations.offer(game, seat, host, request.email)
            if solo and not seat.filled:
                raise TableError("A solo game's one seat is your own. Name yourself, or add seats.")
        if on_page:
            game.seats.filter(player=host).update(seen_at=now)
        _start_if_full(game, now)
    return game


def quick_bots(title: Title) -> list[SeatRequest]:
    """One player's rivals in a game made with no questions asked."""
    seats = min(max(_QUICK_SEATS, title.seats[0]), title.seats[-1])
    return [SeatRequest(bot=levels.USUAL)] * (seats - 1)


def rematch(
    game: Game, player: Player, now: datetime, *, level: str = "", on_page: bool = False
) -> Game:
    """The same table again. Whoever asks second joins the game that the first one made.

    The bots keep their levels, unless they are given one.
    """
    with locked(game.pk) as game:
        if game.status != Game.Status.FINISHED or not access.seat_of(game, player):
            raise TableError(f"A rematch is for those who played, once {game} is over.")
        # A solo game can be played again any number of times.
        past = [Game.Status.CANCELLED, *[Game.Status.FINISHED] * game.solo]
        for again in game.rematches.exclude(status__in=past):
            if access.seat_of(again, player) or access.invitation_of(again, player):
                join(again, player, now=now)
                again.refresh_from_db()
                return again
        seats = [
            SeatRequest(seat.player.email)
            if seat.player and seat.player.is_active and (seat.person or seat.player == player)
            else SeatRequest(bot=level or seat.bot or levels.USUAL)
            for seat in game.seats.select_related("player")
        ]
        return create(
            player,
            title=game.title,
            options=game.options,
            seats=seats,
            pace=game.pace,
            rematch_of=game,
            cards=Cards.used_in(game),
            on_page=on_page and game.solo,
            now=now,
        )


def join(game: Game, player: Player, *, key: str = "", now: datetime) -> Seat:
    """Take the seat that the player or the key was invited to, or else an open one."""
    with locked(game.pk) as game:
        if seat := access.seat_of(game, player):
            return seat
        offered = game.seats.filter(access.VACANT, key=key).first()
        offered = offered or access.invitation_of(game, player)
        if offered and offered.is_left:
            if invitations.has_part(game, player):
                raise TableError(f"You have a seat of your own in {game}. Take that one back.")
            control.substitute(game, offered, player, now)
            return offered
        _check_open(game)
        seat = offered
        if seat is None and (game.public or key == game.key or game.host_id == player.pk):
            reliability.require_reliability(player, game.least_reliability, game.name)
            seat = game.seats.filter(access.VACANT, invited="").first()
        if seat is None:
            raise TableError(f"{game.name} has no seat free for you. Ask its host to invite you.")
        if seat.invited:
            invitations.note_accepted(game)
        seat.player, seat.invited = player, ""
        seat.save(update_fields=["player", "invited"])
        _start_if_full(game, now)
        return seat


def leave(game: Game, seat: Seat, *, tell_host: bool = True) -> None:
    """Give up a seat before the game starts."""
    with locked(game.pk) as game:
        _check_open(game)
        if tell_host and (leaver := seat.player) and game.host and game.host != leaver:
            # Sitting down and leaving again and again must not fill the host's mailbox.
            key = f"left:{leaver.pk}:{game.host_id}"
            if limits.allow(key, limit=LEAVINGS_TOLD, per=timedelta(days=1)):
                news = Announcement(Kind.LEFT, leaver)
                announcing.post(game.host, game, f"free:{seat.key}", news)
        _vacate(seat)


def decline(game: Game, seat: Seat) -> None:
    with locked(game.pk) as game:
        if not game.seats.filter(pk=seat.pk, key=seat.key).exclude(invited="").exists():
            raise TableError(f"Your invitation to {game} has lapsed already.")
        if game.host and game.status == Game.Status.OPEN:
            news = Announcement(Kind.ADDRESS_DECLINED, address=seat.invited)
            if player := named_invitee(game, seat):
                news = Announcement(Kind.DECLINED, player)
            announcing.post(game.host, game, f"free:{seat.key}", news)
        invitations.withdraw(seat)


def keep_early_orders(seat: Seat, lines: Sequence[str]) -> bool:
    """Keep lines for the first phase, and so save a wait. False if the game has begun."""
    with locked(seat.game_id) as game:
        waiting = game.seats.filter(pk=seat.pk, player=seat.player, game__status=Game.Status.OPEN)
        return bool(waiting.update(early_orders="\n".join(lines)))


def fill(game: Game, host: Player, number: int, request: SeatRequest, now: datetime) -> None:
    """Let the host give a seat that nobody has taken to another address or to a bot."""
    with locked(game.pk) as game:
        _check_host(game, host)
        seat = game.seats.filter(number=number, player=None).first()
        if seat is None:
            raise TableError("That seat has been taken meanwhile.")
        if request.bot and request.bot not in (bots := registry.find(game.title).bots):
            raise TableError(f"There is no bot '{request.bot}'. Choose from: {', '.join(bots)}.")
        _vacate(seat, bot=request.bot)
        if request.email:
            invitations.offer(game, seat, host, request.email)
        _start_if_full(game, now)


def cancel(game: Game, host: Player) -> None:
    with locked(game.pk) as game:
        _check_host(game, host)
        game.status = Game.Status.CANCELLED
        game.save(update_fields=["status"])
        news = Announcement(Kind.CANCELLED, game=game.name)
        announcing.to_the_others(game, host, "cancelled", news)


def expire(game: Game) -> None:
    with locked(game.pk) as game:
        if game.status == Game.Status.OPEN:
            game.status = Game.Status.CANCELLED
            game.save(update_fields=["status"])
            news = Announcement(Kind.EXPIRED, game=game.name, days=OPEN_FOR.days)
            seated = (seat.player for seat in game.seats.select_related("player"))
            for player in filter(None, {game.host, *seated}):
                announcing.post(player, game, "expired", news)


def _rules(
    title: Title, options: Mapping[str, object], cards: Cards | None, seats: int, seed: str
) -> tuple[Options, bytes]:
    """The options and the content, or an `OptionError` if the game could not start with them."""
    if cards is None:
        checked = title.check(options, seats)
        return checked, title.content(checked)
    if cards.title != title.id:
        raise OptionError(f"The pack {cards.name} is not for {title.name}. Choose another.")
    checked = title.check({**cards.options, **with_preset(title.presets, options)}, seats)
    for option in title.options:
        if (fixed := cards.options.get(option.name)) and fixed != checked[option.name]:
            raise OptionError(
                f"The pack {cards.name} is made for {option.in_words(fixed)}. "
                f"Choose that as the {option.label.lower()}, or play without the pack."
            )
    # A trial with the real seed: whatever the pack lacks is found before anyone is invited.
    title.engine(cards.document).setup(checked, seats, seed)
    return checked, cards.document


def _save_under_a_new_name(game: Game) -> None:
    for game.name in game_names.candidates():
        try:
            with transaction.atomic():
                return game.save()
        except IntegrityError:
            if not Game.objects.filter(name=game.name).exists():
                raise
    return None


def _vacate(seat: Seat, bot: str = "") -> None:
    seat.player, seat.invited, seat.bot, seat.key, seat.seen_at = None, "", bot, new_key(), None
    seat.early_orders = ""
    seat.save()
    control.revoke_tokens(seat)


def _start_if_full(game: Game, now: datetime) -> None:
    if game.seats.filter(player=None, bot="").exists():
        return
    phases.start(game, now)
    for seat in game.seats.exclude(early_orders="").select_related("player"):
        reading = read_orders(game, seat.early_orders)
        message = Message(reading=reading, channel=Channel.MAIL, phase=1, arrived_at=now)
        if seat.player:
            posting.account_of(seat, seat.player, orders.submit(seat, message, now), now)
    game.seats.exclude(early_orders="").update(early_orders="")


def _check_open(game: Game) -> None:
    if game.status == Game.Status.CANCELLED:
        raise TableError(f"{game.name} was called off.")
    if game.status != Game.Status.OPEN:
        raise TableError(f"{game.name} has already started.")


def _check_host(game: Game, player: Player) -> None:
    if game.host_id != player.pk:
        raise TableError("Only the host can do that.")
    _check_open(game)
