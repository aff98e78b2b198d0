"""Update players' ratings from finished games."""

import logging
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Max, QuerySet
from django.dispatch import Signal
from openskill.models import BradleyTerryFull

from accounts.models import Player
from games.models import Game, Seat
from ratings.models import RatedGame, Rating

logger = logging.getLogger(__name__)

# Sent with `game` before it is rated. A receiver returns True to leave the game unrated.
check_void = Signal()

START = 1500
GAMES_A_SWEEP = 100
# `finished_at` is set before a game commits, so a game can appear after a later one was rated.
OVERLAP = timedelta(hours=6)

# Not the default, Plackett-Luce, in which a shared second place earns less than a lone fourth.
# `beta` is the luck in one game, and `tau` keeps an old rating able to move.
_MODEL = BradleyTerryFull(mu=START, sigma=200, beta=200, tau=10)


def figures(player_ids: Collection[int], title: str) -> dict[int, int]:
    """Players with no rating are left out. They would begin at `START`."""
    rated = Rating.objects.filter(player__in=player_ids, title=title)
    return dict(rated.values_list("player", "figure"))


def sweep(now: datetime) -> None:
    for game in list(waiting(now)[:GAMES_A_SWEEP]):
        try:
            _rate(game)
        except (OperationalError, InterfaceError):
            raise  # The database is at fault, not the game, so the next sweep tries again.
        except Exception:
            logger.exception("Game %s is left unrated", game.pk)
            _claim(game)


def waiting(now: datetime) -> QuerySet[Game]:
    """Finished games that have yet to be rated, oldest first."""
    games = Game.objects.filter(rated=True, finished_at__lte=now, rating_record=None)
    # One that ended while the system clock was ahead must not hide those that end now.
    rated = RatedGame.objects.filter(finished_at__lte=now)
    if newest := rated.aggregate(at=Max("finished_at"))["at"]:
        games = games.filter(finished_at__gte=newest - OVERLAP)
    return games.order_by("finished_at", "pk")


@transaction.atomic
def _rate(game: Game) -> None:
    record, is_new = _claim(game)
    if not is_new or any(void for _, void in check_void.send(Game, game=game)):
        return
    seats = {seat.starter_id: seat for seat in game.seats.all() if seat.starter_id}
    # Deleting an account takes the same lock, so no rating outlives its player.
    starters = Player.objects.select_for_update(no_key=True).filter(pk__in=seats).order_by("pk")
    players = [player for player in starters if not (player.is_guest or player.is_deleted)]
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


def _rating(player: Player, title: str) -> Rating:
    first = Rating(player=player, title=title, mu=_MODEL.mu, sigma=_MODEL.sigma, figure=START)
    return player.ratings.filter(title=title).first() or first


def _rank(seat: Seat, result: Any) -> float:
    """Those who left share last place: how far a stand-in got says nothing about them."""
    places: dict[int, int] = {row["seat"]: row["place"] for row in result["standings"]}
    return len(places) + 1 if seat.starter_resigned or seat.starter_absent else places[seat.number]
