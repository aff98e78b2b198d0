"""What staff can do to a tournament. The caller checks who they are, and tells its organisers."""

from datetime import datetime

from accounts.models import Player
from games.engines import registry
from games.engines.core.phrases import phrase
from games.errors import RequestError
from games.models import Seat, new_key
from games.play import tournament_labels
from mailroom import notes, readdressing
from notifications import groups
from notifications.models import Notification
from tournaments import channel, log, notices
from tournaments.locking import locked
from tournaments.log import Action
from tournaments.models import Tournament
from tournaments.organiser import cancellation

# Stored in place of its name, so that no page or mail has to check before showing one.
REMOVED_NAME = "Removed event"


def take_down(tournament: Tournament, now: datetime) -> None:
    """Call it off, even if it has finished, and erase its organisers' words for good."""
    with locked(tournament) as tournament:
        if tournament.taken_down_at:
            raise RequestError("That event is taken down already.")
        cancellation.stop(tournament)
        tournament.name, tournament.slug, tournament.about = REMOVED_NAME, new_key(), ""
        tournament.taken_down_at = now
        tournament.save(update_fields=["name", "slug", "about", "taken_down_at"])
        tournament.log.update(why="")
        url = tournament.get_absolute_url()
        tournament_labels.erase(tournament.games(), name=REMOVED_NAME, url=url)
        _drop_unsent_words(tournament)
        _tell_entrants(tournament, "taken-down", title=registry.find(tournament.title).name)
        _remove_organisers(tournament)


def take_over(tournament: Tournament, by: Player, now: datetime) -> None:
    """`by` becomes its only organiser. Like any organiser, they see no hand."""
    with locked(tournament) as tournament:
        if tournament.taken_down_at:
            raise RequestError("That event is taken down, so it needs no organiser.")
        if list(tournament.organisers.values_list("player", flat=True)) == [by.pk]:
            raise RequestError(f"You are the only organiser of {tournament} already.")
        logged = log.record(
            Action(tournament, by, "", now), phrase("taken-over"), for_everyone=True
        )
        _tell_entrants(tournament, "taken-over", cause=str(logged.pk), by=by.pk)
        _remove_organisers(tournament)
        tournament.organisers.create(player=by)


def _drop_unsent_words(tournament: Tournament) -> None:
    """An answer and a nudge hold an organiser's words themselves."""
    seats = set(Seat.objects.filter(game__in=tournament.games()).values_list("pk", flat=True))
    mail = readdressing.may_yet_leave()
    for rows in (mail, Notification.objects.all()):
        for nudge in rows.filter(kind="nudge", facts__has_key="words"):
            if nudge.facts["seat"] in seats:
                del nudge.facts["words"]
                nudge.save(update_fields=["facts"])
    unsent = mail.filter(kind=notices.NOTICE, facts__event=tournament.pk)
    unsent.filter(returnable=True).update(returnable=False, facts={})
    readdressing.drop(unsent, notes.Note(notes.Kind.OBSOLETE))


def _tell_entrants(tournament: Tournament, kind: str, cause: str = "", **blanks: str | int) -> None:
    entrants = tournament.entered_or_waiting()
    notices.to_entrants(tournament, entrants, f"{kind}:{cause}", phrase(kind, **blanks))


def _remove_organisers(tournament: Tournament) -> None:
    tournament.organisers.all().delete()
    groups.disconnect(channel.group(tournament))  # One of them chose that chat.
