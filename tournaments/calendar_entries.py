"""The dates of the events that a player has entered or organises, for their calendar."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import Q

from accounts.models import Player
from notifications.calendar.entries import Entry
from tournaments.models import Entrant, Round, Tournament
from tournaments.schedule import CHECK_IN

# The title and description of each kind of entry.
_WORDS = {
    "check-in": ("{event}: check-in opens", "Check in before the start to keep your place."),
    "start": ("{event} starts", "This is the planned start, which the organisers can move."),
    "unchecked": ("{event} starts: check in first", "Check in before then to keep your place."),
    "round-due": ("{event}: {round} starts", "The organisers may start it sooner."),
    "round-began": ("{event}: {round} starts", "The event’s page has the tables."),
    "round-ends": ("{event}: {round} ends", "Bots finish any game that is still running then."),
}


def dates(player: Player) -> Iterator[Entry]:
    present = player.entries.filter(status__in=(Entrant.Status.ENTERED, Entrant.Status.WAITING))
    checked_in = dict(present.values_list("tournament", "checked_in"))
    theirs = Q(pk__in=checked_in) | Q(pk__in=player.organising.values("tournament"))
    live = Q(status__in=Tournament.LIVE)
    for tournament in Tournament.objects.filter(theirs, live).prefetch_related("rounds"):
        if tournament.status == Tournament.Status.ENTRY:
            # An organiser who has not entered has no place to lose.
            yield from _before_the_start(tournament, checked_in.get(tournament.pk, True))
        else:
            yield from _rounds(tournament)


def _before_the_start(tournament: Tournament, checked_in: bool) -> Iterator[Entry]:
    if tournament.needs_check_in and not tournament.check_in_open:
        yield _entry(tournament, "check-in", "check-in", tournament.starts_at - CHECK_IN)
    kind = "unchecked" if tournament.check_in_open and not checked_in else "start"
    yield _entry(tournament, "start", kind, tournament.starts_at)


def _rounds(tournament: Tournament) -> Iterator[Entry]:
    """A round has no dates until the one before it is over."""
    rounds = list(tournament.rounds.all())
    for round in rounds:
        if round.started_at:
            yield _entry(tournament, "start", "round-began", round.started_at, round)
        if round.status == Round.Status.RUNNING and round.hard_end:
            yield _entry(tournament, "end", "round-ends", round.hard_end, round)
    unfinished = [round for round in rounds if round.status != Round.Status.FINISHED]
    is_between_rounds = unfinished and all(r.status == Round.Status.DRAFT for r in unfinished)
    if is_between_rounds and tournament.publish_at and not tournament.self_starting:
        yield _entry(tournament, "start", "round-due", tournament.publish_at, unfinished[0])


def _entry(
    tournament: Tournament, key: str, kind: str, at: datetime, round: Round | None = None
) -> Entry:
    title, description = _WORDS[kind]
    # By the round's number, since a draft that is drawn again is a new row.
    of_round = f"-round-{round.number}" if round else ""
    return Entry(
        key=f"event-{tournament.pk}{of_round}-{key}",
        at=at,
        title=title.format(event=tournament.name, round=round),
        description=description,
        path=tournament.get_absolute_url(),
    )
