"""Calling an event off. It ends at once, and sweeps then let its games go, a batch at a time."""

from datetime import datetime

from games.errors import RequestError
from games.models import Game
from games.play import refereeing
from tournaments import draws, posting
from tournaments.models import Entrant, Round, Table, Tournament
from tournaments.organiser.actions import Action
from tournaments.results import locked_briefly

BATCH = 50


def cancel(order: Action) -> None:
    """The caller holds the lock."""
    event = order.event
    if not event.is_live:
        raise RequestError(f"{event} is over already.")
    # Sweeps pass over an event that is set aside.
    event.status, event.fault = Tournament.Status.CANCELLED, ""
    event.save(update_fields=["status", "fault"])
    draws.draw(event)
    event.rounds.filter(status=Round.Status.RUNNING).update(status=Round.Status.FINISHED)
    present = (Entrant.Status.ENTERED, Entrant.Status.WAITING)
    audience = list(event.entrants.filter(status__in=present).select_related("player"))
    posting.log(
        event, order.by, "Event called off", order.why, audience, order.now, for_everyone=True
    )


def clear_up(event: Tournament, now: datetime) -> None:
    """Called by each sweep until it clears `redraw_at`."""
    games = Game.objects.filter(event_table__round__tournament=event, status=Game.Status.RUNNING)
    held = games.exclude(tournament_name="").order_by("pk")
    for game in list(held[:BATCH]):
        with locked_briefly(event):
            if held.filter(pk=game.pk).exists():
                refereeing.detach_from_tournament(game, now)
    if held.exists():
        posting.wake()
        return
    for round in list(event.rounds.all()):
        with locked_briefly(event):
            Table.objects.filter(round=round, game=None).delete()
            event.rounds.filter(pk=round.pk, status=Round.Status.DRAFT).delete()
    Tournament.objects.filter(pk=event.pk).update(redraw_at=None)
