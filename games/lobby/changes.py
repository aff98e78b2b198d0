"""Change a game's settings: any of them before the start, and its pace after."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from accounts.models import Player
from games.announcements import Announcement, Kind
from games.engines import registry
from games.engines.core.errors import OptionError
from games.engines.core.options import Options
from games.errors import RequestError
from games.lobby import creation, hosts, joining, seating
from games.models import Game, new_key
from games.models.agreement import Matter
from games.notices import notify
from games.pace import Pace
from games.packs import uploads
from games.packs.uploads import PackCards
from games.play import chat, control, deadlines
from games.play.hosting import agreements
from games.play.locking import locked


@dataclass(frozen=True)
class Settings:
    options: Mapping[str, object]
    seats: int
    pace: Pace
    public: bool
    least_reliability: int


def change_settings(game: Game, host: Player, wanted: Settings, now: datetime) -> str:
    with locked(game.pk) as game:
        joining.check_host(game, host)
        creation.check_pace(wanted.pace)
        cards = PackCards.used_in(game)
        creation.check_listing(cards, public=wanted.public)
        try:
            options, document = creation.checked_options_and_content(
                registry.find(game.title), wanted.options, cards, wanted.seats, game.seed
            )
        except OptionError as error:
            raise RequestError(str(error)) from error
        game.least_reliability = wanted.least_reliability
        game.save(update_fields=["least_reliability"])
        is_same = (options, wanted.public) == (game.options, game.public)
        if is_same and wanted.seats == game.seats.count() and _is_its_pace(game, wanted.pace):
            return "The settings are saved."
        hosts.count_change(game)
        seating.resize(game, wanted.seats)
        if options != game.options:
            _change_options(game, options, document)
        game.public = wanted.public
        game.save(update_fields=["public"])
        deadlines.change_pace(game, wanted.pace, now)
        news = Announcement(
            Kind.SETTINGS_LISTED if game.public else Kind.SETTINGS_PRIVATE,
            host,
            options={"title": game.title, "chosen": options},
            seats=wanted.seats,
            pace=game.pace.as_json(),
        )
        _tell(game, host, news, now)
        joining.start_if_full(game, now)
    return "The settings are changed, and the table is told."


def change_pace(game: Game, player: Player, pace: Pace, now: datetime) -> str:
    """Once another person has moved, all but one moderate slowing needs everyone's agreement."""
    creation.check_pace(pace)
    with locked(game.pk) as game:
        if game.solo:
            control.check_casual_game(game, "change its pace")
        pace = replace(pace, in_turns=game.pace.in_turns)
        request = game.open_request(now)
        if request and request.terms == {"pace": pace.as_json()}:
            return agreements.ask(game, player, Matter.PACE, now, **request.terms)
        hosts.check_may_ask(game, player, "change the pace")
        if _is_its_pace(game, pace):
            return f"{game} has {pace.in_words()} already."
        hosts.count_change(game)
        is_free = hosts.decides_alone(game, player)
        is_moderate = pace.is_moderately_slower_than(game.pace, now)
        if not (is_free or (is_moderate and hosts.may_slow_down(game, player))):
            return agreements.ask(game, player, Matter.PACE, now, pace=pace.as_json())
        deadlines.change_pace(game, pace, now, alone=None if is_free else player)
        if request and request.matter is Matter.PACE:
            agreements.store(game, None)
        _tell(game, player, Announcement(Kind.PACE_CHANGED, player, pace=pace.as_json()), now)
    kept = "" if is_free else " Your own deadlines follow it from your next turn."
    return f"{game} now has {pace.in_words()}.{kept}"


def zone_for_pace(game: Game, host: Player) -> str:
    """A table that keeps a time of day, or weekends, keeps its zone under a new host too."""
    return game.time_zone if game.deadline_time or game.skip_weekends else host.time_zone


def _is_its_pace(game: Game, pace: Pace) -> bool:
    """In words, since a time zone makes no difference to some paces."""
    return pace.in_words() == game.pace.in_words()


def _change_options(game: Game, options: Options, document: bytes) -> None:
    """Orders that were sent ahead may name cards that are no longer in the game."""
    game.options, game.content = options, uploads.store_content(document)
    game.rules_version = registry.find(game.title).rules_version
    game.save(update_fields=["options", "content", "rules_version"])
    ahead = game.seats.exclude(early_orders="")
    for player in filter(None, (seat.player for seat in ahead.select_related("player"))):
        notify.notice(player, game, f"early:{new_key()}", Announcement(Kind.EARLY_ORDERS_DROPPED))
    ahead.update(early_orders="")


def _tell(game: Game, host: Player, news: Announcement, now: datetime) -> None:
    chat.announce(game, news, now)
    notify.notice_to_others(game, host, f"settings:{new_key()}", news)
