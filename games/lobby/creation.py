"""Make a game, or a rematch."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta

from django.db import IntegrityError, transaction

from accounts.models import Player
from games import bot_levels, rate_limits
from games.engines import registry
from games.engines.core import dice
from games.engines.core.contract import Title
from games.engines.core.errors import OptionError
from games.engines.core.options import Options, with_preset
from games.engines.core.phrases import Phrase
from games.errors import TableError
from games.lobby import game_names, invitations, joining
from games.lobby.joining import SeatRequest
from games.models import Game, Seat
from games.pace import MOST_HOURS, Pace
from games.packs import uploads
from games.packs.uploads import Cards
from games.play.locking import locked
from games.queries import access

GAMES_AN_HOUR = 600  # for one host. A program that tries out its bot may want hundreds.
_QUICK_SEATS = 4


@dataclass(frozen=True)
class Terms:
    """What a table asks beyond the rules. Each is a field of `Game`."""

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
            content=uploads.keep_content(document),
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
        joining.start_if_full(game, now)
    return game


def quick_bots(title: Title) -> list[SeatRequest]:
    """One player's rivals in a game made with no questions asked."""
    seats = min(max(_QUICK_SEATS, title.seats[0]), title.seats[-1])
    return [SeatRequest(bot=bot_levels.USUAL)] * (seats - 1)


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
                joining.join(again, player, now=now)
                again.refresh_from_db()
                return again
        seats = [
            SeatRequest(seat.player.email)
            if seat.player and seat.player.is_active and (seat.person or seat.player == player)
            else SeatRequest(bot=level or seat.bot or bot_levels.USUAL)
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
