"""Calling a tournament off. It ends at once, and sweeps then release its games in batches."""

from datetime import datetime

from games.engines.core.phrases import phrase
from games.errors import RequestError
from games.models import Game
from games.play import refereeing
from tournaments import draws, enqueue, log
from tournaments.locking import locked_briefly
from tournaments.log import Action
from tournaments.models import Round, Table, Tournament

BATCH = 50


def cancel(action: Action) -> None:
    tournament = action.tournament
    if not tournament.is_live:
        raise RequestError(f"{tournament} is over already.")
    stop(tournament)
    audience = list(tournament.entered_or_waiting())
    log.record(action, phrase("cancelled"), audience, for_everyone=True)


def stop(tournament: Tournament) -> None:
    """It tells nobody. The caller holds the lock."""
    # Sweeps pass over a tournament that is set aside.
    tournament.status, tournament.fault = Tournament.Status.CANCELLED, ""
    tournament.save(update_fields=["status", "fault"])
    draws.draw(tournament)
    tournament.rounds.filter(status=Round.Status.RUNNING).update(status=Round.Status.FINISHED)


def release_games(tournament: Tournament, now: datetime) -> None:
    """Make its games ordinary ones. Each sweep calls this until it clears `redraw_at`."""
    games = tournament.games().filter(status=Game.Status.RUNNING)
    held = games.exclude(tournament_name="").order_by("pk")
    for game in list(held[:BATCH]):
        with locked_briefly(tournament):
            if held.filter(pk=game.pk).exists():
                refereeing.detach_from_tournament(game, now)
    if held.exists():
        enqueue.sweep()
        return
    for round in list(tournament.rounds.all()):
        with locked_briefly(tournament):
            Table.objects.filter(round=round, game=None).delete()
            tournament.rounds.filter(pk=round.pk, status=Round.Status.DRAFT).delete()
    Tournament.objects.filter(pk=tournament.pk).update(redraw_at=None)
