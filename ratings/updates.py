"""Each title's ratings: taking finished games in, and forgetting a player who leaves."""

import logging
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Max, QuerySet
from openskill.models import BradleyTerryFull

from accounts.models import DELETED_DOMAIN, Player
from games import account_deletion
from games.models import Game, Seat
from tournaments.models import RatedGame, Rating, Table

logger = logging.getLogger(__name__)

START = 1500
GAMES_A_SWEEP = 100
# A game is stamped before it commits, so one can appear behind the newest that was taken in.
OVERLAP = timedelta(hours=6)

# Not the default, Plackett-Luce, in which a shared second place earns less than a lone fourth.
# `beta` is the luck in one game, and `tau` keeps an old rating able to move.
_MODEL = BradleyTerryFull(mu=START, sigma=200, beta=200, tau=10)


def of(player_ids: Collection[int], title: str) -> dict[int, int]:
    """Players with no rating are left out. They would begin at `START`."""
    rated = Rating.objects.filter(player__in=player_ids, title=title)
    return dict(rated.values_list("player", "figure"))


def sweep(now: datetime) -> None:
    for game in list(waiting(now)[:GAMES_A_SWEEP]):
        try:
            _take_in(game)
        except (OperationalError, InterfaceError):
            raise  # The database's trouble, not the game's: the sweep will come again.
        except Exception:
            logger.exception("Game %s is left unrated", game.pk)
            _claim(game)


def waiting(now: datetime) -> QuerySet[Game]:
    """Finished games that the ratings have yet to take in, oldest first."""
    games = Game.objects.filter(rated=True, finished_at__lte=now, rating_record=None)
    # One that ended while the system clock was ahead must not hide those that end now.
    if newest := RatedGame.objects.filter(finished_at__lte=now).aggregate(at=Max("finished_at"))[
        "at"
    ]:
        games = games.filter(finished_at__gte=newest - OVERLAP)
    return games.order_by("finished_at", "pk")


@transaction.atomic
def _take_in(game: Game) -> None:
    record, is_new = _claim(game)
    if not is_new or Table.objects.filter(game=game, void=True).exists():
        return
    seats = {seat.starter_id: seat for seat in game.seats.all() if seat.starter_id}
    # Deleting an account takes the same lock, so no rating outlives its player.
    starters = Player.objects.select_for_update(no_key=True).filter(pk__in=seats).order_by("pk")
    players = [player for player in starters if _can_be_rated(player)]
    if len(players) < 2:
        return
    ratings = [_rating(player, game.title) for player in players]
    teams = _MODEL.rate(
        [[_MODEL.rating(rating.mu, rating.sigma)] for rating in ratings],
        ranks=[_rank(seats[player.pk], game.result) for player in players],
    )
    for rating, (skill,) in zip(ratings, teams, strict=True):
        record.changes[str(seats[rating.player_id].number)] = [rating.figure, round(skill.mu)]
        rating.mu, rating.sigma, rating.figure = skill.mu, skill.sigma, round(skill.mu)
        rating.games += 1
        rating.save()
    record.save(update_fields=["changes"])


def _claim(game: Game) -> tuple[RatedGame, bool]:
    """A second sweep waits on the row's unique key, and so cannot repeat or overtake this."""
    assert game.finished_at is not None
    return RatedGame.objects.get_or_create(game=game, defaults={"finished_at": game.finished_at})


def _can_be_rated(player: Player) -> bool:
    return not player.is_guest and not player.email.endswith(f"@{DELETED_DOMAIN}")


def _rating(player: Player, title: str) -> Rating:
    first = Rating(player=player, title=title, mu=_MODEL.mu, sigma=_MODEL.sigma, figure=START)
    return player.ratings.filter(title=title).first() or first


def _rank(seat: Seat, result: Any) -> float:
    """Those who left share last place: how far a stand-in got says nothing about them."""
    places: dict[int, int] = {row["seat"]: row["place"] for row in result["standings"]}
    return len(places) + 1 if seat.starter_resigned or seat.starter_absent else places[seat.number]


def connect() -> None:
    account_deletion.deleting.connect(_forget)
    account_deletion.exporting.connect(_export)


def _forget(player: Player, **_: object) -> None:
    player.ratings.all().delete()
    for record, seat in _records(player):
        del record.changes[seat]
        record.save(update_fields=["changes"])


def _export(player: Player, **_: object) -> dict[str, object]:
    held = player.ratings.order_by("title").values("title", "figure", "mu", "sigma", "games")
    changes = [
        {
            "game": record.game.name,
            "before": record.changes[seat][0],
            "after": record.changes[seat][1],
        }
        for record, seat in _records(player)
    ]
    return {"ratings": list(held), "rating_changes": changes}


def _records(player: Player) -> list[tuple[RatedGame, str]]:
    """Each game that moved the player's rating, with their key in its changes."""
    seats = {game: str(seat) for game, seat in player.started_seats.values_list("game", "number")}
    records = RatedGame.objects.filter(game__seats__starter=player).select_related("game")
    return [
        (record, seats[record.game_id])
        for record in records.order_by("finished_at", "pk")
        if seats[record.game_id] in record.changes
    ]
