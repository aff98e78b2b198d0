"""End a game with no result, so that it counts for nothing and nothing waits on it."""

from datetime import datetime

from accounts.models import Player
from games import stored
from games.announcements import Announcement
from games.models import Cover, Game, Hand
from games.notices import invitees, notify, table_channel
from games.play import chat


def call_off(game: Game, why: Announcement, now: datetime, by: Player | None = None) -> None:
    """Everyone at the table or invited to it is told, but `by`. The caller holds the lock."""
    if game.status == Game.Status.RUNNING:
        _stop_play(game)
    game.status, game.rated, game.fault = Game.Status.CANCELLED, False, ""
    game.paused_until = game.request = None
    game.save(update_fields=["status", "rated", "fault", "paused_until", "request"])
    table_channel.note_called_off(game)
    chat.announce(game, why, now)
    seats = game.seats.filter(resigned=False).select_related("player", "owner")
    for seat in seats:
        invitees.tell(game, seat, why)
    people = {game.host, *(person for seat in seats for person in (seat.player, seat.owner))}
    for player in filter(None, people - {by}):
        notify.notice(player, game, "cancelled", why)


def done(game: Game) -> str:
    return f"{game} is called off, and counts for nothing."


def _stop_play(game: Game) -> None:
    """The clock, the bots, the sweep and every list of turns find their work by these marks."""
    phase = stored.current_phase(game)
    phase.bots_due, phase.closed_at, phase.deadline = False, None, None
    phase.save(update_fields=["bots_due", "closed_at", "deadline"])
    Hand.objects.filter(phase=phase).update(awaited=False, deadline=None, due_at=None)
    game.seats.filter(covered_until__isnull=False).update(bot="", covered_until=None)
    Cover.objects.filter(game=game).delete()
    game.seats.update(queue={}, invited="", vacation_until=None)
