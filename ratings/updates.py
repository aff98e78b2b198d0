"""Find the finished games and organisers' rulings that ratings have yet to take in."""

import logging
from collections.abc import Callable, Collection
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import F, Max, QuerySet

from games.models import Game
from ratings import recalculation
from ratings.models import RatedGame, RatedSeat, Rating
from ratings.skill import NEWCOMER, Skill

logger = logging.getLogger(__name__)

START = NEWCOMER.figure
GAMES_A_SWEEP = 50
_RECENT, IDS_A_SLICE = timedelta(days=1), 5000


def figures(player_ids: Collection[int], title: str) -> dict[int, int]:
    """Players with no rating are left out. They would begin at `START`."""
    rated = Rating.objects.filter(player__in=player_ids, title=title)
    return dict(rated.values_list("player", "figure"))


def sweep(now: datetime) -> bool:
    """Do a bounded part of the work, and say whether more may be left. It may run twice at once."""
    stale = RatedGame.objects.filter(stale=True)
    new = _find_waiting(now)
    ruled = list(_ruled_on().values_list("pk", flat=True)[:GAMES_A_SWEEP])
    if not (new or ruled or stale.exists()):
        return False
    with recalculation.locked():
        # Read again, since another sweep may have had the lock meanwhile.
        for game in Game.objects.filter(pk__in=new, rating_record=None):
            _take_in(game, _add_seats)
        for game in _ruled_on().filter(pk__in=ruled):
            _take_in(game, _rank_again)
        recalculation.run_batch()
    return stale.exists() or GAMES_A_SWEEP in (len(new), len(ruled))


def waiting(now: datetime) -> QuerySet[Game]:
    """Finished games that have yet to be taken in, however long ago they ended, oldest first."""
    games = Game.objects.filter(rated=True, finished_at__lte=now, rating_record=None)
    return games.order_by("finished_at", "pk")


def _find_waiting(now: datetime) -> list[int]:
    """Among the recent games and one slice of all the rest, so that no sweep reads every game.

    The slice moves on each minute, and so finds a game that was stored with an old finish.
    """
    last_slice = (RatedGame.objects.aggregate(last=Max("game"))["last"] or 0) // IDS_A_SLICE
    number = int(now.timestamp()) // 60 % (last_slice + 1)
    games = waiting(now).values_list("finished_at", "pk")
    old = games.filter(pk__gte=number * IDS_A_SLICE).order_by("pk")
    if number < last_slice:
        old = old.filter(pk__lt=(number + 1) * IDS_A_SLICE)
    found = {*games.filter(finished_at__gt=now - _RECENT)[:GAMES_A_SWEEP], *old[:IDS_A_SLICE]}
    return [pk for _, pk in sorted(found)[:GAMES_A_SWEEP]]


def _ruled_on() -> QuerySet[Game]:
    """Those corrected, restored or voided since they were taken in."""
    return Game.objects.filter(rulings__gt=0, rating_record__rulings__lt=F("rulings"))


def _take_in(game: Game, write_seats: Callable[[Game], None]) -> None:
    seen = {"finished_at": game.finished_at, "rulings": game.rulings}
    RatedGame.objects.update_or_create(game=game, defaults={**seen, "changes": {}, "stale": True})
    try:
        with transaction.atomic():
            write_seats(game)
    except (OperationalError, InterfaceError):
        raise  # The database is at fault, not the game, so the next sweep tries again.
    except Exception:
        logger.exception("Game %s is left unrated", game.pk)


def _add_seats(game: Game) -> None:
    """Who is rated and who forfeited is settled now, so that no change to an account alters it."""
    assert game.finished_at is not None
    seats = [
        RatedSeat(
            game=game,
            number=seat.number,
            player=seat.starter,
            title=game.title,
            finished_at=game.finished_at,
            forfeited=seat.starter_resigned or seat.starter_absent,
        )
        for seat in game.seats.select_related("starter")
        if seat.starter and not (seat.starter.is_guest or seat.starter.is_deleted)
    ]
    if len(seats) < 2:
        return
    for seat in seats:
        seat.rank = _rank(game, seat)
    RatedSeat.objects.bulk_create(seats)
    # A player brings what they would otherwise have brought to their next game, or have now.
    ratings = Rating.objects.filter(player__in=[seat.player_id for seat in seats], title=game.title)
    held = {(r.player_id, r.title): Skill(r.mu, r.sigma, r.games) for r in ratings}
    held |= {key: later.skill for key, later in recalculation.next_seats(seats).items()}
    recalculation.save_skills([seat for seat in seats if seat.bring(held.get(seat.key, NEWCOMER))])


def _rank_again(game: Game) -> None:
    for seat in RatedSeat.objects.filter(game=game):
        seat.rank = _rank(game, seat)
        seat.save(update_fields=["rank"])


def _rank(game: Game, seat: RatedSeat) -> int | None:
    """Those who left share last place, unless an organiser has given them another."""
    if game.void:
        return None
    places: dict[int, int] = {row["seat"]: row["place"] for row in game.standings}
    return len(places) + 1 if seat.forfeited and not game.corrected_places else places[seat.number]
