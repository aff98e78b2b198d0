"""Make a game, or a rematch."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta

from django.db import IntegrityError, transaction

from accounts import blocks, players
from accounts.models import Player
from games import bot_levels, rate_limits
from games.engines import registry
from games.engines.core import dice
from games.engines.core.contract import Title
from games.engines.core.errors import OptionError
from games.engines.core.options import Options, with_preset
from games.engines.core.phrases import Phrase
from games.errors import RequestError
from games.lobby import chat_channel, game_names, invitations, joining
from games.lobby.joining import SeatRequest
from games.models import Game, Seat
from games.pace import MAX_HOURS, Pace
from games.packs import uploads
from games.packs.uploads import PackCards
from games.play.locking import locked
from games.queries import access
from notifications.chat_addresses import Address

GAMES_AN_HOUR = 600  # for one host. A program that tries out its bot may want hundreds.
_QUICK_SEATS = 4


@dataclass(frozen=True)
class Terms:
    """A game's conditions, apart from its title's options. Each is a field of `Game`."""

    least_reliability: int = 0
    tournament_name: str = ""
    tournament_table: Phrase | None = None
    tournament_url: str = ""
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
    cards: PackCards | None = None,
    chat: Address | None = None,
    on_page: bool = False,
    now: datetime,
) -> Game:
    """`on_page`: the host is about to see the game's page, so their first mail can wait."""
    seed, solo = secrets.token_hex(32), len(seats) == 1
    try:
        rules = registry.find(title)
        checked, document = checked_options_and_content(rules, options, cards, len(seats), seed)
        for request in seats:
            if request.bot:
                rules.bot(request.bot)
    except OptionError as error:
        raise RequestError(str(error)) from error
    check_pace(pace)
    check_listing(cards, public=public)
    if solo:
        pace, public = Pace(), False
    with transaction.atomic():
        if host:
            refusal = f"You have made {GAMES_AN_HOUR} games in an hour, the most. Try again later."
            hour = timedelta(hours=1)
            rate_limits.spend(f"games:{host.pk}", limit=GAMES_AN_HOUR, per=hour, refusal=refusal)
        game = Game(
            title=rules.id,
            options=checked,
            content=uploads.store_content(document),
            pack_name=cards.name if cards else "",
            pack_owner=host if cards and not rematch_of else None,
            solo=solo,
            rules_version=rules.rules_version,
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
            if request.invitee and host:
                invitations.offer(game, seat, host, request.invitee)
            if solo and not seat.filled:
                raise RequestError(
                    "A solo game's one seat is your own. Name yourself, or add seats."
                )
        if on_page:
            game.seats.filter(player=host).update(seen_at=now)
        if chat and host:
            chat_channel.connect(game, host, chat)
        elif rematch_of and not solo:
            chat_channel.carry_over(rematch_of, game)
        joining.start_if_full(game, now)
    return game


def check_pace(pace: Pace) -> None:
    if pace.hours is not None and not 0 < pace.hours <= MAX_HOURS:
        raise RequestError(f"A deadline is from 1 to {MAX_HOURS} hours, or none.")


def check_listing(cards: PackCards | None, *, public: bool) -> None:
    if cards and public:
        raise RequestError("A game with a pack is private. Invite its players, or share its link.")


def quick_bots(title: Title) -> list[SeatRequest]:
    """The bots that one player gets from "Play now", or from a bare `new`."""
    seats = min(max(_QUICK_SEATS, title.seats[0]), title.seats[-1])
    return [SeatRequest(bot=bot_levels.DEFAULT)] * (seats - 1)


def rematch(
    game: Game, player: Player, now: datetime, *, level: str = "", on_page: bool = False
) -> Game:
    """The same players and options again. Whoever asks second joins the game that the first made.

    The bots keep their levels, unless `level` is given.
    """
    with locked(game.pk) as game:
        is_over = game.status in (Game.Status.FINISHED, Game.Status.CANCELLED)
        if not (is_over and access.seat_of(game, player)):
            raise RequestError(f"A rematch is for those who played, once {game} is over.")
        # A solo game can be played again any number of times.
        past = [Game.Status.CANCELLED, *[Game.Status.FINISHED] * game.solo]
        for again in game.rematches.exclude(status__in=past):
            if access.seat_of(again, player) or access.invitation_of(again, player):
                joining.join(again, player, now=now)
                again.refresh_from_db()
                return again
        blocked = blocks.blocked_ids(player)
        seats = [_again(s, player, blocked, level) for s in game.seats.select_related("player")]
        return create(
            player,
            title=game.title,
            options=game.options,
            seats=seats,
            pace=game.pace,
            rematch_of=game,
            cards=PackCards.used_in(game),
            on_page=on_page and game.solo,
            now=now,
        )


def _again(seat: Seat, host: Player, blocked: set[int], level: str) -> SeatRequest:
    """A bot replaces anyone who is barred, is blocked by the new host, or left before its end."""
    is_called_off = seat.game.status == Game.Status.CANCELLED
    person = seat.player if is_called_off or seat.player == host else seat.person
    if person and person.is_active and person.pk not in blocked:
        return SeatRequest(friend=person)
    if not seat.filled:  # The game was called off before it began.
        return _invited_again(seat, blocked) if host == seat.game.host else SeatRequest()
    return SeatRequest(bot=level or seat.bot or bot_levels.DEFAULT)


def _invited_again(seat: Seat, blocked: set[int]) -> SeatRequest:
    """As its host saw it, by name or by address. Nobody else knew who was invited."""
    player = players.find(seat.invited) if seat.invited else None
    if not seat.address_hidden:
        is_stopped = seat.invited and invitations.has_opted_out(seat.invited, player)
        return SeatRequest("" if is_stopped else seat.invited)
    if player and player.is_active and player.pk not in blocked:
        return SeatRequest(friend=None if access.seat_of(seat.game, player) else player)
    return SeatRequest()


def checked_options_and_content(
    title: Title, options: Mapping[str, object], cards: PackCards | None, seats: int, seed: str
) -> tuple[Options, bytes]:
    """Raises `OptionError` if the game could not start with them."""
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
    # Set up with the real seed, to find whatever the pack lacks before anyone is invited.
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
